//! Testing one field of many rows. Where a page has few distinct values, each is tested once.

use super::page::{MAX_CODES, PAGE_ROWS};
use super::{Cell, Row, Table, Values};

/// For each row of a page, 1 while it may be wanted.
type Marks = [u8; PAGE_ROWS];

/// A test that every wanted row passes.
pub struct Sieve<'t, Test> {
    values: Values<'t>,
    passes: Test,
    /// For each code, the last page on which it was tested, and whether it passed.
    verdicts: [std::cell::Cell<Option<(Row, bool)>>; MAX_CODES],
}

impl<'t, Test: Fn(Cell) -> bool> Sieve<'t, Test> {
    pub fn new(values: Values<'t>, passes: Test) -> Self {
        Sieve { values, passes, verdicts: Default::default() }
    }

    #[inline]
    pub fn admits(&self, row: Row) -> bool {
        let page = row / PAGE_ROWS as Row;
        let Some((_, codes)) = self.values.coded(page as usize) else {
            return (self.passes)(self.values.get(row));
        };
        let verdict = &self.verdicts[codes.get(row as usize % PAGE_ROWS).map_or(0, |&code| code.into())];
        match verdict.get() {
            Some((tested, passes)) if tested == page => passes,
            _ => {
                let passes = (self.passes)(self.values.get(row));
                verdict.set(Some((page, passes)));
                passes
            }
        }
    }

    /// Unmarks rows that fail the test, where that is quicker than reading each.
    fn sift(&self, page: usize, marks: &mut Marks) {
        let Some((values, codes)) = self.values.coded(page) else { return };
        for (failing, value) in (0..).zip(values) {
            if !(self.passes)(self.values.shown(value.clone())) {
                marks.iter_mut().zip(codes).for_each(|(mark, &code)| *mark &= u8::from(code != failing));
            }
        }
    }
}

impl Table {
    /// The rows from `first` on that may pass every sieve, in order. The caller still tests each.
    pub fn sift<Test: Fn(Cell) -> bool>(
        &self,
        first: Row,
        with_deleted: bool,
        sieves: &[Sieve<Test>],
    ) -> impl Iterator<Item = Row> {
        let rows_of = move |page: usize| {
            let mut marks: Marks = [0; PAGE_ROWS];
            for (mark, &state) in marks.iter_mut().zip(self.states[page].iter()) {
                *mark = u8::from(state.is_seen(with_deleted));
            }
            sieves.iter().for_each(|sieve| sieve.sift(page, &mut marks));
            let start = memchr::memchr(1, &marks).unwrap_or(PAGE_ROWS);
            (start..PAGE_ROWS).filter(move |&at| marks[at] == 1).map(move |at| (page * PAGE_ROWS + at) as Row)
        };
        (first as usize / PAGE_ROWS..self.states.len()).flat_map(rows_of).skip_while(move |&row| row < first)
    }
}
