//! The order in which one slice of new or changed rows is saved.

use super::draft::{Draft, Edit, sound};
use super::plan::Plan;
use super::snapshot::{self, Snapshots};
use super::validation::Validator;
use super::{RowError, automation, hierarchy, intake, removal, roll_ups, shares, writing};
use crate::access;
use crate::runtime::{Machine, Result};
use crate::schema::ObjectRef;
use crate::syntax::ast::DmlOp;

/// The most records that a trigger gets at once.
pub(super) const SLICE: usize = 200;

/// One try at a statement's rows.
#[derive(Default)]
pub(super) struct Attempt {
    pub all_or_none: bool,
    pub truncate: bool,
    /// Whether a refused row may have left a trace, so that the others must be saved afresh without it.
    pub is_entangled: bool,
}

impl Attempt {
    pub fn is_lost(&self, drafts: &[Draft]) -> bool {
        if self.all_or_none {
            !drafts.iter().all(Draft::is_sound)
        } else {
            !drafts.iter().any(Draft::is_sound)
        }
    }
}

/// Inserts or updates the drafts that are sound, and leaves errors on those that it refuses.
pub(super) fn write(
    machine: &mut Machine,
    plan: &Plan,
    operation: DmlOp,
    drafts: &mut [Draft],
    attempt: &mut Attempt,
) -> Result<()> {
    if !drafts.iter().any(Draft::is_sound) {
        return Ok(());
    }
    automation::check(machine, plan, operation)?;
    if operation == DmlOp::Insert {
        plan.defaults.apply(machine, drafts)?;
    }
    let has_old = operation == DmlOp::Update && plan.triggers.listen_to(operation);
    let old = if has_old { Some(snapshot::take(machine, plan, drafts, snapshot::Of::Stored)?) } else { None };
    run_before_triggers(machine, plan, operation, drafts, old.as_ref(), attempt)?;
    if let Some(field) = plan.hierarchy.filter(|_| operation == DmlOp::Update) {
        hierarchy::refuse_loops(&machine.org.store, field, drafts);
    }
    let validator = Validator::new(machine, plan)?;
    for draft in sound(drafts) {
        check_and_write(plan, &validator, &mut Edit { machine, draft })?;
    }
    if attempt.is_lost(drafts) {
        return Ok(());
    }
    if operation == DmlOp::Insert {
        writing::fill_columns(&mut machine.org.store, plan, drafts);
        writing::stamp_new(machine, plan, drafts);
    } else {
        writing::stamp(machine, plan, drafts);
    }
    shares::follow_owners(machine, plan, drafts);
    if let Some(history) = &plan.history {
        history.record(machine, drafts);
    }
    follow_up(machine, plan, operation, drafts, old.as_ref(), attempt)
}

fn run_before_triggers(
    machine: &mut Machine,
    plan: &Plan,
    operation: DmlOp,
    drafts: &mut [Draft],
    old: Option<&Snapshots>,
    attempt: &mut Attempt,
) -> Result<()> {
    let triggers = plan.triggers.before(operation);
    if triggers.is_empty() {
        return Ok(());
    }
    attempt.is_entangled = true;
    if let Some(rules) = &plan.rules {
        sound(drafts).for_each(|draft| rules.derive(&mut Edit { machine, draft }));
    }
    let new = snapshot::take(machine, plan, drafts, snapshot::Of::Draft { stored: old })?;
    triggers.run(machine, drafts, Some(&new), old)?;
    for (draft, record) in drafts.iter_mut().zip(&new) {
        if let Some(record) = record.as_ref().filter(|_| draft.is_sound()) {
            intake::take(machine, record, draft, true, attempt.truncate)?;
        }
    }
    Ok(())
}

/// Row by row, so that each is checked for uniqueness against those before it.
#[inline]
fn check_and_write(plan: &Plan, validator: &Validator, edit: &mut Edit) -> Result<()> {
    let mark = edit.store().mark();
    if let Some(rules) = &plan.rules {
        rules.derive(edit);
        rules.complete(edit)?;
    }
    if edit.draft.is_sound() {
        validator.check(edit)?;
    }
    if edit.draft.is_sound() {
        writing::write_row(plan, edit);
    } else {
        edit.machine.org.store.roll_back_to(mark);
    }
    Ok(())
}

/// What comes after the rows of any operation are written: its consequences, `after` triggers and roll-ups.
pub(super) fn follow_up(
    machine: &mut Machine,
    plan: &Plan,
    operation: DmlOp,
    drafts: &mut [Draft],
    old: Option<&Snapshots>,
    attempt: &mut Attempt,
) -> Result<()> {
    let written = sound(drafts).count();
    if plan.is_setup {
        access::forget(machine);
    }
    if let Some(rules) = &plan.rules {
        rules.follow(machine, operation, drafts)?;
    }
    let stale = roll_ups::stale(&machine.org.store, plan, operation, drafts)?;
    let triggers = plan.triggers.after(operation);
    if !triggers.is_empty() && !attempt.is_lost(drafts) {
        attempt.is_entangled = true;
        let has_new = operation != DmlOp::Delete;
        let new =
            if has_new { Some(snapshot::take(machine, plan, drafts, snapshot::Of::Stored)?) } else { None };
        triggers.run(machine, drafts, new.as_ref(), old)?;
    }
    if !attempt.is_lost(drafts) {
        let errors = roll_ups::refresh(machine, plan, stale)?;
        blame(drafts, errors);
    }
    attempt.is_entangled |= sound(drafts).count() < written;
    Ok(())
}

/// Saves rows of another object as part of a save. Gives each error with the `index` of its draft.
pub(super) fn nested(
    machine: &mut Machine,
    object: ObjectRef,
    operation: DmlOp,
    drafts: &mut [Draft],
) -> Result<Vec<(usize, RowError)>> {
    if drafts.is_empty() {
        return Ok(Vec::new());
    }
    let plan = Plan::of(machine, object)?;
    for slice in drafts.chunks_mut(SLICE) {
        machine.nested(|machine| match operation {
            DmlOp::Delete => removal::delete(machine, &plan, slice, None, &mut Attempt::default()).map(drop),
            DmlOp::Undelete => removal::undelete(machine, &plan, slice, &mut Attempt::default()),
            _ => write(machine, &plan, operation, slice, &mut Attempt::default()),
        })?;
    }
    Ok(drafts
        .iter()
        .flat_map(|draft| draft.errors.iter().map(|error| (draft.index, error.clone())))
        .collect())
}

/// Passes the errors of a [nested] save to the drafts that led to it.
pub(super) fn blame(drafts: &mut [Draft], errors: Vec<(usize, RowError)>) {
    for (index, error) in errors {
        if let Some(draft) = drafts.iter_mut().find(|draft| draft.index == index) {
            draft.errors.push(error);
        }
    }
}
