//! The one stream of what happens in a run. Every summary, log and report only consumes it.

use super::{Email, Failure, Job, JobRow, JobStep, Machine, Object, Request, Response, Value};
use crate::check::{ClassRef, MethodRef, TriggerEvent};
use crate::schema::{Automation, ObjectRef};
use crate::syntax::ast::DmlOp;
use std::any::Any;

/// Borrows what it describes, so that detail nobody wants costs nothing. For where it happened, the
/// time and the limits, an observer asks the machine.
pub enum Event<'a> {
    /// Only when the interpreter has that probe. `Machine::site` is the start of the statement.
    Statement {
        method: MethodRef,
    },
    TransactionBegan,
    /// Before the commit or rollback, while statics and the undo log can still be read.
    TransactionEnding {
        failure: Option<&'a Failure>,
    },
    /// When the statics of a user's class, trigger or script have their first values in this transaction.
    StaticsInitialised {
        class: ClassRef,
    },
    Debug {
        level: &'a str,
        text: &'a str,
    },
    QueryBegan {
        text: &'a str,
        subqueries: usize,
    },
    /// A query took an object to have no records, since the loaded data has no file of it.
    AssumedEmpty {
        object: ObjectRef,
    },
    /// A save passed over a standard check, since the loaded data has no column for this field.
    Unchecked {
        field: crate::schema::FieldRef,
    },
    /// Before the block of a `catch`.
    Caught {
        exception: &'a Object,
    },
    QueryEnded {
        rows: usize,
    },
    DmlBegan {
        operation: DmlOp,
        object: ObjectRef,
        rows: usize,
    },
    DmlEnded,
    TriggerBegan {
        trigger: ClassRef,
        event: TriggerEvent,
    },
    TriggerEnded,
    /// A row that a save refused, whether or not Apex went on.
    RowRejected {
        object: ObjectRef,
        status_code: &'a str,
        message: &'a str,
    },
    /// A save went on without a flow or a workflow rule that it may have started.
    AutomationSkipped {
        automation: &'static Automation,
    },
    /// When the transaction that called `System.scheduleBatch` commits, and again when it is no longer due.
    BatchScheduled {
        class: ClassRef,
        is_waiting: bool,
    },
    /// When the transaction that submitted it commits.
    JobSubmitted {
        job: Job,
    },
    /// Before its first transaction. A schedule begins and ends at each firing.
    JobBegan {
        job: Job,
    },
    /// When the `start` of a batch has committed. `object` is that of a `QueryLocator`.
    JobPlanned {
        job: Job,
        chunks: usize,
        records: usize,
        scope_size: usize,
        object: Option<ObjectRef>,
    },
    /// Follows `TransactionBegan`, except in a test, where a job is part of the test's transaction.
    StepBegan {
        step: JobStep<'a>,
    },
    /// When a method of a stateful batch has returned, and its transient fields still hold their values.
    StateSaving {
        instance: &'a Value,
    },
    /// With the size that counts towards the heap, which may be a little over the true one.
    StateMeasured {
        bytes: usize,
    },
    /// Before `TransactionEnding`, and before any rollback of the instance.
    StepEnding {
        step: JobStep<'a>,
        failure: Option<&'a Failure>,
    },
    /// A job that is aborted while it waits ends with no `JobBegan`.
    JobEnded {
        job: Job,
        row: &'a JobRow,
    },
    /// At the call of `sendEmail`, which a rollback may yet cancel.
    EmailQueued,
    /// When its transaction commits.
    EmailSent {
        email: &'a Email,
    },
    CalloutBegan {
        request: &'a Request,
    },
    /// With no response if it failed.
    CalloutEnded {
        request: &'a Request,
        response: Option<&'a Response>,
    },
}

/// `Any`, so that whoever added an observer can take it back and read what it gathered.
pub trait Observer: Any {
    fn observe(&mut self, event: &Event, machine: &Machine);
}
