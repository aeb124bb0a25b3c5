//! `--diff`: each record that changed, and each of its fields before and after.

use crate::data::{Change, Changes, FieldChange, JsonCell, changed_fields, changed_rows};
use crate::report::terminal::{BAD, CAUTION, FAINT, GOOD, STRONG};
use crate::report::text::{Inert, brief, count, inert};
use crate::schema::ObjectRef;
use crate::spelling::written;
use crate::store::{Cell, Row, Store};
use serde_json::{Value, json};
use std::io::{self, Write};

const MAX_NAME: usize = 60;
const MAX_EXCERPT_RECORDS: usize = 100;
const MAX_EXCERPT_SEARCH: usize = 100_000;
const MAX_EXCERPT_VALUE: usize = 200;

pub struct Diff<'a> {
    pub before: &'a Store,
    pub after: &'a Store,
    pub changes: &'a [Changes],
}

struct Entry {
    object: ObjectRef,
    row: Row,
    change: Change,
    fields: Vec<FieldChange>,
}

impl Diff<'_> {
    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.changes.iter().flat_map(|changes| self.entries_of(changes.object))
    }

    fn entries_of(&self, object: ObjectRef) -> impl Iterator<Item = Entry> {
        let rows = self.after.table(object).into_iter().flat_map(|table| changed_rows(self.before, table));
        rows.map(move |(row, change)| {
            let mut fields = if change == Change::Deleted {
                Vec::new()
            } else {
                changed_fields(self.before, self.after, object, row)
            };
            fields.retain(|changed| change == Change::Updated || changed.field.createable);
            Entry { object, row, change, fields }
        })
    }

    /// For each object its counts, and the first records that differ, with their values as short text.
    pub fn excerpt(&self) -> Value {
        let text = |cell: &Cell| brief(&shown(cell), MAX_EXCERPT_VALUE);
        let record = |entry: Entry| {
            let field = |FieldChange { field, before, after }: &FieldChange| json!({ "name": field.name, "before": before.as_ref().map(text), "after": text(after) });
            let ((id, name), fields) = (self.id_and_name(&entry), entry.fields.iter().map(field));
            json!({ "id": id, "name": name, "change": word_for(entry.change), "fields": fields.collect::<Value>() })
        };
        let object = |&Changes { object, inserted, updated, deleted }: &Changes| {
            let searched = self.entries_of(object).take(MAX_EXCERPT_SEARCH);
            let differing =
                searched.filter(|entry| entry.change != Change::Updated || !entry.fields.is_empty());
            let records: Vec<_> = differing.take(MAX_EXCERPT_RECORDS).map(record).collect();
            let is_complete =
                records.len() < MAX_EXCERPT_RECORDS && inserted + updated + deleted <= MAX_EXCERPT_SEARCH;
            json!({
                "object": object.name,
                "inserted": inserted,
                "updated": updated,
                "deleted": deleted,
                "records": records,
                "complete": is_complete,
            })
        };
        self.changes.iter().map(object).collect()
    }

    fn id_and_name(&self, Entry { object, row, change, .. }: &Entry) -> (String, String) {
        let store = if *change == Change::Inserted { self.after } else { self.before };
        let name = object.name_field().map(|field| store.get(*row, field)).unwrap_or_default();
        (written(&self.after.get(*row, object.id_field())).into_owned(), brief(&written(&name), MAX_NAME))
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (inks, mut text, mut unchanged) = (Inks::new(), String::new(), 0);
        writeln!(out)?;
        for entry in self.entries() {
            if entry.change == Change::Updated && entry.fields.is_empty() {
                unchanged += 1;
            } else {
                text.clear();
                self.add_lines(&entry, &inks, &mut text);
                out.write_all(text.as_bytes())?;
            }
        }
        if unchanged > 0 {
            writeln!(out, "{FAINT}= {} saved with no change{FAINT:#}", count(unchanged, "record"))?;
        } else if self.changes.is_empty() {
            writeln!(out, "No record changed.")?;
        }
        Ok(())
    }

    fn add_lines(
        &self,
        entry @ Entry { object, change, fields, .. }: &Entry,
        inks: &Inks,
        text: &mut String,
    ) {
        let Inks { marks, faint, plain } = inks;
        let (id, name) = self.id_and_name(entry);
        let gap = if name.is_empty() { "" } else { " " };
        text.extend([&marks[*change as usize], &object.name, " ", &id, gap, &name, plain, "\n"]);
        let width = fields.iter().map(|changed| changed.field.name.len()).max().unwrap_or(0);
        for FieldChange { field, before, after } in fields {
            text.extend(["    ", &field.name]);
            text.extend(std::iter::repeat_n(' ', width - field.name.len() + 2));
            match before {
                _ if *change == Change::Inserted => {}
                Some(before) => text.extend([faint, &shown(before), plain, " → "]),
                None => text.extend([faint, "(not loaded)", plain, " → "]),
            }
            text.extend([&shown(after), "\n"]);
        }
    }

    /// Ends the list that is open in the document of `--json`, and leaves the list `diff` open.
    /// The names of objects and fields have nothing to escape.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let comma = |place| if place == 0 { "" } else { "," };
        out.write_all(b"\n  ],\n  \"diff\": [")?;
        for (place, Entry { object, row, change, fields }) in self.entries().enumerate() {
            let (name, change, id) = (&object.name, word_for(change), self.after.get(row, object.id_field()));
            write!(out, "{}\n    ", comma(place))?;
            write!(out, r#"{{"object":"{name}","Id":"{}","change":"{change}","fields":{{"#, written(&id))?;
            for (place, FieldChange { field, before, after }) in fields.iter().enumerate() {
                write!(out, "{}\"{}\":", comma(place), field.name)?;
                let values = Values { before: before.as_ref().map(JsonCell), after: JsonCell(after) };
                serde_json::to_writer(Inert(&mut *out), &values)?;
            }
            out.write_all(b"}}")?;
        }
        Ok(())
    }
}

#[derive(serde::Serialize)]
struct Values<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<JsonCell<'a>>,
    after: JsonCell<'a>,
}

/// The styles as text, since spelling them out for each line is slow.
struct Inks {
    /// What opens the title of each kind of [`Change`].
    marks: [String; 3],
    faint: String,
    plain: String,
}

impl Inks {
    fn new() -> Inks {
        let marks = [(GOOD, '+'), (CAUTION, '~'), (BAD, '-')];
        Inks {
            marks: marks.map(|(style, mark)| format!("{style}{mark}{style:#} {STRONG}")),
            faint: FAINT.to_string(),
            plain: format!("{FAINT:#}"),
        }
    }
}

fn word_for(change: Change) -> &'static str {
    match change {
        Change::Inserted => "inserted",
        Change::Updated => "updated",
        Change::Deleted => "deleted",
    }
}

/// Text is in quotes and on one line, so that no value can pass for a line of the diff.
fn shown(cell: &Cell) -> String {
    match cell {
        Cell::Null => "null".into(),
        Cell::Text(_) => inert(&serde_json::to_string(&JsonCell(cell)).unwrap_or_default()).into_owned(),
        Cell::Blob(bytes) => count(bytes.len(), "byte"),
        _ => written(cell).into_owned(),
    }
}
