//! The one document of `run --json`. It opens with the debug lines, so that they can stream.

use super::recorder::{JobReport, LimitUse, Recorder, Rejection, Step};
use crate::data::Changes;
use crate::report::{Notice, failure, text};
use crate::runtime::{Email, Failure};
use serde_json::{Map, Value, json};

pub const OPENING: &str = "{\n  \"debug\": [";

pub(super) fn debug_item(line: &str, index: usize) -> String {
    format!("{}\n    {}", if index == 0 { "" } else { "," }, text::json(&line.into()))
}

/// All that follows the last debug line. `stop` is what ended the run early.
pub fn closing(
    success: bool,
    recorder: &Recorder,
    stop: Option<&Failure>,
    changes: &[Changes],
    notices: &[Notice],
) -> String {
    let errors = recorder.failures.iter().map(|(failure, step)| error(failure, *step));
    let changes = changes.iter().map(|Changes { object, inserted, updated, deleted }| {
        (object.name.clone(), json!({ "inserted": inserted, "updated": updated, "deleted": deleted }))
    });
    let rest = text::json(&json!({
        "success": success,
        "errors": errors.chain(stop.map(|stop| error(stop, None))).collect::<Value>(),
        "errorsOmitted": recorder.failure_count - recorder.failures.len(),
        "jobs": recorder.jobs.values().map(job).collect::<Value>(),
        "changes": changes.collect::<Map<_, _>>(),
        "rejected": recorder.rejections.iter().map(rejection).collect::<Value>(),
        "skipped": recorder.skipped.keys().collect::<Vec<_>>(),
        "dangling": recorder.dangling.iter().map(|(lookup, rows)| (format!("{lookup:?}"), json!(rows))).collect::<Map<_, _>>(),
        "assumedEmpty": recorder.assumed_empty.iter().map(|object| &object.name).collect::<Vec<_>>(),
        "unchecked": recorder.unchecked.iter().map(|field| format!("{field:?}")).collect::<Value>(),
        "callouts": recorder.callouts,
        "emails": recorder.emails.iter().map(email).collect::<Value>(),
        "emailsOmitted": recorder.email_count - recorder.emails.len(),
        "closestLimit": recorder.closest_limit.as_ref().map(limit_use),
        "diagnostics": notices.iter().map(Notice::to_json).collect::<Value>(),
    }));
    format!("\n  ],{}\n", rest.trim_start_matches('{'))
}

fn error(failure: &Failure, step: Option<Step>) -> Value {
    let mut error = failure::to_json(failure);
    error["job"] = step.map(|step| step.job.id.to_string()).into();
    error["chunk"] = step.map(|step| step.chunk).filter(|&chunk| chunk > 0).into();
    error
}

fn job(JobReport { job, row, .. }: &JobReport) -> Value {
    json!({
        "Id": job.id.to_string(),
        "ApexClass": job.class.qualified_name,
        "JobType": job.kind.job_type(),
        "Status": row.status.name(),
        "TotalJobItems": row.total_items,
        "JobItemsProcessed": row.items_processed,
        "NumberOfErrors": row.errors,
        "ExtendedStatus": row.extended_status,
    })
}

fn rejection(Rejection { object, status_code, message, rows }: &Rejection) -> Value {
    json!({ "object": object.name, "statusCode": status_code, "message": message, "rows": rows })
}

fn email(email: &Email) -> Value {
    json!({ "to": email.to, "cc": email.cc, "bcc": email.bcc, "subject": email.subject, "body": email.body() })
}

fn limit_use(LimitUse { limit, used, allowed, .. }: &LimitUse) -> Value {
    json!({ "limit": limit.label(), "used": used, "allowed": allowed })
}

/// The whole document of a run that never began.
pub fn of_refusal(notices: &[Notice]) -> String {
    format!("{OPENING}{}", closing(false, &Recorder::default(), None, &[], notices))
}
