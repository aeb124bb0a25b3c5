//! What a run did, gathered from its events. Memory does not grow with the number of chunks.

use crate::check::ClassRef;
use crate::data::Loaded;
use crate::primitive::RecordId;
use crate::runtime::{
    Context, Email, Event, Failure, Frame, Job, JobRow, JobStatus, Limit, Machine, Observer,
};
use crate::schema::{FieldRef, ObjectRef};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

/// Past each of these, things are only counted.
const MAX_FAILURES: usize = 1_000;
const MAX_FAILURE_KINDS: usize = 20;
const MAX_CHUNKS_NAMED: usize = 5;
const MAX_MESSAGES_PER_CODE: usize = 5;
const MAX_EMAILS: usize = 10_000;
/// Of the messages of failures, and again of emails.
const MAX_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct Recorder {
    pub(super) jobs: IndexMap<RecordId, JobReport, FxBuildHasher>,
    pub(super) failures: Vec<(Failure, Option<Step>)>,
    pub(super) failure_kinds: Vec<FailureKind>,
    pub(super) failure_count: usize,
    pub(super) rejections: Vec<Rejection>,
    pub emails: Vec<Email>,
    pub email_count: usize,
    pub(super) callouts: usize,
    pub(super) closest_limit: Option<LimitUse>,
    /// How many saves each flow or workflow rule should have acted on.
    pub(super) skipped: IndexMap<String, usize>,
    /// How many values of each loaded lookup point at a record that is not in the data.
    pub(super) dangling: Vec<(FieldRef, usize)>,
    pub(super) assumed_empty: IndexSet<ObjectRef>,
    /// The fields whose lack kept a save from a standard check.
    pub(super) unchecked: IndexSet<FieldRef, FxBuildHasher>,
    /// How many calls of `System.scheduleBatch` for each class are not yet due.
    pub(super) scheduled_batches: IndexMap<ClassRef, usize>,
    step: Option<Step>,
    failure_bytes: usize,
    email_bytes: usize,
}

/// Which transaction of which job.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub job: Job,
    pub phase: Context,
    pub chunk: usize,
}

pub(super) struct JobReport {
    pub job: Job,
    pub row: JobRow,
    pub plan: Option<Plan>,
    pub failed_chunks: usize,
}

/// What the `start` of a batch found.
pub(super) struct Plan {
    pub records: usize,
    pub scope_size: usize,
    pub object: Option<ObjectRef>,
    /// Whether it found nothing because the object has no rows at all.
    pub org_was_empty: bool,
}

/// Failures of one type, at one line, in one method of one job class.
pub(super) struct FailureKind {
    pub first: Failure,
    pub step: Option<Step>,
    pub chunks: Vec<usize>,
    pub count: usize,
}

pub(super) struct Rejection {
    pub object: ObjectRef,
    pub status_code: String,
    /// `None` stands for all the messages past the first few with this code.
    pub message: Option<String>,
    pub rows: usize,
}

pub(super) struct LimitUse {
    pub limit: Limit,
    pub used: u64,
    pub allowed: u64,
    pub step: Option<Step>,
}

impl Recorder {
    pub fn new(loaded: &Loaded) -> Recorder {
        Recorder { dangling: loaded.dangling.clone(), ..Recorder::default() }
    }

