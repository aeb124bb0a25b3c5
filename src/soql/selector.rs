//! Finds the rows that a query wants, by an index where one helps.

use super::filter::{Filter, Test};
use super::reader::{At, Reader, Subject, is_whole_in_table};
use super::window::Window;
use crate::access::{Level, RowAccess};
use crate::check::query::{Operand, Rows};
use crate::runtime::{Machine, Result};
use crate::schema::{FieldKind, FieldRef, ObjectRef};
use crate::store::{Cell, Row, Sieve, Table};
use crate::syntax::ast::BinOp;
use rustc_hash::FxHashSet;

/// So few rows are quicker to scan than to index.
const FEW_ROWS: Row = 64;
/// A scan gives way to an index when fewer than one in this many rows pass.
const TRIES_PER_HIT: usize = 16;
/// An ordinary field gets an index once it has been searched this often.
const SCANS_BEFORE_INDEX: u32 = 2;

pub(super) struct Selector<'q> {
    reader: &'q Reader,
    rows: &'q Rows,
    /// What every wanted row passes.
    conditions: Vec<Filter<'q>>,
    /// How many of those, from the first, test a stored field of the row itself.
    sieved: usize,
    window: Window<'q>,
    sharing: Option<&'q RowAccess>,
}

/// How few rows an index is likely to give, the fewest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    Id,
    Key,
    Repeated,
    Join,
}

/// Tests that an index can answer, of which every wanted row passes at least one.
type Indexed<'f, 'q> = (Promise, Vec<&'f Filter<'q>>);

