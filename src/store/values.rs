//! Reading one field of many rows.

use super::column::Column;
use super::page::Page;
use super::{Cell, Row, Table};
use crate::primitive::{RecordId, Word};
use crate::schema::{FieldKind, FieldRef};

/// Gives what [`Table::get`] does, with all that depends only on the field worked out once.
#[derive(Clone, Copy)]
pub struct Values<'t>(Source<'t>);

#[derive(Clone, Copy)]
enum Source<'t> {
    Stored(&'t Column),
    Checkbox(&'t Column),
    /// The first row's Id. Those of the others count on from it.
    Minted(Word<RecordId>),
    Other(&'t Table, FieldRef),
}

impl Table {
    pub fn values(&self, field: FieldRef) -> Values<'_> {
        Values(match self.columns.get(usize::from(field.index)).filter(|_| self.is_stored(field)) {
            Some(column) if field.kind == FieldKind::Boolean => Source::Checkbox(column),
            Some(column) => Source::Stored(column),
            None if field.index == 0
                && self.ids_follow_rows()
                && let Cell::MintedId(first) = self.id(0).into() =>
            {
                Source::Minted(first)
            }
            None => Source::Other(self, field),
        })
    }
}

impl<'t> Values<'t> {
    #[inline(always)]
    pub fn get(self, row: Row) -> Cell {
        match self.0 {
            Source::Stored(column) => column.get(row),
            Source::Checkbox(column) => self.shown(column.get(row)),
            Source::Minted(first) => Cell::MintedId(Word::from_bits(first.bits() + u64::from(row))),
            Source::Other(table, field) => table.get(row, field),
        }
    }

    /// What a stored cell reads as.
    #[inline(always)]
    pub(super) fn shown(self, cell: Cell) -> Cell {
        if matches!(self.0, Source::Checkbox(_)) && cell.is_null() { false.into() } else { cell }
    }

    /// A page's distinct values and each row's place among them, if it is kept in that form.
    #[inline]
    pub(super) fn coded(self, page: usize) -> Option<(&'t [Cell], &'t [u8])> {
        let (Source::Stored(column) | Source::Checkbox(column)) = self.0 else { return None };
        if let Page::Coded { values, codes } = &**column.page(page)? { Some((values, codes)) } else { None }
    }
}
