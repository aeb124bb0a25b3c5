//! Freeing a chain of values of any length, without recursing as deep as it is long.

use crate::runtime::Value;
use std::any::Any;
use std::cell::{Cell, RefCell};

const MAX_DEPTH: usize = 64;

thread_local! {
    /// How many releases are in progress, one within another.
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    /// What was too deep to drop at once. The outermost release drops it.
    static PUT_OFF: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// Drops what a container held.
#[inline]
pub(super) fn release<T: Any>(contents: T) {
    let depth = DEPTH.get();
    if depth >= MAX_DEPTH {
        return put_off(Box::new(contents));
    }
    DEPTH.set(depth + 1);
    drop(contents);
    while depth == 0
        && let Ok(Some(next)) = PUT_OFF.try_with(|waiting| waiting.borrow_mut().pop())
    {
        drop(next);
    }
    DEPTH.set(depth);
}

#[cold]
fn put_off(contents: Box<dyn Any>) {
    PUT_OFF.with_borrow_mut(|waiting| waiting.push(contents));
}

/// The same for values of which most hold no others, or are still shared.
#[inline(always)]
pub(super) fn release_each(values: Vec<Value>) {
    for value in values {
        let is_holder = value.is_container() || matches!(value, Value::Native(_));
        if is_holder && value.sharers() == 1 { release(value) } else { value.discard() }
    }
}
