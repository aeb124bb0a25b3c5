//! The tokens of objects and fields, and the ways to find them by name.

use super::list_of;
use super::object::Described;
use crate::dml;
use crate::runtime::{Args, Entry, Exc, Key, Machine, Member, Record, Result, Table, Value, native};
use crate::schema::{FieldKind, ObjectRef};
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub static SCHEMA: &[Member] = &[
    native(
        "static Map<String, Schema.SObjectType> getGlobalDescribe()",
        "Every object's token, by its name in any case.",
        |m, _| name_map(m, None),
    ),
    native(
        "static List<Schema.DescribeSObjectResult> describeSObjects(List<String> names)",
        "Describes each object.",
        describe_all,
    ),
    native(
        "static List<Schema.DescribeSObjectResult> describeSObjects(List<String> names, Object options)",
        "The same.",
        describe_all,
    ),
];

pub static OBJECT: &[Member] = &[
    native(
        "Schema.DescribeSObjectResult getDescribe()",
        "What there is to know of the object.",
        describe_object,
    ),
    native(
        "Schema.DescribeSObjectResult getDescribe(Object options)",
        "The same. Everything is worked out when asked for.",
        describe_object,
    ),
    native("SObject newSObject()", "An empty record.", |m, args| {
        Ok(new_record(m, args.this.sobject_type()?)?.into())
    }),
    native("SObject newSObject(Id id)", "A record with only this Id.", with_id),
    native(
        "SObject newSObject(Id recordType, Boolean loadDefaults)",
        "A record of this record type, with default values if asked.",
        with_defaults,
    ),
];

pub static FIELD: &[Member] = &[
    native("Schema.DescribeFieldResult getDescribe()", "What there is to know of the field.", describe_field),
    native("Schema.DescribeFieldResult getDescribe(Object options)", "The same.", describe_field),
];

/// The map of each object's fields, and under `None` that of the objects.
#[derive(Clone, Default)]
struct NameMaps(FxHashMap<Option<ObjectRef>, Rc<Table>>);

/// The tokens of an object's fields, or else of all objects. Made once, and copied for each caller.
pub(super) fn name_map(machine: &mut Machine, of: Option<ObjectRef>) -> Result<Value> {
    if let Some(known) = machine.cache.get_mut::<NameMaps>().0.get(&of) {
        let copy = known.shallow_copy();
        machine.allocate(copy.len() * size_of::<Value>())?;
        return Ok(copy.into());
    }
    let (class, tokens): (_, Vec<(&str, Value)>) = match of {
        Some(object) => {
            ("Schema.SObjectField", object.fields().iter().map(|it| (it.name.as_str(), it.into())).collect())
        }
        None => (
            "Schema.SObjectType",
            machine.program.schema.objects().map(|it| (it.name.as_str(), it.into())).collect(),
        ),
    };
    let map = Table::new_name_map(machine.program.builtin_type(class));
    for (name, token) in tokens {
        machine.table_put(&map, &name.into(), token)?;
    }
    machine.cache.get_mut::<NameMaps>().0.insert(of, map.shallow_copy());
    Ok(map.into())
}

fn described(machine: &Machine, object: ObjectRef, options: &Value) -> Result<Value> {
    let option = options.enum_value().map_or("DEFERRED", |option| option.name);
    Ok(Value::new_native(machine.class("Schema.DescribeSObjectResult")?, Described { object, option }))
}

fn describe_object(machine: &mut Machine, args: Args) -> Result<Value> {
    described(machine, args.this.sobject_type()?, &args[0])
}

fn describe_field(machine: &mut Machine, args: Args) -> Result<Value> {
    Ok(Value::new_native(machine.class("Schema.DescribeFieldResult")?, args.this.sobject_field()?))
}

fn describe_all(machine: &mut Machine, args: Args) -> Result<Value> {
    list_of(machine, "Schema.DescribeSObjectResult", args[0].list()?.to_vec(), |machine, name| {
        let name = machine.text(&name)?;
        let object = machine.program.schema.object(&name).ok_or_else(|| {
            Exc::INVALID_PARAMETER.throw(format!(
                "Invalid sobject provided. The Schema.describeSObject() methods does not support the {} sobject \
                 as a parameter. The sobject provided must be globally accessible.",
                name.to_lowercase()
            ))
        })?;
        described(machine, object, &args[1])
    })
}

fn new_record(machine: &mut Machine, object: ObjectRef) -> Result<Rc<Record>> {
    machine.allocate(size_of::<Record>())?;
    Ok(Record::new(object, Vec::new()))
}

fn with_id(machine: &mut Machine, args: Args) -> Result<Value> {
    let record = new_record(machine, args.this.sobject_type()?)?;
    if let Some(id) = args[0].present().map(Value::id).transpose()? {
        let invalid = |_| Exc::SOBJECT.throw(format!("Invalid Id for {}", record.object.name));
        record.write(&mut machine.heap, record.object.id_field(), id.into()).map_err(invalid)?;
    }
    Ok(record.into())
}

fn with_defaults(machine: &mut Machine, args: Args) -> Result<Value> {
    let object = args.this.sobject_type()?;
    let loads_defaults = args[1].is_true();
    let mut entries = Vec::new();
    machine.work(object.fields().len() / 4)?;
    for field in object.fields().iter().filter(|field| field.createable) {
        let value = match field.name.as_str() {
            "RecordTypeId" => args[0].clone(),
            _ if !loads_defaults => continue,
            "OwnerId" => machine.org.user.into(),
            _ => match dml::default_of(machine, field)?.into() {
                Value::Null if field.kind == FieldKind::Boolean => false.into(),
                value => value,
            },
        };
        entries.extend(value.present().map(|value| Entry::assigned(Key::Field(field.index), value.clone())));
    }
    if let Some(field) = object.field("EventUuid").filter(|_| loads_defaults) {
        let make = machine.builtin_method("System.UUID", "randomUUID", 0)?.method;
        let uuid = machine.call_static(make, &[])?;
        entries.push(Entry::assigned(Key::Field(field.index), machine.text(&uuid)?.into()));
    }
    machine.allocate(size_of::<Record>() + size_of_val(&entries[..]))?;
    Ok(Record::new(object, entries).into())
}
