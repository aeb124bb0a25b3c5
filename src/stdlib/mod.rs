//! The built-in Apex classes. Each member is declared once: see `runtime::BuiltinClass`.

mod charset;
mod collections;
mod core;
mod crypto;
mod database;
mod describe;
mod formula;
mod http;
mod jobs;
mod json;
mod messaging;
mod number;
mod sobject;
#[cfg(test)]
mod tests;
mod text;
mod time;
mod users;
mod web;
mod xml;

use crate::runtime::{BuiltinClass, Library};
use std::sync::LazyLock;

static TOPICS: &[&[BuiltinClass]] = &[
    core::CLASSES,
    core::exceptions::CLASSES,
    collections::CLASSES,
    crypto::CLASSES,
    database::CLASSES,
    database::query::CLASSES,
    database::results::CLASSES,
    describe::CLASSES,
    formula::CLASSES,
    http::CLASSES,
    jobs::CLASSES,
    jobs::events::CLASSES,
    json::CLASSES,
    messaging::CLASSES,
    number::CLASSES,
    sobject::CLASSES,
    text::CLASSES,
    time::CLASSES,
    users::CLASSES,
    web::CLASSES,
    web::app_builder::CLASSES,
    web::approval::CLASSES,
    web::cache::CLASSES,
    web::deployment::CLASSES,
    web::org_limits::CLASSES,
    web::pages::CLASSES,
    xml::CLASSES,
];

pub fn library() -> &'static Library {
    static LIBRARY: LazyLock<Library> =
        LazyLock::new(|| Library { classes: TOPICS.iter().copied().flatten().collect() });
    &LIBRARY
}
