//! Equality, hash codes and order.

use super::{Entry, Key, Machine, Record, Result, Table, Value};
use crate::primitive::{RecordId, Str};
use std::cmp::Ordering;

const ITEMS_PER_STEP: usize = 4;

impl Value {
    /// The order of two numbers, two instants, two times or two Ids. `None` for any other pair.
    #[inline]
    pub fn scalar_order(&self, other: &Value) -> Option<Ordering> {
        use Value::*;
        Some(match (self, other) {
            (Int(a), Int(b)) => a.get().cmp(&b.get()),
            (Int(_) | Long(_), Int(_) | Long(_)) => self.long().ok()?.cmp(&other.long().ok()?),
            (
                Int(_) | Long(_) | SmallDecimal(_) | BigDecimal(_),
                Int(_) | Long(_) | SmallDecimal(_) | BigDecimal(_),
            ) => self.decimal().ok()?.cmp(&other.decimal().ok()?),
            (
                Int(_) | Long(_) | SmallDecimal(_) | BigDecimal(_) | Double(_),
                Int(_) | Long(_) | SmallDecimal(_) | BigDecimal(_) | Double(_),
            ) => self.double().ok()?.partial_cmp(&other.double().ok()?)?,
            (Date(_) | Datetime(_), Date(_) | Datetime(_)) => {
                self.datetime().ok()?.cmp(&other.datetime().ok()?)
            }
            (Time(a), Time(b)) => a.get().cmp(&b.get()),
            _ => self.as_id()?.cmp(&other.as_id()?),
        })
    }

    /// `===`: the same object, or equal values where there is no object to be the same.
    pub fn is_identical_to(&self, other: &Value) -> bool {
        use Value::*;
        match (self, other) {
            (Null, Null) => true,
            (Bool(a), Bool(b)) => a.get() == b.get(),
            (Str(a), Str(b)) => a == b,
            (id, Str(text)) | (Str(text), id) => {
                id.as_id().is_some_and(|id| RecordId::parse(text) == Some(id))
            }
            (Blob(a), Blob(b)) => a == b,
            (Enum(a), Enum(b)) => a == b,
            (Type(a), Type(b)) => a == b,
            (SObjectType(a), SObjectType(b)) => a == b,
            (SObjectField(a), SObjectField(b)) => a == b,
            (Set(_), Map(_)) | (Map(_), Set(_)) => false,
            _ => match self.address() {
                Some(address) => other.address() == Some(address),
                None => self.scalar_order(other) == Some(Ordering::Equal),
            },
        }
    }
}

impl Machine {
    /// As `a.equals(b)`, where letter case counts and two nulls are equal.
    pub fn equals(&mut self, a: &Value, b: &Value) -> Result<bool> {
        match self.layout_of_instance(a).and_then(|layout| layout.equals) {
            Some(_) if b.is_null() => Ok(false),
            Some(equals) => self.call_routine(equals, Some(a), std::slice::from_ref(b))?.bool(),
            None => self.default_equals(a, b),
        }
    }

    /// Equality for a value whose class does not define it.
    pub fn default_equals(&mut self, a: &Value, b: &Value) -> Result<bool> {
        self.work_on_both(a, b)?;
        if a.is_identical_to(b) {
            return Ok(true);
        }
        match (a, b) {
            (Value::List(a), Value::List(b)) if a.len() == b.len() => {
                self.work(a.len() / ITEMS_PER_STEP)?;
                self.all_equal(a.to_vec().into_iter().zip(b.to_vec()))
            }
            (Value::Set(a), Value::Set(b)) => self.tables_equal(a, b, false),
            (Value::Map(a), Value::Map(b)) => self.tables_equal(a, b, true),
            (Value::Double(a), Value::Double(b)) => Ok(a.get().is_nan() && b.get().is_nan()),
            (Value::Record(a), Value::Record(b)) => self.records_equal(a, b),
            _ => Ok(false),
        }
    }

