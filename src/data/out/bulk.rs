//! What changed, as the files that Data Loader and Bulk API take to insert, update and delete.

use super::Staged;
use crate::data::spreadsheet::NULL;
use crate::data::{Change, changed_fields, changed_rows};
use crate::schema::FieldRef;
use crate::spelling::written;
use crate::stock;
use crate::store::{Cell, Row, Store, Table};
use std::collections::BTreeMap;
use std::io;

pub fn write(staged: &mut Staged, before: &Store, after: &Store, table: &Table) -> io::Result<()> {
    let object = table.object;
    // A real org has no such user, and makes whoever loads the file the owner.
    let administrator = Cell::from(object.schema.object("User").map(stock::first_id));
    let is_the_orgs_to_set = |field: FieldRef, cell: &Cell| match field.name.as_str() {
        "OwnerId" => *cell == administrator,
        // Most orgs lack this field.
        "CleanStatus" => cell.is_text("Pending"),
        _ => false,
    };
    let id = |row| (object.id_field(), Cell::from(table.id(row)));
    let rows =
        |wanted| changed_rows(before, table).filter(move |(_, change)| *change == wanted).map(|(row, _)| row);
    let inserted = |row: Row| {
        let cells =
            table.used_fields().filter(|field| field.createable).map(|field| (field, table.get(row, field)));
        cells.filter(|(field, cell)| !cell.is_null() && !is_the_orgs_to_set(field, cell)).collect()
    };
    let updated = |row: Row| {
        let changes =
            changed_fields(before, after, object, row).into_iter().filter(|change| change.field.updateable);
        let cells: Vec<_> =
            [id(row)].into_iter().chain(changes.map(|change| (change.field, change.after))).collect();
        (cells.len() > 1).then_some(cells)
    };
    file(staged, format!("{}-insert.csv", object.name), || rows(Change::Inserted).map(inserted))?;
    file(staged, format!("{}-update.csv", object.name), || rows(Change::Updated).filter_map(updated))?;
    file(staged, format!("{}-delete.csv", object.name), || rows(Change::Deleted).map(|row| vec![id(row)]))
}

/// Goes through the records twice: for the columns, and to write them. An empty cell changes nothing.
fn file<R>(staged: &mut Staged, name: String, records: impl Fn() -> R) -> io::Result<()>
where
    R: Iterator<Item = Vec<(FieldRef, Cell)>>,
{
    let (mut columns, mut has_own_ids, mut has_marker) = (BTreeMap::new(), false, false);
    for (field, cell) in records().flatten() {
        columns.insert(field.index, field);
        has_own_ids |= cell.as_id().is_some_and(|id| id.to_compact().is_some());
        has_marker |= cell.as_text().is_some_and(|text| text.as_str() == NULL);
    }
    if columns.is_empty() {
        return Ok(());
    }
    if has_own_ids {
        staged.notes.push(format!("{name} holds Ids that were made in this run, which no real org has"));
    }
    if has_marker {
        staged
            .notes
            .push(format!("{name} holds the text {NULL} as a value, which Bulk API will take for null"));
    }
    staged.write(name, |file| {
        let mut writer = csv::Writer::from_writer(file);
        writer.write_record(columns.values().map(|field| &field.name))?;
        for record in records() {
            for column in columns.values() {
                let cell = record.iter().find(|(field, _)| field == column).map(|(_, cell)| cell);
                let text = cell.map(|cell| if cell.is_null() { NULL.into() } else { written(cell) });
                writer.write_field(text.unwrap_or_default().as_bytes())?;
            }
            writer.write_record(None::<&[u8]>)?;
        }
        writer.flush()
    })
}
