//! A query's result as rows and columns, for showing it.

use super::{Dynamic, Request};
use crate::check::query::Statement;
use crate::check::typed::QueryUse;
use crate::runtime::{Exc, Machine, Result, Value};

/// A record takes far more memory than its values, so only this many are made at once.
const RECORDS_AT_ONCE: usize = 2_000;

/// Runs a query that has no binds, and hands over its values row by row. Gives the columns' headings.
pub fn grid(
    machine: &mut Machine,
    text: &str,
    mut take: impl FnMut(&mut Machine, Value) -> Result<()>,
) -> Result<Vec<String>> {
    let dynamic = Dynamic::of(machine, text)?;
    let (plan, request) = (&dynamic.query.plan, Request { query: &dynamic.query, binds: &[], level: None });
    if let Some(name) = dynamic.variables.first() {
        return Err(Exc::QUERY.throw(format!("Variable does not exist: {name}")));
    }
    if plan.headings.is_empty() {
        return Err(Exc::QUERY.throw("unexpected token: 'FIND'"));
    }
    let mut take_rows = |machine: &mut Machine, records: &[Value]| {
        records.iter().try_for_each(|record| {
            let mut values = plan.headings.iter().map(|path| path.split('.').fold(record.clone(), member));
            values.try_for_each(|value| take(machine, value))
        })
    };
    if matches!(plan.statement, Statement::Records(_)) && !plan.for_update {
        let locator = request.locate(machine)?;
        for first in (0..locator.len()).step_by(RECORDS_AT_ONCE) {
            let records = locator.read(machine, first..first + RECORDS_AT_ONCE)?;
            take_rows(machine, &records)?;
        }
    } else {
        match request.run(machine, QueryUse::Result)? {
            Value::List(records) => {
                let records = records.items().to_vec();
                take_rows(machine, &records)?
            }
            count => take(machine, count)?,
        }
    }
    Ok(plan.headings.clone())
}

fn member(holder: Value, name: &str) -> Value {
    let Value::Record(record) = holder else { return Value::Null };
    let entries = record.entries();
    let entry = entries.iter().find(|entry| record.key_name(entry.key).eq_ignore_ascii_case(name));
    entry.map_or(Value::Null, |entry| entry.value.clone())
}
