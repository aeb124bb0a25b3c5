//! `List.sort`. The standard library's sorts may panic on an order that is not total, and users' are often not.

use crate::primitive::compare_ignoring_case;
use crate::runtime::{Args, Exc, Fault, Key, Machine, Record, Result, Value};
use crate::schema::FieldRef;
use crate::stdlib::text::compare_by_units;
use std::cmp::Ordering;

/// Shorter runs are sorted by insertion with the comparisons that Java makes, so that on a short list an
/// inconsistent order gives the platform's result.
const SHORTEST_MERGE: usize = 32;

pub fn naturally(machine: &mut Machine, args: Args) -> Result<Value> {
    let list = args.this.list()?;
    let mut items = list.to_vec();
    machine.work(items.len() * items.len().max(1).ilog2() as usize / 4)?;
    if items.iter().all(|item| matches!(item, Value::Int(_))) {
        items.sort_unstable_by_key(|item| item.int().ok());
    } else if items
        .iter()
        .all(|item| item.is_small() && matches!(item, Value::Str(text) if text.as_text().is_ascii()))
    {
        items.sort_unstable_by(|a, b| a.as_str().cmp(&b.as_str()));
    } else if items.iter().any(|item| matches!(item, Value::Object(_) | Value::Native(_))) {
        items = sorted_by_compare_to(machine, &items)?;
    } else {
        items = sorted(&items, |a, b| {
            machine.work_on_both(a, b)?;
            if let Value::Record(record) = a {
                machine.work(record.entries().len())?;
            }
            Ok(natural_order(a, b).ok_or_else(not_comparable)?.is_lt())
        })?;
    }
    Ok(list.rearrange(&mut machine.heap, items)?.into())
}

pub fn by_comparator(machine: &mut Machine, args: Args) -> Result<Value> {
    let (list, comparator) = (args.this.list()?, args[0].present().ok_or_else(Fault::null_pointer)?);
    let compare = machine.builtin_method("System.Comparator", "compare", 2)?;
    let items = sorted(&list.to_vec(), |a, b| {
        is_negative(machine.call_virtual(compare, comparator, &[a.clone(), b.clone()])?)
    })?;
    Ok(list.rearrange(&mut machine.heap, items)?.into())
}

fn sorted_by_compare_to(machine: &mut Machine, items: &[Value]) -> Result<Vec<Value>> {
    let compare_to = machine.builtin_method("System.Comparable", "compareTo", 1)?;
    let comparable = machine.program.builtin_type("System.Comparable");
    if items.len() > 1 && !items.iter().all(|item| item.is_null() || item.is_instance_of(comparable)) {
        return Err(not_comparable());
    }
    // The items are nearly always of one class, whose method need be found only once.
    let usual = items.first().and_then(|item| item.object().ok());
    let usual = usual.map(|object| (object.layout, object.layout.dispatch(compare_to)));
    let usual = usual.filter(|(_, code)| code.native.is_none());
    sorted(items, |a, b| match (a, b) {
        (_, Value::Null) => Ok(false),
        (Value::Null, _) => Ok(true),
        (Value::Object(object), _)
            if let Some((layout, code)) = usual
                && std::ptr::eq(object.layout, layout)
                && !object.is_stub =>
        {
            is_negative(machine.call_apex(code, Some(a), std::slice::from_ref(b))?)
        }
        _ => is_negative(machine.call_virtual(compare_to, a, std::slice::from_ref(b))?),
    })
}

#[inline(always)]
fn is_negative(order: Value) -> Result<bool> {
    let number = order.int();
    order.discard();
    Ok(number? < 0)
}

fn not_comparable() -> Fault {
    Exc::LIST.throw("One or more of the items in this list is not Comparable")
}

