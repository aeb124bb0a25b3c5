//! Plans and runs queries and searches over the store.

mod binds;
mod calendar;
mod cells;
mod dynamic;
mod filter;
mod grid;
mod groups;
mod like;
mod locator;
mod reader;
mod records;
mod search;
mod security;
mod selector;
mod sort;
mod window;

pub use dynamic::Dynamic;
pub use grid::grid;
pub use locator::Locator;
pub use search::fix_search_results;

use crate::check::query::{Aggregate, Grouping, Query, Rows, Statement};
use crate::check::typed::QueryUse;
use crate::runtime::{Context, Event, Exc, Fault, Limit, Machine, Result, Value};
use crate::schema::{FieldKind, ObjectKind, ObjectRef};
use reader::Reader;
use records::Builder;
use selector::Selector;

/// The most groups that come in one batch of a query's result.
const GROUPS_IN_A_BATCH: usize = 2_000;
const MAX_BATCH_LOCATOR_ROWS: usize = 50_000_000;

/// Runs an inline query or search.
pub fn run(machine: &mut Machine, query: &'static Query, usage: QueryUse, binds: &[Value]) -> Result<Value> {
    Request { query, binds, level: None }.run(machine, usage)
}

/// A query with all that it is run with.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub query: &'a Query,
    pub binds: &'a [Value],
    /// A `System.AccessLevel`.
    pub level: Option<&'a Value>,
}

impl Request<'_> {
    pub fn run(self, machine: &mut Machine, usage: QueryUse) -> Result<Value> {
        if usage == QueryUse::Locator {
            let locator = self.locate(machine)?;
            if machine.transaction.context != Context::BatchStart {
                machine.spend(Limit::LocatorRows, locator.len())?;
            } else if machine.limits.enforced && locator.len() > MAX_BATCH_LOCATOR_ROWS {
                return Err(Exc::LIMIT.fatal(format!("Too many query rows: {}", MAX_BATCH_LOCATOR_ROWS + 1)));
            }
            return Ok(Value::new_native(machine.class("Database.QueryLocator")?, locator));
        }
        let reader = self.begin(machine)?;
        let (items, rows) = match &self.query.plan.statement {
            Statement::Count(rows) => {
                let count = Selector::new(machine, &reader, rows)?.count(machine)?;
                machine.spend(Limit::QueryRows, 1)?;
                machine.emit(Event::QueryEnded { rows: count });
                return Ok(count.into());
            }
            Statement::Records(select) => {
                let rows = Selector::new(machine, &reader, &select.rows)?.select(machine, None)?;
                machine.spend(Limit::QueryRows, rows.len())?;
                let mut builder = Builder::new(machine, &reader, select)?;
                let records = builder.records(machine, &rows)?;
                machine.spend(Limit::QueryRows, builder.child_rows())?;
                if usage == QueryUse::Result {
                    machine.allocate(builder.least_size(rows.len()))?;
                }
                (records, rows.len())
            }
            Statement::Groups(rows, grouping) => {
                let groups = aggregate(machine, &reader, rows, grouping)?;
                if usage == QueryUse::Loop && groups.len() > GROUPS_IN_A_BATCH {
                    return Err(no_query_more());
                }
                let count = groups.len();
                (groups, count)
            }
            Statement::Search(search) => search::run(machine, &reader, search)?,
        };
        machine.emit(Event::QueryEnded { rows });
        Ok(Value::new_list(self.query.result_type.arguments()[0], items))
    }

    /// Finds the rows and leaves them unread. Counts as a query, but its rows are the caller's to count.
    pub fn locate(self, machine: &mut Machine) -> Result<Locator> {
        let plan = &self.query.plan;
        let source = match &plan.statement {
            Statement::Records(select) => &select.rows,
            // Code makes such a locator only to see that the query is valid. Reading it fails.
            Statement::Groups(rows, _) if machine.transaction.context != Context::BatchStart => rows,
            _ => return Err(no_query_more()),
        };
        if plan.for_update {
            let message = "Locking is implied for each batch execution and therefore FOR UPDATE should not be specified";
            return Err(Exc::QUERY.throw(message));
        }
        let reader = self.begin(machine)?;
        let rows = Selector::new(machine, &reader, source)?.select(machine, None)?;
        machine.emit(Event::QueryEnded { rows: rows.len() });
        Ok(Locator::new(reader, source.object, rows))
    }

    fn begin(self, machine: &mut Machine) -> Result<Reader> {
        let plan = &self.query.plan;
        machine.emit(Event::QueryBegan { text: &plan.text, subqueries: plan.subquery_count });
        let has_long_text =
            || plan.selected.iter().any(|field| field.kind == FieldKind::TextArea && field.length > 255);
        match plan.statement {
            Statement::Search(_) => machine.spend(Limit::Searches, 1)?,
            // Custom metadata comes from a cache, unless its long text is wanted.
            _ if plan.objects.first().is_some_and(|object| object.kind == ObjectKind::Metadata)
                && !has_long_text() => {}
            _ => {
                machine.spend(Limit::Queries, 1)?;
                machine.spend(Limit::AggregateQueries, plan.subquery_count)?;
            }
        }
        let reader = Reader::new(machine, self)?;
        if let Some(&object) = plan.objects.first().filter(|object| is_assumed_empty(machine, object)) {
            machine.emit(Event::AssumedEmpty { object });
        }
        Ok(reader)
    }
}

/// Whether the user's org may have records of an object that neither the data nor a new org has any of.
fn is_assumed_empty(machine: &Machine, object: ObjectRef) -> bool {
    let store = &machine.org.store;
    store.lacks(object)
        && object.createable
        && object.kind != ObjectKind::Metadata
        && (store.is_exported(object, None) || store.table(object).is_none())
}

fn aggregate(machine: &mut Machine, reader: &Reader, rows: &Rows, grouping: &Grouping) -> Result<Vec<Value>> {
    let (groups, rows_used) = groups::run(machine, reader, rows, grouping)?;
    let only_counts = grouping.aggregates.iter().all(|(function, _)| *function == Aggregate::Count);
    machine.spend(Limit::QueryRows, if only_counts { groups.len() } else { rows_used.max(groups.len()) })?;
    Ok(groups)
}

fn no_query_more() -> Fault {
    Exc::QUERY.throw(
        "Aggregate query does not support queryMore(), use LIMIT to restrict the results to a single batch",
    )
}
