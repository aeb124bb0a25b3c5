//! Reading and writing a record's fields and relationships by name or by token.

use crate::check::Type;
use crate::primitive::Str;
use crate::runtime::{Args, Entry, Exc, Fault, Key, Machine, Member, Record, Result, Table, Value, native};
use crate::schema::{ChildRelationship, FieldRef, ObjectRef};

pub static MEMBERS: &[Member] = &[
    native("Object get(String field)", "A field's value, or an aggregate's by its alias.", get),
    native("Object get(Schema.SObjectField field)", "The same, by token.", get),
    native("Object put(String field, Object value)", "Sets a field, and gives its earlier value.", put),
    native("Object put(Schema.SObjectField field, Object value)", "The same, by token.", put),
    native("Boolean isSet(String field)", "Whether the field was queried or assigned.", is_set),
    native("Boolean isSet(Schema.SObjectField field)", "The same, by token.", is_set),
    native("SObject getSObject(String relationship)", "The parent record.", get_parent),
    native("SObject getSObject(Schema.SObjectField lookup)", "The same, by the lookup's token.", get_parent),
    native(
        "SObject putSObject(String relationship, SObject parent)",
        "Sets the parent record, and gives the earlier one.",
        put_parent,
    ),
    native(
        "SObject putSObject(Schema.SObjectField lookup, SObject parent)",
        "The same, by the lookup's token.",
        put_parent,
    ),
    native(
        "List<SObject> getSObjects(String relationship)",
        "The queried children, or null if there are none.",
        get_children,
    ),
    native(
        "List<SObject> getSObjects(Schema.SObjectField lookup)",
        "The same, by the token of the children's lookup.",
        get_children,
    ),
    native(
        "Map<String, Object> getPopulatedFieldsAsMap()",
        "The fields that were assigned, or queried and not null.",
        populated,
    ),
    native("void clear()", "Forgets every field.", clear),
];

fn name(argument: &Value) -> Result<Str> {
    argument.present().ok_or_else(Fault::null_argument)?.str()
}

fn foreign_token(field: FieldRef, object: ObjectRef) -> Fault {
    Exc::SOBJECT.throw(format!("{field:?} does not belong to SObject type {}", object.name))
}

/// The field that a name or a token stands for.
pub(super) fn field_of(object: ObjectRef, argument: &Value) -> Result<FieldRef> {
    match *argument {
        Value::SObjectField(field) if field.object == object => Ok(field),
        Value::SObjectField(field) => Err(foreign_token(field, object)),
        _ => {
            let name = name(argument)?;
            object
                .field(&name)
                .ok_or_else(|| Exc::SOBJECT.throw(format!("Invalid field {name} for {}", object.name)))
        }
    }
}

fn aliased(record: &Record, argument: &Value) -> Option<Value> {
    let Value::Str(name) = argument else { return None };
    let name = record.object.schema.local_name(name);
    let place = record.extras()?.aliases.iter().position(|alias| alias.eq_ignore_ascii_case(name))?;
    record.get(Key::Alias(place.try_into().ok()?))
}

fn get(_: &mut Machine, args: Args) -> Result<Value> {
    let record = args.this.record()?;
    aliased(record, &args[0]).map_or_else(|| record.read(field_of(record.object, &args[0])?), Ok)
}

fn is_editable(field: FieldRef) -> bool {
    field.createable || field.updateable || field.index == 0
}

fn put(machine: &mut Machine, args: Args) -> Result<Value> {
    let record = args.this.record()?;
    let field = field_of(record.object, &args[0])?;
    if !is_editable(field) {
        return Err(Exc::SOBJECT.throw(format!("Field {} is not editable", field.name)));
    }
    let earlier = record.value(field);
    record.write(&mut machine.heap, field, converted(&args[1], Type::of_field(field))?)?;
    Ok(earlier)
}

