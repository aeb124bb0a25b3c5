//! One field of every row, as copy-on-write pages, with a hash index once something asks for one.

use super::index::Index;
use super::page::{PAGE_ROWS, Page};
use super::{Cell, Row};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

/// Computes the cells of rows that nothing has written to.
pub type Generator = Rc<dyn Fn(Row) -> Cell>;

#[derive(Clone, Default)]
pub(super) struct Column {
    pages: Vec<Option<Rc<Page>>>,
    generated: Vec<(Range<Row>, Generator)>,
    index: OnceCell<Rc<Index>>,
}

impl Column {
    pub(super) fn is_used(&self) -> bool {
        !self.pages.is_empty() || !self.generated.is_empty()
    }

    #[inline(always)]
    pub(super) fn get(&self, row: Row) -> Cell {
        match self.pages.get(row as usize / PAGE_ROWS) {
            Some(Some(page)) => page.get(row as usize % PAGE_ROWS),
            _ => self.generate(row),
        }
    }

    #[inline(never)]
    fn generate(&self, row: Row) -> Cell {
        self.generated.iter().find(|(rows, _)| rows.contains(&row)).map_or(Cell::Null, |(_, make)| make(row))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, row: Row, cell: Cell) {
        if self.index.get().is_some() {
            self.enter(row, &cell);
        }
        let (number, at) = (row as usize / PAGE_ROWS, row as usize % PAGE_ROWS);
        match self.pages.get_mut(number).and_then(Option::as_mut).and_then(Rc::get_mut) {
            Some(page) => page.set(at, cell),
            None => self.page_mut(number).set(at, cell),
        }
    }

    #[inline(never)]
    fn enter(&mut self, row: Row, cell: &Cell) {
        match self.index.get_mut() {
            Some(index) if !index.is_worn() => Rc::make_mut(index).enter(row, cell),
            _ => self.index = OnceCell::new(),
        }
    }

    /// Writes one value into a run of rows that have none.
    #[inline(always)]
    pub(super) fn fill(&mut self, rows: Range<Row>, cell: Cell) {
        match rows.len() {
            _ if cell.is_null() => cell.discard(),
            1 => self.set(rows.start, cell),
            _ => self.fill_pages(rows, cell),
        }
    }

    #[inline(never)]
    fn fill_pages(&mut self, mut rows: Range<Row>, cell: Cell) {
        if self.index.get().is_some() {
            rows.clone().for_each(|row| self.enter(row, &cell));
        }
        while !rows.is_empty() {
            let (number, at) = (rows.start as usize / PAGE_ROWS, rows.start as usize % PAGE_ROWS);
            let count = rows.len().min(PAGE_ROWS - at);
            self.page_mut(number).fill(at..at + count, &cell);
            rows.start += count as Row;
        }
    }

    /// Writes one value into many rows, and reports each value that it replaces.
    pub(super) fn set_all(&mut self, rows: &[Row], cell: &Cell, mut replaced: impl FnMut(Row, &Cell)) {
        let mut index = self.index.take().filter(|index| !index.is_worn());
        for run in rows.chunk_by(|a, b| *a as usize / PAGE_ROWS == *b as usize / PAGE_ROWS) {
            self.page_mut(run[0] as usize / PAGE_ROWS).set_all(run, cell, |row, old| {
                replaced(row, old);
                if let Some(index) = &mut index {
                    Rc::make_mut(index).enter(row, cell);
                }
            });
        }
        self.index = index.map(OnceCell::from).unwrap_or_default();
    }

    #[inline(never)]
    fn page_mut(&mut self, number: usize) -> &mut Page {
        if self.pages.len() <= number {
            self.pages.resize(number + 1, None);
        }
        Rc::make_mut(self.pages[number].get_or_insert_with(|| {
            let (mut page, first) = (Page::default(), (number * PAGE_ROWS) as Row);
            for (rows, make) in &self.generated {
                for row in rows.start.max(first)..rows.end.min(first + PAGE_ROWS as Row) {
                    page.set((row - first) as usize, make(row));
                }
            }
            Rc::new(page)
        }))
    }

    /// Makes new rows read from `make` until their page is written to.
    pub(super) fn set_generator(&mut self, rows: Range<Row>, make: Generator) {
        self.index.take();
        let first_page = rows.start as usize / PAGE_ROWS;
        if matches!(self.pages.get(first_page), Some(Some(_))) {
            for row in rows.start..rows.end.min(((first_page + 1) * PAGE_ROWS) as Row) {
                self.set(row, make(row));
            }
        }
        self.generated.push((rows, make));
    }

    /// Whether a row is read from the same place as in a fork of this column.
    #[inline]
    pub(super) fn shares_row(&self, fork: &Column, row: Row) -> bool {
        let number = row as usize / PAGE_ROWS;
        match (self.page(number), fork.page(number)) {
            (Some(own), Some(other)) => Rc::ptr_eq(own, other),
            (None, None) => self.generated.len() == fork.generated.len(),
            _ => false,
        }
    }

    #[inline]
    pub(super) fn page(&self, number: usize) -> Option<&Rc<Page>> {
        self.pages.get(number)?.as_ref()
    }

    /// Adds the rows, of the first `length`, whose cell matches `key`. A row may be added twice.
    pub(super) fn find(&self, length: Row, key: &Cell, found: &mut Vec<Row>) {
        let index = self.index.get_or_init(|| Rc::new(Index::of(length, |row| self.get(row))));
        index.find(key, |row| self.get(row).matches(key), found);
    }
}