fn natural_order(a: &Value, b: &Value) -> Option<Ordering> {
    match (a, b) {
        (Value::Str(a), Value::Str(b)) => Some(compare_by_units(a, b).cmp(&0)),
        (Value::Null, _) | (_, Value::Null) => Some(b.is_null().cmp(&a.is_null())),
        (Value::Bool(a), Value::Bool(b)) => Some(a.get().cmp(&b.get())),
        (Value::Double(a), Value::Double(b)) => Some(a.get().total_cmp(&b.get())),
        (Value::Record(a), Value::Record(b)) => Some(record_order(a, b)),
        (Value::Str(_), Value::MintedId(_) | Value::ForeignId(_))
        | (Value::MintedId(_) | Value::ForeignId(_), Value::Str(_)) => {
            Some(compare_by_units(&a.str().ok()?, &b.str().ok()?).cmp(&0))
        }
        _ => a.scalar_order(b),
    }
}

/// By the type's label, then Name, the other standard fields, the custom fields, and last the Id.
fn record_order(a: &Record, b: &Record) -> Ordering {
    if a.object != b.object {
        return (&a.object.label, a.object.index).cmp(&(&b.object.label, b.object.index));
    }
    let group = |field: FieldRef| match field.name.as_str() {
        "Name" => 0,
        "Id" => 3,
        name if name.ends_with("__c") => 2,
        _ => 1,
    };
    let (first, second) = (a.entries(), b.entries());
    let differences = first.iter().chain(second.iter()).filter_map(|entry| {
        let Key::Field(index) = entry.key else { return None };
        let field = a.object.fields().get(usize::from(index))?;
        let order = natural_order(&a.value(field), &b.value(field))?;
        order.is_ne().then_some((field, order))
    });
    let deciding = differences.min_by(|(x, _), (y, _)| {
        group(x).cmp(&group(y)).then_with(|| compare_ignoring_case(&x.name, &y.name))
    });
    deciding.map_or(Ordering::Equal, |(_, order)| order)
}

fn sorted(items: &[Value], mut precedes: impl FnMut(&Value, &Value) -> Result<bool>) -> Result<Vec<Value>> {
    let mut order: Vec<&Value> = items.iter().collect();
    merge_sort(&mut order, &mut Vec::new(), &mut precedes)?;
    Ok(order.into_iter().cloned().collect())
}

fn merge_sort<T: Copy>(
    items: &mut [T],
    scratch: &mut Vec<T>,
    precedes: &mut impl FnMut(T, T) -> Result<bool>,
) -> Result<()> {
    if items.len() < SHORTEST_MERGE {
        return insertion_sort(items, precedes);
    }
    let middle = items.len() / 2;
    merge_sort(&mut items[..middle], scratch, precedes)?;
    merge_sort(&mut items[middle..], scratch, precedes)?;
    if !precedes(items[middle], items[middle - 1])? {
        return Ok(());
    }
    scratch.clear();
    scratch.extend_from_slice(&items[..middle]);
    let (mut left, mut right) = (0, middle);
    while left < middle {
        let takes_right = right < items.len() && precedes(items[right], scratch[left])?;
        items[left + right - middle] = if takes_right { items[right] } else { scratch[left] };
        right += usize::from(takes_right);
        left += usize::from(!takes_right);
    }
    Ok(())
}

fn insertion_sort<T: Copy>(items: &mut [T], precedes: &mut impl FnMut(T, T) -> Result<bool>) -> Result<()> {
    let [first, second, ..] = *items else { return Ok(()) };
    let (descends, mut run) = (precedes(second, first)?, 2);
    while run < items.len() && precedes(items[run], items[run - 1])? == descends {
        run += 1;
    }
    if descends {
        items[..run].reverse();
    }
    for next in run..items.len() {
        let (item, mut low, mut high) = (items[next], 0, next);
        while low < high {
            let middle = (low + high) / 2;
            if precedes(item, items[middle])? { high = middle } else { low = middle + 1 }
        }
        items.copy_within(low..next, low + 1);
        items[low] = item;
    }
    Ok(())
}
