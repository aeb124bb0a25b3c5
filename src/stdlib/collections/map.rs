//! `Map`.

use super::{SLOT_BYTES, deep_copy, sobject_type};
use crate::check::Type;
use crate::runtime::{
    Args, Exc, Key, Lookup, Machine, Member, Result, Table, Value, accessor, lookup, native,
};
use crate::stdlib::sobject::Keep;
use std::rc::Rc;

pub static MEMBERS: &[Member] = &[
    native("Map()", "An empty map.", |_, args| Ok(empty(args)?.into())),
    native("Map(Map<K, V> entries)", "A map of the same entries.", |m, args| {
        let table = empty(args)?;
        put_entries(m, &table, &args[0])?;
        Ok(table.into())
    }),
    native("Map(List<SObject> records)", "A map of records by their Ids.", of_records),
    native("void clear()", "Removes every entry.", |m, args| {
        Ok(args.this.table()?.clear(&mut m.heap)?.into())
    }),
    native("Map<K, V> clone()", "A new map of the same entries.", |m, args| {
        let table = args.this.table()?;
        m.allocate(table.len() * 2 * SLOT_BYTES)?;
        Ok(table.shallow_copy().into())
    }),
    lookup("Boolean containsKey(K key)", "Whether it has the key.", Lookup::Presence),
    native(
        "Map<K, V> deepClone()",
        "A new map, with whole copies of any records among the values.",
        deep_clone,
    ),
    lookup("V get(K key)", "The key's value, or null.", Lookup::Value),
    native("SObjectType getSObjectType()", "The type of record that it was made for.", |_, args| {
        sobject_type(value_type(args.this.table()?))
    }),
    accessor("Boolean isEmpty()", "Whether it has no entries.", |this| Ok(this.table()?.is_empty().into())),
    native("Set<K> keySet()", "The keys, as a view: removing one removes its entry.", |_, args| {
        Ok(Value::Set(args.this.table()?.clone()))
    }),
    native("V put(K key, V value)", "Sets a key's value, and returns the one that it had.", |m, args| {
        Ok(put(m, args.this.table()?, &args[0], &args[1])?.unwrap_or_default())
    }),
    native("void putAll(Map<K, V> entries)", "Puts every entry of another map.", |m, args| {
        Ok(put_entries(m, args.this.table()?, &args[0])?.into())
    }),
    native("void putAll(List<SObject> records)", "Puts records under their Ids.", put_records),
    native("V remove(K key)", "Removes a key, and returns the value that it had.", |m, args| {
        Ok(m.table_remove(args.this.table()?, &args[0])?.unwrap_or_default())
    }),
    accessor("Integer size()", "How many entries it has.", |this| Ok(this.table()?.len().into())),
    native("List<V> values()", "A new list of the values, in the order of their keys.", |m, args| {
        let table = args.this.table()?;
        m.allocate(table.len() * SLOT_BYTES)?;
        Ok(Value::new_list(value_type(table), table.values()))
    }),
];

fn empty(args: Args) -> Result<Rc<Table>> {
    let [key, value] = args.this.ty()?.arguments();
    Ok(Table::new_map(key, value))
}

fn value_type(table: &Table) -> Type {
    table.value_type.unwrap_or(Type::Object)
}

#[inline(always)]
fn put(machine: &mut Machine, table: &Rc<Table>, key: &Value, value: &Value) -> Result<Option<Value>> {
    let stored = value.clone().stored_as(value_type(table)).map_err(|_| {
        let (value, map) = (value.type_label(), Value::Map(table.clone()).type_label());
        Exc::TYPE.throw(format!("Collection store exception putting {value} into {map}"))
    })?;
    machine.table_put(table, key, stored)
}

fn put_entries(machine: &mut Machine, table: &Rc<Table>, source: &Value) -> Result<()> {
    let entries = source.table()?.entries();
    machine.work(entries.len())?;
    entries.iter().try_for_each(|(key, value)| put(machine, table, key, value).map(drop))
}

fn deep_clone(machine: &mut Machine, args: Args) -> Result<Value> {
    let copy = args.this.table()?.shallow_copy();
    for (key, value) in copy.entries() {
        let value = deep_copy(machine, &value, Keep::ALL)?;
        machine.table_put(&copy, &key, value)?;
    }
    Ok(copy.into())
}

fn of_records(machine: &mut Machine, args: Args) -> Result<Value> {
    let table = empty(args)?;
    for (index, row) in machine.drain(&args[0])?.iter().enumerate() {
        if put(machine, &table, &id_of(row, index)?, row)?.is_some() {
            return Err(Exc::LIST.throw(format!("Row with duplicate Id at index: {index}")));
        }
    }
    Ok(table.into())
}

/// Unlike the constructor, it takes a record that has no Id.
fn put_records(machine: &mut Machine, args: Args) -> Result<Value> {
    for row in &machine.drain(&args[0])? {
        put(machine, args.this.table()?, &row.record()?.id().into(), row)?;
    }
    Ok(Value::Null)
}

fn id_of(row: &Value, index: usize) -> Result<Value> {
    // An aggregate query can name any text `Id`, which is a common way to a set of values.
    let id = row.record()?.get(Key::Field(0)).filter(|id| !id.is_null());
    id.ok_or_else(|| Exc::LIST.throw(format!("Row with null Id at index: {index}")))
}
