//! Map and Set operations. They belong to the machine because a key's class may define `equals`.

use super::{Heap, Machine, Result, Table, Value};
use crate::check::Type;
use crate::primitive::{Str, rarely};
use rustc_hash::{FxBuildHasher, FxHasher};
use std::borrow::Cow;
use std::hash::{BuildHasher, Hasher};
use std::mem::ManuallyDrop;
use std::rc::Rc;

/// What a method that looks its argument up in a Map or a Set gives.
#[derive(Clone, Copy)]
pub enum Lookup {
    /// The key's value, or null.
    Value,
    /// Whether the key is there.
    Presence,
}

/// A key's hash, and its place if the table has it.
type Search = (u64, Option<usize>);

impl Table {
    /// `None` for a key that only the machine can look up. `look` must not write to the heap.
    #[inline(always)]
    pub fn look_up_quickly<T>(
        &self,
        key: &Value,
        wanted: Lookup,
        look: impl FnOnce(&Value) -> T,
    ) -> Option<T> {
        let (_, place) = self.search_quickly(key)?;
        Some(self.answer(place, wanted, look))
    }

    #[inline(always)]
    fn answer<T>(&self, place: Option<usize>, wanted: Lookup, look: impl FnOnce(&Value) -> T) -> T {
        match (wanted, place) {
            (Lookup::Value, Some(place)) => self.peek_at(place, look),
            (Lookup::Value, None) => look(&Value::Null),
            (Lookup::Presence, _) => look(&ManuallyDrop::new(place.is_some().into())),
        }
    }

    /// For the commonest keys, which need no converting and take no time worth counting.
    #[inline(always)]
    fn search_quickly(&self, key: &Value) -> Option<Search> {
        match key {
            Value::Str(_) if !key.is_small() || self.converts_text() => None,
            Value::Str(text) => Some(self.search_text(text)),
            Value::MintedId(_) if matches!(self.key_type, Type::String) => None,
            Value::MintedId(id) => {
                Some(self.search_word(id.bits(), |held| matches!(held, Value::MintedId(_))))
            }
            Value::Int(number) => Some(self.search_word(number.bits(), |held| matches!(held, Value::Int(_)))),
            _ => None,
        }
    }

    #[inline(always)]
    fn converts_text(&self) -> bool {
        self.folds_case || matches!(self.key_type, Type::Id)
    }

    #[inline(always)]
    fn search_text(&self, text: &Str) -> Search {
        let mut hasher = FxHasher::default();
        hasher.write(text.as_bytes());
        let hash = hasher.finish();
        (hash, self.find_only(hash, |held| matches!(held, Value::Str(held) if held == text)))
    }

    /// Hashing one word loses nothing, so a key of the same kind and hash is the same key.
    #[inline(always)]
    fn search_word(&self, bits: u64, is_same_kind: impl Fn(&Value) -> bool) -> Search {
        let hash = bits.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26);
        (hash, self.find(hash, is_same_kind))
    }

    #[inline(always)]
    fn store(
        self: &Rc<Self>,
        heap: &mut Heap,
        search: Search,
        key: &Value,
        value: Value,
    ) -> Result<Option<Value>> {
        match search {
            (_, Some(place)) => self.overwrite(heap, place, value).map(Some),
            (hash, None) => self.append(heap, hash, key.clone(), value).map(|()| None),
        }
    }

    /// A key as the table's type has it: an Id among Strings is a String, and the other way round.
    fn own_key<'v>(&self, key: &'v Value) -> Cow<'v, Value> {
        match (key, self.key_type) {
            (Value::Str(text), _) if self.folds_case => Cow::Owned(text.to_lowercase().into()),
            (Value::MintedId(_) | Value::ForeignId(_), Type::String) => {
                key.str().map_or(Cow::Borrowed(key), |text| Cow::Owned(text.into()))
            }
            (Value::Str(_), Type::Id) => key.id().map_or(Cow::Borrowed(key), |id| Cow::Owned(id.into())),
            _ => Cow::Borrowed(key),
        }
    }
}

impl Machine {
    pub fn look_up(&mut self, table: &Value, key: &Value, wanted: Lookup) -> Result<Value> {
        let table = table.table()?;
        Ok(table.answer(self.place_of(table, key)?, wanted, Value::clone))
    }

    /// `None` if the key is absent.
    pub fn table_get(&mut self, table: &Table, key: &Value) -> Result<Option<Value>> {
        Ok(self.place_of(table, key)?.map(|place| table.peek_at(place, Value::clone)))
    }

    pub fn table_contains(&mut self, table: &Table, key: &Value) -> Result<bool> {
        Ok(self.place_of(table, key)?.is_some())
    }

    /// Gives the value that the key had, or `None` if it is new. A Set's values are null.
    #[inline]
    pub fn table_put(&mut self, table: &Rc<Table>, key: &Value, value: Value) -> Result<Option<Value>> {
        match table.search_quickly(key) {
            Some(search) => table.store(&mut self.heap, search, key, value),
            None => rarely(|| {
                let key = table.own_key(key);
                let search = self.search(table, &key)?;
                table.store(&mut self.heap, search, &key, value)
            }),
        }
    }

    /// Adds an item to a Set, and tells whether it was new.
    #[inline(always)]
    pub fn table_add(&mut self, set: &Rc<Table>, item: &Value) -> Result<bool> {
        match set.search_quickly(item) {
            Some((_, Some(_))) => set.check_writable().map(|()| false),
            Some((hash, None)) => set.append(&mut self.heap, hash, item.clone(), Value::Null).map(|()| true),
            None => rarely(|| Ok(self.table_put(set, item, Value::Null)?.is_none())),
        }
    }

    /// Gives the value that the key had, or `None` if it was absent.
    pub fn table_remove(&mut self, table: &Rc<Table>, key: &Value) -> Result<Option<Value>> {
        let place = self.place_of(table, key)?;
        place.map(|place| table.remove_at(&mut self.heap, place)).transpose()
    }

    #[inline]
    fn place_of(&mut self, table: &Table, key: &Value) -> Result<Option<usize>> {
        Ok(table.search_quickly(key).map_or_else(|| self.search(table, &table.own_key(key)), Ok)?.1)
    }

    /// The key is already [the table's own](Table::own_key).
    fn search(&mut self, table: &Table, key: &Value) -> Result<Search> {
        match key {
            _ if let Some(search) = table.search_quickly(key) => Ok(search),
            Value::Str(text) => self.work_on(key).map(|()| table.search_text(text)),
            Value::ForeignId(id) => {
                let hash = FxBuildHasher.hash_one(id);
                Ok((hash, table.find(hash, |held| matches!(held, Value::ForeignId(held) if held == id))))
            }
            Value::Null => Ok((0, table.find(0, Value::is_null))),
            other => self.search_by_equals(table, other),
        }
    }

    fn search_by_equals(&mut self, table: &Table, key: &Value) -> Result<Search> {
        let hash = FxBuildHasher.hash_one(self.hash_code(key)?);
        let mut candidates = smallvec::SmallVec::<[Value; 2]>::new();
        table.find(hash, |held| {
            candidates.push(held.clone());
            false
        });
        self.work(candidates.len() / 2)?;
        for candidate in candidates {
            if self.equals(key, &candidate)? {
                // `equals` may have changed the table, so the place is found afterwards.
                return Ok((hash, table.find(hash, |held| held.is_identical_to(&candidate))));
            }
        }
        Ok((hash, None))
    }
}
