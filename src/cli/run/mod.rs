//! `apexbox run`.

mod args;
mod batch;
mod plan;
pub mod rehearse;
mod retype;
mod story;

pub use args::RunArgs;

use super::{Exit, Refusal, Result};
use crate::check::Unit;
use crate::data;
use crate::jobs;
use crate::org::Org;
use crate::org::host::RealHost;
use crate::org::threads::guarded;
use crate::report::log::DebugLog;
use crate::report::run::{Diff, Live, Recorder, json, summary};
use crate::report::terminal::{self, FAINT};
use crate::report::text::count;
use crate::report::{Notice, rehearsal};
use crate::runtime::{Failure, Host, Vigilance};
use plan::Plan;
use std::time::Instant;

pub fn run(args: &RunArgs) -> Result<Exit> {
    let began = Instant::now();
    let Plan { sources, mut notices } = Plan::new(args)?;
    let mut prepare = || -> Result<_> {
        let mut org = Org::new(sources.codebase, &args.settings()?)?;
        let loaded = args.data.populate(&mut org, &mut notices)?;
        let out = args.out.folder(&org, &loaded, args.other_inputs())?;
        Ok((org, loaded, out))
    };
    let (mut org, loaded, out) = prepare().map_err(|refusal| refusal.after(&notices))?;
    if let Some(folder) = &args.log {
        org.add_observer(DebugLog::new(folder).map_err(log_error)?);
    }
    args.story.begin(&mut org).map_err(|refusal| refusal.after(&notices))?;
    let before = org.machine.org.store.clone();

    match args.json {
        true => terminal::print(json::OPENING),
        false => Notice::show_all(&std::mem::take(&mut notices)),
    }
    org.add_observer(Live::new(args.json));
    org.add_observer(Recorder::new(&loaded));
    org.machine.watch.vigilance = Vigilance::Light;
    RealHost::catch_interrupts();
    let stop = run_scripts(&mut org, &sources.scripts, args);
    drop(org.take_observer::<Live>());
    let recorder: Recorder = org.take_observer().unwrap_or_default();

    notices.extend(org.machine.watch.losses.values().map(rehearsal::warning));
    let mut exit = verdict(args, &recorder, stop.as_ref(), &mut notices);
    if let Some(Err(error)) = org.take_observer().map(DebugLog::finish) {
        notices.push(log_error(error));
        exit = Exit::CouldNotRun;
    }
    let story = args.story.end(&mut org, args.json);
    let after = &org.machine.org.store;
    let changes = data::changes(&before, after);
    if let Some(out) = out {
        exit = write_out(exit, &recorder, &mut notices, || {
            out.write(&loaded, [&before, after], &recorder.emails)
        });
    }
    let diff = Diff { before: &before, after, changes: &changes };
    exit = args.story.write_report(story.as_ref(), &recorder, &diff, exit, &mut notices);
    if args.out.diff && stop.is_none() {
        terminal::stream(|out| if args.json { diff.write_json(out) } else { diff.write(out) });
    }
    if args.json {
        terminal::print(&json::closing(exit == Exit::Success, &recorder, stop.as_ref(), &changes, &notices));
    } else {
        terminal::print(&summary(&recorder, &changes));
        Notice::show_all(&notices);
        if recorder.has_jobs() {
            terminal::tell(&format!(
                "  {FAINT}{:13}  {:.2} s{FAINT:#}\n",
                "Time",
                began.elapsed().as_secs_f64()
            ));
        }
    }
    // Freeing millions of rows one by one would only delay the exit.
    std::mem::forget((org, before));
    Ok(exit)
}

/// Gives what stopped the run, if anything did.
fn run_scripts(org: &mut Org, scripts: &[&'static Unit], args: &RunArgs) -> Option<Failure> {
    let outcome = guarded(|| {
        scripts.iter().take_while(|_| !RealHost.is_interrupted()).try_for_each(|script| org.run(script))?;
        args.advance.map_or(Ok(()), |duration| jobs::advance(&mut org.machine, duration))
    });
    outcome.flatten().err().filter(|failure| failure.stop.is_some())
}

fn log_error(error: std::io::Error) -> Notice {
    Notice::error(format!("--log: cannot write to the folder: {error}"))
        .with_help("name a folder that you may write to, on a disk with room".to_owned())
}

/// The records of a run that was cut short would pass for final ones, so they are not written.
fn write_out(
    exit: Exit,
    recorder: &Recorder,
    notices: &mut Vec<Notice>,
    write: impl FnOnce() -> std::result::Result<Vec<String>, data::DataError>,
) -> Exit {
    if matches!(exit, Exit::CouldNotRun | Exit::Interrupted) {
        notices.push(Notice::warning("--out wrote nothing, since the run did not reach its end"));
        return exit;
    }
    if recorder.emails.len() < recorder.email_count {
        notices.push(Notice::warning(format!(
            "--out has only the first {}",
            count(recorder.emails.len(), "email")
        )));
    }
    match write() {
        Ok(notes) => notices.extend(notes.iter().map(Notice::warning)),
        Err(error) => {
            notices.extend(Refusal::from(error).0);
            return Exit::CouldNotRun;
        }
    }
    exit
}

/// The exit code, with a notice for any cause of it that the summary does not show.
fn verdict(args: &RunArgs, recorder: &Recorder, stop: Option<&Failure>, notices: &mut Vec<Notice>) -> Exit {
    if RealHost.is_interrupted() {
        notices
            .push(Notice::warning("interrupted; the summary is of the work that was committed until then"));
        return Exit::Interrupted;
    }
    if let Some(stop) = stop {
        notices.extend(Notice::of_stop(stop));
        return Exit::CouldNotRun;
    }
    for chunk in args.fail_chunk.iter().filter(|&&chunk| chunk as usize > recorder.most_chunks()) {
        let most = count(recorder.most_chunks(), "chunk");
        notices.push(Notice::warning(format!(
            "--fail-chunk {chunk} had no effect: no batch had more than {most}"
        )));
    }
    if recorder.has_failures() {
        return Exit::ApexFailed;
    }
    if args.strict && recorder.rejected_rows() > 0 {
        notices.push(Notice::error(format!(
            "--strict: saves rejected {}",
            count(recorder.rejected_rows(), "row")
        )));
        return Exit::ApexFailed;
    }
    Exit::Success
}
