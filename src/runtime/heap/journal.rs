//! The instance of a batch job, which is kept in place and not copied for each chunk.
//!
//! Writes to it are journalled. A failed or stateless chunk undoes them, and a commit visits only what is
//! new or changed, so a job that collects a million Ids takes linear time.

use super::size::own_size;
use super::table::Entries;
use super::{Container, Detached, Entry, Heap, JOURNALLED, List, Object, Record, SAVED, Table, container};
use crate::check::{ClassRef, VariableRef};
use crate::primitive::{Str, Text};
use crate::runtime::{Exc, Fault, Value};
use indexmap::map::MutableKeys;
use std::rc::{Rc, Weak};

/// What one write to saved state replaced.
pub(super) enum Change {
    /// With the texts among those fields that have since grown in place.
    Fields(Rc<Object>, Box<[Value]>, Vec<Growth>),
    Record(Rc<Record>, Vec<Entry>),
    Inserted(Rc<List>, usize),
    Removed(Rc<List>, usize, Value),
    Replaced(Rc<List>, usize, Value),
    Items(Rc<List>, Vec<Value>),
    Appended(Rc<Table>),
    /// The old value at a place, and the key too if the entry was removed.
    Entry(Rc<Table>, usize, Option<Value>, Value),
    Entries(Rc<Table>, Entries, usize),
}

/// How long the text in a slot was.
pub(super) struct Growth {
    slot: usize,
    bytes: usize,
    units: usize,
}

/// A value that the platform cannot carry from one transaction to the next.
#[derive(Clone, Copy, Debug)]
pub struct Unserialisable {
    pub class: ClassRef,
    /// The user's field that holds it.
    pub field: Option<VariableRef>,
    pub in_list: bool,
}

impl From<Unserialisable> for Fault {
    fn from(problem: Unserialisable) -> Fault {
        let name = &problem.class.qualified_name;
        Exc::SERIALIZATION.throw(if problem.in_list {
            format!(
                "Not Serializable: com/salesforce/api/fast/List$$lcom/salesforce/api/{}$$r",
                name.replace('.', "/")
            )
        } else {
            format!("Not Serializable: {name}")
        })
    }
}

pub(super) fn unserialisable_class(value: &Value) -> Option<ClassRef> {
    let class = match value {
        Value::Object(object) if !object.class().is_exception() => object.class(),
        Value::Native(native) => native.class,
        _ => return None,
    };
    (class.is_builtin() && class.modifiers.is_annotated("NotSerializable")).then_some(class)
}

/// A recount waits until the state has grown by this share of its size.
const RECOUNTS_PER_DOUBLING: usize = 8;
/// Garbage is looked for when there is a new suspect for each this many bytes of state.
const BYTES_PER_SUSPECT: usize = 256;
const MIN_SUSPECTS: usize = 1024;
/// A text of fewer bytes is as quickly copied.
const WORTH_SHARING: usize = 256;

/// An instance that lives across transactions. A machine runs one of these at a time.
pub struct SavedState {
    root: Detached,
    /// At least the true size: what a chunk lets go of is not taken off until the next recount.
    size_bound: usize,
    /// What chunks have added since the last recount, even those that failed.
    growth: usize,
    /// What the running transaction has added.
    uncommitted: usize,
    /// How many saved suspects outlived the last search for garbage.
    live_suspects: usize,
}

impl SavedState {
    pub fn new(root: Detached) -> SavedState {
        let (size_bound, _) = mark_saved(vec![root.value().clone()]);
        SavedState { root, size_bound, growth: size_bound, uncommitted: 0, live_suspects: 0 }
    }

    pub fn instance(&self) -> &Value {
        self.root.value()
    }

