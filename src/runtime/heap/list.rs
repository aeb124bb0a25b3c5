//! Lists.

use super::journal::Change;
use super::size::REFERENCE_BYTES;
use super::{Container, Header, Heap, JOURNALLED, READ_ONLY, SAVED, release, release_each};
use crate::check::Type;
use crate::primitive::rarely;
use crate::runtime::{Exc, Fault, Result, Value};
use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

pub struct List {
    /// As it was made, which may be narrower than a variable that holds it.
    pub element: Type,
    pub(super) header: Header,
    resizes: Cell<u32>,
    pub(super) items: RefCell<Vec<Value>>,
}

/// The data of the iterator of a list or a set.
pub struct ListCursor {
    /// Always a list.
    pub list: Value,
    pub place: Cell<usize>,
}

impl List {
    pub fn new(element: Type, items: Vec<Value>) -> Rc<List> {
        Rc::new(List {
            element,
            header: Header::default(),
            resizes: Cell::new(0),
            items: RefCell::new(items),
        })
    }

    pub fn set_read_only(&self) {
        self.header.set(READ_ONLY, true);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.items.borrow().len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Value> {
        self.items.borrow().get(index).cloned()
    }

    /// `list[index]`, with the platform's exception.
    #[inline]
    pub fn at(&self, index: i32) -> Result<Value> {
        self.peek(index, Value::clone)
    }

    /// The same, without copying the item. `look` must not write to the heap.
    #[inline(always)]
    pub fn peek<T>(&self, index: i32, look: impl FnOnce(&Value) -> T) -> Result<T> {
        self.items.borrow().get(index as usize).map(look).ok_or_else(|| out_of_bounds(index))
    }

    /// Do not hold this across anything that can run Apex or write to the list: use `to_vec` then.
    #[inline]
    pub fn items(&self) -> Ref<'_, [Value]> {
        Ref::map(self.items.borrow(), Vec::as_slice)
    }

    pub fn to_vec(&self) -> Vec<Value> {
        self.items.borrow().clone()
    }

    /// Changes whenever the length does, so that a `for` loop can tell.
    #[inline]
    pub fn resizes(&self) -> u32 {
        self.resizes.get()
    }

    #[inline]
    fn begin_resize(&self) -> Result<()> {
        self.resizes.set(self.resizes.get().wrapping_add(1));
        self.header.check_writable()
    }

    #[inline]
    fn record(self: &Rc<Self>, heap: &mut Heap, change: impl FnOnce(Rc<List>) -> Change) {
        if self.header.needs_journal() {
            rarely(|| heap.journal.push(change(self.clone())));
        }
    }

    #[inline(always)]
    pub fn push(self: &Rc<Self>, heap: &mut Heap, value: Value) -> Result<()> {
        self.begin_resize()?;
        self.record(heap, |list| Change::Inserted(list, self.len()));
        heap.admit(self, &value);
        heap.allocated += 2 * REFERENCE_BYTES;
        self.items.borrow_mut().push(value);
        Ok(())
    }

    pub fn insert(self: &Rc<Self>, heap: &mut Heap, index: i32, value: Value) -> Result<()> {
        if index as usize > self.len() {
            return Err(out_of_bounds(index));
        }
        self.begin_resize()?;
        self.record(heap, |list| Change::Inserted(list, index as usize));
        heap.admit(self, &value);
        heap.allocated += 2 * REFERENCE_BYTES;
        self.items.borrow_mut().insert(index as usize, value);
        Ok(())
    }

    #[inline(always)]
    pub fn set(self: &Rc<Self>, heap: &mut Heap, index: i32, value: Value) -> Result<()> {
        self.header.check_writable()?;
        let mut items = self.items.borrow_mut();
        let item = items.get_mut(index as usize).ok_or_else(|| out_of_bounds(index))?;
        heap.admit(self, &value);
        let old = std::mem::replace(item, value);
        self.record(heap, |list| Change::Replaced(list, index as usize, old.clone()));
        old.discard();
        Ok(())
    }

    pub fn remove(self: &Rc<Self>, heap: &mut Heap, index: i32) -> Result<Value> {
        self.begin_resize()?;
        let old = self.at(index)?;
        self.items.borrow_mut().remove(index as usize);
        self.record(heap, |list| Change::Removed(list, index as usize, old.clone()));
        Ok(old)
    }

    /// For `clear`, and for `sort`, whose new items are the old ones in another order.
    pub fn rearrange(self: &Rc<Self>, heap: &mut Heap, items: Vec<Value>) -> Result<()> {
        self.begin_resize()?;
        let old = self.items.replace(items);
        self.record(heap, |list| Change::Items(list, old));
        self.header.set(JOURNALLED, self.header.has(SAVED));
        Ok(())
    }
}

#[cold]
fn out_of_bounds(index: i32) -> Fault {
    Exc::LIST.throw(format!("List index out of bounds: {index}"))
}

impl Container for List {
    fn header(&self) -> &Header {
        &self.header
    }

    fn empty(&self) {
        release(self.items.take());
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(&Value)) {
        self.items.borrow().iter().for_each(visit);
    }
}

impl Drop for List {
    fn drop(&mut self) {
        release_each(self.items.take());
    }
}