    pub fn has_jobs(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Whether a transaction or a job failed.
    pub fn has_failures(&self) -> bool {
        let has_failed = |report: &JobReport| report.row.status == JobStatus::Failed || report.row.errors > 0;
        self.failure_count > 0 || self.jobs.values().any(has_failed)
    }

    /// Of the longest batch.
    pub fn most_chunks(&self) -> usize {
        self.jobs
            .values()
            .filter(|report| report.plan.is_some())
            .map(|report| report.row.total_items)
            .max()
            .unwrap_or(0)
    }

    pub fn rejected_rows(&self) -> usize {
        self.rejections.iter().map(|rejection| rejection.rows).sum()
    }

    fn job(&mut self, job: Job) -> &mut JobReport {
        let row = JobRow {
            status: JobStatus::Queued,
            total_items: 0,
            items_processed: 0,
            errors: 0,
            extended_status: None,
        };
        self.jobs.entry(job.id).or_insert(JobReport { job, row, plan: None, failed_chunks: 0 })
    }

    fn fail(&mut self, failure: &Failure) {
        fn key(failure: &Failure, step: Option<Step>) -> (&str, Option<&Frame>, Option<(ClassRef, Context)>) {
            (&failure.type_name, failure.trace.first(), step.map(|step| (step.job.class, step.phase)))
        }
        let step = self.step;
        self.failure_count += 1;
        self.failure_bytes = self.failure_bytes.saturating_add(failure.message.len());
        if self.failures.len() < MAX_FAILURES && self.failure_bytes <= MAX_BYTES {
            self.failures.push((failure.clone(), step));
        }
        let kinds = &mut self.failure_kinds;
        let at = kinds
            .iter()
            .position(|kind| key(&kind.first, kind.step) == key(failure, step))
            .unwrap_or(kinds.len());
        if at == kinds.len() && at < MAX_FAILURE_KINDS {
            kinds.push(FailureKind { first: failure.clone(), step, chunks: Vec::new(), count: 0 });
        }
        if let Some(kind) = kinds.get_mut(at) {
            kind.count += 1;
            kind.chunks.extend(step.map(|step| step.chunk).filter(|_| kind.count <= MAX_CHUNKS_NAMED));
        }
    }

    fn reject(&mut self, object: ObjectRef, status_code: &str, message: &str) {
        let mut messages = 0;
        for known in self
            .rejections
            .iter_mut()
            .filter(|known| known.object == object && known.status_code == status_code)
        {
            if known.message.as_deref().is_none_or(|known| known == message) {
                known.rows += 1;
                return;
            }
            messages += 1;
        }
        let message = (messages < MAX_MESSAGES_PER_CODE).then(|| message.to_owned());
        self.rejections.push(Rejection { object, status_code: status_code.into(), message, rows: 1 });
    }

    fn note_email(&mut self, email: &Email) {
        let bodies = email.text.iter().chain(&email.html).map(String::len);
        let attached = email.attachments.iter().map(|attachment| attachment.body.len());
        self.email_bytes = bodies.chain(attached).fold(self.email_bytes, usize::saturating_add);
        self.email_count += 1;
        if self.email_count <= MAX_EMAILS && self.email_bytes <= MAX_BYTES {
            self.emails.push(email.clone());
        }
    }

    fn note_limits(&mut self, machine: &Machine) {
        for limit in Limit::all() {
            let (used, allowed) = (machine.limits.used(limit), machine.limits.allowed(limit));
            let is_closer = |best: &LimitUse| {
                u128::from(used) * u128::from(best.allowed) > u128::from(best.used) * u128::from(allowed)
            };
            if used > 0 && allowed > 0 && self.closest_limit.as_ref().is_none_or(is_closer) {
                self.closest_limit = Some(LimitUse { limit, used, allowed, step: self.step });
            }
        }
    }
}

impl Observer for Recorder {
    fn observe(&mut self, event: &Event, machine: &Machine) {
        match *event {
            Event::TransactionBegan => self.step = None,
            Event::StepBegan { step } => {
                self.step = Some(Step { job: step.job, phase: step.phase, chunk: step.chunk })
            }
            Event::TransactionEnding { failure } => {
                self.note_limits(machine);
                // A stop ends the run, and whoever started that is told.
                failure
                    .iter()
                    .filter(|failure| failure.stop.is_none())
                    .for_each(|failure| self.fail(failure));
            }
            Event::StepEnding { step, failure } if step.phase == Context::BatchExecute => {
                let JobReport { row, failed_chunks, .. } = self.job(step.job);
                row.items_processed += usize::from(failure.is_none_or(|failure| failure.stop.is_none()));
                row.errors += usize::from(failure.is_some_and(|failure| failure.stop.is_none()));
                *failed_chunks = row.errors;
            }
            Event::JobSubmitted { job } => _ = self.job(job),
            Event::JobBegan { job } => self.job(job).row.status = JobStatus::Processing,
            Event::JobPlanned { job, chunks, records, scope_size, object } => {
                let is_empty = |object| {
                    machine.org.store.table(object).is_none_or(|table| table.live_rows().next().is_none())
                };
                let org_was_empty = records == 0 && object.is_some_and(is_empty);
                let report = self.job(job);
                report.row.total_items = chunks;
                report.plan = Some(Plan { records, scope_size, object, org_was_empty });
            }
            Event::JobEnded { job, row } => self.job(job).row = row.clone(),
            Event::RowRejected { object, status_code, message } => self.reject(object, status_code, message),
            Event::EmailSent { email } => self.note_email(email),
            Event::AutomationSkipped { automation } => {
                *self.skipped.entry(automation.to_string()).or_default() += 1;
            }
            Event::AssumedEmpty { object } => _ = self.assumed_empty.insert(object),
            Event::Unchecked { field } => _ = self.unchecked.insert(field),
            Event::BatchScheduled { class, is_waiting } => {
                let waiting = self.scheduled_batches.entry(class).or_default();
                *waiting = waiting.saturating_add_signed(if is_waiting { 1 } else { -1 });
            }
            Event::CalloutBegan { .. } => self.callouts += 1,
            _ => {}
        }
    }
}
