//! Streams the records of `sf data query --json`, of tree exports and their plans, and of plain lists.

use super::layout::named_by_file;
use super::sheet::Sheet;
use super::{Input, Loader, Place, not_unicode};
use crate::data::error::{DataError, Result, object_named, quoted};
use crate::primitive::RecordId;
use crate::schema::{FieldRef, ObjectRef, Schema};
use crate::spelling::DecimalMark;
use indexmap::IndexMap;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use std::borrow::Cow;
use std::fmt;
use std::io::{BufReader, Read};

type Fields = Map<String, Value>;
/// A header and its text, or `None` for a value that is not known.
type Column<'a> = (Cow<'a, str>, Option<Cow<'a, str>>);

struct Document<'a, 'l> {
    loader: &'a mut Loader<'l>,
    input: &'a Input,
    place: Place,
    sheets: IndexMap<ObjectRef, Sheet>,
    planned: Vec<Input>,
    /// What stopped the parser, if it was not the syntax.
    error: Option<DataError>,
}

pub fn read(loader: &mut Loader, input: &Input, text: impl Read) -> Result<()> {
    let source = loader.begin(input, "record", Some(DecimalMark::Point));
    let (sheets, planned, error) = Default::default();
    let mut document = Document { loader, input, place: Place { source, number: 0 }, sheets, planned, error };
    // Only a reader that it owns is read without a call for each byte.
    let mut parser = serde_json::Deserializer::from_reader(BufReader::with_capacity(1 << 16, text));
    // JSON Lines has one value after another.
    while parser.end().is_err() {
        if let Err(error) = (&mut document).deserialize(&mut parser) {
            return Err(document.error.unwrap_or_else(|| unreadable(&error).at(input.path.display())));
        }
    }
    let Document { loader, sheets, planned, .. } = document;
    // A query that found nothing still tells that its object has no records.
    if sheets.is_empty()
        && planned.is_empty()
        && let Some(object) = input.object.or_else(|| only_named(loader.machine.program.schema, input))
    {
        Sheet::new(loader, object)?;
    }
    loader.settle(source);
    sheets.into_values().try_for_each(|sheet| sheet.close(loader, source, false))?;
    planned.iter().try_for_each(|input| loader.read(input))
}

fn unreadable(error: &serde_json::Error) -> DataError {
    match error.to_string() {
        cause if error.is_io() => DataError::new(cause),
        cause if cause.starts_with("invalid unicode") => not_unicode(),
        cause => DataError::new(format!("not valid JSON: {cause}")),
    }
}

fn only_named(schema: &'static Schema, input: &Input) -> Option<ObjectRef> {
    <[_; 1]>::try_from(named_by_file(schema, input)).ok().map(|[only]| only)
}

/// The objects and Ids in the `attributes` of query results.
pub fn ids_in_urls(schema: &'static Schema, sample: &[u8]) -> Vec<(ObjectRef, RecordId)> {
    let read = |rest: &str| {
        let (name, rest) = rest.split_once('/')?;
        Some((schema.object(name)?, RecordId::parse(rest.split('"').next()?)?))
    };
    String::from_utf8_lossy(sample).split("/sobjects/").skip(1).filter_map(read).collect()
}

impl<'de> DeserializeSeed<'de> for &mut Document<'_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> std::result::Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Document<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of records, or an object with \"records\"")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<(), A::Error> {
        while let Some(fields) = items.next_element::<Fields>()? {
            self.item(&fields)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> std::result::Result<(), A::Error> {
        let (mut others, mut is_wrapper) = (Fields::new(), false);
        while let Some(key) = entries.next_key::<String>()? {
            if key == "records" || key == "result" {
                is_wrapper = true;
                entries.next_value_seed(&mut *self)?;
            } else {
                others.insert(key, entries.next_value()?);
            }
        }
        if !is_wrapper
            && others.get("status").is_some_and(Value::is_number)
            && let Some(Value::String(message)) = others.get("message")
        {
            let error =
                DataError::new(format!("this is an error from `sf`, not records: {}", quoted(message)));
            self.error = Some(error.at(self.input.path.display()));
            return Err(de::Error::custom("stopped"));
        }
        self.note_if_cut_short(&others);
        if is_wrapper { Ok(()) } else { self.item(&others) }
    }
}

impl Document<'_, '_> {
    fn item<E: de::Error>(&mut self, fields: &Fields) -> std::result::Result<(), E> {
        self.place.number += 1;
        let done = match (fields.get("sobject"), fields.get("files")) {
            (Some(Value::String(name)), Some(Value::Array(files))) => self.plan(name, files),
            _ => self.record(fields, None),
        };
        done.map_err(|error| {
            self.error = Some(error);
            E::custom("stopped")
        })
    }

    fn refusal(&self, error: DataError) -> DataError {
        self.loader.locate(error, self.place, None)
    }

    fn note_if_cut_short(&mut self, result: &Fields) {
        if result.get("done") == Some(&Value::Bool(false)) {
            self.loader.note(
                self.place.source,
                "\"done\" is false, so the query had more records than the file holds",
            );
        }
    }

    fn plan(&mut self, name: &str, files: &[Value]) -> Result<()> {
        let object =
            object_named(self.loader.machine.program.schema, name).map_err(|error| self.refusal(error))?;
        for file in files {
            let file = file.get("file").unwrap_or(file).as_str();
            let file =
                file.ok_or_else(|| self.refusal(DataError::new("a plan's \"files\" must be paths")))?;
            self.planned.push(Input { path: self.input.path.with_file_name(file), object: Some(object) });
        }
        Ok(())
    }

