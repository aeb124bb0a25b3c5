//! Mutable objects, and the one door through which they are written.
//!
//! Values are reference-counted. Every write passes the [`Heap`], which journals it if the target is part
//! of a job's saved state, and remembers the target if the write could have closed a cycle.

mod copy;
mod glance;
mod journal;
mod list;
mod object;
mod record;
mod release;
mod size;
mod table;

pub use copy::Detached;
pub use journal::{SavedState, Unserialisable};
pub use list::{List, ListCursor};
pub use object::{Native, Object};
pub use record::{Entry, Key, Record, RecordError};
pub use table::Table;

use super::{Exc, Result, Value};
use crate::primitive::rarely;
use journal::Change;
use release::{release, release_each};
use rustc_hash::FxHashMap;
use std::cell::Cell;
use std::rc::{Rc, Weak};

#[derive(Default)]
pub struct Heap {
    /// Bytes, by Apex's own sizes, made in this transaction. Only tells when to measure what is live.
    pub(super) allocated: usize,
    journal: Vec<Change>,
    /// By address, where the journal has an object's fields, once that has been asked.
    field_changes: FxHashMap<usize, Option<usize>>,
    /// Values put into saved collections, which become saved themselves at commit.
    adopted: Vec<Value>,
    suspects: Vec<Weak<dyn Container>>,
    /// Suspects that became saved state. The job may yet let go of them.
    saved_suspects: Vec<Weak<dyn Container>>,
}

#[derive(Default)]
struct Header(Cell<u8>);

/// Part of a job's state, so writes are journalled.
const SAVED: u8 = 1;
/// The journal holds a whole earlier copy, so further writes need no entry.
const JOURNALLED: u8 = 2;
const SUSPECT: u8 = 4;
const READ_ONLY: u8 = 8;

impl Header {
    #[inline]
    fn has(&self, flags: u8) -> bool {
        self.0.get() & flags != 0
    }

    fn set(&self, flags: u8, on: bool) {
        self.0.set(if on { self.0.get() | flags } else { self.0.get() & !flags });
    }

    #[inline]
    fn needs_journal(&self) -> bool {
        self.0.get() & (SAVED | JOURNALLED) == SAVED
    }

    #[inline]
    fn check_writable(&self) -> Result<()> {
        if self.has(READ_ONLY) { Err(Exc::FINAL.fatal("Collection is read-only")) } else { Ok(()) }
    }
}

trait Container {
    fn header(&self) -> &Header;

    /// Lets go of every value held, which breaks any cycle through this container.
    fn empty(&self);

    fn for_each_child(&self, visit: &mut dyn FnMut(&Value));
}

fn container(value: &Value) -> Option<&dyn Container> {
    match value {
        Value::Object(object) => Some(&**object),
        Value::List(list) => Some(&**list),
        Value::Set(table) | Value::Map(table) => Some(&**table),
        Value::Record(record) => Some(&**record),
        _ => None,
    }
}

impl Heap {
    /// Notes that `holder` is about to hold `value`.
    #[inline]
    fn link<C: Container + 'static>(&mut self, holder: &Rc<C>, value: &Value) {
        if value.is_container() && !holder.header().has(SUSPECT) {
            self.suspect(holder);
        }
    }

    /// The same for a collection, whose journal entries do not hold what was put in.
    #[inline]
    fn admit<C: Container + 'static>(&mut self, holder: &Rc<C>, value: &Value) {
        self.link(holder, value);
        if holder.header().has(SAVED) {
            rarely(|| self.adopted.push(value.clone()));
        }
    }

    #[inline(never)]
    fn suspect<C: Container + 'static>(&mut self, holder: &Rc<C>) {
        if self.suspects.len() == self.suspects.capacity() {
            self.suspects.retain(|suspect| suspect.strong_count() > 0);
            self.suspects.reserve(self.suspects.len());
        }
        holder.header().set(SUSPECT, true);
        self.suspects.push(Rc::downgrade(holder) as Weak<dyn Container>);
    }

    /// At least as many as the containers that may be in a cycle.
    pub(super) fn suspect_count(&self) -> usize {
        self.suspects.len()
    }

    /// Lets all that this transaction has made so far outlive it. None of that may be in a cycle.
    pub fn spare_from_sweep(&mut self) {
        for suspect in self.suspects.drain(..).filter_map(|suspect| suspect.upgrade()) {
            suspect.header().set(SUSPECT, false);
        }
    }

    /// Frees the cycles of a transaction that has ended. Of what it wrote to, only saved state lives on.
    pub(super) fn sweep(&mut self) {
        for suspect in self.suspects.drain(..) {
            match suspect.upgrade() {
                Some(holder) if holder.header().has(SAVED) => self.saved_suspects.push(suspect),
                Some(holder) => {
                    holder.header().set(SUSPECT, false);
                    holder.empty();
                }
                None => {}
            }
        }
        self.allocated = 0;
    }
}
