//! `apexbox rehearse`, which takes the options of `run`.

use super::RunArgs;
use super::plan::Plan;
use super::retype::Retyped;
use crate::cli::{Exit, Refusal, Result};
use crate::jobs::Order;
use crate::org::Org;
use crate::org::host::RealHost;
use crate::rehearse::{Rehearsal, Way};
use crate::report::run::dangling;
use crate::report::{Notice, failure, rehearsal, terminal};
use crate::runtime::{Failure, Host};
use indicatif::ProgressBar;
use std::time::Duration;

pub const EXAMPLES: &str = "\
Scripts and -e only prepare the org. The job is that of --batch, or the one batch class among the PATHs.

Examples:
  apexbox rehearse AccountUpdateBatch.cls --generate Account=5000
  apexbox rehearse force-app setup.apex --batch \"new Cleanup('Closed')\" --scope 500";

/// These choose how a single run goes, or show it.
const OF_ONE_RUN: [&str; 11] = [
    "--advance",
    "--diff",
    "--explain",
    "--fail-chunk",
    "--log",
    "--out",
    "--out-format",
    "--report",
    "--reverse",
    "--shuffle",
    "--strict",
];

pub fn rehearse(args: &RunArgs) -> Result<Exit> {
    let mut settings = args.settings()?;
    if !settings.jobs.allowed_hosts.is_empty() {
        let message = "rehearse runs the job many times, so it does not take --allow-host";
        return Err(Refusal::new(message, "give the replies with --mock".to_owned()));
    }
    (settings.jobs.order, settings.jobs.fail_chunks) = (Order::AsGiven, Vec::new());
    let (Plan { sources, mut notices }, instance) = Plan::of_rehearsal(args)?;
    let typed = Retyped::without(&[&OF_ONE_RUN[..], &["--batch", "--scope", "--json"]].concat());
    let unused = typed.dropped.iter().filter(|flag| OF_ONE_RUN.contains(&flag.as_str()));
    notices.extend(
        unused.map(|flag| Notice::warning(format!("{flag} has no effect on rehearse; use it with run"))),
    );

    let mut org = Org::new(sources.codebase, &settings)?;
    let loaded = args.data.populate(&mut org, &mut notices).map_err(|refusal| refusal.after(&notices))?;
    notices.extend(loaded.dangling.iter().map(dangling).map(Notice::warning));
    RealHost::catch_interrupts();
    let spinner = ProgressBar::new_spinner();
    spinner.enable_steady_tick(Duration::from_millis(200));
    let announce = |way| spinner.set_message(format!("Running {}", rehearsal::manner(way)));
    let verdict = sources.scripts.iter().try_for_each(|script| org.run(script)).and_then(|()| {
        Rehearsal { org: &org, instance: &instance, seed: settings.seed, announce: &announce }
            .verdict(args.scope())
    });
    spinner.finish_and_clear();
    if RealHost.is_interrupted() {
        Notice::show_all(&[Notice::warning("interrupted before the rehearsal was complete")]);
        return Ok(Exit::Interrupted);
    }
    let verdict = verdict.map_err(|failure| refusal(failure).after(&notices))?;

    let command = |way, flag: Option<&str>| typed.command("run", &arguments(way, &instance, flag));
    let success = verdict.findings.is_empty() && !verdict.did_nothing;
    if args.json {
        terminal::print(&rehearsal::json(&verdict, &command, success, &notices));
    } else {
        Notice::show_all(&notices);
        terminal::print(&rehearsal::text(&verdict, &command));
    }
    // Freeing millions of rows one by one would only delay the exit.
    std::mem::forget(org);
    Ok(if success { Exit::Success } else { Exit::ApexFailed })
}

fn refusal(failure: Failure) -> Refusal {
    if failure.stop.is_some() {
        return failure.into();
    }
    let message = format!("the org could not be prepared: {}", failure::headline(&failure));
    Notice::error(message).in_one_line_at(failure.trace.first().copied()).into()
}

/// What makes `run` go this way.
fn arguments(way: Way, instance: &str, flag: Option<&str>) -> Vec<String> {
    let class = instance.strip_prefix("new ").and_then(|rest| rest.strip_suffix("()"));
    let job = class.filter(|class| !class.contains('(')).unwrap_or(instance);
    let (first_run, scope) = (way.submission(instance), way.scope.to_string());
    let mut arguments = if way.is_repeat { vec!["-e", &first_run] } else { Vec::new() };
    arguments.extend(["--batch", job, "--scope", &scope]);
    arguments.extend(match way.order {
        Order::AsGiven => None,
        Order::Reversed => Some("--reverse"),
        Order::Shuffled(_) => Some("--shuffle"),
    });
    arguments.into_iter().chain(flag).map(String::from).collect()
}
