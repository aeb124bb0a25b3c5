//! The save order: defaults, triggers, validation, roll-ups and results.
//!
//! A statement (`operation`) cuts its records into slices of drafts (`intake`), which hold only what changes.
//! `save` and `removal` take a slice through the platform's steps by the object's `plan`, and `attempts` undoes
//! or repeats the statement when rows are refused.

mod attempts;
mod automation;
mod changes;
mod conversion;
mod default_value;
mod defaults;
mod draft;
mod events;
mod hierarchy;
mod history;
mod intake;
mod lookups;
mod merge;
mod mixing;
mod objects;
mod operation;
mod plan;
mod removal;
mod results;
mod roll_ups;
mod save;
mod savepoints;
mod shares;
mod snapshot;
mod subtotals;
mod triggers;
mod validation;
mod values;
mod writing;

pub use crate::stock::seed;
pub use attempts::Outcome;
pub use automation::skip_flows;
pub use conversion::{Conversion, convert_leads};
pub use default_value::default_of;
pub use defaults::default_column;
pub use events::complete_event;
pub use merge::merge;
pub use mixing::run_as;
pub use operation::{empty_recycle_bin, perform};
pub use results::{FailedRow, RowError, exception, save_result};
pub use roll_ups::{total_up, totals_at_odds};
pub use savepoints::{release_savepoint, roll_back, set_savepoint};
pub use triggers::fire;
pub use values::is_email_address;

use crate::access::{self, Permissions};
use crate::check::typed::DmlAction;
use crate::runtime::{Fault, Machine, Result, Value};
use crate::schema::{FieldRef, ObjectKind};
use crate::syntax::ast::{AccessMode, DmlOp};
use std::rc::Rc;

#[derive(Clone)]
pub struct Options {
    pub all_or_none: bool,
    /// Whether text that is too long is cut, not refused.
    pub truncate: bool,
    /// The field by which an upsert finds its records.
    pub key: Option<FieldRef>,
    /// Present in user mode.
    pub permissions: Option<Rc<Permissions>>,
}

impl Default for Options {
    fn default() -> Options {
        Options { all_or_none: true, truncate: false, key: None, permissions: None }
    }
}

/// Runs a DML statement. The operands are the records, and for a merge then the duplicates.
pub fn statement(
    machine: &mut Machine,
    action: DmlAction,
    mode: AccessMode,
    operands: &[Value],
) -> Result<()> {
    let permissions = if mode == AccessMode::User { Some(access::permissions(machine)?) } else { None };
    let options = Options { permissions, ..Options::default() };
    match (action, operands) {
        (DmlAction::Save(DmlOp::Insert, _), [events]) if are_events(events) => {
            publish(machine, events).map(drop)
        }
        (DmlAction::Save(operation, key), [records]) => {
            perform(machine, operation, records, &Options { key, ..options }).map(drop)
        }
        (DmlAction::Merge, [master, duplicates]) => merge(machine, master, duplicates, &options).map(drop),
        _ => Err(Fault::internal("a DML statement has the wrong operands")),
    }
}

/// Whether inserting an operand means publishing it.
pub fn are_events(operand: &Value) -> bool {
    match operand {
        Value::List(list) => list.get(0).is_some_and(|first| are_events(&first)),
        other => matches!(other, Value::Record(record) if record.object.kind == ObjectKind::Event),
    }
}

/// Hands platform events to `EventBus.publish`, and gives what that gives.
pub fn publish(machine: &mut Machine, events: &Value) -> Result<Value> {
    let name = if matches!(events, Value::List(_)) { "publishAll" } else { "publishOne" };
    let publish = machine.builtin_method("Internal.InsertedEvents", name, 1)?;
    machine.call_static(publish.method, std::slice::from_ref(events))
}
