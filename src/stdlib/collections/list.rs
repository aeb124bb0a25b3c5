//! `List`. Literals, indexing and loops are the interpreter's.

use super::{SLOT_BYTES, deep_copy, iterator, require_records, sobject_type, sort};
use crate::check::Type;
use crate::runtime::{Args, Exc, Machine, Member, Result, Value, accessor, native, writer};
use crate::stdlib::sobject::Keep;

pub static MEMBERS: &[Member] = &[
    native("List()", "An empty list.", |_, args| Ok(Value::new_list(element_made(args)?, Vec::new()))),
    native("List(Integer size)", "A list of this many nulls.", of_nulls),
    native("List(List<T> items)", "A list of the same items.", copy_of),
    native("List(Set<T> items)", "A list of a set's items, in their order.", copy_of),
    writer("void add(T item)", "Appends an item.", |heap, this, item| {
        let list = this.list()?;
        list.push(heap, item.stored_as(list.element)?)
    }),
    native("void add(Integer index, T item)", "Inserts an item, moving the later ones up.", insert),
    native("void addAll(List<T> items)", "Appends a list's items.", add_all),
    native("void addAll(Set<T> items)", "Appends a set's items.", add_all),
    native("void clear()", "Removes every item.", |m, args| {
        Ok(args.this.list()?.rearrange(&mut m.heap, Vec::new())?.into())
    }),
    native("List<T> clone()", "A new list of the same items.", |m, args| {
        let list = args.this.list()?;
        m.allocate(list.len() * SLOT_BYTES)?;
        Ok(Value::new_list(list.element, list.to_vec()))
    }),
    native("Boolean contains(T item)", "Whether an item equals this one.", |m, args| {
        Ok(position(m, args)?.is_some().into())
    }),
    native("List<T> deepClone()", "A list of copies of the records, without their Ids.", deep_clone),
    native("List<T> deepClone(Boolean keepId)", "The same, with the Ids if asked.", deep_clone),
    native(
        "List<T> deepClone(Boolean keepId, Boolean keepTimestamps)",
        "The same, with audit fields.",
        deep_clone,
    ),
    native(
        "List<T> deepClone(Boolean keepId, Boolean keepTimestamps, Boolean keepAutoNumbers)",
        "The same, with auto-numbers.",
        deep_clone,
    ),
    native("T get(Integer index)", "The item at an index.", |_, args| args.this.list()?.at(args[0].int()?)),
    native("SObjectType getSObjectType()", "The type of record that it was made for.", |_, args| {
        sobject_type(args.this.list()?.element)
    }),
    native("Integer indexOf(T item)", "The index of the first equal item, or -1.", |m, args| {
        Ok(position(m, args)?.map_or(Value::from(-1), Value::from))
    }),
    accessor("Boolean isEmpty()", "Whether it has no items.", |this| Ok(this.list()?.is_empty().into())),
    native("Iterator<T> iterator()", "An iterator over the items.", |m, args| {
        iterator::over(m, args.this.list()?.clone())
    }),
    native("T remove(Integer index)", "Removes the item at an index, and returns it.", remove),
    native("void set(Integer index, T item)", "Replaces the item at an index.", |m, args| {
        let list = args.this.list()?;
        Ok(list.set(&mut m.heap, args[0].int()?, args[1].clone().stored_as(list.element)?)?.into())
    }),
    accessor("Integer size()", "How many items it has.", |this| Ok(this.list()?.len().into())),
    native(
        "void sort()",
        "Sorts ascending, with nulls first. Equal items keep their order.",
        sort::naturally,
    ),
    native("void sort(Comparator<T> order)", "Sorts by a comparator.", sort::by_comparator),
];

/// Moving this many items along takes about one step.
const MOVES_PER_STEP: usize = 64;

fn element_made(args: Args) -> Result<Type> {
    Ok(args.this.ty()?.arguments()[0])
}

fn of_nulls(machine: &mut Machine, args: Args) -> Result<Value> {
    let size = args[0].int()?;
    let size =
        usize::try_from(size).map_err(|_| Exc::LIST.throw(format!("List index out of bounds: {size}")))?;
    machine.allocate(size * SLOT_BYTES / 2)?;
    Ok(Value::new_list(element_made(args)?, vec![Value::Null; size]))
}

/// The items of a list or a set, as a list of `element`s holds them.
fn items_as(machine: &mut Machine, source: &Value, element: Type) -> Result<Vec<Value>> {
    let held = if let Value::List(list) = source { list.element } else { source.table()?.key_type };
    let items = machine.drain(source)?;
    if held == element { Ok(items) } else { items.into_iter().map(|item| item.stored_as(element)).collect() }
}

fn copy_of(machine: &mut Machine, args: Args) -> Result<Value> {
    let element = element_made(args)?;
    let items = items_as(machine, &args[0], element)?;
    machine.allocate(items.len() * SLOT_BYTES)?;
    Ok(Value::new_list(element, items))
}

fn deep_clone(machine: &mut Machine, args: Args) -> Result<Value> {
    let list = args.this.list()?;
    require_records(list.element)?;
    let flag = |at: usize| args[at].is_true();
    let keep = Keep { id: flag(0), timestamps: flag(1), auto_numbers: flag(2) };
    let copies = list.to_vec().iter().map(|item| deep_copy(machine, item, keep)).collect::<Result<_>>()?;
    Ok(Value::new_list(list.element, copies))
}

fn add_all(machine: &mut Machine, args: Args) -> Result<Value> {
    let list = args.this.list()?;
    let items = items_as(machine, &args[0], list.element)?;
    machine.check_fits_heap((list.len() + items.len()) * SLOT_BYTES / 2)?;
    items.into_iter().try_for_each(|item| list.push(&mut machine.heap, item))?;
    Ok(Value::Null)
}

fn insert(machine: &mut Machine, args: Args) -> Result<Value> {
    let (list, index) = (args.this.list()?, args[0].int()?);
    machine.work(list.len().saturating_sub(index as usize) / MOVES_PER_STEP)?;
    Ok(list.insert(&mut machine.heap, index, args[1].clone().stored_as(list.element)?)?.into())
}

fn remove(machine: &mut Machine, args: Args) -> Result<Value> {
    let (list, index) = (args.this.list()?, args[0].int()?);
    machine.work(list.len().saturating_sub(index as usize) / MOVES_PER_STEP)?;
    list.remove(&mut machine.heap, index)
}

fn position(machine: &mut Machine, args: Args) -> Result<Option<usize>> {
    let (list, wanted) = (args.this.list()?, &args[0]);
    if wanted.is_small() {
        let found = list.items().iter().position(|item| wanted.is_identical_to(item));
        machine.work(found.unwrap_or(list.len()) / 4)?;
        return Ok(found);
    }
    // `equals` may be the user's, and may change the list.
    for (index, item) in (0..list.len()).map_while(|index| Some((index, list.get(index)?))) {
        machine.work(1)?;
        if machine.equals(wanted, &item)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