    fn all_equal(&mut self, pairs: impl IntoIterator<Item = (Value, Value)>) -> Result<bool> {
        self.nested(|machine| {
            for (a, b) in pairs {
                if !machine.equals(&a, &b)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    fn tables_equal(&mut self, a: &Table, b: &Table, with_values: bool) -> Result<bool> {
        if a.len() != b.len() {
            return Ok(false);
        }
        self.work(a.len() / ITEMS_PER_STEP)?;
        let mut pairs = Vec::new();
        for (key, value) in a.entries() {
            match self.nested(|machine| machine.table_get(b, &key))? {
                Some(other) => pairs.extend(with_values.then_some((value, other))),
                None => return Ok(false),
            }
        }
        self.all_equal(pairs)
    }

    fn records_equal(&mut self, a: &Record, b: &Record) -> Result<bool> {
        let populated = |record: &Record| record.entries().iter().filter(|entry| is_compared(entry)).count();
        if a.object != b.object || populated(a) != populated(b) {
            return Ok(false);
        }
        let entries = a.entries().to_vec().into_iter().filter(is_compared);
        let pairs: Option<Vec<_>> = entries.map(|entry| Some((entry.value, b.get(entry.key)?))).collect();
        pairs.map_or(Ok(false), |pairs| self.all_equal(pairs))
    }

    /// As `hashCode()`. Primitives and collections follow Java.
    pub fn hash_code(&mut self, value: &Value) -> Result<i32> {
        match self.layout_of_instance(value).and_then(|layout| layout.hash_code) {
            Some(hash_code) => self.call_routine(hash_code, Some(value), &[])?.int(),
            None => self.default_hash_code(value),
        }
    }

    /// The hash code of a value whose class does not define one. The same in every run.
    pub fn default_hash_code(&mut self, value: &Value) -> Result<i32> {
        self.work_on(value)?;
        let fold = |bits: i64| (bits ^ (bits as u64 >> 32) as i64) as i32;
        let of_text = |text: &str| Str::from(text).hash_code();
        Ok(match value {
            Value::Null => 0,
            Value::Bool(flag) => [1237, 1231][usize::from(flag.get())],
            Value::Int(number) => number.get(),
            Value::Long(number) => fold(*number),
            Value::Double(number) => fold(number.bits() as i64),
            Value::SmallDecimal(_) | Value::BigDecimal(_) => match value.decimal()?.small_parts() {
                Some((unscaled, scale)) => fold(unscaled).wrapping_mul(31).wrapping_add(scale),
                None => of_text(&value.decimal()?.to_string()),
            },
            Value::Str(_) | Value::MintedId(_) | Value::ForeignId(_) => value.str()?.hash_code(),
            Value::Date(_) | Value::Datetime(_) => fold(value.datetime()?.0),
            Value::Time(time) => time.get().0 as i32,
            Value::Blob(bytes) => {
                bytes.iter().fold(1, |hash: i32, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
            }
            Value::Enum(value) => (value.class.name.len() << 16 | value.ordinal) as i32,
            Value::Type(ty) => of_text(&ty.to_string()),
            Value::SObjectType(object) => object.index as i32,
            Value::SObjectField(field) => (field.object.index as i32) << 16 | i32::from(field.index),
            Value::Native(native) => of_text(native.class.name),
            Value::Object(object) => {
                if object.identity.get() == 0 {
                    self.org.identities += 1;
                    object.identity.set(self.org.identities.wrapping_mul(0x9E37_79B9) >> 1 | 1);
                }
                object.identity.get() as i32
            }
            Value::List(list) => {
                let hashes = self.hash_codes(list.to_vec())?;
                hashes.fold(1, |hash: i32, item| hash.wrapping_mul(31).wrapping_add(item))
            }
            Value::Set(table) => self.hash_codes(table.keys())?.fold(0, i32::wrapping_add),
            Value::Map(table) => {
                let (keys, values) = (self.hash_codes(table.keys())?, self.hash_codes(table.values())?);
                keys.zip(values).map(|(key, value)| key ^ value).fold(0, i32::wrapping_add)
            }
            Value::Record(record) => {
                let values = record.entries().iter().map(|entry| entry.value.clone()).collect();
                self.hash_codes(values)?.fold(record.object.index as i32, i32::wrapping_add)
            }
        })
    }

    fn hash_codes(&mut self, values: Vec<Value>) -> Result<std::vec::IntoIter<i32>> {
        self.work(values.len() / ITEMS_PER_STEP)?;
        let hashes: Vec<i32> =
            self.nested(|machine| values.iter().map(|value| machine.hash_code(value)).collect())?;
        Ok(hashes.into_iter())
    }
}

/// A field that was set to null differs from one that was never set, except for the Id.
fn is_compared(entry: &Entry) -> bool {
    !entry.value.is_null() || entry.assigned && entry.key != Key::Field(0)
}
