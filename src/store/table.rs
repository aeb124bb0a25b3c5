//! The rows of one object.

use super::column::Column;
use super::page::{PAGE_ROWS, Page};
use super::{Cell, Row};
use crate::primitive::RecordId;
use crate::schema::{FieldKind, FieldRef, ObjectRef};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Added to the serial of a new Id when an imported record already has it.
const SERIAL_DETOUR: u64 = 1 << 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowState {
    /// Was there when the run began, and has not been saved since.
    Original,
    /// Inserted or updated by the run.
    Saved,
    /// In the recycle bin, where `ALL ROWS` and `undelete` find it.
    Deleted,
    /// Emptied from the bin. `ALL ROWS` still finds it, as it does on the platform for some hours.
    Purged,
    /// Removed outright or rolled back. Its number and Id are never used again.
    Gone,
}

impl RowState {
    #[inline]
    pub fn is_live(self) -> bool {
        matches!(self, RowState::Original | RowState::Saved)
    }

    /// Whether a query finds the row, with `ALL ROWS` or without.
    #[inline]
    pub fn is_seen(self, with_deleted: bool) -> bool {
        if with_deleted { self != RowState::Gone } else { self.is_live() }
    }
}

#[derive(Clone)]
pub struct Table {
    pub object: ObjectRef,
    pub(super) states: Vec<Rc<Vec<RowState>>>,
    length: Row,
    /// By field index. The Id column holds only the Ids that do not follow from their row.
    pub(super) columns: Vec<Column>,
    rows_by_stored_id: Rc<FxHashMap<RecordId, Row>>,
    is_deleted: Option<FieldRef>,
}

impl Table {
    #[cold]
    pub(super) fn new(object: ObjectRef) -> Rc<Table> {
        let (states, columns, rows_by_stored_id) = Default::default();
        let is_deleted = object.field("IsDeleted");
        Rc::new(Table { object, states, length: 0, columns, rows_by_stored_id, is_deleted })
    }

    /// One more than the last row number, whatever state the rows are in.
    #[inline]
    pub fn row_count(&self) -> Row {
        self.length
    }

    #[inline]
    pub fn state(&self, row: Row) -> RowState {
        let state =
            self.states.get(row as usize / PAGE_ROWS).and_then(|page| page.get(row as usize % PAGE_ROWS));
        state.copied().unwrap_or(RowState::Gone)
    }

    pub fn live_rows(&self) -> impl Iterator<Item = Row> {
        (0..self.length).filter(|&row| self.state(row).is_live())
    }

    /// A checkbox that was never written is false, and `IsDeleted` follows the row's state.
    #[inline]
    pub fn get(&self, row: Row, field: FieldRef) -> Cell {
        if field.index == 0 {
            return Cell::from(self.id(row));
        }
        match self.stored(row, field.index) {
            _ if self.is_deleted == Some(field) => Cell::from(!self.state(row).is_live()),
            Cell::Null if field.kind == FieldKind::Boolean => Cell::from(false),
            cell => cell,
        }
    }

    /// Whether [`Table::get`] would give an [identical](Cell::identical) cell. Makes no string to find out.
    #[inline]
    pub(super) fn holds(&self, row: Row, field: FieldRef, cell: &Cell) -> bool {
        if let Cell::Text(text) = cell
            && let Some(Page::ShortText(texts)) =
                self.page(field.index, row as usize / PAGE_ROWS).map(Rc::as_ref)
        {
            return texts.get(row as usize % PAGE_ROWS) == Some(text);
        }
        self.get(row, field).identical(cell)
    }

    /// Whether [`Table::get`] reads the field from its column.
    pub(super) fn is_stored(&self, field: FieldRef) -> bool {
        field.index != 0 && self.is_deleted != Some(field)
    }

    #[inline]
    pub(super) fn stored(&self, row: Row, column: u16) -> Cell {
        self.columns.get(usize::from(column)).map_or(Cell::Null, |column| column.get(row))
    }

    #[inline]
    pub fn id(&self, row: Row) -> RecordId {
        let stored = if self.rows_by_stored_id.is_empty() { None } else { self.stored(row, 0).as_id() };
        stored.unwrap_or_else(|| RecordId::mint(self.object.id_prefix, u64::from(row) + 1))
    }

