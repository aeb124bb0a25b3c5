//! The rows in which the platform accounts for jobs. They are written with no triggers and no limits.

use crate::check::ClassRef;
use crate::primitive::RecordId;
use crate::runtime::{Event, Failure, Fault, Job, JobKind, JobRow, JobStatus, Machine, Result};
use crate::schema::{FieldRef, ObjectRef};
use crate::store::{Cell, Row};

const EXTENDED_STATUS_LENGTH: usize = 255;

/// A row of a standard object, whose fields go by name.
#[derive(Clone, Copy)]
pub(super) struct SystemRow {
    pub object: ObjectRef,
    pub row: Row,
    pub id: RecordId,
}

impl SystemRow {
    /// Also fills in who made it and when, if the object has those fields.
    pub fn insert<const N: usize>(
        machine: &mut Machine,
        object: &str,
        cells: [(&str, Cell); N],
    ) -> Result<SystemRow> {
        let object = machine.object(object)?;
        let stamps = [("CreatedDate", now(machine)), ("CreatedById", Cell::from(machine.org.user))];
        let stamps = stamps.into_iter().filter_map(|(name, cell)| Some((object.field(name)?, cell)));
        let (row, id) = machine.org.store.insert(object, stamps);
        let made = SystemRow { object, row, id };
        cells.into_iter().try_for_each(|(name, cell)| made.set(machine, name, cell))?;
        Ok(made)
    }

    pub fn find(machine: &Machine, object: &str, id: RecordId) -> Result<Option<SystemRow>> {
        let object = machine.object(object)?;
        Ok(machine.org.store.live_row(object, id).map(|row| SystemRow { object, row, id }))
    }

    fn field(self, name: &str) -> Result<FieldRef> {
        self.object.field(name).ok_or_else(|| Fault::internal(format!("{:?} has no {name}", self.object)))
    }

    pub fn get(self, machine: &Machine, name: &str) -> Cell {
        self.object.field(name).map_or(Cell::Null, |field| machine.org.store.get(self.row, field))
    }

    pub fn set(self, machine: &mut Machine, name: &str, cell: Cell) -> Result<()> {
        machine.org.store.set(self.row, self.field(name)?, cell);
        Ok(())
    }

    pub fn count(self, machine: &Machine, name: &str) -> usize {
        self.get(machine, name).as_int().and_then(|count| count.try_into().ok()).unwrap_or(0)
    }

    pub fn add(self, machine: &mut Machine, name: &str, amount: usize) -> Result<()> {
        self.set(machine, name, count(self.count(machine, name) + amount))
    }

    /// False once it is removed, or rolled back.
    pub fn exists(self, machine: &Machine) -> bool {
        machine.org.store.table(self.object).is_some_and(|table| table.state(self.row).is_live())
    }

    pub fn remove(self, machine: &mut Machine) {
        machine.org.store.set_state(self.object, self.row, crate::store::RowState::Gone);
    }

    /// Of an `AsyncApexJob` that exists.
    pub fn status(self, machine: &Machine) -> Option<JobStatus> {
        use JobStatus::*;
        let name = self.get(machine, "Status");
        let name = name.as_text().filter(|_| self.exists(machine))?;
        let all = [Processing, Holding, Queued, Preparing, Completed, Failed, Aborted];
        all.into_iter().find(|status| status.name() == name.as_str())
    }

    pub fn is_waiting(self, machine: &Machine) -> bool {
        matches!(self.status(machine), Some(JobStatus::Holding | JobStatus::Queued))
    }

    /// An aborted job stays aborted.
    pub fn set_status(self, machine: &mut Machine, status: JobStatus) -> Result<()> {
        if self.status(machine) == Some(JobStatus::Aborted) {
            return Ok(());
        }
        if status.is_final() {
            self.set(machine, "CompletedDate", now(machine))?;
        }
        self.set(machine, "Status", status.name().into())
    }
}

pub(super) fn count(number: usize) -> Cell {
    Cell::from(number.try_into().unwrap_or(i32::MAX))
}

pub(super) fn now(machine: &Machine) -> Cell {
    Cell::Datetime(machine.now().whole_seconds())
}

/// A job, its `AsyncApexJob` row, and the user that it runs as.
#[derive(Clone, Copy)]
pub(super) struct Ticket {
    pub job: Job,
    pub row: SystemRow,
    pub user: RecordId,
}

impl Ticket {
    pub fn issue(machine: &mut Machine, kind: JobKind, class: ClassRef, status: JobStatus) -> Result<Ticket> {
        let row = insert_job(machine, kind.job_type(), status)?;
        row.set(machine, "ApexClassId", crate::stock::class_id(machine, class.outermost().name)?.into())?;
        if let JobKind::Future(method) = kind {
            row.set(machine, "MethodName", method.name.into())?;
        }
        Ok(Ticket { job: Job { id: row.id, kind, class }, row, user: machine.org.user })
    }

    /// Counts a failure, and describes it if it is the first.
    pub fn record(self, machine: &mut Machine, failure: &Failure) -> Result<()> {
        if self.row.count(machine, "NumberOfErrors") == 0 {
            let lead = if self.job.kind == JobKind::Queueable { "" } else { "First error: " };
            let mut text = format!("{lead}{}", failure.message);
            if text.chars().count() > EXTENDED_STATUS_LENGTH {
                text = text.chars().take(EXTENDED_STATUS_LENGTH - 3).chain("...".chars()).collect();
            }
            self.row.set(machine, "ExtendedStatus", text.as_str().into())?;
        }
        self.row.add(machine, "NumberOfErrors", 1)
    }

    /// Ends a job of one transaction.
    pub fn conclude(self, machine: &mut Machine, failure: Option<&Failure>) -> Result<()> {
        if let Some(failure) = failure {
            self.record(machine, failure)?;
        }
        self.row.set_status(machine, if failure.is_some() { JobStatus::Failed } else { JobStatus::Completed })
    }

    pub fn announce_end(self, machine: &mut Machine) {
        let row = JobRow {
            status: self.row.status(machine).unwrap_or(JobStatus::Aborted),
            total_items: self.row.count(machine, "TotalJobItems"),
            items_processed: self.row.count(machine, "JobItemsProcessed"),
            errors: self.row.count(machine, "NumberOfErrors"),
            extended_status: self.row.get(machine, "ExtendedStatus").as_text().map(|text| text.to_string()),
        };
        machine.emit(Event::JobEnded { job: self.job, row: &row });
    }
}

pub(super) fn insert_job(machine: &mut Machine, job_type: &str, status: JobStatus) -> Result<SystemRow> {
    let cells = [
        ("JobType", job_type.into()),
        ("Status", status.name().into()),
        ("TotalJobItems", count(0)),
        ("JobItemsProcessed", count(0)),
        ("NumberOfErrors", count(0)),
    ];
    SystemRow::insert(machine, "AsyncApexJob", cells)
}
