//! `ORDER BY`, `OFFSET` and `LIMIT`.

use super::cells::sort_value;
use super::reader::{Reader, Subject};
use super::sort::Sorter;
use crate::check::query::{self, Scalar, SortKey};
use crate::runtime::{Exc, Machine, Result};
use crate::schema::FieldKind;

const MAX_OFFSET: usize = 2_000;

/// With its binds filled in.
#[derive(Clone, Copy)]
pub(super) struct Window<'q> {
    pub order: &'q [SortKey],
    pub offset: usize,
    /// How many items, from the very first, reach to its end.
    pub end: usize,
}

/// The number after `LIMIT` or `OFFSET`.
pub(super) fn count(reader: &Reader, scalar: Option<&Scalar>, clause: &str) -> Result<Option<usize>> {
    let read = |scalar| {
        let count =
            reader.binds.cell(scalar, FieldKind::Integer)?.as_decimal().and_then(|count| count.to_i64());
        let count = count.ok_or_else(|| Exc::QUERY.throw(format!("{clause} must not be null")))?;
        usize::try_from(count).map_err(|_| Exc::QUERY.throw(format!("{clause} must be a non-negative value")))
    };
    scalar.map(read).transpose()
}

impl<'q> Window<'q> {
    pub fn new(reader: &Reader, window: &'q query::Window) -> Result<Window<'q>> {
        let offset = count(reader, window.offset.as_ref(), "SOQL offset")?.unwrap_or(0);
        if offset > MAX_OFFSET {
            return Err(Exc::QUERY.throw(format!("Maximum SOQL offset allowed is {MAX_OFFSET}")));
        }
        let limit = count(reader, window.limit.as_ref(), "Limit")?.unwrap_or(usize::MAX);
        Ok(Window { order: &window.order, offset, end: offset.saturating_add(limit) })
    }

    /// Sorts and cuts `items`. Those that tie keep their order.
    pub fn apply<'s>(
        self,
        machine: &Machine,
        reader: &Reader,
        mut items: Vec<u32>,
        subject: impl Fn(u32) -> Subject<'s>,
    ) -> Result<Vec<u32>> {
        let width = self.order.len();
        if width > 0 && items.len() > 1 {
            let mut values = Vec::with_capacity(items.len() * width);
            for &item in &items {
                for SortKey { operand, .. } in self.order {
                    values.push(sort_value(operand, reader.value(machine, operand, subject(item))?));
                }
            }
            items = Sorter { keys: self.order, values }.first(self.end).map(|place| items[place]).collect();
        }
        items.truncate(self.end);
        items.drain(..self.offset.min(items.len()));
        Ok(items)
    }
}
