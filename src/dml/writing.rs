//! Moving the values of drafts into the store.

use super::changes::Changes;
use super::draft::{Draft, Edit, sound};
use super::plan::Plan;
use crate::runtime::Machine;
use crate::store::{Row, RowState, Store};
use std::mem::take;

/// Writes a draft's row. Of a new one, what no check of the next draft reads is left for [`fill_columns`].
#[inline]
pub(super) fn write_row(plan: &Plan, edit: &mut Edit) {
    if edit.draft.row.is_none() {
        plan.defaults.number(edit);
    }
    let (store, draft) = (&mut edit.machine.org.store, &mut *edit.draft);
    let row = match draft.row {
        Some(row) => {
            for (field, cell) in draft.changes.cells_mut() {
                *cell = store.replace(row, field, take(cell));
            }
            store.set_state(plan.object, row, RowState::Saved);
            row
        }
        None => add_row(plan, store, draft),
    };
    for &field in &draft.unknown {
        if draft.change(field).is_none_or(|change| !change.is_given) {
            store.forget(row, field);
        }
    }
    draft.is_written = true;
}

#[inline]
fn add_row(plan: &Plan, store: &mut Store, draft: &mut Draft) -> Row {
    let Draft { changes, id, unknown, .. } = draft;
    let (row, id) = if plan.compares_rows || !unknown.is_empty() {
        store.insert_as(plan.object, *id, changes.cells_mut().map(|(field, cell)| (field, take(cell))))
    } else {
        store.insert_as(
            plan.object,
            *id,
            plan.unique.iter().map(|&field| (field, changes.take(field, &mut 0))),
        )
    };
    (draft.row, draft.id) = (Some(row), Some(id));
    row
}

/// Writes the rest of the new rows, a column at a time.
pub(super) fn fill_columns(store: &mut Store, plan: &Plan, drafts: &mut [Draft]) {
    for (first, run) in runs(drafts) {
        for field in Changes::fields_among(plan.object, run.iter().map(|draft| &draft.changes)) {
            let mut place = 0;
            store.fill_new_from(
                field,
                first,
                run.iter_mut().map(|draft| draft.changes.take(field, &mut place)),
            );
        }
    }
}

/// The drafts that were given a row, in runs whose rows follow one another, each with the first of them.
fn runs(drafts: &mut [Draft]) -> impl Iterator<Item = (Row, &mut [Draft])> {
    let runs = drafts.chunk_by_mut(|a, b| a.row.is_some_and(|row| b.row == Some(row + 1)));
    runs.filter_map(|run| Some((run[0].row?, run)))
}

/// Sets the audit fields of new rows.
pub(super) fn stamp_new(machine: &mut Machine, plan: &Plan, drafts: &mut [Draft]) {
    let stamps: Vec<_> = plan.created.cells(machine).chain(plan.modified.cells(machine)).collect();
    let store = &mut machine.org.store;
    for (first, run) in runs(drafts) {
        let rows = first..first + run.len() as Row;
        for (field, cell) in &stamps {
            if !field.createable {
                store.fill_new(field, rows.clone(), cell.clone());
                continue;
            }
            // The org lets a new record come with its own.
            for row in rows.clone() {
                if store.get(row, field).is_null() {
                    store.fill_new(field, row..row + 1, cell.clone());
                }
            }
        }
    }
}

/// Sets the audit fields of rows that were there already.
pub(super) fn stamp(machine: &mut Machine, plan: &Plan, drafts: &mut [Draft]) {
    let mut rows = Vec::with_capacity(drafts.len());
    rows.extend(sound(drafts).filter_map(|draft| draft.row));
    for (field, cell) in plan.modified.cells(machine) {
        machine.org.store.set_all(field, &rows, &cell);
    }
}