impl<'q> Selector<'q> {
    pub fn new(machine: &Machine, reader: &'q Reader, rows: &'q Rows) -> Result<Selector<'q>> {
        let mut conditions = Filter::new(machine, reader, rows.filter.as_ref())?.into_parts();
        let is_sieve = |filter: &Filter| {
            filter.as_field_test().is_some_and(|(field, ..)| is_whole_in_table(machine, rows.object, field))
        };
        conditions.sort_by_key(|filter| !is_sieve(filter));
        let sieved = conditions.partition_point(is_sieve);
        let window = Window::new(reader, &rows.window)?;
        Ok(Selector { reader, rows, conditions, sieved, window, sharing: reader.sharing(rows.object) })
    }

    /// The rows in their final order. `among` holds the only rows to consider, in order.
    pub fn select(&self, machine: &Machine, among: Option<Vec<Row>>) -> Result<Vec<Row>> {
        let mut window = self.window;
        let ids_follow_rows = machine.org.store.table(self.rows.object).is_some_and(Table::ids_follow_rows);
        if ids_follow_rows
            && window.order.first().is_some_and(|key| is_own_id(&key.operand) && !key.descending)
        {
            window.order = &[];
        }
        let mut found = Vec::with_capacity(among.as_ref().map_or(0, Vec::len));
        let most = if window.order.is_empty() { window.end } else { usize::MAX };
        self.visit(machine, among, most, |row| {
            found.push(row);
            Ok(())
        })?;
        window.apply(machine, self.reader, found, |row| Subject::Row(At { object: self.rows.object, row }))
    }

    pub fn count(&self, machine: &Machine) -> Result<usize> {
        let count = self.visit(machine, None, self.window.end, |_| Ok(()))?;
        Ok(count.saturating_sub(self.window.offset))
    }

    pub fn has_row_with(&self, machine: &Machine, field: FieldRef, key: &Cell) -> Result<bool> {
        let among = rows_with(machine, field, std::slice::from_ref(key))?;
        Ok(self.visit(machine, Some(among), 1, |_| Ok(()))? > 0)
    }

    /// Visits the first `most` rows that pass the filter, in the order of the table, and counts them.
    pub fn visit(
        &self,
        machine: &Machine,
        among: Option<Vec<Row>>,
        most: usize,
        mut each: impl FnMut(Row) -> Result<()>,
    ) -> Result<usize> {
        let Some(table) = machine.org.store.table(self.rows.object).filter(|_| most > 0) else {
            return Ok(0);
        };
        let (first, end) = (self.first_row(table), table.row_count());
        let mut listed = among.or_else(|| (end - first <= FEW_ROWS).then(|| (first..end).collect()));
        let index = if listed.is_none() { self.best_index(machine, &self.conditions) } else { None };
        let mut answered = None;
        if let Some((_, filters)) = index.as_ref().filter(|_| most == usize::MAX) {
            listed = Some(self.indexed_rows(machine, filters)?);
            answered = match filters[..] {
                [only @ Filter::Test(operand, _)] if !operand.field.case_sensitive => Some(only),
                _ => None,
            };
        }
        let sieves = self.sieves(table, answered);
        let mut count = 0;
        let try_row = |row| -> Result<usize> {
            if self.reader.includes(table, row)
                && sieves.iter().all(|sieve| sieve.admits(row))
                && self.passes_the_rest(machine, row)?
            {
                each(row)?;
                count += 1;
            }
            Ok(count)
        };
        let scan = |sieves| table.sift(first, self.reader.plan.all_rows, sieves);
        match (listed, index) {
            (Some(rows), _) => until(most, rows, try_row)?,
            (None, None) => until(most, scan(&sieves), try_row)?,
            (None, Some((promise, filters))) => {
                let scan = scan(if promise <= Promise::Key { &[] } else { &sieves });
                self.scan_then_look_up(machine, most, scan, &filters, try_row)?;
            }
        }
        Ok(count)
    }

    /// While rows keep passing, a limit is met sooner by reading on than by listing all that have a common value.
    fn scan_then_look_up(
        &self,
        machine: &Machine,
        most: usize,
        scan: impl Iterator<Item = Row>,
        filters: &[&Filter],
        mut try_row: impl FnMut(Row) -> Result<usize>,
    ) -> Result<()> {
        let mut found = 0;
        for (tried, row) in scan.enumerate() {
            if tried > TRIES_PER_HIT * (found + 1) {
                let rest = self.indexed_rows(machine, filters)?.into_iter().filter(|&later| later >= row);
                return until(most, rest, try_row);
            }
            found = try_row(row)?;
            if found == most {
                break;
            }
        }
        Ok(())
    }

    /// Leaves out a condition that an index has answered.
    fn sieves<'t>(
        &'t self,
        table: &'t Table,
        answered: Option<&Filter<'q>>,
    ) -> Vec<Sieve<'t, impl Fn(Cell) -> bool + use<'t, 'q>>> {
        let is_open = |filter: &&Filter<'q>| answered.is_none_or(|answered| !std::ptr::eq(answered, *filter));
        let tests = self.conditions[..self.sieved].iter().filter(is_open).filter_map(Filter::as_field_test);
        let sieve = |(field, test, wanted): (_, &'t Test, bool)| {
            Sieve::new(table.values(field), move |cell| test.accepts(cell) == wanted)
        };
        tests.map(sieve).collect()
    }

    /// The conditions that are not sieves, the scope and sharing.
    #[inline(always)]
    fn passes_the_rest(&self, machine: &Machine, row: Row) -> Result<bool> {
        let object = self.rows.object;
        for condition in &self.conditions[self.sieved..] {
            if !condition.accepts(machine, self.reader, Subject::Row(At { object, row }))? {
                return Ok(false);
            }
        }
        let is_mine =
            |owner| machine.org.store.read(row, owner).map(|id| id.as_id() == Some(machine.org.user));
        Ok(self.rows.owner.map_or(Ok(true), is_mine)?
            && self.sharing.map_or(Ok(true), |test| test.reaches(machine, object, row, Level::Read))?)
    }

    /// Skips what `Id > :last` rules out, which is how a chain of jobs pages through a table.
    fn first_row(&self, table: &Table) -> Row {
        let bounds = self.conditions.iter().filter_map(|part| match part {
            Filter::Test(operand, Test::Ordered(BinOp::Gt | BinOp::Ge, bound)) if is_own_id(operand) => {
                table.row_of(bound.as_id()?).filter(|_| table.ids_follow_rows())
            }
            _ => None,
        });
        bounds.max().unwrap_or(0)
    }

    /// Every row that could pass one of the filters, and perhaps others.
    fn indexed_rows(&self, machine: &Machine, filters: &[&Filter]) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for filter in filters {
            rows.append(&mut self.look_up(machine, filter)?);
        }
        if filters.len() > 1 {
            rows.sort_unstable();
            rows.dedup();
        }
        Ok(rows)
    }

    fn best_index<'f>(&self, machine: &Machine, all: &'f [Filter<'q>]) -> Option<Indexed<'f, 'q>> {
        all.iter().filter_map(|part| self.index_for(machine, part)).min_by_key(|best| best.0)
    }

    fn index_for<'f>(&self, machine: &Machine, filter: &'f Filter<'q>) -> Option<Indexed<'f, 'q>> {
        match filter {
            Filter::All(parts) => self.best_index(machine, parts),
            Filter::Any(parts) => {
                parts.iter().try_fold((Promise::Id, Vec::new()), |(worst, mut all), part| {
                    let (promise, filters) = self.index_for(machine, part)?;
                    all.extend(filters);
                    Some((promise.max(worst), all))
                })
            }
            Filter::Test(operand, Test::OneOf(keys)) if !keys.cells.iter().any(Cell::is_null) => {
                Some((self.promise(machine, operand)?, vec![filter]))
            }
            Filter::Joined { outer, .. } if is_indexable(machine, outer) => {
                Some((Promise::Join, vec![filter]))
            }
            _ => None,
        }
    }

    fn promise(&self, machine: &Machine, operand: &Operand) -> Option<Promise> {
        let (field, lookups) = (operand.field, operand.lookups()?);
        let is_plain = |lookup: &FieldRef| {
            lookup.kind.is_id() && !lookup.is_polymorphic() && is_indexable(machine, lookup)
        };
        if !is_indexable(machine, field) || !lookups.iter().all(is_plain) {
            return None;
        }
        // Many rows share an owner or a record type.
        let is_common =
            |lookup: &FieldRef| lookup.reference_to.iter().any(|name| name == "User" || name == "RecordType");
        let is_key = field.kind.is_id() || field.unique || field.external_id || field.id_lookup;
        if is_key && !is_common(&field) && !lookups.iter().any(is_common) {
            return Some(if is_own_id(operand) { Promise::Id } else { Promise::Key });
        }
        let mut searches = self.reader.searches.borrow_mut();
        let count = searches.entry(field).or_default();
        *count = count.saturating_add(1);
        (*count > SCANS_BEFORE_INDEX).then_some(Promise::Repeated)
    }

    fn look_up(&self, machine: &Machine, filter: &Filter) -> Result<Vec<Row>> {
        let store = &machine.org.store;
        match filter {
            Filter::Test(operand, Test::OneOf(keys)) => {
                let mut rows = rows_with(machine, operand.field, &keys.cells)?;
                let mut object: ObjectRef = operand.field.object;
                for lookup in operand.lookups().unwrap_or_default().iter().rev() {
                    let ids: Vec<Cell> = rows.iter().map(|&row| store.get(row, object.id_field())).collect();
                    (rows, object) = (rows_with(machine, lookup, &ids)?, lookup.object);
                }
                Ok(rows)
            }
            Filter::Joined { outer, inner, selector } => {
                let mut ids = FxHashSet::default();
                selector.visit(machine, None, usize::MAX, |row| {
                    ids.extend(store.read(row, inner)?.as_id());
                    Ok(())
                })?;
                rows_with(machine, outer, &ids.into_iter().map(Cell::from).collect::<Vec<_>>())
            }
            _ => Ok(Vec::new()),
        }
    }
}

/// The rows, in order and in any state, that hold one of `keys`.
pub(super) fn rows_with(machine: &Machine, field: FieldRef, keys: &[Cell]) -> Result<Vec<Row>> {
    let store = &machine.org.store;
    let Some(table) = store.table(field.object) else { return Ok(Vec::new()) };
    store.require_column(field)?;
    Ok(table.find(field, keys))
}

/// Tries rows until `most` have been found. `try_row` gives how many have.
#[inline]
fn until(
    most: usize,
    rows: impl IntoIterator<Item = Row>,
    mut try_row: impl FnMut(Row) -> Result<usize>,
) -> Result<()> {
    for row in rows {
        if try_row(row)? == most {
            break;
        }
    }
    Ok(())
}

fn is_own_id(operand: &Operand) -> bool {
    operand.field.index == 0 && operand.lookups().is_some_and(<[_]>::is_empty)
}

fn is_indexable(machine: &Machine, field: FieldRef) -> bool {
    field.kind != FieldKind::Boolean && is_whole_in_table(machine, field.object, field)
}
