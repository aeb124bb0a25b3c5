//! `--watch`. Each run is a child process, because a loaded program is never freed.

use super::{Exit, Result};
use crate::report::Notice;
use crate::report::terminal::{self, FAINT};
use notify_debouncer_mini::notify::RecursiveMode;
use notify_debouncer_mini::{DebouncedEventBatch, new_debouncer};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

/// An editor saves a file in several steps.
const SETTLING_TIME: Duration = Duration::from_millis(100);
const SOURCE_EXTENSIONS: [&str; 9] =
    ["cls", "trigger", "apex", "xml", "json", "object", "labels", "resource", "csv"];

/// Runs the same command with `instead` in place of `--watch`, until Ctrl-C. `is_output` gets canonical paths.
pub fn rerun_on_change(
    roots: &[PathBuf],
    is_output: impl Fn(&Path) -> bool,
    instead: &[&str],
) -> Result<Exit> {
    let (sender, changes) = mpsc::channel();
    let mut debouncer = new_debouncer(SETTLING_TIME, sender).map_err(cannot_watch)?;
    for root in roots {
        // An editor replaces a file, which would end a watch on the file itself.
        let root = root.canonicalize().map_err(cannot_watch)?;
        let (folder, mode) = match root.parent() {
            Some(parent) if root.is_file() => (parent, RecursiveMode::NonRecursive),
            _ => (&*root, RecursiveMode::Recursive),
        };
        debouncer.watcher().watch(folder, mode).map_err(cannot_watch)?;
    }
    loop {
        let began = SystemTime::now();
        let arguments = std::env::args_os().skip(1).filter(|argument| argument != "--watch");
        std::env::current_exe()
            .and_then(|own| Command::new(own).args(arguments).args(instead).status())
            .map_err(cannot_watch)?;
        terminal::tell(&format!("\n{FAINT}Watching for changes. Ctrl-C ends it.{FAINT:#}\n"));
        let matters = |path: &Path| !is_output(path) && is_source_changed_since(path, began);
        let calls_for_a_run = |batch| match batch {
            DebouncedEventBatch::Events(events) => events.iter().any(|event| matters(&event.path)),
            _ => true,
        };
        if !changes.iter().flatten().any(calls_for_a_run) {
            return Err(cannot_watch("the watcher has ended").into());
        }
    }
}

/// Some systems also report that a file was read, as each run does.
fn is_source_changed_since(path: &Path, moment: SystemTime) -> bool {
    let is_source = path
        .extension()
        .is_some_and(|extension| SOURCE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)));
    is_source && !path.metadata().and_then(|file| file.modified()).is_ok_and(|modified| modified < moment)
}

fn cannot_watch(cause: impl Display) -> Notice {
    Notice::error(format!("--watch cannot go on: {cause}"))
}
