//! Tables, indexes and the undo log. Knows no Apex, and validates nothing.

mod block;
mod cell;
mod column;
mod gaps;
mod index;
mod page;
mod sift;
mod table;
#[cfg(test)]
mod tests;
mod texts;
mod values;

pub use block::Block;
pub use cell::Cell;
pub use column::Generator;
pub use gaps::Unloaded;
pub use sift::Sieve;
pub use table::{RowState, Table};
pub use values::Values;

use crate::primitive::{PushWith, RecordId};
use crate::schema::{FieldKind, FieldRef, ObjectRef};
use std::ops::Range;
use std::rc::Rc;

/// A record's place in its table, which never changes.
pub type Row = u32;

/// A point in the undo log to roll back to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(usize);

/// One write that has not been committed, with what it replaced.
#[derive(Clone)]
pub enum Undo {
    Cell { field: FieldRef, row: Row, old: Cell },
    State { object: ObjectRef, row: Row, old: RowState },
}

/// Cloning is a cheap fork: both copies share their pages until one of them writes.
#[derive(Clone, Default)]
pub struct Store {
    tables: Vec<Option<Rc<Table>>>,
    undo: Vec<Undo>,
    gaps: Option<Rc<gaps::Gaps>>,
}

impl Store {
    /// `None` until the object has had a row.
    #[inline]
    pub fn table(&self, object: ObjectRef) -> Option<&Table> {
        self.tables.get(object.index)?.as_deref()
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.tables.iter().filter_map(Option::as_deref)
    }

    #[inline]
    fn table_mut(&mut self, object: ObjectRef) -> &mut Table {
        if self.tables.len() <= object.index {
            self.tables.resize(object.index + 1, None);
        }
        Rc::make_mut(self.tables[object.index].get_or_insert_with(|| Table::new(object)))
    }

    #[inline]
    pub fn get(&self, row: Row, field: FieldRef) -> Cell {
        self.table(field.object).map_or(Cell::Null, |table| table.get(row, field))
    }

    /// The row of a record that exists and is not deleted.
    #[inline]
    pub fn live_row(&self, object: ObjectRef, id: RecordId) -> Option<Row> {
        let table = self.table(object)?;
        table.row_of(id).filter(|&row| table.state(row).is_live())
    }

    /// A field of the live record with this Id, or null if there is none.
    pub fn field_of(&self, id: &Cell, field: FieldRef) -> Cell {
        let row = id.as_id().and_then(|id| self.live_row(field.object, id));
        row.map_or(Cell::Null, |row| self.get(row, field))
    }

    /// The live rows whose `field` [matches](Cell::matches) `key`.
    pub fn rows_with(&self, field: FieldRef, key: &Cell) -> Vec<Row> {
        let Some(table) = self.table(field.object) else { return Vec::new() };
        let mut rows = table.find(field, [key]);
        rows.retain(|&row| table.state(row).is_live());
        rows
    }

    /// Adds a row with a new Id. An `Id` among the cells is passed over.
    pub fn insert(
        &mut self,
        object: ObjectRef,
        cells: impl IntoIterator<Item = (FieldRef, Cell)>,
    ) -> (Row, RecordId) {
        self.insert_as(object, None, cells)
    }

    /// The same, with an Id that the caller may choose and then makes sure is not taken.
    #[inline]
    pub fn insert_as(
        &mut self,
        object: ObjectRef,
        id: Option<RecordId>,
        cells: impl IntoIterator<Item = (FieldRef, Cell)>,
    ) -> (Row, RecordId) {
        let (row, id) = self.add(object, RowState::Saved, id, cells);
        self.undo.push_with(|| Undo::State { object, row, old: RowState::Gone });
        (row, id)
    }

    /// Adds a row that was there before the run. The caller makes sure that `id` is not taken.
    pub fn load(
        &mut self,
        object: ObjectRef,
        id: Option<RecordId>,
        cells: impl IntoIterator<Item = (FieldRef, Cell)>,
    ) -> (Row, RecordId) {
        self.add(object, RowState::Original, id, cells)
    }

    #[inline]
    fn add(
        &mut self,
        object: ObjectRef,
        state: RowState,
        id: Option<RecordId>,
        cells: impl IntoIterator<Item = (FieldRef, Cell)>,
    ) -> (Row, RecordId) {
        let table = self.table_mut(object);
        let row = table.push(state, id);
        for (field, cell) in cells {
            if field.index != 0 && !cell.is_null() {
                table.column_mut(field.index).set(row, cell);
            }
        }
        (row, table.id(row))
    }

