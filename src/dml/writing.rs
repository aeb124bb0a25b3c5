//! Moving the values of drafts into the store.

use super::changes::Changes;
use super::draft::{Draft, Edit, sound};
use super::plan::{Plan, Stamps};
use crate::runtime::Machine;
use crate::store::{Cell, Row, RowState, Store};
use crate::syntax::ast::DmlOp;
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
    let (rows, mut changes): (Vec<Row>, Vec<&mut Changes>) =
        sound(drafts).filter_map(|draft| Some((draft.row?, &mut draft.changes))).unzip();
    for field in Changes::fields_among(plan.object, changes.iter().map(|changes| &**changes)) {
        if changes.iter().any(|changes| changes.get(field).is_some_and(|change| !change.cell.is_null())) {
            let mut place = 0;
            let cells = changes.iter_mut().map(|changes| changes.take(field, &mut place));
            store.fill_new_from(field, &rows, cells);
        }
    }
}

/// Sets the audit fields, a column at a time.
pub(super) fn stamp(machine: &mut Machine, plan: &Plan, operation: DmlOp, drafts: &mut [Draft]) {
    let mut rows = Vec::with_capacity(drafts.len());
    rows.extend(sound(drafts).filter_map(|draft| draft.row));
    let (now, user) = (Cell::from(machine.now().whole_seconds()), Cell::from(machine.org.user));
    let (store, is_insert) = (&mut machine.org.store, operation == DmlOp::Insert);
    for Stamps { dates, user: by } in [&plan.modified].into_iter().chain(is_insert.then_some(&plan.created)) {
        for (field, cell) in
            dates.iter().map(|field| (field, &now)).chain(by.iter().map(|field| (field, &user)))
        {
            if !is_insert {
                store.set_all(field, &rows, cell);
            } else if field.createable {
                // The org lets a new record come with its own.
                let blank = rows.iter().copied().filter(|&row| store.get(row, field).is_null());
                store.fill_new(field, &blank.collect::<Vec<_>>(), cell);
            } else {
                store.fill_new(field, &rows, cell);
            }
        }
    }
}
