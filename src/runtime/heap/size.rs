//! An estimate of heap size in Apex's terms. The platform does not publish its sizes.

use super::{Heap, ListCursor, container};
use crate::runtime::{Frame, Value};
use rustc_hash::FxHashSet;

pub(super) const REFERENCE_BYTES: usize = 4;

/// What a value takes apart from its children.
pub(super) fn own_size(value: &Value) -> usize {
    REFERENCE_BYTES
        + match value {
            Value::Null | Value::Enum(..) => 0,
            Value::Str(text) => text.utf16_len(),
            Value::Blob(bytes) => bytes.len(),
            Value::MintedId(_) | Value::ForeignId(_) => 18,
            Value::Long(_)
            | Value::Double(_)
            | Value::SmallDecimal(_)
            | Value::BigDecimal(_)
            | Value::Datetime(_) => 8,
            _ => 4,
        }
}

/// About what a value takes of the machine's memory, apart from its children.
fn own_footprint(value: &Value) -> usize {
    const ALLOCATION: usize = 64;
    match value {
        plain if plain.owns_nothing() => 0,
        Value::Str(text) => ALLOCATION + text.len().saturating_sub(ALLOCATION / 2),
        Value::Blob(bytes) => ALLOCATION + bytes.len(),
        Value::Set(table) | Value::Map(table) => 2 * ALLOCATION + table.len() * ALLOCATION,
        Value::List(_) | Value::Record(_) => 2 * ALLOCATION,
        // An exception's stack trace may be a thousand frames long.
        Value::Native(native) => {
            ALLOCATION + native.data.downcast_ref::<Vec<Frame>>().map_or(0, |trace| size_of_val(&trace[..]))
        }
        _ => ALLOCATION,
    }
}

/// What can be reached from some roots, counting once what is shared.
#[derive(Clone, Copy, Default)]
pub struct Measure {
    /// In Apex's terms.
    pub size: usize,
    /// In real memory, which for small objects is many times more.
    pub footprint: usize,
}

impl Heap {
    /// The size of everything that can be reached from `roots`, counting once what is shared.
    pub fn size_of<'v>(roots: impl IntoIterator<Item = &'v Value>) -> usize {
        Heap::measure(roots).size
    }

    pub(in crate::runtime) fn measure<'v>(roots: impl IntoIterator<Item = &'v Value>) -> Measure {
        // What has one handle cannot be met twice, and most things have one.
        survey(roots, |value| value.sharers() > 1).0
    }

    /// The address of each container that can be reached from `root`.
    pub(super) fn reachable_from(root: &Value) -> FxHashSet<usize> {
        survey([root], Value::is_container).1
    }
}

/// Also gives the addresses of the values that `is_remembered` accepts.
fn survey<'v>(
    roots: impl IntoIterator<Item = &'v Value>,
    is_remembered: impl Fn(&Value) -> bool,
) -> (Measure, FxHashSet<usize>) {
    let (mut measure, mut seen) = (Measure::default(), FxHashSet::default());
    let mut count = |value: &Value, pending: &mut Vec<Value>| {
        let address = || match value {
            Value::Str(text) => Some(text.as_ptr().addr()),
            Value::Blob(bytes) => Some(bytes.as_ptr().addr()),
            other => other.address(),
        };
        let is_new = !is_remembered(value) || address().is_none_or(|address| seen.insert(address));
        measure.size += if is_new { own_size(value) } else { REFERENCE_BYTES };
        measure.footprint += size_of::<Value>() + if is_new { own_footprint(value) } else { 0 };
        if is_new && (value.is_container() || matches!(value, Value::Native(_))) {
            pending.push(value.clone());
        }
    };
    let mut pending = Vec::new();
    roots.into_iter().for_each(|root| count(root, &mut pending));
    while let Some(value) = pending.pop() {
        if let Some(holder) = container(&value) {
            holder.for_each_child(&mut |child| count(child, &mut pending));
        } else if let Value::Native(native) = &value
            && let Some(cursor) = native.data.downcast_ref::<ListCursor>()
        {
            count(&cursor.list, &mut pending);
        }
    }
    (measure, seen)
}
