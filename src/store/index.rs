//! Rows by the hash of a value that they hold or once held, so a reader checks each.
//!
//! A job goes through its records in the order of their Ids. Here those fall into neighbouring buckets, where
//! a hash map would scatter them and miss the processor's cache for each.

use super::page::PAGE_ROWS;
use super::{Cell, Row};
use std::rc::Rc;

/// The place of no link.
const END: u32 = u32::MAX;
/// The hash of null, which is never entered.
const NULL: u32 = u32::MAX;
const ENTRIES_PER_BUCKET: usize = 2;

#[derive(Clone, Copy, Default)]
struct Entry {
    row: Row,
    hash: u32,
}

#[derive(Clone)]
pub(super) struct Index {
    built: Rc<Packed>,
    /// What has been written since.
    later: Chains,
    rows: Row,
}

impl Index {
    pub fn of(rows: Row, cell: impl Fn(Row) -> Cell) -> Index {
        let hashes: Vec<u32> = (0..rows).map(|row| hash(&cell(row))).collect();
        Index { built: Rc::new(Packed::of(&hashes)), later: Chains::default(), rows }
    }

    pub fn enter(&mut self, row: Row, cell: &Cell) {
        if !cell.is_null() {
            self.rows = self.rows.max(row + 1);
            self.later.push(Entry { row, hash: hash(cell) });
        }
    }

    /// Whether most of its entries are of values that have been replaced, so that it is best built afresh.
    pub fn is_worn(&self) -> bool {
        self.later.links.len() > 2 * self.rows as usize + PAGE_ROWS
    }

    /// Adds the rows that may hold `key` and that `holds` accepts, mostly in order. A row may come twice.
    #[inline]
    pub fn find(&self, key: &Cell, holds: impl Fn(Row) -> bool, found: &mut Vec<Row>) {
        let hash = hash(key);
        let wanted = |entry: &Entry| (entry.hash == hash && holds(entry.row)).then_some(entry.row);
        found.extend(self.built.bucket(hash).iter().filter_map(wanted));
        let start = found.len();
        found.extend(self.later.bucket(hash).filter_map(wanted));
        found[start..].reverse();
    }
}

/// Buckets end to end.
struct Packed {
    /// Where each starts, and where the last ends.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl Packed {
    fn of(hashes: &[u32]) -> Packed {
        let entries = || {
            let all = hashes.iter().enumerate().map(|(row, &hash)| Entry { row: row as Row, hash });
            all.filter(|entry| entry.hash != NULL)
        };
        let count = entries().count();
        let buckets = (count / ENTRIES_PER_BUCKET + 1).next_power_of_two();
        let mut starts = vec![0; buckets + 1];
        entries().for_each(|entry| starts[bucket(entry.hash, buckets)] += 1);
        (0..buckets).for_each(|bucket| starts[bucket + 1] += starts[bucket]);
        // Each bucket is filled from its end, which leaves its mark at its start.
        let mut packed = vec![Entry::default(); count];
        for entry in entries().rev() {
            let start = &mut starts[bucket(entry.hash, buckets)];
            *start -= 1;
            packed[*start as usize] = entry;
        }
        Packed { starts, entries: packed }
    }

    #[inline]
    fn bucket(&self, hash: u32) -> &[Entry] {
        let bucket = bucket(hash, self.starts.len() - 1);
        &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }
}

/// Buckets that can grow.
#[derive(Clone, Default)]
struct Chains {
    /// The place of the latest link in each.
    latest: Vec<u32>,
    /// Each with the place of the one before it in its bucket.
    links: Vec<(Entry, u32)>,
}

impl Chains {
    fn push(&mut self, entry: Entry) {
        if self.links.len() == self.latest.len() * ENTRIES_PER_BUCKET {
            self.latest = vec![END; (self.latest.len() * 2).max(1)];
            (0..self.links.len()).for_each(|place| self.chain(place));
        }
        self.links.push((entry, END));
        self.chain(self.links.len() - 1);
    }

    fn chain(&mut self, place: usize) {
        let (entry, previous) = &mut self.links[place];
        let bucket = bucket(entry.hash, self.latest.len());
        *previous = std::mem::replace(&mut self.latest[bucket], place as u32);
    }

    /// The latest first.
    #[inline]
    fn bucket(&self, hash: u32) -> impl Iterator<Item = &Entry> {
        let link = |place: &u32| self.links.get(*place as usize);
        let latest = self.latest.get(bucket(hash, self.latest.len())).and_then(link);
        std::iter::successors(latest, move |(_, previous)| link(previous)).map(|(entry, _)| entry)
    }
}

/// The number of buckets is a power of two.
#[inline]
fn bucket(hash: u32, buckets: usize) -> usize {
    hash as usize & buckets.wrapping_sub(1)
}

#[inline]
fn hash(cell: &Cell) -> u32 {
    let bits = match cell {
        Cell::Null => return NULL,
        Cell::MintedId(id) => id.bits(),
        other => other.match_hash(),
    };
    (bits as u32).min(NULL - 1)
}
