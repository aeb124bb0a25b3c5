//! `Set`, which may also be the keys of a map.

use super::{SLOT_BYTES, iterator};
use crate::check::Type;
use crate::runtime::{
    Args, Exc, List, Lookup, Machine, Member, Result, Table, Value, accessor, lookup, native,
};
use std::rc::Rc;

pub static MEMBERS: &[Member] = &[
    native("Set()", "An empty set.", |_, args| Ok(Table::new_set(args.this.ty()?.arguments()[0]).into())),
    native("Set(Set<T> items)", "A set of the same items.", copy_of),
    native("Set(List<T> items)", "A set of a list's distinct items.", copy_of),
    native("Boolean add(T item)", "Adds an item, and tells whether it was new.", |m, args| {
        Ok(m.table_add(growable(args.this)?, &args[0])?.into())
    }),
    native("Boolean addAll(List<T> items)", "Adds a list's items, and tells whether any was new.", add_all),
    native("Boolean addAll(Set<T> items)", "Adds a set's items, and tells whether any was new.", add_all),
    native("void clear()", "Removes every item.", |m, args| {
        Ok(args.this.table()?.clear(&mut m.heap)?.into())
    }),
    native("Set<T> clone()", "A new set of the same items.", |m, args| {
        Ok(collect(m, args.this, args.this.table()?.key_type)?.into())
    }),
    lookup("Boolean contains(T item)", "Whether it has the item.", Lookup::Presence),
    native("Boolean containsAll(List<T> items)", "Whether it has all of a list's items.", contains_all),
    native("Boolean containsAll(Set<T> items)", "Whether it has all of a set's items.", contains_all),
    accessor("Boolean isEmpty()", "Whether it has no items.", |this| Ok(this.table()?.is_empty().into())),
    native("Iterator<T> iterator()", "An iterator over the items.", |m, args| {
        let items = List::new(Type::Object, m.drain(args.this)?);
        iterator::over(m, items)
    }),
    native("Boolean remove(T item)", "Removes an item, and tells whether it was there.", |m, args| {
        Ok(m.table_remove(args.this.table()?, &args[0])?.is_some().into())
    }),
    native("Boolean removeAll(List<T> items)", "Removes a list's items.", remove_all),
    native("Boolean removeAll(Set<T> items)", "Removes a set's items.", remove_all),
    native("Boolean retainAll(List<T> items)", "Keeps only the items that a list has too.", retain_all),
    native("Boolean retainAll(Set<T> items)", "Keeps only the items that a set has too.", retain_all),
    accessor("Integer size()", "How many items it has.", |this| Ok(this.table()?.len().into())),
];

/// A map's keys can be removed through `keySet()`, but none can be added.
#[inline]
fn growable(set: &Value) -> Result<&Rc<Table>> {
    let table = set.table()?;
    if table.value_type.is_some() { Err(Exc::FINAL.fatal("Collection is read-only")) } else { Ok(table) }
}

fn extend(machine: &mut Machine, table: &Rc<Table>, source: &Value) -> Result<()> {
    for item in machine.drain(source)? {
        machine.table_add(table, &item.stored_as(table.key_type)?)?;
    }
    Ok(())
}

/// A new set of the items of a list or a set.
fn collect(machine: &mut Machine, source: &Value, element: Type) -> Result<Rc<Table>> {
    if let Value::Set(table) = source
        && table.value_type.is_none()
        && table.key_type == element
    {
        machine.allocate(table.len() * 2 * SLOT_BYTES)?;
        return Ok(table.shallow_copy());
    }
    let table = Table::new_set(element);
    extend(machine, &table, source)?;
    Ok(table)
}

fn copy_of(machine: &mut Machine, args: Args) -> Result<Value> {
    Ok(collect(machine, &args[0], args.this.ty()?.arguments()[0])?.into())
}

fn add_all(machine: &mut Machine, args: Args) -> Result<Value> {
    if args[0].list().is_ok_and(|list| list.is_empty()) {
        return args.this.table().map(|_| false.into());
    }
    let table = growable(args.this)?;
    let before = table.len();
    extend(machine, table, &args[0])?;
    Ok((table.len() != before).into())
}

fn contains_all(machine: &mut Machine, args: Args) -> Result<Value> {
    for item in machine.drain(&args[0])? {
        if !machine.table_contains(args.this.table()?, &item)? {
            return Ok(false.into());
        }
    }
    Ok(true.into())
}

fn remove_all(machine: &mut Machine, args: Args) -> Result<Value> {
    let mut changed = false;
    for item in machine.drain(&args[0])? {
        changed |= machine.table_remove(args.this.table()?, &item)?.is_some();
    }
    Ok(changed.into())
}

fn retain_all(machine: &mut Machine, args: Args) -> Result<Value> {
    let table = args.this.table()?;
    let kept = match &args[0] {
        Value::Set(kept) => kept.clone(),
        other => collect(machine, other, table.key_type)?,
    };
    let mut changed = false;
    for item in machine.drain(args.this)? {
        if !machine.table_contains(&kept, &item)? {
            changed |= machine.table_remove(table, &item)?.is_some();
        }
    }
    Ok(changed.into())
}
