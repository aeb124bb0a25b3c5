//! The few lines that end a run. What did not happen is not mentioned.

use super::recorder::{FailureKind, JobReport, LimitUse, Recorder, Rejection, Step};
use crate::check::ClassRef;
use crate::data::Changes;
use crate::report::failure;
use crate::report::terminal::{BAD, CAUTION, FAINT, GOOD, HELP, STRONG};
use crate::report::text::{brief, count, inert, list, number};
use crate::runtime::{Context, Email, JobKind, JobStatus, Limit};
use crate::schema::{FieldRef, ObjectRef};
use indexmap::IndexMap;

/// Of more jobs than this with one class and one outcome, only the count is shown.
const MAX_JOBS_LISTED: usize = 3;
const MAX_EMAILS_LISTED: usize = 3;
const MAX_QUOTED: usize = 120;
const ADVANCE: &str = "--advance DURATION moves the clock on, and fires what falls due";
/// From this share of a limit on, a run with no jobs mentions it too.
const NOTABLE_PERCENT: u64 = 50;

/// Empty for a script that only printed. Otherwise each paragraph opens with a blank line.
pub fn summary(recorder: &Recorder, changes: &[Changes]) -> String {
    let mut paragraphs = vec![jobs(recorder)];
    paragraphs.extend(recorder.failure_kinds.iter().map(failure_kind));
    let unlisted =
        recorder.failure_count - recorder.failure_kinds.iter().map(|kind| kind.count).sum::<usize>();
    if unlisted > 0 {
        let others = count(unlisted, "other failure");
        paragraphs.push(format!(
            "{BAD}✗{BAD:#} {others}; --json lists the first {}\n",
            number(recorder.failures.len())
        ));
    }
    paragraphs.push(totals(recorder, changes));
    paragraphs.iter().filter(|text| !text.is_empty()).map(|text| format!("\n{text}")).collect()
}

fn jobs(recorder: &Recorder) -> String {
    let mut alike: IndexMap<(ClassRef, &str, &str, bool), Vec<&JobReport>> = IndexMap::new();
    for report @ JobReport { job, row, .. } in recorder.jobs.values() {
        alike
            .entry((job.class, job.kind.job_type(), row.status.name(), row.errors > 0))
            .or_default()
            .push(report);
    }
    let has_fired =
        |it: &JobReport| it.job.kind == JobKind::Scheduled && it.row.status == JobStatus::Completed;
    let has_advanced = recorder.jobs.values().any(has_fired);
    let describe = |reports: &Vec<&JobReport>| match &reports[..] {
        [first, _, ..] if reports.len() > MAX_JOBS_LISTED || first.plan.is_none() => {
            let records: usize =
                reports.iter().flat_map(|report| &report.plan).map(|plan| plan.records).sum();
            let records =
                if records > 0 { format!(", {} in all", count(records, "record")) } else { String::new() };
            format!("{}: {}{records}\n", title(first), count(reports.len(), first.job.kind.noun()))
        }
        few => few.iter().map(|report| job(report, has_advanced)).collect(),
    };
    let scheduled =
        recorder.scheduled_batches.iter().filter(|(_, waiting)| **waiting > 0).map(|(class, waiting)| {
            let (name, waiting) = (&class.qualified_name, count(*waiting, "scheduled batch job"));
            format!("{CAUTION}·{CAUTION:#} {STRONG}{name}{STRONG:#} is waiting: {waiting}\n{}", help(ADVANCE))
        });
    alike.values().map(describe).chain(scheduled).collect()
}

fn help(advice: &str) -> String {
    format!("  {HELP}help:{HELP:#} {advice}\n")
}

fn title(JobReport { job, row, .. }: &JobReport) -> String {
    let (style, mark, state) = match row.status {
        JobStatus::Completed if row.errors == 0 => (GOOD, '✓', "completed"),
        JobStatus::Completed => (BAD, '✗', "completed with errors"),
        JobStatus::Failed => (BAD, '✗', "failed"),
        JobStatus::Aborted => (CAUTION, '!', "was aborted"),
        JobStatus::Preparing | JobStatus::Processing => (CAUTION, '!', "was cut short"),
        JobStatus::Holding | JobStatus::Queued => (CAUTION, '·', "is waiting"),
    };
    format!("{style}{mark}{style:#} {STRONG}{}{STRONG:#} {state}", job.class.qualified_name)
}

fn job(report @ JobReport { job, row, plan, failed_chunks }: &JobReport, has_advanced: bool) -> String {
    let Some(plan) = plan else {
        if job.kind == JobKind::Batch && row.status == JobStatus::Failed {
            return format!("{} in start, so no chunk ran, nor finish\n", title(report));
        }
        let is_due_later = job.kind == JobKind::Scheduled && row.status == JobStatus::Queued;
        let advice = (is_due_later && !has_advanced).then(|| help(ADVANCE));
        return format!("{}: 1 {}\n{}", title(report), job.kind.noun(), advice.unwrap_or_default());
    };
    let noun = plan.object.map_or("item".into(), |object| format!("{} record", object.name));
    if plan.records == 0 {
        let advice = plan.object.filter(|_| plan.org_was_empty).map(|object| {
            help(&format!("the org has none; add some with --generate {}=1000 or --data FILE", object.name))
        });
        return format!("{}: start found no {noun}s\n{}", title(report), advice.unwrap_or_default());
    }
    let (records, chunks) = (count(plan.records, &noun), count(row.total_items, "chunk"));
    let mut line = format!("{}: {records} in {chunks} of up to {}", title(report), number(plan.scope_size));
    if *failed_chunks > 0 {
        line += &format!(", {BAD}{} failed{BAD:#}", number(*failed_chunks));
    }
    if row.status != JobStatus::Completed {
        line += &format!(", {} run", number(row.items_processed));
    }
    line + "\n"
}

