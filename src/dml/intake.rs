//! From the records that Apex passes to drafts: finding their rows, and taking in their values.

use super::changes::Changes;
use super::draft::Draft;
use super::{RowError, lookups, values};
use crate::access::{Action, Level, Permissions, RowAccess};
use crate::primitive::RecordId;
use crate::runtime::{Entry, Key, Machine, Record, Result, Value};
use crate::schema::{FieldRef, ObjectRef};
use crate::store::{Cell, RowState, Store};
use crate::syntax::ast::DmlOp;

/// How the message of an error about field permissions starts. Its exception says nothing else.
pub(super) const INACCESSIBLE: &str = "Operation failed due to fields being inaccessible on Sobject";

/// Room for the defaults and the other fields that a save adds to a new row.
const DERIVED_FIELDS: usize = 10;

/// Makes the draft of a record that must exist, or one that says why there is none.
#[inline(always)]
pub(super) fn locate(
    store: &Store,
    object: ObjectRef,
    index: usize,
    id: Option<RecordId>,
    operation: DmlOp,
) -> Draft {
    let found = id.and_then(|id| {
        let table = store.table(object)?;
        table.row_of(id).map(|row| (id, row, table.state(row)))
    });
    let (code, message) = match (found, operation) {
        (Some((id, row, RowState::Deleted)), DmlOp::Undelete) => return Draft::of_row(index, row, id),
        (_, DmlOp::Undelete) if id.is_some() => ("UNDELETE_FAILED", "Entity is not in the recycle bin"),
        (Some((id, row, RowState::Original | RowState::Saved)), _) => return Draft::of_row(index, row, id),
        (Some((.., RowState::Deleted | RowState::Purged)), _) => ("ENTITY_IS_DELETED", "entity is deleted"),
        _ if id.is_some() => ("INVALID_CROSS_REFERENCE_KEY", "invalid cross reference id"),
        (_, DmlOp::Delete) => ("MISSING_ARGUMENT", "Id not specified in a delete call"),
        (_, DmlOp::Undelete) => ("MISSING_ARGUMENT", "Id not specified in an undelete call"),
        _ => ("MISSING_ARGUMENT", "Id not specified in an update call"),
    };
    Draft { id, is_new: false, errors: vec![RowError::new(code, message, &[])], ..Draft::new(index) }
}

#[inline(always)]
pub(super) fn fresh(record: &Record, index: usize) -> Draft {
    let refusal = || {
        let id = record.object.id_field();
        vec![RowError::new("INVALID_FIELD_FOR_INSERT_UPDATE", "cannot specify Id in an insert call", &[id])]
    };
    let errors = if record.id().is_some() { refusal() } else { Vec::new() };
    let changes = Changes::with_capacity(record.entries().len() + DERIVED_FIELDS);
    Draft { changes, errors, ..Draft::new(index) }
}

/// The draft of an upsert by a field other than the Id.
pub(super) fn matched(store: &Store, record: &Record, index: usize, key: FieldRef) -> Draft {
    let cell = key_of(record, key);
    let mut draft = match &lookups::rows_keyed(store, key, &cell)[..] {
        [] => fresh(record, index),
        &[(row, id)] => Draft::of_row(index, row, id),
        several => {
            let ids: Vec<String> = several.iter().map(|(_, id)| id.to_string()).collect();
            let message = format!(
                "{}: more than one record found for external id field: [{}]",
                key.label,
                ids.join(", ")
            );
            Draft {
                errors: vec![RowError::new("DUPLICATE_EXTERNAL_ID", message, &[key])],
                ..Draft::new(index)
            }
        }
    };
    if cell.is_null() {
        draft.reject("MISSING_ARGUMENT", format!("{} not specified", key.name), &[]);
    }
    draft
}

pub(super) fn key_of(record: &Record, key: FieldRef) -> Cell {
    values::normalise(key, record.value(key).to_cell().unwrap_or_default())
}

pub(super) fn check_sharing(
    machine: &Machine,
    object: ObjectRef,
    access: &RowAccess,
    needed: Level,
    draft: &mut Draft,
) -> Result<()> {
    if let Some(row) = draft.row
        && !access.reaches(machine, object, row, needed)?
    {
        draft.reject("INSUFFICIENT_ACCESS_OR_READONLY", "insufficient access rights on object id", &[]);
    }
    Ok(())
}

