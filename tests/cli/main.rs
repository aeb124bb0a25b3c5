//! Tests of the `apexbox` command, run as a user would run it.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod check;
mod data;
mod docs;
mod explain;
mod gaps;
mod generate;
mod hostile;
mod jobs;
mod learn;
mod mutation;
mod out;
mod rehearse;
mod report;
mod run;
mod samples;
mod saving;
mod support;
mod test;
#[cfg(windows)]
mod windows;