/// Widens as an assignment would.
fn converted(value: &Value, ty: Type) -> Result<Value> {
    match (value, ty) {
        (Value::Str(_), Type::Id) => value.id().map(Value::from),
        _ => value.clone().cast_to(ty).map_err(|_| illegal_assignment(value, ty)),
    }
}

fn illegal_assignment(value: &Value, to: impl std::fmt::Display) -> Fault {
    Exc::SOBJECT.throw(format!("Illegal assignment from {} to {to}", value.type_label()))
}

fn is_set(_: &mut Machine, args: Args) -> Result<Value> {
    let record = args.this.record()?;
    let has = |field: FieldRef| record.get(Key::Field(field.index)).is_some();
    Ok((aliased(record, &args[0]).is_some() || has(field_of(record.object, &args[0])?)).into())
}

fn lookup_of(object: ObjectRef, argument: &Value) -> Result<FieldRef> {
    let invalid = |name: &str| Exc::SOBJECT.throw(format!("Invalid relationship {name} for {}", object.name));
    if let Value::SObjectField(_) = argument {
        let field = field_of(object, argument)?;
        return field.relationship_name.as_ref().map(|_| field).ok_or_else(|| invalid(&field.name));
    }
    let name = name(argument)?;
    object.parent(&name).ok_or_else(|| invalid(&name))
}

fn get_parent(_: &mut Machine, args: Args) -> Result<Value> {
    let record = args.this.record()?;
    record.read_parent(lookup_of(record.object, &args[0])?)
}

fn put_parent(machine: &mut Machine, args: Args) -> Result<Value> {
    let record = args.this.record()?;
    let lookup = lookup_of(record.object, &args[0])?;
    if !is_editable(lookup) {
        let relationship = lookup.relationship_name.as_ref().unwrap_or(&lookup.name);
        return Err(Exc::SOBJECT.throw(format!("Relationship {relationship} is not editable")));
    }
    if let (Value::Record(parent), [target]) = (&args[1], lookup.targets())
        && parent.object != *target
    {
        return Err(illegal_assignment(&args[1], &target.name));
    }
    let key = Key::Parent(lookup.index);
    let earlier = record.get(key);
    record.write_key(&mut machine.heap, key, args[1].clone())?;
    Ok(earlier.into())
}

fn children_of(object: ObjectRef, argument: &Value) -> Result<ChildRelationship> {
    let (found, name) = match *argument {
        Value::SObjectField(lookup) => {
            let mut candidates = object.children_in(|child| child == lookup.object);
            (candidates.find(|child| child.field == lookup), lookup.name.as_str().into())
        }
        _ => name(argument).map(|name| (object.child(&name), name))?,
    };
    found.ok_or_else(|| {
        Exc::SOBJECT.throw(format!("Invalid aggregate relationship {name} for {}", object.name))
    })
}

fn get_children(_: &mut Machine, args: Args) -> Result<Value> {
    let record = args.this.record()?;
    Ok(match record.read_children(children_of(record.object, &args[0])?) {
        Value::List(children) if children.is_empty() => Value::Null,
        children => children,
    })
}

fn populated(machine: &mut Machine, args: Args) -> Result<Value> {
    let record = args.this.record()?;
    record.require_whole()?;
    let is_shown = |entry: &&Entry| match (&entry.key, &entry.value) {
        (Key::Children(_), Value::List(children)) => !children.is_empty(),
        _ => entry.is_populated(),
    };
    let entries: Vec<Entry> = record.entries().iter().filter(is_shown).cloned().collect();
    let map = Table::new_map(Type::String, Type::Object);
    for entry in entries {
        machine.table_put(&map, &record.key_name(entry.key).into(), entry.value)?;
    }
    Ok(map.into())
}

fn clear(machine: &mut Machine, args: Args) -> Result<Value> {
    let record = args.this.record()?;
    // Fails on a record that is read-only.
    record.write_key(&mut machine.heap, Key::Field(0), Value::Null)?;
    record.retain(&mut machine.heap, |_| false);
    record.queried.set(false);
    Ok(Value::Null)
}
