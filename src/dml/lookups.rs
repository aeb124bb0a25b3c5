//! Checking what a lookup points at, and finding a parent by an external Id.

use super::{RowError, hierarchy, intake};
use crate::primitive::RecordId;
use crate::runtime::{Event, Key, Machine, Record, Result};
use crate::schema::{FieldRef, ObjectKind, ObjectRef};
use crate::stock;
use crate::store::{Cell, Row, RowState, Store};

/// Describe lists a `Master` record type that has no row, and that is stored as none.
#[inline]
pub(super) fn is_master_record_type(field: FieldRef, cell: &Cell) -> bool {
    matches!(cell, Cell::ForeignId(id) if field.name == "RecordTypeId" && RecordId::parse("012000000000000") == Some(**id))
}

/// A lookup with more targets than this, such as `WhatId`, takes custom objects too.
const FEW_TARGETS: usize = 4;

fn target(field: FieldRef, id: RecordId) -> Option<ObjectRef> {
    let listed = field.targets().iter().copied().find(|target| target.id_prefix == id.prefix());
    let is_open = field.reference_to.is_empty() || field.reference_to.len() > FEW_TARGETS;
    listed.or_else(|| {
        let object = field.object.schema.object_of(id).filter(|_| is_open);
        object.filter(|object| object.kind == ObjectKind::Custom || field.reference_to.is_empty())
    })
}

pub(super) fn check(
    machine: &mut Machine,
    field: FieldRef,
    id: RecordId,
    own: Option<RecordId>,
) -> Result<Option<RowError>> {
    let refuse = |code, message: &str, fields: &[FieldRef]| Ok(Some(RowError::new(code, message, fields)));
    let Some(object) = target(field, id) else {
        // Nothing can be known of an object that the schema lacks.
        if field.targets().len() < field.reference_to.len().max(1)
            && field.object.schema.object_of(id).is_none()
        {
            return Ok(None);
        }
        let message = format!("{}: id value of incorrect type: {id}", field.label);
        return refuse("FIELD_INTEGRITY_EXCEPTION", &message, &[field]);
    };
    if machine.org.store.live_row(object, id).is_none() {
        stock::prepare(machine, object)?;
        match machine.org.store.table(object).and_then(|table| table.row_of(id).map(|row| table.state(row))) {
            Some(RowState::Deleted | RowState::Purged) => {
                return refuse("ENTITY_IS_DELETED", "entity is deleted", &[]);
            }
            Some(RowState::Gone) | None => {
                return refuse("INVALID_CROSS_REFERENCE_KEY", "invalid cross reference id", &[]);
            }
            Some(_) => {}
        }
    }
    match field.name.as_str() {
        _ if own == Some(id) => Ok(Some(hierarchy::circular(field))),
        "RecordTypeId"
            if !field.object.record_types.is_empty()
                && !field.object.record_types.iter().any(|kind| kind.id == id) =>
        {
            let message = format!("Record Type ID: this ID value isn't valid for the user: {id}");
            refuse("INVALID_CROSS_REFERENCE_KEY", &message, &[field])
        }
        "OwnerId" if id != machine.org.user => check_owner(machine, field.object, object, id),
        _ => Ok(None),
    }
}

stock::standard_fields! {
    struct Owners {
        active: User.IsActive,
        queue: QueueSobject.QueueId,
        queued: QueueSobject.SobjectType,
    }
}

fn check_owner(
    machine: &mut Machine,
    owned: ObjectRef,
    owner: ObjectRef,
    id: RecordId,
) -> Result<Option<RowError>> {
    let known = *machine.cache.get_mut::<Option<Owners>>();
    let fields = known.map_or_else(|| Owners::find(machine), Ok)?;
    *machine.cache.get_mut() = Some(fields);
    let store = &machine.org.store;
    if store.live_row(fields.active.object, id).is_some_and(|row| store.is_unloaded(row, fields.active)) {
        machine.emit(Event::Unchecked { field: fields.active });
    }
    let (store, key) = (&machine.org.store, Cell::from(id));
    Ok(if owner == fields.active.object {
        let message = || {
            format!(
                "operation performed with inactive user [{}] as owner of {}",
                id.to_15(),
                owned.label.to_lowercase()
            )
        };
        let active = store.live_row(owner, id).and_then(|row| store.read(row, fields.active).ok());
        (active.is_some_and(|active| !active.is_true())
            && !owned.schema.metadata.lists_permission("UpdateWithInactiveOwner"))
        .then(|| RowError::new("INACTIVE_OWNER_OR_USER", message(), &[]))
    } else {
        // A queue that came from a data file has no list of objects to go by.
        let rows = store.rows_with(fields.queue, &key);
        let is_loaded = store
            .table(owner)
            .is_some_and(|table| table.row_of(id).is_some_and(|row| table.state(row) == RowState::Original));
        let is_allowed = rows.is_empty() && is_loaded
            || rows.iter().any(|&row| store.get(row, fields.queued).is_text(&owned.name));
        (!is_allowed)
            .then(|| RowError::new("INVALID_OPERATION", "Queue not associated with this SObject type", &[]))
    })
}

/// The live records whose key field has a value.
pub(super) fn rows_keyed(store: &Store, key: FieldRef, cell: &Cell) -> Vec<(Row, RecordId)> {
    let rows = store.rows_with(key, cell).into_iter();
    let rows = rows.filter(|&row| !key.case_sensitive || store.get(row, key) == *cell);
    rows.filter_map(|row| Some((row, store.get(row, key.object.id_field()).as_id()?))).collect()
}

pub fn is_key(field: FieldRef) -> bool {
    field.id_lookup || field.external_id
}

/// The record that `parent`, which has no Id, names by its one populated field.
pub(super) fn by_external_id(
    machine: &mut Machine,
    child: &Record,
    lookup: FieldRef,
    parent: &Record,
) -> Result<std::result::Result<Option<RecordId>, RowError>> {
    stock::prepare(machine, parent.object)?;
    let entity = &parent.object.name;
    let populated = parent
        .entries()
        .iter()
        .filter_map(|entry| match entry.key {
            Key::Field(index) if !entry.value.is_null() => parent.object.fields().get(usize::from(index)),
            _ => None,
        })
        .collect::<Vec<_>>();
    let message = match populated[..] {
        [] => return Ok(Ok(None)),
        _ if !child.value(lookup).is_null() => {
            let relationship = lookup.relationship_name.as_deref().unwrap_or_default();
            format!(
                "Cannot specify both an external ID reference {relationship} and a salesforce id, {}",
                lookup.name
            )
        }
        [key] if is_key(key) => {
            machine.org.store.require_column(key)?;
            let cell = intake::key_of(parent, key);
            let shown = machine.text(&cell.clone().into())?.to_lowercase();
            match rows_keyed(&machine.org.store, key, &cell)[..] {
                [(_, id)] => return Ok(Ok(Some(id))),
                [] => format!(
                    "Foreign key external ID: {shown} not found for field {} in entity {entity}",
                    key.name
                ),
                _ => format!(
                    "Foreign key external ID: {shown} matches more than one record for field {} in entity {entity}",
                    key.name
                ),
            }
        }
        [other] => {
            format!("Field name provided, {} is not an External ID or indexed field for {entity}", other.name)
        }
        _ => format!("More than 1 field provided in an external foreign key reference in entity: {entity}"),
    };
    Ok(Err(RowError::new("INVALID_FIELD", message, &[])))
}