    /// Whether every row's Id has the serial that follows from its number, so that both have one order.
    pub fn ids_follow_rows(&self) -> bool {
        self.rows_by_stored_id.is_empty()
    }

    /// The row with this Id, whatever state it is in.
    #[inline]
    pub fn row_of(&self, id: RecordId) -> Option<Row> {
        if let Some(&row) = self.rows_by_stored_id.get(&id) {
            return Some(row);
        }
        let row = Row::try_from(id.minted_serial()?.checked_sub(1)?).ok()?;
        (row < self.length && self.id(row) == id).then_some(row)
    }

    /// The fields besides Id that any row has had a value in. Every other one is null or false.
    pub fn used_fields(&self) -> impl Iterator<Item = FieldRef> {
        let columns = self.object.fields().iter().zip(&self.columns).skip(1);
        columns.filter(|(_, column)| column.is_used()).map(|(field, _)| field)
    }

    /// Whether nothing can have been written to a cell since the two tables were one.
    #[inline]
    pub fn shares_cell(&self, fork: &Table, row: Row, field: FieldRef) -> bool {
        let column = usize::from(field.index);
        self.columns
            .get(column)
            .zip(fork.columns.get(column))
            .is_some_and(|(own, other)| own.shares_row(other, row))
    }

    pub fn is_used(&self, field: FieldRef) -> bool {
        self.columns.get(usize::from(field.index)).is_some_and(Column::is_used)
    }

    /// The rows, in order and in any state, whose `field` [matches](Cell::matches) one of `keys`.
    /// A null key finds nothing. The first search of a field builds its index.
    pub fn find<'k>(&self, field: FieldRef, keys: impl IntoIterator<Item = &'k Cell>) -> Vec<Row> {
        let mut found = Vec::new();
        if field.index == 0 {
            found.extend(keys.into_iter().filter_map(|key| self.row_of(key.as_id()?)));
        } else if field.kind == FieldKind::Boolean {
            for key in keys {
                found.extend((0..self.length).filter(|&row| self.get(row, field) == *key));
            }
        } else if let Some(column) =
            self.columns.get(usize::from(field.index)).filter(|column| column.is_used())
        {
            keys.into_iter().for_each(|key| column.find(self.length, key, &mut found));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    #[inline]
    pub(super) fn column_mut(&mut self, column: u16) -> &mut Column {
        let column = usize::from(column);
        if self.columns.len() <= column {
            self.columns.resize_with(column + 1, Column::default);
        }
        &mut self.columns[column]
    }

    #[inline]
    pub(super) fn set_state(&mut self, row: Row, state: RowState) {
        if row < self.length {
            Rc::make_mut(&mut self.states[row as usize / PAGE_ROWS])[row as usize % PAGE_ROWS] = state;
        }
    }

    #[inline]
    pub(super) fn push(&mut self, state: RowState, id: Option<RecordId>) -> Row {
        let row = self.length;
        match self.states.last_mut().filter(|page| page.len() < PAGE_ROWS) {
            Some(page) => Rc::make_mut(page).push(state),
            None => self.states.push(Rc::new(vec![state])),
        }
        self.length += 1;
        if id.is_some() || !self.ids_follow_rows() {
            self.choose_id(row, id);
        }
        row
    }

    /// Stores a new row's Id if that is not the one that follows from its number.
    fn choose_id(&mut self, row: Row, id: Option<RecordId>) {
        let mut serials = (u64::from(row) + 1..).step_by(SERIAL_DETOUR as usize);
        let mut mint = || RecordId::mint(self.object.id_prefix, serials.next().unwrap_or_default());
        let natural = mint();
        let mut chosen = id.unwrap_or(natural);
        while id.is_none() && self.rows_by_stored_id.contains_key(&chosen) {
            chosen = mint();
        }
        if chosen != natural {
            Rc::make_mut(&mut self.rows_by_stored_id).insert(chosen, row);
            self.column_mut(0).set(row, Cell::from(chosen));
        }
    }
}
