//! sObjects in memory.

use super::journal::Change;
use super::{Container, Header, Heap, JOURNALLED, READ_ONLY, release};
use crate::primitive::{RecordId, Str};
use crate::runtime::{Exc, Fault, Result, Value};
use crate::schema::{ChildRelationship, FieldKind, FieldRef, ObjectRef};
use crate::store::Unloaded;
use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;

/// A record with no more entries than this is searched from its start.
const NARROW: usize = 16;

/// What a record can hold a value for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// By field index.
    Field(u16),
    /// The record behind the lookup field with this index.
    Parent(u16),
    /// The list of the child relationship with this index.
    Children(u16),
    /// A column of an `AggregateResult`, by its place in the record's aliases.
    Alias(u16),
}

#[derive(Clone)]
pub struct Entry {
    pub key: Key,
    /// Set by Apex. A null that came from a query is readable, but does not count as populated.
    pub assigned: bool,
    pub value: Value,
}

impl Entry {
    /// A value that came from the store.
    #[inline]
    pub fn loaded(key: Key, value: Value) -> Entry {
        Entry { key, assigned: false, value }
    }

    #[inline]
    pub fn assigned(key: Key, value: Value) -> Entry {
        Entry { key, assigned: true, value }
    }

    #[inline]
    pub fn is_populated(&self) -> bool {
        self.assigned || !self.value.is_null()
    }
}

/// From `addError`.
#[derive(Clone, Debug)]
pub struct RecordError {
    pub field: Option<FieldRef>,
    pub message: Str,
}

/// What few records have.
#[derive(Clone, Default)]
pub struct Extras {
    pub errors: Vec<RecordError>,
    pub aliases: Rc<[Str]>,
    /// Present on a clone: the Id of its source, if that had one.
    pub cloned_from: Option<Option<RecordId>>,
    /// From `setOptions`.
    pub options: Value,
    /// On a record made from a stored row: the fields that the loaded data had no column for.
    pub unloaded: Vec<FieldRef>,
}

pub struct Record {
    pub object: ObjectRef,
    /// It came from a query, so reading a field that it lacks is an error until one is assigned.
    pub queried: Cell<bool>,
    pub(super) header: Header,
    /// Where the last search of a wide record ended.
    last_found: Cell<u16>,
    pub(super) entries: RefCell<Vec<Entry>>,
    pub(super) extras: RefCell<Option<Box<Extras>>>,
}

impl Record {
    /// Entries keep their order, and no key may come twice.
    #[inline]
    pub fn new(object: ObjectRef, entries: Vec<Entry>) -> Rc<Record> {
        let (queried, header, last_found, extras) = Default::default();
        Rc::new(Record { object, queried, header, last_found, entries: RefCell::new(entries), extras })
    }

    #[inline]
    pub fn from_query(object: ObjectRef, entries: Vec<Entry>) -> Rc<Record> {
        let record = Record::new(object, entries);
        record.queried.set(true);
        record
    }

    /// As in `Trigger.old`, and in `Trigger.new` after the save.
    pub fn set_read_only(&self, read_only: bool) {
        self.header.set(READ_ONLY, read_only);
    }

