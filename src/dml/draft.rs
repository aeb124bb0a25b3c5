//! One row on its way through a save: only what changes, and why it was refused.

use super::RowError;
use super::changes::{Change, Changes};
use crate::formula::Subject;
use crate::primitive::RecordId;
use crate::runtime::{Event, Machine};
use crate::schema::{FieldKind, FieldRef};
use crate::store::{Cell, Row, Store, Unloaded};

pub(super) struct Draft {
    /// The place in the statement's list of the record that this row answers for.
    pub index: usize,
    /// Absent until a new row is written.
    pub row: Option<Row>,
    pub id: Option<RecordId>,
    pub is_new: bool,
    pub is_written: bool,
    pub changes: Changes,
    pub errors: Vec<RowError>,
    /// The fields whose new values follow from what the loaded data lacks.
    pub unknown: Vec<FieldRef>,
}

impl Draft {
    #[inline]
    pub fn new(index: usize) -> Draft {
        let (changes, errors, unknown) = Default::default();
        Draft { index, row: None, id: None, is_new: true, is_written: false, changes, errors, unknown }
    }

    #[inline]
    pub fn of_row(index: usize, row: Row, id: RecordId) -> Draft {
        Draft { row: Some(row), id: Some(id), is_new: false, ..Draft::new(index) }
    }

    /// A new row that the save itself makes.
    pub fn with(index: usize, cells: impl IntoIterator<Item = (FieldRef, Cell)>) -> Draft {
        let mut draft = Draft::new(index);
        for (field, cell) in cells.into_iter().filter(|(_, cell)| !cell.is_null()) {
            draft.changes.put(field, cell, false);
        }
        draft
    }

    #[inline]
    pub fn is_sound(&self) -> bool {
        self.errors.is_empty()
    }

    #[cold]
    pub fn reject(&mut self, code: &'static str, message: impl Into<String>, fields: &[FieldRef]) {
        self.errors.push(RowError::new(code, message, fields));
    }

    #[inline(always)]
    pub fn change(&self, field: FieldRef) -> Option<&Change> {
        self.changes.get(field)
    }

    /// Whether the field needs looking at: it changes, or the whole row is new.
    #[inline(always)]
    pub fn touches(&self, field: FieldRef) -> bool {
        self.is_new || self.change(field).is_some()
    }

    #[inline]
    pub fn get(&self, store: &Store, field: FieldRef) -> Cell {
        match (self.change(field).filter(|_| !self.is_written), self.row) {
            (Some(change), _) => change.cell.clone(),
            (None, Some(row)) => store.get(row, field),
            (None, None) if field.kind == FieldKind::Boolean => Cell::from(false),
            (None, None) => Cell::Null,
        }
    }

    /// The value before this save.
    pub fn old(&self, store: &Store, field: FieldRef) -> Cell {
        match (self.change(field).filter(|_| self.is_written), self.row) {
            (Some(change), _) => change.cell.clone(),
            (None, Some(row)) if !self.is_new => store.get(row, field),
            _ => Cell::Null,
        }
    }

    /// Whether the row holds this value already, so that saving it would change nothing.
    #[inline(always)]
    pub fn has_stored(&self, store: &Store, field: FieldRef, cell: &Cell) -> bool {
        self.row.is_some_and(|row| store.holds(row, field, cell))
    }

    #[inline(always)]
    pub fn set(&mut self, store: &Store, field: FieldRef, cell: Cell, is_given: bool) {
        if self.has_stored(store, field, &cell) {
            self.changes.remove(field);
        } else {
            self.changes.put(field, cell, is_given);
        }
    }

    /// Gives `evaluate` this row as a formula sees it, and fails if it read a field that was not loaded.
    pub fn as_subject<T>(&self, store: &Store, evaluate: impl FnOnce(Subject) -> T) -> Result<T, Unloaded> {
        let missing = std::cell::Cell::new(None);
        let note = |field| {
            if self.unknown.contains(&field) || self.row.is_some_and(|row| store.is_unloaded(row, field)) {
                missing.set(Some(Unloaded(field)));
            }
        };
        let current = |field| {
            if self.change(field).is_none() {
                note(field);
            }
            self.get(store, field)
        };
        let prior = |field| {
            note(field);
            self.old(store, field)
        };
        let result = evaluate(Subject::Draft {
            current: &current,
            prior: if self.is_new { None } else { Some(&prior) },
        });
        missing.get().map_or(Ok(result), Err)
    }
}

/// The drafts that nothing has refused so far.
pub(super) fn sound(drafts: &mut [Draft]) -> impl Iterator<Item = &mut Draft> {
    drafts.iter_mut().filter(|draft| draft.is_sound())
}

/// A draft together with its org, as the rules of an object see it.
pub(super) struct Edit<'a> {
    pub machine: &'a mut Machine,
    pub draft: &'a mut Draft,
}

