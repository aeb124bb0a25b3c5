//! The rows of `apexbox query`, as a table, CSV or JSON.

use super::text::{LazyList, inert, write_json};
use crate::data::{JsonCell, csv_text};
use crate::primitive::Str;
use crate::runtime::{Machine, Result, Value};
use crate::soql;
use crate::spelling::written;
use crate::store::Cell;
use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;
use serde_json::json;
use std::borrow::Cow;
use std::io::{self, Write};

pub struct Grid {
    columns: Vec<String>,
    /// Row by row.
    items: Vec<Item>,
}

enum Item {
    Plain(Cell),
    /// The JSON of a subquery's records, or of an address.
    Nested(Str),
}

impl Item {
    fn of(machine: &mut Machine, value: Value) -> Result<Item> {
        if let Some(cell) = value.to_cell() {
            return Ok(Item::Plain(cell));
        }
        let serialize = machine.builtin_method("System.JSON", "serialize", 1)?;
        Ok(Item::Nested(machine.call_routine(serialize, None, &[value])?.str()?))
    }

    fn text(&self, plain: fn(&Cell) -> Cow<str>) -> Cow<'_, str> {
        match self {
            Item::Plain(cell) => plain(cell),
            Item::Nested(json) => json.as_str().into(),
        }
    }
}

/// The envelope of `sf data query --json`.
#[derive(Serialize)]
struct Document<R> {
    status: u8,
    result: Records<R>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Records<R> {
    total_size: usize,
    done: bool,
    records: R,
}

impl Grid {
    pub fn of(machine: &mut Machine, query: &str) -> Result<Grid> {
        let mut items = Vec::new();
        let columns = soql::grid(machine, query, |machine, value| {
            Item::of(machine, value).map(|item| items.push(item))
        })?;
        Ok(Grid { columns, items })
    }

    fn rows(&self) -> impl ExactSizeIterator<Item = &[Item]> {
        self.items.chunks(self.columns.len().max(1))
    }

    pub fn row_count(&self) -> usize {
        self.rows().len()
    }

    pub fn table(&self, out: &mut impl Write) -> io::Result<()> {
        let mut table = Table::new();
        table.load_style(presets::UTF8_FULL_CONDENSED).set_header(&self.columns);
        for row in self.rows() {
            table.add_row(row.iter().map(|item| {
                let is_number = matches!(item, Item::Plain(cell) if cell.is_number());
                let cell = comfy_table::Cell::new(inert(&item.text(written)).replace('\t', " "));
                cell.set_alignment(if is_number { CellAlignment::Right } else { CellAlignment::Left })
            }));
        }
        table.lines().try_for_each(|line| writeln!(out, "{line}"))
    }

    /// As `--out` writes it.
    pub fn csv(&self, out: &mut impl Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(&self.columns)?;
        for row in self.rows() {
            writer.write_record(row.iter().map(|item| inert(&item.text(csv_text)).into_owned()))?;
        }
        writer.flush()
    }

    pub fn json(&self, out: &mut impl Write) -> io::Result<()> {
        let records = LazyList(|| self.rows().map(|row| self.record(row)));
        let result = Records { total_size: self.row_count(), done: true, records };
        write_json(&mut *out, &Document { status: 0, result })?;
        writeln!(out)
    }

    /// With a parent's fields inside it.
    fn record(&self, row: &[Item]) -> serde_json::Value {
        let mut record = json!({});
        for (column, item) in self.columns.iter().zip(row) {
            let place = column.split('.').fold(&mut record, |holder, name| {
                if !holder.is_object() {
                    *holder = json!({});
                }
                &mut holder[name]
            });
            *place = match item {
                Item::Plain(cell) => json!(JsonCell(cell)),
                Item::Nested(json) => serde_json::from_str(json).unwrap_or_else(|_| json.as_str().into()),
            };
        }
        record
    }
}
