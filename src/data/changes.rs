//! What a run did to the records: its last store beside a fork of its first.

use crate::schema::{FieldRef, ObjectRef};
use crate::store::{Cell, Row, RowState, Store, Table};

/// Rows of these record that code ran, and are not the user's data.
const BOOKKEEPING: [&str; 6] =
    ["ApexClass", "ApexTrigger", "AsyncApexJob", "CronJobDetail", "CronTrigger", "FlexQueueItem"];
/// Every save renews these.
const STAMPS: [&str; 3] = ["LastModifiedDate", "LastModifiedById", "SystemModstamp"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Inserted,
    /// Saved, even if with the same values.
    Updated,
    Deleted,
}

/// How many rows of one object changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Changes {
    pub object: ObjectRef,
    pub inserted: usize,
    pub updated: usize,
    pub deleted: usize,
}

pub struct FieldChange {
    pub field: FieldRef,
    /// `None` where the data had no column for it.
    pub before: Option<Cell>,
    pub after: Cell,
}

pub fn is_bookkeeping(object: ObjectRef) -> bool {
    BOOKKEEPING.contains(&object.name.as_str())
}

/// The objects with a changed row, by name.
pub fn changes(before: &Store, after: &Store) -> Vec<Changes> {
    let count = |table: &Table| {
        let mut counts = Changes { object: table.object, inserted: 0, updated: 0, deleted: 0 };
        changed_rows(before, table).for_each(|(_, change)| match change {
            Change::Inserted => counts.inserted += 1,
            Change::Updated => counts.updated += 1,
            Change::Deleted => counts.deleted += 1,
        });
        (counts.inserted + counts.updated + counts.deleted > 0).then_some(counts)
    };
    let tables = after.tables().filter(|table| !is_bookkeeping(table.object));
    let mut changes: Vec<Changes> = tables.filter_map(count).collect();
    changes.sort_by_key(|counts| &counts.object.name);
    changes
}

pub fn changed_rows<'a>(before: &'a Store, after: &'a Table) -> impl Iterator<Item = (Row, Change)> + 'a {
    let before = before.table(after.object);
    // A table that nothing wrote to is still shared with the fork.
    let length = if before.is_some_and(|table| std::ptr::eq(table, after)) { 0 } else { after.row_count() };
    (0..length).filter_map(move |row| {
        let was_live = before.is_some_and(|table| table.state(row).is_live());
        match (was_live, after.state(row)) {
            (false, RowState::Saved) => Some((row, Change::Inserted)),
            (true, RowState::Saved) => Some((row, Change::Updated)),
            (true, state) if !state.is_live() => Some((row, Change::Deleted)),
            _ => None,
        }
    })
}

/// The fields of a row that hold another value than they did, less those that every save renews.
pub fn changed_fields(before: &Store, after: &Store, object: ObjectRef, row: Row) -> Vec<FieldChange> {
    let compare = |field: FieldRef| {
        let (old, new) = (before.read(row, field).ok(), after.read(row, field).ok()?);
        (old.as_ref() != Some(&new)).then_some(FieldChange { field, before: old, after: new })
    };
    let (Some(table), fork) = (after.table(object), before.table(object)) else { return Vec::new() };
    let may_differ = |field: &FieldRef| {
        table.is_used(field)
            && !fork.is_some_and(|fork| table.shares_cell(fork, row, field))
            && !STAMPS.contains(&field.name.as_str())
    };
    object.fields().iter().skip(1).filter(may_differ).filter_map(compare).collect()
}
