//! `--report`: the story of a run as one page that needs no network.
//!
//! The run is embedded as JSON, and the script puts it on the page only as text nodes.

mod destination;

pub use destination::check_destination;

use super::Notice;
use super::explain::explain;
use super::run::{Diff, Recorder};
use super::story::Story;
use super::terminal::uncoloured;
use super::text::{clipped, inert};
use crate::org::files::write_whole;
use crate::runtime::Email;
use crate::syntax::SourceRef;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use indexmap::IndexSet;
use minijinja::{Environment, context};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::io::{self, Write};
use std::path::Path;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
/// In the order in which they run.
const SCRIPTS: [&str; 5] = [
    include_str!("dom.js"),
    include_str!("charts.js"),
    include_str!("step.js"),
    include_str!("sections.js"),
    include_str!("main.js"),
];

const MAX_EMAILS: usize = 100;
const MAX_EMAIL_BYTES: usize = 10_000;
const MAX_SOURCE_BYTES: usize = 2 << 20;
const MAX_LINE_BYTES: usize = 400;

pub struct Page<'a> {
    pub story: &'a Story,
    pub recorder: &'a Recorder,
    pub diff: &'a Diff<'a>,
    pub notices: &'a [Notice],
    pub was_cut_short: bool,
}

impl Page<'_> {
    pub fn save(&self, path: &Path) -> io::Result<()> {
        check_destination(path)?;
        write_whole(path, |file| file.write_all(self.render()?.as_bytes()))
    }

    fn render(&self) -> io::Result<String> {
        // A browser hashes the text with its line ends made alike.
        let [style, script] = [STYLE, &SCRIPTS.join("\n")].map(|text| text.replace('\r', ""));
        let context = context! {
            title => self.story.title(),
            style_hash => hash(&style),
            script_hash => hash(&script),
            // With no `<`, nothing in it can end its element or open a comment.
            data => self.data().to_string().replace('<', "\\u003c"),
            explanation => uncoloured(&explain(self.story)),
            style,
            script,
        };
        Environment::new().render_named_str("page.html", TEMPLATE, context).map_err(io::Error::other)
    }

    fn data(&self) -> Value {
        let (mut data, sources) = self.story.to_page_json();
        data["sources"] = listings(&sources);
        data["changes"] = self.diff.excerpt();
        data["emails"] = self.recorder.emails.iter().take(MAX_EMAILS).map(email).collect();
        data["emailCount"] = self.recorder.email_count.into();
        data["rejectedRows"] = self.recorder.rejected_rows().into();
        data["notices"] = self.notices.iter().map(Notice::to_json).collect();
        data["cutShort"] = self.was_cut_short.into();
        data["hasFailures"] = self.recorder.has_failures().into();
        make_inert(&mut data);
        data
    }
}

/// A browser hides control characters, and obeys those that reorder a line.
fn make_inert(value: &mut Value) {
    match value {
        Value::String(text) => *text = inert(text).into_owned(),
        Value::Array(items) => items.iter_mut().for_each(make_inert),
        Value::Object(entries) => entries.values_mut().for_each(make_inert),
        _ => {}
    }
}

fn hash(text: &str) -> String {
    STANDARD.encode(Sha256::digest(text))
}

/// A source for which there is no room has no lines.
fn listings(sources: &IndexSet<SourceRef>) -> Value {
    let mut room = MAX_SOURCE_BYTES;
    let listing = |source: &SourceRef| {
        let lines = room.checked_sub(source.text.len()).map(|left| {
            room = left;
            let line = |number| clipped(source.line_text(number), MAX_LINE_BYTES);
            (1..=source.line(source.text.trim_end().len() as u32)).map(line).collect::<Value>()
        });
        json!({ "name": source.name, "lines": lines })
    };
    sources.iter().map(listing).collect()
}

fn email(email: &Email) -> Value {
    let text = |text: &str| clipped(text, MAX_EMAIL_BYTES).into_owned();
    let attachments: Vec<_> = email.attachments.iter().map(|attachment| attachment.name.as_str()).collect();
    json!({
        "subject": text(&email.subject),
        "headers": {
            "From": text(&email.from),
            "To": text(&email.to.join(", ")),
            "Cc": text(&email.cc.join(", ")),
            "Bcc": text(&email.bcc.join(", ")),
            "Attached": text(&attachments.join(", ")),
        },
        "body": text(email.body()),
    })
}
