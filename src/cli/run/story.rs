//! The options that tell the story of a run.

use crate::cli::{Exit, Result};
use crate::org::Org;
use crate::report::explain::explain;
use crate::report::page::{Page, check_destination};
use crate::report::run::{Diff, Recorder};
use crate::report::story::Story;
use crate::report::{Notice, terminal};
use std::io;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct StoryArgs {
    /// Tell the story of the run, transaction by transaction: records, fields, statics, queries and limits
    #[arg(long)]
    explain: bool,

    /// Write one self-contained page with a timeline, plots, state, failures, changes and emails
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

impl StoryArgs {
    /// Refuses now a report that could not be written after the run.
    pub(super) fn begin(&self, org: &mut Org) -> Result<()> {
        if let Some(path) = &self.report {
            check_destination(path).map_err(|error| report_error(path, &error))?;
        }
        if self.explain || self.report.is_some() {
            org.add_observer(Story::default());
        }
        Ok(())
    }

    /// Prints the story, if that was asked for.
    pub(super) fn end(&self, org: &mut Org, as_json: bool) -> Option<Story> {
        let story = org.take_observer().map(Story::finished)?;
        if self.explain {
            terminal::print(&if as_json { story.to_json_list() } else { explain(&story) });
        }
        Some(story)
    }

    pub(super) fn write_report(
        &self,
        story: Option<&Story>,
        recorder: &Recorder,
        diff: &Diff,
        exit: Exit,
        notices: &mut Vec<Notice>,
    ) -> Exit {
        let (Some(story), Some(path)) = (story, &self.report) else { return exit };
        let was_cut_short = matches!(exit, Exit::CouldNotRun | Exit::Interrupted);
        let page = Page { story, recorder, diff, notices, was_cut_short };
        match page.save(path) {
            Ok(()) => exit,
            Err(error) => {
                notices.push(report_error(path, &error));
                Exit::CouldNotRun
            }
        }
    }
}

fn report_error(path: &Path, error: &io::Error) -> Notice {
    let help = "name a new file, or an earlier report, such as report.html";
    Notice::error(format!("--report: cannot write {}: {error}", path.display()))
        .with_help(error.raw_os_error().is_none().then(|| help.to_owned()))
}
