//! `Test.loadData`: inserts the rows of a static resource.

use super::test::require_test;
use crate::check::Type;
use crate::check::typed::DmlAction;
use crate::dml;
use crate::primitive::RecordId;
use crate::runtime::{Args, Entry, Exc, Fault, Key, Machine, Record, Result, Value};
use crate::schema::{FieldKind, FieldRef, ObjectRef};
use crate::spelling::{DateOrder, Speller, record_id};
use crate::store::Cell;
use crate::syntax::ast::{AccessMode, DmlOp};
use csv::{ReaderBuilder, StringRecord, Trim};
use rustc_hash::FxHashMap;
use std::io::Read;
use std::rc::Rc;

/// The records that the files of one test gave made-up Ids.
#[derive(Clone, Default)]
struct Aliases(FxHashMap<(ObjectRef, String), RecordId>);

/// A field of the record, or with `lookup` the external Id of its parent.
struct Column {
    field: FieldRef,
    lookup: Option<FieldRef>,
}

pub fn load_data(machine: &mut Machine, args: Args) -> Result<Value> {
    require_test(machine, "loadData")?;
    let (object, name) = (args[0].sobject_type()?, args[1].str()?);
    let body = resource(machine, &name)?;
    machine.allocate(body.len())?;
    let body = encoding_rs::UTF_8.decode(&body).0;
    if leaves_a_quote_open(&body) {
        return Err(Exc::STRING.throw("CSV Parse error: a quote is opened and never closed"));
    }
    let unreadable = |error: csv::Error| Exc::STRING.throw(format!("CSV Parse error: {error}"));
    let mut reader = ReaderBuilder::new().trim(Trim::All).from_reader(body.as_bytes());
    let headers = reader.headers().map_err(unreadable)?.iter();
    let columns: Vec<Column> = headers.map(|header| column(object, header)).collect::<Result<_>>()?;
    let rows: Vec<StringRecord> = reader.records().collect::<csv::Result<_>>().map_err(unreadable)?;
    let records: Vec<_> =
        rows.iter().map(|row| record(machine, object, &columns, row)).collect::<Result<_>>()?;
    let list = Value::new_list(Type::SObject, records.iter().cloned().map(Value::Record).collect());
    dml::statement(
        machine,
        DmlAction::Save(DmlOp::Insert, None),
        AccessMode::System,
        std::slice::from_ref(&list),
    )?;
    if let Some(at) =
        columns.iter().position(|column| column.field == object.id_field() && column.lookup.is_none())
    {
        let named = rows
            .iter()
            .zip(&records)
            .filter_map(|(row, record)| Some(((object, row.get(at)?.to_owned()), record.id()?)));
        machine.org.extensions.get_mut::<Aliases>().0.extend(named);
    }
    rows.iter().zip(&records).try_for_each(|(row, record)| complete(machine, &columns, row, record))?;
    Ok(list)
}

fn resource(machine: &Machine, name: &str) -> Result<Vec<u8>> {
    let schema = machine.program.schema;
    let resource = schema.metadata.static_resources.get(schema.local_name(name));
    let resource = resource.ok_or_else(|| Exc::NO_DATA_FOUND.throw("Static Resource not found"))?;
    machine.host.read(&resource.path).map_err(|error| {
        Fault::refused(
            format!("{}: {error}", resource.path.display()),
            "Test.loadData needs a static resource that is one CSV file",
        )
    })
}

fn column(object: ObjectRef, header: &str) -> Result<Column> {
    let of_parent = || {
        let (relationship, name) = header.split_once(['.', ':'])?;
        let lookup = object.parent(relationship)?;
        Some(Column {
            field: lookup.targets().iter().find_map(|parent| parent.field(name))?,
            lookup: Some(lookup),
        })
    };
    let own = object.field(header).map(|field| Column { field, lookup: None });
    own.or_else(of_parent).ok_or_else(|| Exc::STRING.throw(format!("Unknown field: {header}")))
}

fn record(
    machine: &Machine,
    object: ObjectRef,
    columns: &[Column],
    row: &StringRecord,
) -> Result<Rc<Record>> {
    let mut entries: Vec<Entry> = Vec::new();
    for (&Column { field, lookup }, text) in columns.iter().zip(row).filter(|(_, text)| !text.is_empty()) {
        // A parent in this very file has no Id yet.
        let is_later = field.targets().contains(&object) && parent(machine, field, text).is_none();
        if lookup.is_none() && (!field.createable || is_later) {
            continue;
        }
        let entry = Entry::assigned(Key::Field(field.index), cell(machine, field, text)?.into());
        let entry = match lookup {
            Some(lookup) => {
                Entry::assigned(Key::Parent(lookup.index), Record::new(field.object, vec![entry]).into())
            }
            None => entry,
        };
        entries.retain(|earlier| earlier.key != entry.key);
        entries.push(entry);
    }
    Ok(Record::new(object, entries))
}

/// Sets what an insert cannot: the date of creation, and lookups to rows of the same file.
fn complete(
    machine: &mut Machine,
    columns: &[Column],
    row: &StringRecord,
    record: &Rc<Record>,
) -> Result<()> {
    let Some(stored) = record.id().and_then(|id| machine.org.store.live_row(record.object, id)) else {
        return Ok(());
    };
    for (&Column { field, lookup }, text) in columns.iter().zip(row).filter(|(_, text)| !text.is_empty()) {
        let is_pending = field.createable && record.get(Key::Field(field.index)).is_none();
        if lookup.is_none() && (is_pending || field.name == "CreatedDate") {
            let cell = cell(machine, field, text)?;
            record.put(&mut machine.heap, Key::Field(field.index), cell.clone().into());
            machine.org.store.set(stored, field, cell);
        }
    }
    Ok(())
}

fn parent(machine: &Machine, lookup: FieldRef, text: &str) -> Option<RecordId> {
    let aliases = machine.org.extensions.get::<Aliases>();
    let named = lookup.targets().iter().find_map(|&target| aliases?.0.get(&(target, text.into())));
    named.copied().or_else(|| {
        record_id(text).filter(|&id| {
            lookup.targets().iter().any(|target| machine.org.store.live_row(target, id).is_some())
        })
    })
}

fn cell(machine: &Machine, field: FieldRef, text: &str) -> Result<Cell> {
    if let Some(id) = (field.kind == FieldKind::Reference).then(|| parent(machine, field, text)).flatten() {
        return Ok(id.into());
    }
    let mut speller = Speller {
        date_order: Some(DateOrder::MonthFirst),
        ..Speller::standard(machine.org.timezone.clone())
    };
    speller
        .read(field, text)
        .map_err(|_| Exc::STRING.throw(format!("Invalid value for {}: {text}", field.name)))
}

/// The reader would take the rest of the file for one cell, and with it a row that is added here.
fn leaves_a_quote_open(text: &str) -> bool {
    let extended = text.as_bytes().chain(&b"\nend"[..]);
    let rows =
        ReaderBuilder::new().has_headers(false).flexible(true).from_reader(extended).into_byte_records();
    rows.flatten().last().is_some_and(|last| last.as_slice() != b"end")
}
