//! Sorting by the keys of an `ORDER BY`.
//!
//! Comparing two texts follows two pointers, which misses the processor's cache in a long list. So each item
//! carries the start of a key as a number, and only those that tie on it are looked at again.

use super::cells::{order, rank};
use crate::check::query::SortKey;
use crate::store::Cell;
use std::cmp::Ordering;

/// So few items are quicker to compare in full.
const FEW: usize = 8;
/// Twelve bytes that sort as a key does, as far as they go, above the item's place.
type Item = u128;

pub(super) struct Sorter<'q> {
    pub keys: &'q [SortKey],
    /// The values of the keys, for one item after another.
    pub values: Vec<Cell>,
}

impl Sorter<'_> {
    /// The places of the first `wanted` items. Those that tie keep their order.
    pub fn first(&self, wanted: usize) -> impl Iterator<Item = usize> + use<> {
        let mut items: Vec<Item> = (0..(self.values.len() / self.keys.len()) as Item).collect();
        if wanted < items.len() {
            items.select_nth_unstable_by(wanted, |a, b| self.compare(*a, *b, 0));
            items.truncate(wanted);
        }
        self.sort(&mut items, 0);
        items.into_iter().map(place)
    }

    /// Sorts items that tie on the keys before `key`.
    fn sort(&self, items: &mut [Item], key: usize) {
        let (count, in_full) = (items.len(), |a: &Item, b: &Item| self.compare(*a, *b, key));
        if count <= FEW || key == self.keys.len() {
            return items.sort_unstable_by(in_full);
        }
        let shared = shared_start(items.iter().map(|&item| self.value(item, key)));
        for item in items.iter_mut() {
            *item =
                summary(&self.keys[key], self.value(*item, key), shared) << u32::BITS | place(*item) as Item;
        }
        items.sort_unstable();
        for tied in items.chunk_by_mut(|a, b| a >> u32::BITS == b >> u32::BITS).filter(|tied| tied.len() > 1)
        {
            if tied.iter().all(|&item| self.order(item, tied[0], key).is_eq()) {
                self.sort(tied, key + 1);
            } else if tied.len() < count {
                self.sort(tied, key);
            } else {
                tied.sort_unstable_by(in_full);
            }
        }
    }

    #[inline]
    fn value(&self, item: Item, key: usize) -> &Cell {
        &self.values[place(item) * self.keys.len() + key]
    }

    fn compare(&self, a: Item, b: Item, first_key: usize) -> Ordering {
        let mut orders = (first_key..self.keys.len()).map(|key| self.order(a, b, key));
        orders.find(|order| order.is_ne()).unwrap_or(place(a).cmp(&place(b)))
    }

    #[inline]
    fn order(&self, a: Item, b: Item, key: usize) -> Ordering {
        let (a, b, key) = (self.value(a, key), self.value(b, key), &self.keys[key]);
        match (a.is_null(), b.is_null()) {
            (false, false) if key.descending => order(b, a),
            (false, false) => order(a, b),
            (a, b) if key.nulls_first => b.cmp(&a),
            (a, b) => a.cmp(&b),
        }
    }
}

#[inline]
fn place(item: Item) -> usize {
    item as u32 as usize
}

/// How many bytes all the texts among some cells start with.
fn shared_start<'c>(cells: impl Iterator<Item = &'c Cell>) -> usize {
    let mut texts = cells.filter_map(Cell::as_text);
    let Some(first) = texts.next() else { return 0 };
    let shared = texts.fold(first.len(), |most, text| {
        if most == 0 {
            return 0;
        }
        first.as_bytes()[..most].iter().zip(text.as_bytes()).take_while(|(a, b)| a == b).count()
    });
    first.floor_char_boundary(shared)
}

/// Twelve bytes that are never greater for a cell that sorts earlier: its rank, and then the start of its value.
fn summary(key: &SortKey, cell: &Cell, shared: usize) -> u128 {
    const LAST: u128 = u128::MAX >> u32::BITS;
    const VALUE_BYTES: usize = 11;
    let signed = |number: i64| u128::from(number.abs_diff(i64::MIN));
    let value = match cell {
        Cell::Null => return if key.nulls_first { 0 } else { LAST },
        Cell::Text(text) => {
            let rest = &text[shared..];
            let start = &rest[..rest.ceil_char_boundary(VALUE_BYTES.min(rest.len()))];
            let capitals;
            let start = if start.is_ascii() {
                start.as_bytes()
            } else {
                // A capital may be shorter than its small letter.
                capitals = rest.chars().take(VALUE_BYTES).flat_map(char::to_uppercase).collect::<String>();
                capitals.as_bytes()
            };
            let mut bytes = [0; size_of::<u128>()];
            let value = &mut bytes[size_of::<u128>() - VALUE_BYTES..];
            value.iter_mut().zip(start).for_each(|(byte, letter)| *byte = letter.to_ascii_uppercase());
            u128::from_be_bytes(bytes)
        }
        Cell::Bool(flag) => flag.get().into(),
        Cell::Date(date) => signed(date.get().0.into()),
        Cell::Datetime(instant) => signed(instant.0),
        _ => cell.as_decimal().map_or(0, |number| {
            signed(number.to_i64().unwrap_or(if number.signum() < 0 { i64::MIN } else { i64::MAX }))
        }),
    };
    let ascending = u128::from(rank(cell) + 1) << (8 * VALUE_BYTES) | value;
    if key.descending { LAST - ascending } else { ascending }
}