    /// Do not hold this across anything that can run Apex or write to the record.
    #[inline]
    pub fn entries(&self) -> Ref<'_, [Entry]> {
        Ref::map(self.entries.borrow(), Vec::as_slice)
    }

    /// `None` where the record has no entry for the key.
    #[inline]
    pub fn get(&self, key: Key) -> Option<Value> {
        let entries = self.entries.borrow();
        self.position(&entries, key).map(|at| entries[at].value.clone())
    }

    /// Code walks a wide record's fields in order, so the search goes on from the last one found.
    #[inline]
    fn position(&self, entries: &[Entry], key: Key) -> Option<usize> {
        let find = |entries: &[Entry]| entries.iter().position(|entry| entry.key == key);
        if entries.len() <= NARROW {
            return find(entries);
        }
        let start = usize::from(self.last_found.get()).min(entries.len());
        let (before, after) = entries.split_at(start);
        let at = find(after).map(|at| start + at).or_else(|| find(before))?;
        self.last_found.set(at as u16);
        Some(at)
    }

    /// A field's value or null, with no check that it was queried.
    #[inline]
    pub fn value(&self, field: FieldRef) -> Value {
        self.get(Key::Field(field.index)).unwrap_or_default()
    }

    #[inline]
    pub fn id(&self) -> Option<RecordId> {
        self.entries.borrow().iter().find(|entry| entry.key == Key::Field(0))?.value.as_id()
    }

    /// Reads a field as Apex does.
    #[inline]
    pub fn read(&self, field: FieldRef) -> Result<Value> {
        if self.object != field.object {
            return self.read_namesake(field);
        }
        match self.get(Key::Field(field.index)) {
            Some(Value::Null) if field.kind == FieldKind::Boolean => Ok(false.into()),
            Some(value) => Ok(value),
            None if field.index == 0 => Ok(Value::Null),
            None if self.is_unloaded(field) => Err(Unloaded(field).into()),
            None => self.absent(
                &field.name,
                if field.kind == FieldKind::Boolean { false.into() } else { Value::Null },
            ),
        }
    }

    /// Whether it may be used as a record of `object`. A polymorphic parent is a `Name` as well as what its Id says.
    #[inline]
    pub fn stands_for(&self, object: ObjectRef) -> bool {
        self.object == object
            || object.is_stand_in()
            || self.object.is_stand_in() && self.id().is_some_and(|id| id.prefix() == object.id_prefix)
    }

    /// Reads a field of `Name` on another object's record, or the other way round.
    #[cold]
    fn read_namesake(&self, field: FieldRef) -> Result<Value> {
        match self.object.field(&field.name) {
            _ if !self.stands_for(field.object) => Err(self.wrong_type(field.object)),
            _ if field.object.is_stand_in() && field.name == "Type" => Ok(self.object.name.as_str().into()),
            Some(own) => self.read(own),
            None => self.absent(&field.name, Value::Null),
        }
    }

    /// Whether the field's value is not known: the data had no column for it, and nothing has set it.
    pub fn is_unloaded(&self, field: FieldRef) -> bool {
        self.extras().is_some_and(|extras| extras.unloaded.contains(&field))
            && self.get(Key::Field(field.index)).is_none()
    }

    /// The fields that a trigger's record would hold, had the data a column for them.
    pub fn missing_fields(&self) -> Vec<FieldRef> {
        let extras = self.extras().filter(|_| !self.queried.get());
        let unloaded = extras.iter().flat_map(|extras| extras.unloaded.iter().copied());
        unloaded.filter(|field| self.get(Key::Field(field.index)).is_none()).collect()
    }

    /// Fails if it has [missing fields](Record::missing_fields), for code that reads it whole.
    pub fn require_whole(&self) -> Result<()> {
        self.missing_fields().first().map_or(Ok(()), |field| Err(Unloaded(field).into()))
    }

    /// Reads the record behind a lookup field as Apex does.
    pub fn read_parent(&self, lookup: FieldRef) -> Result<Value> {
        if !self.stands_for(lookup.object) {
            return Err(self.wrong_type(lookup.object));
        }
        let name = lookup.relationship_name.as_deref().unwrap_or(&lookup.name);
        let own = if self.object == lookup.object { Some(lookup) } else { self.object.parent(name) };
        own.and_then(|own| self.get(Key::Parent(own.index)))
            .map_or_else(|| self.absent(name, Value::Null), Ok)
    }

    /// Null stands for an empty list. Unlike a field, a relationship that was not queried can be read.
    pub fn read_children(&self, children: ChildRelationship) -> Value {
        self.get(Key::Children(children.index)).unwrap_or_default()
    }

    fn absent(&self, name: &str, default: Value) -> Result<Value> {
        // Once any field has been assigned, the platform reads the missing ones as blank.
        if !self.queried.get() || self.entries.borrow().iter().any(|entry| entry.assigned) {
            return Ok(default);
        }
        let object = &self.object.name;
        Err(Exc::SOBJECT.throw(format!(
            "SObject row was retrieved via SOQL without querying the requested field: {object}.{name}"
        )))
    }

    /// A `List<SObject>` can bring a record to a variable of another type.
    #[inline]
    fn check_owns(&self, object: ObjectRef) -> Result<()> {
        if self.object == object { Ok(()) } else { Err(self.wrong_type(object)) }
    }

    #[cold]
    fn wrong_type(&self, wanted: ObjectRef) -> Fault {
        Exc::TYPE
            .throw(format!("Invalid conversion from runtime type {} to {}", self.object.name, wanted.name))
    }

    /// Assigns a field as Apex does. The value already has the field's type.
    #[inline]
    pub fn write(self: &Rc<Self>, heap: &mut Heap, field: FieldRef, value: Value) -> Result<()> {
        self.check_owns(field.object)?;
        Record::check_fits(field, &value)?;
        self.write_key(heap, Key::Field(field.index), value)
    }

    /// Refuses another object's Id as a record's own.
    #[inline]
    pub fn check_fits(field: FieldRef, value: &Value) -> Result<()> {
        match (field.index, value.as_id()) {
            (0, Some(id)) if field.object.key_prefix.is_some_and(|prefix| prefix != id.prefix()) => {
                Err(Exc::TYPE.throw(format!("Invalid id value for this SObject type: {id}")))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn write_key(self: &Rc<Self>, heap: &mut Heap, key: Key, value: Value) -> Result<()> {
        if self.header.has(READ_ONLY) {
            return Err(Exc::FINAL.fatal("Record is read-only"));
        }
        self.put(heap, key, value);
        Ok(())
    }

    /// Sets a value as the platform does, even on a record that is read-only to Apex.
    #[inline]
    pub fn put(self: &Rc<Self>, heap: &mut Heap, key: Key, value: Value) {
        heap.link(self, &value);
        let mut entries = self.entries_mut(heap);
        match self.position(&entries, key) {
            Some(at) => entries[at] = Entry::assigned(key, value),
            None => entries.push(Entry::assigned(key, value)),
        }
    }

    /// Keeps only the entries that `keep` accepts.
    pub fn retain(self: &Rc<Self>, heap: &mut Heap, keep: impl FnMut(&Entry) -> bool) {
        self.entries_mut(heap).retain(keep);
    }

    #[inline]
    fn entries_mut(self: &Rc<Self>, heap: &mut Heap) -> RefMut<'_, Vec<Entry>> {
        if self.header.needs_journal() {
            self.header.set(JOURNALLED, true);
            heap.journal.push(Change::Record(self.clone(), self.entries.borrow().clone()));
        }
        self.entries.borrow_mut()
    }

    pub fn extras(&self) -> Option<Ref<'_, Extras>> {
        Ref::filter_map(self.extras.borrow(), Option::as_deref).ok()
    }

    /// Not journalled: none of it is part of a job's state that can change.
    pub fn extras_mut(&self) -> RefMut<'_, Extras> {
        RefMut::map(self.extras.borrow_mut(), |extras| &mut **extras.get_or_insert_default())
    }

    /// A key's name, as the API spells it.
    pub fn key_name(&self, key: Key) -> Str {
        let field = |index: u16| self.object.fields().get(usize::from(index));
        let name = match key {
            Key::Field(index) => field(index).map(|field| field.name.as_str()),
            Key::Parent(index) => field(index).and_then(|field| field.relationship_name.as_deref()),
            Key::Children(index) => {
                self.object.children().get(usize::from(index)).and_then(ChildRelationship::name)
            }
            Key::Alias(index) => {
                let alias = self.extras().and_then(|extras| extras.aliases.get(usize::from(index)).cloned());
                return alias.unwrap_or_else(|| "".into());
            }
        };
        name.unwrap_or_default().into()
    }
}

impl Container for Record {
    fn header(&self) -> &Header {
        &self.header
    }

    fn empty(&self) {
        release(self.entries.take());
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(&Value)) {
        self.entries.borrow().iter().for_each(|entry| visit(&entry.value));
    }
}

impl Drop for Record {
    #[inline]
    fn drop(&mut self) {
        let entries = self.entries.get_mut();
        while let Some(entry) = entries.pop_if(|entry| !entry.value.is_container()) {
            entry.value.discard();
        }
        if !entries.is_empty() {
            self.empty();
        }
    }
}
