//! Static variables, which each transaction initialises afresh.

use super::{Event, Machine, Result, Stop, Value};
use crate::check::ClassRef;

/// The static variables of one transaction.
#[derive(Default)]
pub struct Statics {
    values: Vec<Value>,
    /// By class number.
    initialised: Vec<bool>,
    in_use: Vec<ClassRef>,
}

impl Statics {
    #[inline(always)]
    pub fn is_initialised(&self, class: ClassRef) -> bool {
        self.initialised.get(class.number) == Some(&true)
    }

    pub(super) fn begin(&mut self, class: ClassRef) {
        self.initialised.resize(self.initialised.len().max(class.number + 1), false);
        self.values.resize(self.values.len().max(class.members().static_slots.end), Value::Null);
        self.initialised[class.number] = true;
        self.in_use.push(class);
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> &Value {
        self.values.get(slot).unwrap_or(&Value::Null)
    }

    #[inline(always)]
    pub fn replace(&mut self, slot: usize, value: Value) -> Value {
        self.values.get_mut(slot).map_or(Value::Null, |held| std::mem::replace(held, value))
    }

    /// The classes that this transaction has initialised, in that order.
    pub fn classes(&self) -> &[ClassRef] {
        &self.in_use
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &Value> {
        self.in_use.iter().flat_map(|class| &self.values[class.members().static_slots.clone()])
    }

    pub(super) fn reset(&mut self) {
        for class in self.in_use.drain(..) {
            self.initialised[class.number] = false;
            self.values[class.members().static_slots.clone()].fill(Value::Null);
        }
    }
}

impl Machine {
    /// Runs a class's static initialisers, if this transaction has not begun to.
    #[inline(always)]
    pub fn initialise(&mut self, class: ClassRef) -> Result<()> {
        if self.statics.is_initialised(class) { Ok(()) } else { self.run_static_initialisers(class) }
    }

    #[cold]
    fn run_static_initialisers(&mut self, class: ClassRef) -> Result<()> {
        class.unit.errors().map_or(Ok(()), |errors| Err(Stop::Compile(class.unit.file.source, errors)))?;
        self.statics.begin(class);
        if let Some(superclass) = class.superclass() {
            self.initialise(superclass)?;
        }
        if let Some(initialiser) = class.members().static_initialiser {
            self.call_routine(self.routine(initialiser), None, &[])?;
        }
        if !class.is_builtin() {
            self.emit(Event::StaticsInitialised { class });
        }
        Ok(())
    }
}
