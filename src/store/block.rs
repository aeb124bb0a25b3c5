//! Telling cheaply whether a run of rows has changed.

use super::page::{PAGE_ROWS, Page};
use super::{Row, RowState, Table};
use crate::schema::FieldRef;
use std::ops::Range;
use std::rc::Rc;

/// Some fields of a run of rows, as they once were. It shares their pages, so that any write makes new ones.
#[derive(Clone)]
pub struct Block {
    number: usize,
    states: Rc<Vec<RowState>>,
    pages: Vec<(u16, Option<Rc<Page>>)>,
}

impl Block {
    pub fn rows(&self) -> Range<Row> {
        let first = self.number * PAGE_ROWS;
        first as Row..(first + self.states.len()) as Row
    }

    pub fn is_current(&self, table: &Table) -> bool {
        let is_same = |(column, page): &(u16, Option<Rc<Page>>)| {
            table.page(*column, self.number).map(Rc::as_ptr) == page.as_ref().map(Rc::as_ptr)
        };
        table.states.get(self.number).is_some_and(|states| Rc::ptr_eq(states, &self.states))
            && self.pages.iter().all(is_same)
    }
}

impl Table {
    pub fn block_count(&self) -> usize {
        self.states.len()
    }

    pub fn block(&self, number: usize, fields: &[FieldRef]) -> Option<Block> {
        let pages =
            fields.iter().map(|field| (field.index, self.page(field.index, number).cloned())).collect();
        Some(Block { number, states: self.states.get(number)?.clone(), pages })
    }

    #[inline]
    pub(super) fn page(&self, column: u16, number: usize) -> Option<&Rc<Page>> {
        self.columns.get(usize::from(column))?.page(number)
    }
}