impl Edit<'_> {
    #[inline]
    pub fn store(&self) -> &Store {
        &self.machine.org.store
    }

    #[inline]
    pub fn get(&self, field: FieldRef) -> Cell {
        self.draft.get(self.store(), field)
    }

    pub fn old(&self, field: FieldRef) -> Cell {
        self.draft.old(self.store(), field)
    }

    /// A field of the record that a lookup points at, or null if that is of another object.
    pub fn parent(&self, lookup: FieldRef, field: FieldRef) -> Cell {
        self.store().field_of(&self.get(lookup), field)
    }

    #[inline(always)]
    pub fn set(&mut self, field: FieldRef, cell: impl Into<Cell>) {
        let cell = cell.into();
        // A new row holds null and false already.
        if self.draft.is_new && (cell.is_null() || cell.is_false()) {
            self.draft.changes.remove(field);
        } else {
            self.draft.set(&self.machine.org.store, field, cell, false);
        }
    }

    /// Whether [`Edit::parent`] gives the true value, and not a null for what the loaded data lacks.
    #[inline]
    pub fn knows_parent(&self, lookup: FieldRef, field: FieldRef) -> bool {
        let store = self.store();
        let is_loaded = |id: RecordId| match store.table(field.object).and_then(|table| table.row_of(id)) {
            Some(row) => !store.is_unloaded(row, field),
            None => id.prefix() != field.object.id_prefix,
        };
        !store.is_partial() || self.knows(&[lookup]) && self.get(lookup).as_id().is_none_or(is_loaded)
    }

    /// Leaves a field unknown once the row is written.
    pub fn forget(&mut self, field: FieldRef) {
        self.draft.changes.remove(field);
        self.draft.unknown.push(field);
    }

    /// Gives a field the value of one of a parent's.
    pub fn copy(&mut self, to: FieldRef, lookup: FieldRef, from: FieldRef) {
        if self.knows_parent(lookup, from) {
            self.set(to, self.parent(lookup, from))
        } else {
            self.forget(to)
        }
    }

    /// The same, for a field that has no value.
    pub fn inherit(&mut self, to: FieldRef, lookup: FieldRef, from: FieldRef) {
        if self.get(to).is_null() && self.knows(&[to]) {
            self.copy(to, lookup, from);
        }
    }

    /// Sets a field that has no value.
    pub fn fill(&mut self, field: FieldRef, cell: impl Into<Cell>) {
        if self.get(field).is_null() && self.knows(&[field]) {
            self.set(field, cell);
        }
    }

    /// False where loaded data had no column for one of these fields, so that nothing follows from them.
    #[inline]
    pub fn knows(&self, fields: &[FieldRef]) -> bool {
        let is_unknown = |&field| {
            self.draft.change(field).is_none()
                && (self.draft.unknown.contains(&field)
                    || self.draft.row.is_some_and(|row| self.store().is_unloaded(row, field)))
        };
        !(self.store().is_partial() && fields.iter().any(is_unknown))
    }

    /// Tells the user if a check goes on without this field's value.
    pub fn note_if_unknown(&mut self, field: FieldRef) {
        if !self.knows(&[field]) {
            self.machine.emit(Event::Unchecked { field });
        }
    }

    /// Fails unless it [knows](Edit::knows) these fields.
    pub fn require(&self, fields: &[FieldRef]) -> Result<(), Unloaded> {
        fields.iter().find(|&&field| !self.knows(&[field])).map_or(Ok(()), |field| Err(Unloaded(field)))
    }

    /// Whether `field` is to be worked out again. Fails if it would keep a stale value for want of an input.
    #[inline]
    pub fn must_derive(&self, field: FieldRef, inputs: &[FieldRef]) -> Result<bool, Unloaded> {
        if !self.touches(inputs) {
            return Ok(false);
        }
        match self.require(inputs) {
            Err(missing) if self.knows(&[field]) => Err(missing),
            known => Ok(known.is_ok()),
        }
    }

    pub fn is_new(&self) -> bool {
        self.draft.is_new
    }

    #[inline]
    pub fn touches(&self, fields: &[FieldRef]) -> bool {
        fields.iter().any(|field| self.draft.touches(field))
    }

    /// Whether Apex gave the field a new value that is not null.
    #[inline]
    pub fn is_given(&self, field: FieldRef) -> bool {
        self.draft.change(field).is_some_and(|change| change.is_given && !change.cell.is_null())
    }

    pub fn now(&self) -> Cell {
        self.machine.now().whole_seconds().into()
    }

    pub fn reject(&mut self, code: &'static str, message: impl Into<String>, fields: &[FieldRef]) {
        self.draft.reject(code, message, fields);
    }

    pub fn reject_missing(&mut self, fields: &[FieldRef]) {
        let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
        self.reject(
            "REQUIRED_FIELD_MISSING",
            format!("Required fields are missing: [{}]", names.join(", ")),
            fields,
        );
    }

    /// Another live record that has the values which this save gives to `fields`. The first should be the
    /// one that fewest rows share.
    pub fn twin(&self, fields: &[FieldRef]) -> Option<RecordId> {
        let first = *fields.first().filter(|_| self.touches(fields))?;
        let is_same = |row, field: FieldRef| match (self.store().get(row, field), self.get(field)) {
            (theirs, ours) if field.case_sensitive => theirs == ours,
            (theirs, ours) => theirs.matches(&ours),
        };
        let mut rows = self.store().rows_with(first, &self.get(first)).into_iter();
        let row =
            rows.find(|&row| Some(row) != self.draft.row && fields.iter().all(|field| is_same(row, field)))?;
        self.store().get(row, first.object.id_field()).as_id()
    }

    /// Refuses the row if it has a [twin](Edit::twin), in the words used for a unique field.
    pub fn require_unique(&mut self, fields: &[FieldRef]) {
        if let Some(twin) = self.twin(fields) {
            let name = if let [only] = fields { only.name.as_str() } else { "<unknown>" };
            let message =
                format!("duplicate value found: {name} duplicates value on record with id: {}", twin.to_15());
            self.reject("DUPLICATE_VALUE", message, &[]);
        } else if let [field] = *fields
            && self.store().has_gaps(field)
            && self.is_given(field)
        {
            self.machine.emit(Event::Unchecked { field });
        }
    }
}