/// Refuses a record on which Apex has set fields that the user may not.
pub(super) fn check_permissions(permissions: &Permissions, record: &Record, draft: &mut Draft) {
    let action = if draft.is_new { Action::Create } else { Action::Edit };
    let assigned = |entry: &Entry| match entry.key {
        Key::Field(index) if entry.assigned => record.object.fields().get(usize::from(index)),
        _ => None,
    };
    let is_barred = |field: &FieldRef| is_writable(field, draft) && !permissions.allows_field(field, action);
    let barred: Vec<_> = record.entries().iter().filter_map(assigned).filter(is_barred).collect();
    if !barred.is_empty() {
        let message = format!("{INACCESSIBLE} {}, check errors on Exception or Result!", record.object.name);
        draft.reject("CANNOT_INSERT_UPDATE_ACTIVATE_ENTITY", message, &barred);
    }
}

#[inline]
fn is_writable(field: FieldRef, draft: &Draft) -> bool {
    if draft.is_new { field.createable } else { field.updateable }
}

/// Takes in a record's values: all that it holds, or only those that a trigger has assigned.
#[inline]
pub(super) fn take(
    machine: &mut Machine,
    record: &Record,
    draft: &mut Draft,
    only_assigned: bool,
    truncate: bool,
) -> Result<()> {
    let fields = record.object.fields();
    let truncate = truncate || allows_truncation(record)?;
    for entry in record.entries().iter() {
        match (entry.key, &entry.value) {
            _ if !entry.assigned && (only_assigned || entry.value.is_null()) => {}
            (Key::Field(index @ 1..), value) => {
                let Some(field) = fields.get(usize::from(index)) else { continue };
                if (is_writable(field, draft) || entry.assigned && field.createable)
                    && let Some(cell) = value.to_cell()
                {
                    let cell = values::normalise(field, cell);
                    accept(
                        machine,
                        draft,
                        field,
                        if truncate { values::truncate(field, cell) } else { cell },
                    )?;
                }
            }
            (Key::Parent(index), Value::Record(parent)) if entry.assigned && parent.id().is_none() => {
                let Some(lookup) = fields.get(usize::from(index)) else { continue };
                take_parent(machine, record, draft, lookup, parent)?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// Takes in a parent that is named by an external Id.
#[inline(never)]
fn take_parent(
    machine: &mut Machine,
    record: &Record,
    draft: &mut Draft,
    lookup: FieldRef,
    parent: &Record,
) -> Result<()> {
    match lookups::by_external_id(machine, record, lookup, parent)? {
        Ok(Some(id)) => accept(machine, draft, lookup, id.into())?,
        Ok(None) => {}
        Err(error) => draft.errors.push(error),
    }
    Ok(())
}

#[inline]
fn allows_truncation(record: &Record) -> Result<bool> {
    match record.extras().as_ref().map(|extras| &extras.options) {
        Some(Value::Object(options)) => Ok(options.field("allowFieldTruncation")?.is_true()),
        _ => Ok(false),
    }
}

/// A value is checked only if it changes, so loaded data that breaks a rule can still be updated.
#[inline(always)]
fn accept(machine: &mut Machine, draft: &mut Draft, field: FieldRef, cell: Cell) -> Result<()> {
    let cell = if lookups::is_master_record_type(field, &cell) { Cell::Null } else { cell };
    if draft.has_stored(&machine.org.store, field, &cell) {
        draft.changes.remove(field);
        return Ok(());
    }
    if !is_writable(field, draft) {
        refuse_unwritable(draft, field);
    } else if cell.is_null() && !field.nillable && field.name == "OwnerId" {
        draft.reject("INVALID_CROSS_REFERENCE_KEY", "Owner ID: owner cannot be blank", &[field]);
    } else if let Some(target) = cell.as_id() {
        if let Some(problem) = lookups::check(machine, field, target, draft.id)? {
            draft.errors.push(problem);
        }
    } else {
        values::check(field, &cell, &mut draft.errors);
    }
    draft.changes.put(field, cell, true);
    Ok(())
}

#[cold]
fn refuse_unwritable(draft: &mut Draft, field: FieldRef) {
    let message = format!(
        "Unable to create/update fields: {}. Please check the security settings of this field and verify that \
         it is read/write for your profile or permission set.",
        field.name
    );
    draft.reject("INVALID_FIELD_FOR_INSERT_UPDATE", message, &[field]);
}
