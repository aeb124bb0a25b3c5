//! The ordered hash table behind both Map and Set. `runtime::keys` hashes and compares its keys,
//! because that may run Apex.

use super::journal::Change;
use super::size::REFERENCE_BYTES;
use super::{Container, Header, Heap, READ_ONLY, SAVED, release};
use crate::check::Type;
use crate::primitive::rarely;
use crate::runtime::{Result, Value};
use indexmap::IndexMap;
use indexmap::map::MutableKeys;
use indexmap::map::raw_entry_v1::{RawEntryApiV1, RawEntryMut};
use rustc_hash::FxBuildHasher;
use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// Removing an entry only blanks its key, so that the rest keep their order and their places.
#[derive(Clone)]
pub(super) struct StoredKey {
    pub hash: u64,
    pub value: Option<Value>,
}

impl Hash for StoredKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

/// Entries are told apart before they reach the table.
impl PartialEq for StoredKey {
    fn eq(&self, _: &StoredKey) -> bool {
        false
    }
}

impl Eq for StoredKey {}

pub(super) type Entries = IndexMap<StoredKey, Value, FxBuildHasher>;

pub struct Table {
    pub key_type: Type,
    /// Absent for a Set.
    pub value_type: Option<Type>,
    /// Lower-cases each String key, as the maps from describe calls do.
    pub folds_case: bool,
    pub(super) header: Header,
    pub(super) live: Cell<usize>,
    /// Code so often asks for one key twice running, as in `containsKey` and then `get`.
    last_found: Cell<usize>,
    pub(super) entries: RefCell<Entries>,
}

impl Table {
    pub fn new_set(element: Type) -> Rc<Table> {
        Table::new(element, None, false)
    }

    pub fn new_map(key: Type, value: Type) -> Rc<Table> {
        Table::new(key, Some(value), false)
    }

    /// A `Map<String, …>` whose keys match in any letter case.
    pub fn new_name_map(value: Type) -> Rc<Table> {
        Table::new(Type::String, Some(value), true)
    }

    pub(super) fn new(key_type: Type, value_type: Option<Type>, folds_case: bool) -> Rc<Table> {
        let (header, live, last_found, entries) = Default::default();
        Rc::new(Table { key_type, value_type, folds_case, header, live, last_found, entries })
    }

    /// A table of the same type and entries, without hashing them again.
    pub fn shallow_copy(&self) -> Rc<Table> {
        let copy = Table::new(self.key_type, self.value_type, self.folds_case);
        copy.entries.borrow_mut().clone_from(&self.entries.borrow());
        copy.live.set(self.len());
        copy
    }

    pub fn reserve(&self, more: usize) {
        self.entries.borrow_mut().reserve(more);
    }

