//! Every record of an object, as CSV or JSON that `--data` reads back.

use crate::data::is_stored;
use crate::data::spreadsheet::{UNKNOWN, escape};
use crate::schema::{FieldKind, FieldRef};
use crate::spelling::written;
use crate::store::{Cell, Row, Store, Table};
use serde::{Serialize, Serializer, ser};
use serde_json::{Number, json};
use std::borrow::Cow;
use std::io::{self, Write};

/// Adds the text of a cell, or of a value that is not known.
type Spell = fn(Option<&Cell>, &mut Vec<u8>) -> io::Result<()>;

/// Keeps the text of its last cell, since many repeat the one above.
struct Column {
    field: FieldRef,
    spell: Spell,
    /// Whether every row is known to hold null.
    is_blank: bool,
    cell: Option<Cell>,
    text: Vec<u8>,
}

impl Column {
    /// The Id, and each field that is known for every record or has a value for some.
    fn all_of(store: &Store, table: &Table, spell: Spell) -> io::Result<Vec<Column>> {
        let is_known =
            |field| !store.has_gaps(field) || table.live_rows().all(|row| !store.is_unloaded(row, field));
        let is_wanted = |field: &FieldRef| {
            field.index == 0 || is_stored(field) && (table.is_used(field) || is_known(field))
        };
        let mut null = Vec::new();
        spell(Some(&Cell::Null), &mut null)?;
        let column = |field: FieldRef| {
            let is_blank = field.index != 0 && field.kind != FieldKind::Boolean && !table.is_used(field);
            Column { field, spell, is_blank, cell: Some(Cell::Null), text: null.clone() }
        };
        Ok(table.object.fields().iter().filter(is_wanted).map(column).collect())
    }

    #[inline]
    fn text(&mut self, store: &Store, row: Row) -> io::Result<&[u8]> {
        if !self.is_blank {
            let cell = store.read(row, self.field).ok();
            if !cell.as_ref().zip(self.cell.as_ref()).is_some_and(|(new, last)| new.identical(last)) {
                self.text.clear();
                (self.spell)(cell.as_ref(), &mut self.text)?;
                self.cell = cell;
            }
        }
        Ok(&self.text)
    }
}

/// A cell for a spreadsheet.
pub fn csv_text(cell: &Cell) -> Cow<'_, str> {
    if let Cell::Text(text) = cell { escape(text) } else { written(cell) }
}

/// A cell as the API gives it in JSON.
pub struct JsonCell<'a>(pub &'a Cell);

impl Serialize for JsonCell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Cell::Null => serializer.serialize_none(),
            Cell::Bool(flag) => serializer.serialize_bool(flag.get()),
            Cell::Int(number) => serializer.serialize_i32(number.get()),
            cell if cell.is_number() => {
                written(cell).parse::<Number>().map_err(ser::Error::custom)?.serialize(serializer)
            }
            cell => serializer.serialize_str(&written(cell)),
        }
    }
}

pub fn csv(store: &Store, table: &Table, file: &mut dyn Write) -> io::Result<()> {
    // Without a byte order mark Excel does not read UTF-8.
    file.write_all("\u{feff}".as_bytes())?;
    let spell: Spell = |cell, text| text.write_all(cell.map_or(UNKNOWN.into(), csv_text).as_bytes());
    let mut columns = Column::all_of(store, table, spell)?;
    let mut writer = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(file);
    writer.write_record(columns.iter().map(|column| &column.field.name))?;
    let mut record = csv::ByteRecord::new();
    for row in table.live_rows() {
        record.clear();
        for column in &mut columns {
            record.push_field(column.text(store, row)?);
        }
        writer.write_byte_record(&record)?;
    }
    writer.flush()
}

/// In the shape of a query's result, with one record on each line.
pub fn json(store: &Store, table: &Table, file: &mut dyn Write) -> io::Result<()> {
    let spell: Spell = |cell, text| match cell {
        Some(cell) => Ok(serde_json::to_writer(text, &JsonCell(cell))?),
        None => text.write_all(br#"{"unknown":true}"#),
    };
    let mut columns = Column::all_of(store, table, spell)?;
    let keys: Vec<String> = columns.iter().map(|column| format!(",{}:", json!(column.field.name))).collect();
    // An object's name has nothing to escape.
    let name = &table.object.name;
    let opening =
        format!("\n{{\"attributes\":{{\"type\":\"{name}\",\"url\":\"/services/data/v62.0/sobjects/{name}/");
    write!(file, "{{\"totalSize\": {}, \"done\": true, \"records\": [", table.live_rows().count())?;
    let mut line = Vec::new();
    for (place, row) in table.live_rows().enumerate() {
        line.clear();
        write!(line, "{}{opening}{}\"}}", if place == 0 { "" } else { "," }, table.id(row))?;
        for (key, column) in keys.iter().zip(&mut columns) {
            line.extend_from_slice(key.as_bytes());
            line.extend_from_slice(column.text(store, row)?);
        }
        line.push(b'}');
        file.write_all(&line)?;
    }
    file.write_all(b"\n]}\n")
}
