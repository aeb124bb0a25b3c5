//! Apex and metadata names, which ignore letter case, and the definitions that they stand for.

use compact_str::CompactString;
use indexmap::{Equivalent, IndexMap};
use rustc_hash::FxBuildHasher;
use std::hash::{Hash, Hasher};

/// An ordered map whose keys match in any letter case and keep their first spelling.
#[derive(Clone, Debug)]
pub struct NameMap<V>(IndexMap<Key<Box<str>>, V, FxBuildHasher>);

#[derive(Clone, Debug)]
struct Key<S>(S);

struct Probe<'a>(&'a str);

impl<V> NameMap<V> {
    pub fn get(&self, name: &str) -> Option<&V> {
        self.0.get(&Probe(name))
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut V> {
        self.0.get_mut(&Probe(name))
    }

    pub fn contains(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Returns the value that this one replaces.
    pub fn insert(&mut self, name: &str, value: V) -> Option<V> {
        self.0.insert(Key(name.into()), value)
    }

    pub fn get_or_insert_with(&mut self, name: &str, make: impl FnOnce() -> V) -> &mut V {
        self.0.entry(Key(name.into())).or_insert_with(make)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &V)> {
        self.0.iter().map(|(key, value)| (&*key.0, value))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(|key| &*key.0)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.0.values()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.0.values_mut()
    }

    pub fn into_values(self) -> impl Iterator<Item = V> {
        self.0.into_values()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<V> Default for NameMap<V> {
    fn default() -> Self {
        NameMap(IndexMap::default())
    }
}

impl<S: AsRef<str>, V> FromIterator<(S, V)> for NameMap<V> {
    fn from_iter<I: IntoIterator<Item = (S, V)>>(entries: I) -> Self {
        NameMap(entries.into_iter().map(|(name, value)| (Key(name.as_ref().into()), value)).collect())
    }
}

impl Hash for Probe<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Setting bit 5 folds letters. It also merges a few signs, which equality tells apart.
        let mut write = |word: u64| state.write_u64(word | 0x2020_2020_2020_2020);
        let bytes = self.0.as_bytes();
        match bytes.last_chunk() {
            // The last word may overlap the one before it.
            Some(last) => {
                bytes[..bytes.len() - 1]
                    .as_chunks()
                    .0
                    .iter()
                    .for_each(|word| write(u64::from_le_bytes(*word)));
                write(u64::from_le_bytes(*last));
            }
            None => write(bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))),
        }
    }
}

impl Equivalent<Key<Box<str>>> for Probe<'_> {
    fn equivalent(&self, key: &Key<Box<str>>) -> bool {
        *self.0 == *key.0 || self.0.eq_ignore_ascii_case(&key.0)
    }
}

impl Hash for Key<Box<str>> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Probe(&self.0).hash(state);
    }
}

impl PartialEq for Key<Box<str>> {
    fn eq(&self, other: &Self) -> bool {
        Probe(&self.0).equivalent(other)
    }
}

impl Eq for Key<Box<str>> {}

/// The parts with dots between them. A short name takes no allocation.
pub fn dotted(parts: &[&str]) -> CompactString {
    let mut name = CompactString::default();
    for (at, part) in parts.iter().enumerate() {
        name.extend((at > 0).then_some('.'));
        name.push_str(part);
    }
    name
}

/// The candidate that `name` is most likely a misspelling of.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let allowed = name.len().div_ceil(4).min(3);
    let mut own = [0_u8; 32];
    letters(&name).for_each(|letter| own[letter] = own[letter].saturating_add(1));
    // An edit brings in at most one letter, which rules most names out before the costly measure.
    let is_near = |candidate: &str| {
        let mut unused = own;
        let is_new =
            |&letter: &usize| unused[letter].checked_sub(1).map(|rest| unused[letter] = rest).is_none();
        let deletions = name.len().saturating_sub(candidate.len());
        letters(candidate).filter(is_new).nth(allowed - deletions).is_none()
    };
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= allowed && is_near(candidate))
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// A number under 32 for each character. Both cases of a letter have the same, as a few others do.
fn letters(name: &str) -> impl Iterator<Item = usize> {
    name.bytes().filter(u8::is_ascii).map(|byte| usize::from(byte % 32))
}

/// Keeps a definition for the life of the process, so that it can be shared as a plain reference.
///
/// Only for what is made once per loaded program: sources, types, classes and schema objects.
pub fn intern<T>(definition: T) -> &'static T {
    Box::leak(Box::new(definition))
}

/// Makes a definition equal only to itself.
macro_rules! identified_by_address {
    ($name:ty) => {
        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $name {}

        impl std::hash::Hash for $name {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self, state);
            }
        }
    };
}
pub(crate) use identified_by_address;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_of_any_length_is_found_in_any_case() {
        let longest = "Billing_Contact_Email__c";
        let names: NameMap<usize> = (0..=longest.len()).map(|length| (&longest[..length], length)).collect();
        for length in 0..=longest.len() {
            assert_eq!(names.get(&longest[..length].to_uppercase()), Some(&length));
        }
    }

    #[test]
    fn suggests_only_what_is_near() {
        let suggested = |name| closest(name, ["Account", "AccountShare", "Contact"]);
        assert_eq!(["acount", "Accuont", "Acccount", "Akkount"].map(suggested), [Some("Account"); 4]);
        assert_eq!(["Amt", "tnuoccA", ""].map(suggested), [None; 3]);
    }
}