fn failure_kind(kind: &FailureKind) -> String {
    let place = match kind.step {
        Some(step) if step.phase == Context::BatchExecute && kind.count > 1 => {
            format!("in chunks {} of {}, each", list(&kind.chunks, kind.count), step.job.class.qualified_name)
        }
        step if kind.count > 1 => format!("{} {}, each", count(kind.count, "time"), place(step)),
        step => format!("{}, which was", place(step)),
    };
    let headline = failure::headline(&kind.first);
    format!(
        "{BAD}✗{BAD:#} {STRONG}{headline}{STRONG:#}\n  {place} rolled back\n{}",
        failure::details(&kind.first)
    )
}

fn place(step: Option<Step>) -> String {
    let Some(Step { job, phase, chunk }) = step else { return "in a script".into() };
    let class = &job.class.qualified_name;
    match (phase, job.kind) {
        (Context::BatchExecute, _) => format!("in chunk {} of {class}", number(chunk)),
        (Context::BatchStart, _) => format!("in {class}.start"),
        (Context::BatchFinish, _) => format!("in {class}.finish"),
        (Context::Finalizer, _) => format!("in the finalizer of {class}"),
        (_, JobKind::Future(method)) => format!("in {class}.{}", method.name),
        _ => format!("in {class}.execute"),
    }
}

fn totals(recorder: &Recorder, changes: &[Changes]) -> String {
    let is_notable =
        |used: &&LimitUse| recorder.has_jobs() || used.used * 100 / used.allowed >= NOTABLE_PERCENT;
    let skipped = |(name, saves): (&String, &usize)| format!("{}, at {}", inert(name), count(*saves, "save"));
    let rows: [(&str, Vec<String>); 7] = [
        ("Changed", changes.iter().map(changed).collect()),
        ("Rejected", recorder.rejections.iter().map(rejected).collect()),
        ("Not in --data", gaps(recorder)),
        ("Skipped", recorder.skipped.iter().map(skipped).collect()),
        (
            "Callouts",
            (recorder.callouts > 0).then(|| number(recorder.callouts).to_string()).into_iter().collect(),
        ),
        ("Emails", emails(recorder)),
        ("Closest limit", recorder.closest_limit.iter().filter(is_notable).map(limit_use).collect()),
    ];
    let mut text = String::new();
    for (heading, lines) in rows {
        for (at, line) in lines.iter().enumerate() {
            text += &format!("  {FAINT}{:13}{FAINT:#}  {line}\n", if at == 0 { heading } else { "" });
        }
    }
    text
}

/// What the run took on trust, since the data lacks it.
pub fn gaps(recorder: &Recorder) -> Vec<String> {
    let empty = recorder.assumed_empty.iter().copied().map(assumed_empty);
    let mut lines: Vec<String> = empty.chain(recorder.unchecked.iter().copied().map(unchecked)).collect();
    lines.extend(recorder.dangling.iter().map(dangling));
    let is_unknown_id = |rejection: &Rejection| rejection.status_code == "INVALID_CROSS_REFERENCE_KEY";
    if !recorder.dangling.is_empty() && recorder.rejections.iter().any(is_unknown_id) {
        lines.push("a save that names such a record is rejected here, though your org may have it".into());
    }
    lines
}

pub fn assumed_empty(object: ObjectRef) -> String {
    format!("{} was queried, but has no file", object.name)
}

pub fn unchecked(field: FieldRef) -> String {
    format!("{field:?} has no column, so saves went on without the check that needs it")
}

pub fn dangling((lookup, rows): &(FieldRef, usize)) -> String {
    format!("{lookup:?} in {} points at a record that was not exported", count(*rows, "row"))
}

fn changed(changes: &Changes) -> String {
    let counts = [(changes.inserted, "inserted"), (changes.updated, "updated"), (changes.deleted, "deleted")];
    let told =
        counts.iter().filter(|(rows, _)| *rows > 0).map(|(rows, verb)| format!("{} {verb}", number(*rows)));
    format!("{}: {}", changes.object.name, told.collect::<Vec<_>>().join(", "))
}

fn rejected(Rejection { object, status_code, message, rows }: &Rejection) -> String {
    let message =
        message.as_deref().map_or("with other messages".into(), |message| brief(message, MAX_QUOTED));
    format!("{}: {CAUTION}{}{CAUTION:#}, {status_code}, {message}", object.name, count(*rows, "row"))
}

fn emails(recorder: &Recorder) -> Vec<String> {
    if recorder.email_count == 0 {
        return Vec::new();
    }
    let describe = |email: &Email| {
        let recipients = [&email.to[..], &email.cc, &email.bcc].concat().join(", ");
        format!("\"{}\" to {}", brief(&email.subject, MAX_QUOTED), brief(&recipients, MAX_QUOTED))
    };
    let total = format!("{} captured, none sent", number(recorder.email_count));
    std::iter::once(total).chain(recorder.emails.iter().take(MAX_EMAILS_LISTED).map(describe)).collect()
}

fn limit_use(&LimitUse { limit, used, allowed, step }: &LimitUse) -> String {
    let (about, unit) = match limit {
        Limit::CpuTime => ("about ", " ms"),
        Limit::HeapSize => ("about ", " bytes"),
        _ => ("", ""),
    };
    let share = match used * 100 / allowed {
        0 => "under 1".into(),
        percent => percent.to_string(),
    };
    let (used, allowed) = (number(used as usize), number(allowed as usize));
    format!("{}: {about}{used} of {allowed}{unit} ({share}%), {}", limit.label(), place(step))
}