    /// Serialises what the transaction wrote, and gives the size of the state with it. The size may be an
    /// overestimate, by an eighth at most. Commit or roll back next.
    pub fn prepare(&mut self, heap: &mut Heap) -> Result<usize, Unserialisable> {
        let (mut fresh, mut appended) = (std::mem::take(&mut heap.adopted), 0);
        for change in &heap.journal {
            match change {
                Change::Fields(object, old, growths) => {
                    let length = |slot: usize| old[slot].str().map_or(0, |text| text.utf16_len());
                    appended +=
                        growths.iter().map(|growth| length(growth.slot) - growth.units).sum::<usize>();
                    clear_transient_fields(object);
                    let fields = object.fields.borrow();
                    for (new, old) in fields.iter().zip(old).filter(|(new, old)| !takes_same_room(new, old)) {
                        match (new, old) {
                            // Counted whole, a log that grows would bring a recount after every chunk.
                            (Value::Str(new), Value::Str(old)) if new.utf16_len() > old.utf16_len() => {
                                appended += new.utf16_len() - old.utf16_len();
                            }
                            _ => fresh.push(new.clone()),
                        }
                    }
                }
                Change::Record(record, _) => record.for_each_child(&mut |value| fresh.push(value.clone())),
                _ => {}
            }
        }
        let (added, met_unserialisable) = mark_saved(fresh);
        let size = added + appended;
        if met_unserialisable {
            // It may have been let go of since it was written, so only a walk from the root can tell.
            Heap::detached_copy(self.instance())?;
        }
        self.uncommitted = size;
        self.growth += size;
        if self.growth > self.size_bound.max(1 << 16) / RECOUNTS_PER_DOUBLING {
            let exact = Heap::size_of([self.instance()]);
            (self.size_bound, self.uncommitted) = (exact.saturating_sub(size), exact.min(size));
            self.growth = 0;
        }
        Ok(self.size_bound + self.uncommitted)
    }

    pub fn commit(&mut self, heap: &mut Heap) {
        self.size_bound += std::mem::take(&mut self.uncommitted);
        heap.field_changes.clear();
        heap.journal.drain(..).for_each(|change| change.target().header().set(JOURNALLED, false));
    }

    pub fn roll_back(&mut self, heap: &mut Heap) {
        self.uncommitted = 0;
        heap.adopted.clear();
        heap.field_changes.clear();
        while let Some(change) = heap.journal.pop() {
            change.target().header().set(JOURNALLED, false);
            change.undo();
        }
    }

    /// Now and then, frees the cycles that the state has let go of. Call it between transactions.
    pub fn collect_garbage(&mut self, heap: &mut Heap) {
        let due = 2 * self.live_suspects + MIN_SUSPECTS + self.size_bound / BYTES_PER_SUSPECT;
        if heap.saved_suspects.len() > due {
            let reached = Heap::reachable_from(self.instance());
            let is_reached = |suspect: &Weak<dyn Container>| reached.contains(&suspect.as_ptr().addr());
            let garbage = heap.saved_suspects.extract_if(.., |suspect| !is_reached(suspect));
            garbage.filter_map(|suspect| suspect.upgrade()).for_each(|holder| holder.empty());
            self.live_suspects = heap.saved_suspects.len();
        }
    }

    /// Frees the state and all that it ever held. Call it between transactions.
    pub fn release(self, heap: &mut Heap) {
        drop(self);
        heap.saved_suspects
            .drain(..)
            .filter_map(|suspect| suspect.upgrade())
            .for_each(|holder| holder.empty());
    }
}

impl Heap {
    /// Appends to a text that was in a field, and gives how many bytes that had to copy. The journal lets go of
    /// its own handle meanwhile, or a job that keeps a log would copy all of it in each chunk.
    pub(super) fn grow_field(
        &mut self,
        object: &Rc<Object>,
        slot: usize,
        text: &mut Str,
        tail: &Text,
    ) -> usize {
        if text.len() >= WORTH_SHARING
            && object.header.has(JOURNALLED)
            && let Some(Change::Fields(_, old, growths)) = self.change_of_fields(object)
            && let Some(Value::Str(earlier)) = old.get_mut(slot)
            && earlier.same(text)
        {
            if growths.iter().all(|growth| growth.slot != slot) {
                growths.push(Growth { slot, bytes: text.len(), units: text.utf16_len() });
            }
            *earlier = Str::default();
            let copied = text.append(tail);
            *earlier = text.clone();
            return copied;
        }
        text.append(tail)
    }