    /// Adds rows that were there before the run, whose cells take no memory until they are written.
    pub fn generate(
        &mut self,
        object: ObjectRef,
        count: Row,
        columns: Vec<(FieldRef, Generator)>,
    ) -> Range<Row> {
        let table = self.table_mut(object);
        let rows = table.row_count()..table.row_count().saturating_add(count);
        rows.clone().for_each(|_| _ = table.push(RowState::Original, None));
        for (field, make) in columns {
            table.column_mut(field.index).set_generator(rows.clone(), make);
        }
        rows
    }

    /// Gives the table's last rows a column that they were loaded without.
    pub fn derive(&mut self, field: FieldRef, rows: Range<Row>, make: Generator) {
        self.table_mut(field.object).column_mut(field.index).set_generator(rows, make);
    }

    /// Writes one cell, unless it is the Id. The row's state stays as it is.
    #[inline]
    pub fn set(&mut self, row: Row, field: FieldRef, cell: Cell) {
        self.replace(row, field, cell);
    }

    /// The same, giving the value that was there.
    #[inline]
    pub fn replace(&mut self, row: Row, field: FieldRef, cell: Cell) -> Cell {
        let cleared = self.is_partial() && cell.is_null() && self.set_cleared(row, field, true);
        let table = self.table_mut(field.object);
        let old = table.stored(row, field.index);
        if field.index != 0 && (cleared || !old.identical(&cell)) {
            table.column_mut(field.index).set(row, cell);
            let old = old.clone();
            self.undo.push_with(|| Undo::Cell { field, row, old });
        }
        if old.is_null() && field.kind == FieldKind::Boolean { Cell::from(false) } else { old }
    }

    /// Writes one value into many rows.
    pub fn set_all(&mut self, field: FieldRef, rows: &[Row], cell: &Cell) {
        if cell.is_null() {
            return rows.iter().for_each(|&row| self.set(row, field, Cell::Null));
        }
        let mut undo = std::mem::take(&mut self.undo);
        self.table_mut(field.object).column_mut(field.index).set_all(rows, cell, |row, old| {
            let old = old.clone();
            undo.push_with(|| Undo::Cell { field, row, old });
        });
        self.undo = undo;
    }

    /// The same for rows that have just been inserted, which a rollback takes away whole. A null is passed over.
    pub fn fill_new(&mut self, field: FieldRef, rows: Range<Row>, cell: Cell) {
        self.table_mut(field.object).column_mut(field.index).fill(rows, cell);
    }

    /// The same, with a cell for each row from `first` on.
    #[inline]
    pub fn fill_new_from(&mut self, field: FieldRef, first: Row, cells: impl Iterator<Item = Cell>) {
        let column = self.table_mut(field.object).column_mut(field.index);
        let (mut rows, mut repeated) = (first..first, Cell::Null);
        for cell in cells {
            if cell.is_plainly(&repeated) {
                cell.discard();
            } else {
                column.fill(rows.clone(), std::mem::replace(&mut repeated, cell));
                rows.start = rows.end;
            }
            rows.end += 1;
        }
        column.fill(rows, repeated);
    }

    #[inline]
    pub fn set_state(&mut self, object: ObjectRef, row: Row, state: RowState) {
        let table = self.table_mut(object);
        let old = table.state(row);
        if old != state {
            table.set_state(row, state);
            self.undo.push_with(|| Undo::State { object, row, old });
        }
    }

    /// Drops a table that is only ever loaded, never saved to.
    pub fn clear(&mut self, object: ObjectRef) {
        if let Some(table) = self.tables.get_mut(object.index) {
            *table = None;
        }
    }

    pub fn mark(&self) -> Mark {
        Mark(self.undo.len())
    }

    /// The writes since the last commit, oldest first.
    pub fn uncommitted(&self) -> &[Undo] {
        &self.undo
    }

    /// `Mark::default()` is the last commit.
    pub fn roll_back_to(&mut self, mark: Mark) {
        while self.undo.len() > mark.0 {
            match self.undo.pop() {
                Some(Undo::Cell { field, row, old }) => {
                    if self.is_partial() && old.is_null() {
                        self.set_cleared(row, field, false);
                    }
                    self.table_mut(field.object).column_mut(field.index).set(row, old)
                }
                Some(Undo::State { object, row, old }) => self.table_mut(object).set_state(row, old),
                None => {}
            }
        }
    }

    pub fn commit(&mut self) {
        self.undo.clear();
    }
}
