//! The cells that an export had no column for. They hold null, but their true value is not known.

use super::{Cell, Row, Store};
use crate::schema::{FieldRef, ObjectRef};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use std::rc::Rc;

/// The value of this field was asked for, and is not known.
#[derive(Clone, Copy, Debug)]
pub struct Unloaded(pub FieldRef);

#[derive(Clone, Default)]
pub(super) struct Gaps {
    fields: FxHashMap<FieldRef, Gap>,
    /// The rows that stand for records of the user's org.
    exported: FxHashMap<ObjectRef, Range<Row>>,
    /// The objects that had a file, or were generated.
    supplied: FxHashSet<ObjectRef>,
}

#[derive(Clone, Default)]
struct Gap {
    /// In order, and apart.
    rows: Vec<Range<Row>>,
    /// Those that have since been set to null on purpose.
    cleared: FxHashSet<Row>,
}

impl Gap {
    fn covers(&self, row: Row) -> bool {
        let after = self.rows.partition_point(|rows| rows.end <= row);
        self.rows.get(after).is_some_and(|rows| rows.contains(&row)) && !self.cleared.contains(&row)
    }
}

impl Store {
    /// Says that the nulls of these rows stand for values that are not known.
    pub fn mark_unloaded(&mut self, field: FieldRef, rows: Range<Row>) {
        if rows.is_empty() {
            return;
        }
        let gap = Rc::make_mut(self.gaps.get_or_insert_default()).fields.entry(field).or_default();

        let first = gap.rows.partition_point(|held| held.end < rows.start);
        let last = gap.rows.partition_point(|held| held.start <= rows.end);
        let touched = gap.rows[first..last].iter();
        let joined = touched.fold(rows, |all, held| all.start.min(held.start)..all.end.max(held.end));
        gap.rows.splice(first..last, [joined]);
    }

    /// Says that a cell's value is no longer known.
    pub fn forget(&mut self, row: Row, field: FieldRef) {
        self.set(row, field, Cell::Null);
        self.set_cleared(row, field, false);
        self.mark_unloaded(field, row..row + 1);
    }

    /// Says that these rows come from an export, which may lack their parents and children.
    pub fn mark_exported(&mut self, object: ObjectRef, rows: Range<Row>) {
        Rc::make_mut(self.gaps.get_or_insert_default()).exported.insert(object, rows);
    }

    /// Says that the records of an object are those that the user meant the run to have.
    pub fn mark_supplied(&mut self, object: ObjectRef) {
        if let Some(gaps) = &mut self.gaps {
            Rc::make_mut(gaps).supplied.insert(object);
        }
    }

    /// Whether a row comes from an export; or, with no row, whether any of the object's does.
    #[inline]
    pub fn is_exported(&self, object: ObjectRef, row: Option<Row>) -> bool {
        let rows = self.gaps.as_ref().and_then(|gaps| gaps.exported.get(&object));
        rows.is_some_and(|rows| row.map_or(!rows.is_empty(), |row| rows.contains(&row)))
    }

    /// Whether the store holds an export that has no file of this object.
    #[inline]
    pub fn lacks(&self, object: ObjectRef) -> bool {
        self.gaps.as_ref().is_some_and(|gaps| !gaps.supplied.contains(&object))
    }

    /// Fails unless every live row's value is known, as a search for a value needs.
    #[inline]
    pub fn require_column(&self, field: FieldRef) -> Result<(), Unloaded> {
        let (Some(gap), Some(table)) = (self.gap(field), self.table(field.object)) else { return Ok(()) };
        let mut rows = gap.rows.iter().cloned().flatten();
        match rows.any(|row| table.state(row).is_live() && self.is_unloaded(row, field)) {
            true => Err(Unloaded(field)),
            false => Ok(()),
        }
    }

    /// Takes every value that is not known to be null.
    pub fn forget_gaps(&mut self) {
        self.gaps = None;
    }

    /// Whether the store holds an export that is not taken to be complete.
    #[inline]
    pub fn is_partial(&self) -> bool {
        self.gaps.is_some()
    }

    /// Whether some row may lack this field, so that neither a null nor an index can be trusted.
    #[inline]
    pub fn has_gaps(&self, field: FieldRef) -> bool {
        self.gap(field).is_some()
    }

    #[inline(always)]
    pub fn is_unloaded(&self, row: Row, field: FieldRef) -> bool {
        self.is_partial() && self.is_in_gap(row, field)
    }

    #[inline(never)]
    fn is_in_gap(&self, row: Row, field: FieldRef) -> bool {
        self.gap(field).is_some_and(|gap| gap.covers(row))
            && self.table(field.object).is_some_and(|table| table.stored(row, field.index).is_null())
    }

    /// Like [`Store::get`], for a value that Apex will see or that decides what happens.
    #[inline]
    pub fn read(&self, row: Row, field: FieldRef) -> Result<Cell, Unloaded> {
        if self.is_unloaded(row, field) { Err(Unloaded(field)) } else { Ok(self.get(row, field)) }
    }

    /// Whether the cell is known to be [identical](Cell::identical) to this one.
    pub fn holds(&self, row: Row, field: FieldRef, cell: &Cell) -> bool {
        self.table(field.object).is_some_and(|table| table.holds(row, field, cell))
            && !self.is_unloaded(row, field)
    }

    #[inline]
    pub fn unloaded_fields(&self, object: ObjectRef, row: Row) -> Vec<FieldRef> {
        let fields = if self.is_partial() { object.fields() } else { &[] };
        fields.iter().filter(|&field| self.is_unloaded(row, field)).collect()
    }

    #[inline]
    fn gap(&self, field: FieldRef) -> Option<&Gap> {
        self.gaps.as_ref()?.fields.get(&field)
    }

    /// Records whether a null in this cell was put there on purpose. True if that is news.
    #[cold]
    pub(super) fn set_cleared(&mut self, row: Row, field: FieldRef, cleared: bool) -> bool {
        let is_news = |gap: &Gap| if cleared { gap.covers(row) } else { gap.cleared.contains(&row) };
        if !self.gap(field).is_some_and(is_news) {
            return false;
        }
        let gap = self.gaps.as_mut().and_then(|gaps| Rc::make_mut(gaps).fields.get_mut(&field));
        gap.is_some_and(|gap| if cleared { gap.cleared.insert(row) } else { gap.cleared.remove(&row) })
    }
}