    fn object_of(&self, fields: &Fields, parent: Option<(FieldRef, RecordId)>) -> Result<ObjectRef> {
        let schema = self.loader.machine.program.schema;
        if let Some(name) = attribute(fields, "type") {
            return object_named(schema, name);
        }
        let by_id = || {
            schema.object_of(RecordId::parse(fields.get("Id")?.as_str()?)?).filter(|object| !object.custom)
        };
        let by_name = || self.sheets.keys().next().copied().or_else(|| only_named(schema, self.input));
        parent
            .map(|(lookup, _)| lookup.object)
            .or(self.input.object)
            .or_else(by_id)
            .or_else(by_name)
            .ok_or_else(|| {
                DataError::new("the record has no attributes.type, and the file's name is not an object's")
                    .with_help(format!("name the object: --data OBJECT={}", self.input.path.display()))
            })
    }

    fn record(&mut self, fields: &Fields, parent: Option<(FieldRef, RecordId)>) -> Result<()> {
        let object = self.object_of(fields, parent).map_err(|error| self.refusal(error))?;
        if parent.is_some_and(|(lookup, _)| lookup.object != object) {
            return Err(
                self.refusal(DataError::new(format!("a {} is in a list of other children", object.name)))
            );
        }
        let (mut columns, mut children) = (Vec::new(), Vec::new());
        flatten(object, "", fields, &mut columns, &mut children).map_err(|error| self.refusal(error))?;
        let (loader, place) = (&mut *self.loader, self.place);
        let sheet = match self.sheets.entry(object) {
            indexmap::map::Entry::Occupied(entry) => entry.into_mut(),
            indexmap::map::Entry::Vacant(entry) => entry.insert(Sheet::new(loader, object)?),
        };
        let places: Vec<usize> =
            columns.iter().map(|(header, _)| sheet.column(loader, header, place)).collect::<Result<_>>()?;
        let texts = columns.iter().map(|(_, text)| text.as_deref().map(str::trim));
        let id = sheet.add(loader, places.into_iter().zip(texts), place, parent)?;
        if let Some(name) = attribute(fields, "referenceId") {
            loader.name_record(object, name.into(), id, place)?;
        }
        for (lookup, list) in children {
            list.as_object().inspect(|result| self.note_if_cut_short(result));
            for child in list.get("records").unwrap_or(list).as_array().into_iter().flatten() {
                let child = child
                    .as_object()
                    .ok_or_else(|| self.refusal(DataError::new("a child is not a record")))?;
                self.record(child, Some((lookup, id)))?;
            }
        }
        Ok(())
    }
}

fn attribute<'a>(fields: &'a Fields, name: &str) -> Option<&'a str> {
    fields.get("attributes")?.get(name)?.as_str()
}

/// Turns a record and the parents in it into the columns that a CSV file would have.
fn flatten<'a>(
    object: ObjectRef,
    prefix: &str,
    fields: &'a Fields,
    columns: &mut Vec<Column<'a>>,
    children: &mut Vec<(FieldRef, &'a Value)>,
) -> Result<()> {
    let header = |name: &'a str| {
        if prefix.is_empty() { Cow::from(name.trim()) } else { format!("{prefix}{name}").into() }
    };
    if let Some(id) = attribute(fields, "url").and_then(|url| url.rsplit('/').next())
        && !fields.keys().any(|name| name.eq_ignore_ascii_case("Id"))
    {
        columns.push((header("Id"), Some(id.into())));
    }
    for (name, value) in fields.iter().filter(|(name, _)| *name != "attributes") {
        let text: Cow<str> = match (value, object.parent(name)) {
            (Value::Null, Some(_)) if prefix.is_empty() => {
                columns.push((format!("{name}.Id").into(), Some("".into())));
                continue;
            }
            (Value::Object(parent), Some(lookup)) => {
                let named = attribute(parent, "type").and_then(|name| object.schema.object(name));
                let target = named
                    .filter(|target| lookup.targets().contains(target))
                    .or(lookup.targets().first().copied());
                let Some(target) = target else { continue };
                let typed = if lookup.is_polymorphic() && named == Some(target) {
                    format!("{}:", target.name)
                } else {
                    String::new()
                };
                flatten(target, &format!("{prefix}{typed}{name}."), parent, columns, children)?;
                continue;
            }
            (Value::Object(marker), _) if marker.contains_key("unknown") => {
                columns.push((header(name), None));
                continue;
            }
            (Value::Object(_), _) if object.field(name).is_some_and(|field| !field.kind.is_text()) => {
                value.to_string().into()
            }
            (Value::Object(_) | Value::Array(_), _) => {
                let list = object.child(name).filter(|_| prefix.is_empty());
                let list = list.ok_or_else(|| {
                    DataError::new(format!("{} is not a relationship of {}", quoted(name), object.name))
                })?;
                children.push((list.field, value));
                continue;
            }
            (Value::Null, _) => "".into(),
            (Value::Bool(flag), _) => if *flag { "true" } else { "false" }.into(),
            (Value::Number(number), _) => number.as_str().into(),
            (Value::String(text), _) => text.into(),
        };
        columns.push((header(name), Some(text)));
    }
    Ok(())
}
