//! Instances of classes.

use super::journal::Change;
use super::{Container, Header, Heap, JOURNALLED, release, release_each};
use crate::check::ClassRef;
use crate::primitive::{Str, Text};
use crate::runtime::{Fault, Layout, Result, Value};
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub struct Object {
    pub layout: &'static Layout,
    /// Made by `Test.createStub`. Its provider is in one more slot, after the fields.
    pub is_stub: bool,
    /// Its default hash code, or 0 until one is asked for. A copy keeps it, so that maps still find the copy.
    pub(in crate::runtime) identity: Cell<u32>,
    pub(super) header: Header,
    pub(super) fields: RefCell<Box<[Value]>>,
}

/// An instance of a built-in class that is Rust data. The heap does not look inside, so one that can
/// change, or that holds a container, must be of a `@NotSerializable` class.
pub struct Native {
    pub class: ClassRef,
    pub data: Box<dyn Any>,
}

impl Object {
    /// With every field null.
    #[inline]
    pub fn blank(layout: &'static Layout) -> Rc<Object> {
        Object::with_fields(layout, false, (0..layout.field_count).map(|_| Value::Null).collect())
    }

    pub fn stub(layout: &'static Layout, provider: Value) -> Rc<Object> {
        Object::with_fields(
            layout,
            true,
            (0..layout.field_count).map(|_| Value::Null).chain([provider]).collect(),
        )
    }

    #[inline]
    pub(super) fn with_fields(layout: &'static Layout, is_stub: bool, fields: Box<[Value]>) -> Rc<Object> {
        Rc::new(Object {
            layout,
            is_stub,
            identity: Cell::new(0),
            header: Header::default(),
            fields: RefCell::new(fields),
        })
    }

    /// As `clone()` gives: the same field values in a new object.
    pub fn shallow_copy(&self) -> Rc<Object> {
        Object::with_fields(self.layout, self.is_stub, self.fields.borrow().clone())
    }

    #[inline]
    pub fn class(&self) -> ClassRef {
        self.layout.class
    }

    #[inline]
    pub fn get(&self, slot: usize) -> Value {
        self.peek(slot, Value::clone)
    }

    /// Looks at a field without copying it. `look` must not write to the heap.
    #[inline(always)]
    pub fn peek<T>(&self, slot: usize, look: impl FnOnce(&Value) -> T) -> T {
        look(self.fields.borrow().get(slot).unwrap_or(&Value::Null))
    }

    #[inline]
    pub fn set(self: &Rc<Self>, heap: &mut Heap, slot: usize, value: Value) {
        self.replace(heap, slot, value).discard();
    }

    #[inline(always)]
    pub fn replace(self: &Rc<Self>, heap: &mut Heap, slot: usize, value: Value) -> Value {
        if self.header.needs_journal() {
            self.journal_fields(heap);
        }
        heap.link(self, &value);
        self.fields.borrow_mut().get_mut(slot).map_or(Value::Null, |field| std::mem::replace(field, value))
    }

    /// Adds `tail` to `text`, in place if it came from this field, and stores it there. Gives the bytes copied.
    pub fn append(self: &Rc<Self>, heap: &mut Heap, slot: usize, text: &mut Str, tail: &Text) -> usize {
        self.set(heap, slot, Value::Null);
        let copied = heap.grow_field(self, slot, text, tail);
        self.set(heap, slot, text.clone().into());
        copied
    }

    #[cold]
    fn journal_fields(self: &Rc<Self>, heap: &mut Heap) {
        self.header.set(JOURNALLED, true);
        heap.journal.push(Change::Fields(self.clone(), self.fields.borrow().clone(), Vec::new()));
    }

    fn slot_of(&self, name: &str) -> Result<usize> {
        // From the root down, so that a user's subclass cannot hide a built-in's field.
        let variable =
            self.class().members().instance_variables.iter().find(|variable| variable.name == name);
        variable
            .map(|variable| variable.slot)
            .ok_or_else(|| Fault::internal(format!("{:?} has no {name}", self.class())))
    }

    /// A field of a built-in class that is written in Apex, spelt exactly as declared.
    pub fn field(&self, name: &str) -> Result<Value> {
        Ok(self.get(self.slot_of(name)?))
    }

    pub fn set_field(self: &Rc<Self>, heap: &mut Heap, name: &str, value: impl Into<Value>) -> Result<()> {
        self.set(heap, self.slot_of(name)?, value.into());
        Ok(())
    }
}

impl Container for Object {
    fn header(&self) -> &Header {
        &self.header
    }

    fn empty(&self) {
        release(self.fields.take());
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(&Value)) {
        self.fields.borrow().iter().for_each(visit);
    }
}

impl Drop for Object {
    #[inline]
    fn drop(&mut self) {
        release_each(self.fields.take().into_vec());
    }
}
