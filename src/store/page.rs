//! A run of one column's cells, in the smallest form that holds them.

use super::texts::Texts;
use super::{Cell, Row};
use crate::primitive::{Datetime, RecordId, Str, Word};
use std::ops::Range;

pub(super) const PAGE_ROWS: usize = 1024;
/// More distinct values than this are quicker to store than to search.
pub(super) const MAX_CODES: usize = 12;

/// Each vector is only as long as its last written cell; the rest read as null.
#[derive(Clone)]
pub(super) enum Page {
    /// Few distinct values, as in checkboxes, picklists and audit fields. Code 0 is null.
    Coded {
        values: Vec<Cell>,
        codes: Vec<u8>,
    },
    Words(Vec<u64>),
    /// Ids from a real org, which are too long for words.
    Ids(Vec<Option<RecordId>>),
    ShortText(Texts),
    Text(Vec<Option<Str>>),
    Cells(Vec<Cell>),
}

impl Default for Page {
    fn default() -> Page {
        Page::Coded { values: vec![Cell::Null], codes: Vec::new() }
    }
}

impl Page {
    #[inline]
    pub(super) fn get(&self, at: usize) -> Cell {
        match self {
            Page::Coded { values, codes } => {
                codes.get(at).map_or(Cell::Null, |&code| values[usize::from(code)].clone())
            }
            Page::Words(words) => words.get(at).map_or(Cell::Null, |&word| unpack(word)),
            Page::Ids(ids) => ids.get(at).copied().flatten().into(),
            Page::ShortText(texts) => texts.get(at).into(),
            Page::Text(texts) => texts.get(at).cloned().flatten().into(),
            Page::Cells(cells) => cells.get(at).cloned().unwrap_or_default(),
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, at: usize, cell: Cell) {
        if let Page::Coded { values, codes } = self
            && let Some(code) = code_of(values, &cell)
        {
            put(codes, at, code);
            cell.discard();
        } else if let Page::Words(words) = self
            && let Some(word) = pack(&cell)
        {
            put(words, at, word);
            cell.discard();
        } else {
            self.set_otherwise(at, cell);
        }
    }

    fn set_otherwise(&mut self, at: usize, cell: Cell) {
        match (&mut *self, cell) {
            (Page::Coded { values, codes }, cell) if values.len() < MAX_CODES => {
                put(codes, at, values.len() as u8);
                values.push(cell);
            }
            (Page::Ids(ids), cell) if is_id(&cell) => put(ids, at, cell.as_id()),
            (Page::ShortText(texts), ref cell) if let Some(text) = short_text(cell) => texts.set(at, text),
            (Page::Text(texts), Cell::Text(text)) => put(texts, at, Some(text)),
            (Page::Text(texts), Cell::Null) => put(texts, at, None),
            (Page::Cells(cells), cell) => put(cells, at, cell),
            (_, cell) => self.widen_for(at, cell),
        }
    }

    /// Writes one value into a run of places.
    #[inline]
    pub(super) fn fill(&mut self, places: Range<usize>, cell: &Cell) {
        for at in places.clone() {
            self.set(at, cell.clone());
            if let Page::Coded { codes, .. } = self
                && codes.len() == at + 1
            {
                let code = codes[at];
                reserve_for(codes, places.end - 1);
                return codes.resize(places.end, code);
            }
        }
    }

    /// Writes one value into rows of this page, and reports each different one that it replaces.
    #[inline]
    pub(super) fn set_all(&mut self, rows: &[Row], cell: &Cell, mut replaced: impl FnMut(Row, &Cell)) {
        for (done, &row) in rows.iter().enumerate() {
            let at = row as usize % PAGE_ROWS;
            let old = self.get(at);
            if !old.identical(cell) {
                replaced(row, &old);
                self.set(at, cell.clone());
            }
            // Once the value has a code, the other rows need only that.
            if let Page::Coded { values, codes } = self
                && let Some(&code) = codes.get(at)
            {
                let last = rows.iter().map(|&row| row % PAGE_ROWS as Row).fold(0, Row::max) as usize;
                if last >= codes.len() {
                    put(codes, last, 0);
                }
                for &row in &rows[done + 1..] {
                    let old = std::mem::replace(&mut codes[row as usize % PAGE_ROWS], code);
                    if old != code {
                        replaced(row, &values[usize::from(old)]);
                    }
                }
                return;
            }
        }
    }

    #[cold]
    fn widen_for(&mut self, at: usize, cell: Cell) {
        let length = match self {
            Page::Coded { codes, .. } => codes.len(),
            Page::Words(words) => words.len(),
            Page::Ids(ids) => ids.len(),
            Page::ShortText(texts) => texts.len(),
            Page::Text(texts) => texts.len(),
            Page::Cells(cells) => cells.len(),
        };
        let mut cells: Vec<Cell> = (0..length).map(|at| self.get(at)).collect();
        put(&mut cells, at, cell);
        *self = if let Some(words) = cells.iter().map(pack).collect() {
            Page::Words(words)
        } else if cells.iter().all(is_id) {
            Page::Ids(cells.iter().map(Cell::as_id).collect())
        } else if let Some(short) = cells.iter().map(short_text).collect::<Option<Vec<_>>>() {
            let mut texts = Texts::default();
            short.iter().enumerate().for_each(|(at, text)| texts.set(at, text));
            Page::ShortText(texts)
        } else if cells.iter().all(|cell| matches!(cell, Cell::Text(_) | Cell::Null)) {
            Page::Text(cells.iter().map(|cell| cell.as_text().cloned()).collect())
        } else {
            Page::Cells(cells)
        };
    }
}

/// Plain loops, since `rposition` stays a call here.
#[inline(always)]
fn code_of(values: &[Cell], cell: &Cell) -> Option<u8> {
    // A text that repeats is mostly one string, which is quicker to find by its address.
    if let Cell::Text(text) = cell {
        for (code, known) in values.iter().enumerate().rev() {
            if matches!(known, Cell::Text(known) if known.same(text)) {
                return Some(code as u8);
            }
        }
    }
    for (code, known) in values.iter().enumerate().rev() {
        if known.identical(cell) {
            return Some(code as u8);
        }
    }
    None
}

#[inline]
fn is_id(cell: &Cell) -> bool {
    matches!(cell, Cell::MintedId(_) | Cell::ForeignId(_) | Cell::Null)
}

#[inline]
fn short_text(cell: &Cell) -> Option<&str> {
    match cell {
        Cell::Text(text) if Texts::can_hold(text) => Some(text),
        Cell::Null => Some(""),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn put<T: Default>(items: &mut Vec<T>, at: usize, item: T) {
    if let Some(slot) = items.get_mut(at) {
        *slot = item;
        return;
    }
    if at > items.len() || at == items.capacity() {
        extend_to(items, at);
    }
    items.push(item);
}

fn extend_to<T: Default>(items: &mut Vec<T>, at: usize) {
    reserve_for(items, at);
    items.resize_with(at, T::default);
}

/// Doubling from an odd size would overshoot a full page.
#[inline]
fn reserve_for<T>(items: &mut Vec<T>, at: usize) {
    items.reserve_exact((at + 1).next_power_of_two().max(8) - items.len());
}

// A word is a 60-bit signed payload above a 4-bit kind. Zero is null.
const KIND_BITS: u32 = 4;

#[inline]
fn pack(cell: &Cell) -> Option<u64> {
    let kind = match cell {
        Cell::Null => 0,
        Cell::Bool(_) => 1,
        Cell::Int(_) => 2,
        Cell::Long(_) => 3,
        Cell::SmallDecimal(_) => 4,
        Cell::MintedId(_) => 5,
        Cell::Date(_) => 6,
        Cell::Datetime(_) => 7,
        Cell::Time(_) => 8,
        Cell::BigDecimal(_) | Cell::ForeignId(_) | Cell::Text(_) | Cell::Blob(_) => return None,
    };
    Some(((cell.bits()? as i64).checked_mul(1 << KIND_BITS)? | kind) as u64)
}

#[inline]
fn unpack(word: u64) -> Cell {
    let payload = word as i64 >> KIND_BITS;
    let bits = payload as u64;
    match word % (1 << KIND_BITS) {
        1 => Cell::Bool(Word::from_bits(bits)),
        2 => Cell::Int(Word::from_bits(bits)),
        3 => Cell::Long(payload),
        4 => Cell::SmallDecimal(Word::from_bits(bits)),
        5 => Cell::MintedId(Word::from_bits(bits)),
        6 => Cell::Date(Word::from_bits(bits)),
        7 => Cell::Datetime(Datetime(payload)),
        8 => Cell::Time(Word::from_bits(bits)),
        _ => Cell::Null,
    }
}