    pub fn set_read_only(&self) {
        self.header.set(READ_ONLY, true);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.live.get()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn keys(&self) -> Vec<Value> {
        self.collect(|key, _| key.clone())
    }

    pub fn values(&self) -> Vec<Value> {
        self.collect(|_, value| value.clone())
    }

    pub fn entries(&self) -> Vec<(Value, Value)> {
        self.collect(|key, value| (key.clone(), value.clone()))
    }

    /// The first entries, without copying the rest.
    pub fn leading_entries(&self, most: usize) -> Vec<(Value, Value)> {
        let entries = self.entries.borrow();
        entries
            .iter()
            .filter_map(|(key, value)| Some((key.value.clone()?, value.clone())))
            .take(most)
            .collect()
    }

    fn collect<T>(&self, take: impl Fn(&Value, &Value) -> T) -> Vec<T> {
        let mut taken = Vec::with_capacity(self.len());
        taken.extend(
            self.entries.borrow().iter().filter_map(|(key, value)| Some(take(key.value.as_ref()?, value))),
        );
        taken
    }

    /// The place of the first key with this hash that `is_match` accepts.
    #[inline(always)]
    pub(in crate::runtime) fn find(
        &self,
        hash: u64,
        mut is_match: impl FnMut(&Value) -> bool,
    ) -> Option<usize> {
        let entries = self.entries.borrow();
        let accepts = |key: &StoredKey| key.hash == hash && key.value.as_ref().is_some_and(&mut is_match);
        entries.raw_entry_v1().index_from_hash(hash, accepts)
    }

    /// The same, where no more than one key can match.
    #[inline(always)]
    pub(in crate::runtime) fn find_only(
        &self,
        hash: u64,
        is_match: impl Fn(&Value) -> bool,
    ) -> Option<usize> {
        let is_it = |(key, _): (&StoredKey, _)| key.hash == hash && key.value.as_ref().is_some_and(&is_match);
        if self.entries.borrow().get_index(self.last_found.get()).is_some_and(is_it) {
            return Some(self.last_found.get());
        }
        self.find(hash, &is_match).inspect(|&place| self.last_found.set(place))
    }

    pub(in crate::runtime) fn check_writable(&self) -> Result<()> {
        self.header.check_writable()
    }

    #[inline(always)]
    pub(in crate::runtime) fn peek_at<T>(&self, place: usize, look: impl FnOnce(&Value) -> T) -> T {
        look(self.entries.borrow().get_index(place).map_or(&Value::Null, |(_, value)| value))
    }

    /// Adds a key that the table does not hold.
    #[inline(always)]
    pub(in crate::runtime) fn append(
        self: &Rc<Self>,
        heap: &mut Heap,
        hash: u64,
        key: Value,
        value: Value,
    ) -> Result<()> {
        self.header.check_writable()?;
        heap.admit(self, &key);
        heap.admit(self, &value);
        if self.header.has(SAVED) {
            rarely(|| heap.journal.push(Change::Appended(self.clone())));
        }
        heap.allocated += 4 * REFERENCE_BYTES;
        self.append_unrecorded(hash, key, value);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn append_unrecorded(&self, hash: u64, key: Value, value: Value) {
        if let RawEntryMut::Vacant(vacant) =
            self.entries.borrow_mut().raw_entry_mut_v1().from_hash(hash, |_| false)
        {
            vacant.insert_hashed_nocheck(hash, StoredKey { hash, value: Some(key) }, value);
        }
        self.live.set(self.len() + 1);
    }

    /// Gives the value that was there.
    #[inline]
    pub(in crate::runtime) fn overwrite(
        self: &Rc<Self>,
        heap: &mut Heap,
        place: usize,
        value: Value,
    ) -> Result<Value> {
        self.header.check_writable()?;
        heap.admit(self, &value);
        let mut entries = self.entries.borrow_mut();
        let old =
            entries.get_index_mut(place).map_or(Value::Null, |(_, held)| std::mem::replace(held, value));
        if self.header.has(SAVED) {
            rarely(|| heap.journal.push(Change::Entry(self.clone(), place, None, old.clone())));
        }
        Ok(old)
    }

    /// Gives the value that was there.
    pub(in crate::runtime) fn remove_at(self: &Rc<Self>, heap: &mut Heap, place: usize) -> Result<Value> {
        self.header.check_writable()?;
        let mut entries = self.entries.borrow_mut();
        let Some((key, value)) = entries.get_index_mut2(place) else { return Ok(Value::Null) };
        let (key, value) = (key.value.take(), std::mem::take(value));
        self.live.set(self.len() - usize::from(key.is_some()));
        if self.header.has(SAVED) {
            heap.journal.push(Change::Entry(self.clone(), place, key, value.clone()));
        } else if place + 1 == entries.len() {
            entries.pop();
        }
        if entries.len() > 2 * self.len() + 16 {
            if self.header.has(SAVED) {
                heap.journal.push(Change::Entries(self.clone(), entries.clone(), self.len()));
            }
            entries.retain(|key, _| key.value.is_some());
        }
        Ok(value)
    }

    pub fn clear(self: &Rc<Self>, heap: &mut Heap) -> Result<()> {
        self.header.check_writable()?;
        let (entries, live) = (self.entries.take(), self.live.take());
        if self.header.has(SAVED) {
            heap.journal.push(Change::Entries(self.clone(), entries, live));
        }
        Ok(())
    }
}

impl Container for Table {
    fn header(&self) -> &Header {
        &self.header
    }

    fn empty(&self) {
        self.live.set(0);
        release(self.entries.take());
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(&Value)) {
        for (key, value) in self.entries.borrow().iter() {
            if let Some(key) = &key.value {
                visit(key);
                if self.value_type.is_some() {
                    visit(value);
                }
            }
        }
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.empty();
    }
}
