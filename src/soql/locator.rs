//! The rows that a query found, to be read later.

use super::reader::Reader;
use super::records::Builder;
use super::security;
use crate::access::{self, Level};
use crate::check::query::Statement;
use crate::runtime::{Machine, Result, Value};
use crate::schema::ObjectRef;
use crate::store::Row;
use std::ops::Range;
use std::rc::Rc;

/// The data behind a `Database.QueryLocator` or a cursor. Cheap to clone, and may outlive its transaction.
#[derive(Clone)]
pub struct Locator {
    reader: Rc<Reader>,
    object: ObjectRef,
    rows: Rc<Vec<Row>>,
}

impl Locator {
    pub(super) fn new(reader: Reader, object: ObjectRef, mut rows: Vec<Row>) -> Locator {
        rows.shrink_to_fit();
        Locator { reader: Rc::new(reader), object, rows: Rc::new(rows) }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn object(&self) -> ObjectRef {
        self.object
    }

    pub fn text(&self) -> &str {
        &self.reader.plan.text
    }

    pub fn has_subquery(&self) -> bool {
        self.reader.plan.subquery_count > 0
    }

    /// The records at these positions as they are now, without those deleted since. Spends no limit.
    pub fn read(&self, machine: &mut Machine, positions: Range<usize>) -> Result<Vec<Value>> {
        let Statement::Records(select) = &self.reader.plan.statement else {
            return Err(super::no_query_more());
        };
        self.reader.resume(machine)?;
        let rows: Vec<Row> = self.remaining(machine, positions).collect();
        Builder::new(machine, &self.reader, select)?.records(machine, &rows)
    }

    /// The rows at these positions that have not been deleted since.
    pub fn remaining(&self, machine: &Machine, positions: Range<usize>) -> impl Iterator<Item = Row> {
        let table = machine.org.store.table(self.object);
        let rows = self.rows.get(positions.start..positions.end.min(self.len())).unwrap_or_default();
        rows.iter().copied().filter(move |&row| table.is_some_and(|table| self.reader.includes(table, row)))
    }

    /// What is left of it under a `System.AccessLevel`.
    pub fn under(&self, machine: &mut Machine, level: &Value) -> Result<Locator> {
        let mut narrowed = self.clone();
        if let Some(permissions) = access::enforced_by(machine, level)? {
            security::check_everything(machine, &permissions, &self.reader.plan)?;
            if let Some(test) = access::row_test(machine, self.object, Level::Read)? {
                let visible =
                    |&row| test.reaches(machine, self.object, row, Level::Read).map(|is| is.then_some(row));
                narrowed.rows = Rc::new(
                    self.rows.iter().filter_map(|row| visible(row).transpose()).collect::<Result<_>>()?,
                );
            }
        }
        Ok(narrowed)
    }
}