    fn change_of_fields(&mut self, object: &Rc<Object>) -> Option<&mut Change> {
        let is_its =
            |change: &Change| matches!(change, Change::Fields(changed, ..) if Rc::ptr_eq(changed, object));
        let place = self.field_changes.entry(Rc::as_ptr(object).addr());
        let place = (*place.or_insert_with(|| self.journal.iter().rposition(is_its)))?;
        self.journal.get_mut(place)
    }

    /// Whether the running transaction has written to this very part of a batch's instance.
    pub fn has_written(&self, value: &Value) -> bool {
        container(value).is_some_and(|holder| {
            self.journal.iter().any(|change| std::ptr::addr_eq(change.target(), holder))
        })
    }
}

fn takes_same_room(new: &Value, old: &Value) -> bool {
    match new.address() {
        Some(address) => old.address() == Some(address),
        None => own_size(new) == own_size(old),
    }
}

/// Gives the size of what was not saved before, and whether any of it cannot be serialised.
fn mark_saved(mut pending: Vec<Value>) -> (usize, bool) {
    let (mut size, mut met_unserialisable) = (0, false);
    while let Some(value) = pending.pop() {
        met_unserialisable |= unserialisable_class(&value).is_some();
        match container(&value) {
            Some(holder) if holder.header().has(SAVED) => continue,
            Some(holder) => {
                holder.header().set(SAVED, true);
                if let Value::Object(object) = &value {
                    clear_transient_fields(object);
                }
                holder.for_each_child(&mut |child| pending.push(child.clone()));
            }
            None => {}
        }
        size += own_size(&value);
    }
    (size, met_unserialisable)
}

fn clear_transient_fields(object: &Object) {
    let variables = &object.class().members().instance_variables;
    for (field, variable) in object.fields.borrow_mut().iter_mut().zip(variables) {
        if variable.modifiers.is_transient() {
            *field = Value::Null;
        }
    }
}

impl Change {
    fn target(&self) -> &dyn Container {
        match self {
            Change::Fields(object, ..) => &**object,
            Change::Record(record, _) => &**record,
            Change::Inserted(list, _)
            | Change::Removed(list, ..)
            | Change::Replaced(list, ..)
            | Change::Items(list, _) => &**list,
            Change::Appended(table) | Change::Entry(table, ..) | Change::Entries(table, ..) => &**table,
        }
    }

    /// Changes are undone newest first, so each index is as it was when the change was made.
    fn undo(self) {
        match self {
            Change::Fields(object, mut fields, growths) => {
                for Growth { slot, bytes, .. } in growths {
                    fields[slot] = fields[slot].as_str().map(|grown| &grown[..bytes]).into();
                }
                object.fields.replace(fields);
            }
            Change::Record(record, entries) => _ = record.entries.replace(entries),
            Change::Inserted(list, index) => _ = list.items.borrow_mut().remove(index),
            Change::Removed(list, index, old) => list.items.borrow_mut().insert(index, old),
            Change::Replaced(list, index, old) => list.items.borrow_mut()[index] = old,
            Change::Items(list, items) => _ = list.items.replace(items),
            Change::Appended(table) => {
                table.entries.borrow_mut().pop();
                table.live.set(table.len() - 1);
            }
            Change::Entry(table, place, removed_key, old) => {
                if let Some((key, value)) = table.entries.borrow_mut().get_index_mut2(place) {
                    *value = old;
                    if removed_key.is_some() {
                        key.value = removed_key;
                        table.live.set(table.len() + 1);
                    }
                }
            }
            Change::Entries(table, entries, live) => {
                table.entries.replace(entries);
                table.live.set(live);
            }
        }
    }
}
