//! The records that triggers see. They hold only the columns in use; the rest read as null.

use super::draft::Draft;
use super::plan::{Plan, is_mentioned};
use crate::formula::Formula;
use crate::primitive::PushWith;
use crate::runtime::{Entry, Key, Machine, Record, Result};
use crate::schema::{FieldRef, ObjectRef};
use crate::store::{Cell, Values};
use std::rc::Rc;

/// In step with the drafts, with none for a refused one.
pub(super) type Snapshots = Vec<Option<Rc<Record>>>;

#[derive(Clone, Copy)]
pub(super) enum Of<'a> {
    /// With the changes that are not written yet, and open to more. Snapshots of the rows as they are now
    /// are quicker to copy from than the store.
    Draft { stored: Option<&'a Snapshots> },
    /// As the row is now, and read-only.
    Stored,
}

/// Room for what a trigger usually assigns.
const SPARE_ENTRIES: usize = 2;

pub(super) fn take(machine: &mut Machine, plan: &Plan, drafts: &[Draft], of: Of) -> Result<Snapshots> {
    let formulas = formulas(machine, plan)?;
    let table = machine.org.store.table(plan.object);
    let used = table.iter().flat_map(|table| table.used_fields().map(|field| (field, table.values(field))));
    let maker = Maker { machine, object: plan.object, used: used.collect(), formulas };
    let mut records = Vec::with_capacity(drafts.len());
    for (place, draft) in drafts.iter().enumerate() {
        records.push(match of {
            _ if !draft.is_sound() => None,
            Of::Draft { stored } => {
                Some(maker.record(draft, stored.and_then(|all| all.get(place)?.as_deref()))?)
            }
            Of::Stored => {
                let unchanged =
                    Draft { row: draft.row, id: draft.id, is_new: false, ..Draft::new(draft.index) };
                let record = maker.record(&unchanged, None)?;
                record.set_read_only(true);
                Some(record)
            }
        });
    }
    Ok(records)
}

struct Maker<'a> {
    machine: &'a Machine,
    object: ObjectRef,
    used: Vec<(FieldRef, Values<'a>)>,
    formulas: Vec<(FieldRef, Rc<Formula>)>,
}

impl Maker<'_> {
    #[inline]
    fn record(&self, draft: &Draft, stored: Option<&Record>) -> Result<Rc<Record>> {
        let store = &self.machine.org.store;
        let mut entries = self.entries(draft, stored);
        let mut unloaded = draft.row.map(|row| store.unloaded_fields(self.object, row)).unwrap_or_default();
        if !draft.unknown.is_empty() {
            unloaded.extend(&draft.unknown);
        }
        for (field, formula) in &self.formulas {
            match draft.as_subject(store, |subject| formula.value(self.machine, subject)) {
                Ok(cell) => entries.push(entry(field, cell?)),
                Err(_) => unloaded.push(field),
            }
        }
        let record = Record::new(self.object, entries);
        if !unloaded.is_empty() {
            record.extras_mut().unloaded = unloaded;
        }
        Ok(record)
    }

    /// The fields that stay as they are, and then those that change.
    fn entries(&self, draft: &Draft, stored: Option<&Record>) -> Vec<Entry> {
        let (changes, fields) = (&draft.changes, self.object.fields());
        let mut entries =
            Vec::with_capacity(1 + self.used.len() + self.formulas.len() + changes.len() + SPARE_ENTRIES);
        let stays = |field: FieldRef| changes.get(field).is_none();
        if let Some(stored) = stored {
            for entry in stored.entries().iter() {
                if let Key::Field(index) = entry.key
                    && fields
                        .get(usize::from(index))
                        .is_some_and(|field| stays(field) && field.formula.is_none())
                {
                    let value = entry.value.clone();
                    entries.push_with(|| Entry::loaded(Key::Field(index), value));
                }
            }
        } else if let Some(row) = draft.row {
            let id = draft.id.into();
            entries.push_with(|| Entry::loaded(Key::Field(0), id));
            for &(field, values) in self.used.iter().filter(|(field, _)| stays(field)) {
                match values.get(row) {
                    Cell::Null => {}
                    cell => entries.push_with(|| entry(field, cell)),
                }
            }
        }
        for change in changes.iter() {
            let cell = change.cell.clone();
            entries.push_with(|| entry(change.field, cell));
        }
        entries
    }
}

#[inline(always)]
fn entry(field: FieldRef, cell: Cell) -> Entry {
    Entry::loaded(Key::Field(field.index), cell.into())
}

/// A formula that apexbox cannot compute stops only a project whose code names its field.
fn formulas(machine: &mut Machine, plan: &Plan) -> Result<Vec<(FieldRef, Rc<Formula>)>> {
    let mut formulas = Vec::new();
    for &field in &plan.formulas {
        match Formula::of_field(machine, field) {
            Ok(formula) => formulas.push((field, formula)),
            Err(fault) if is_mentioned(machine, &field.name) => return Err(fault),
            Err(_) => {}
        }
    }
    Ok(formulas)
}
