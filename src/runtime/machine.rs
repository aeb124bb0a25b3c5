//! The machine: all of an org's changing state, as data.

use super::call::Activation;
use super::statics::Statics;
use super::{
    Compiler, Event, Extensions, Fault, Heap, Host, Layout, Limits, Observer, Result, Stack, Transaction,
    Value,
};
use crate::check::{ClassRef, Program, Type};
use crate::primitive::{Date, Datetime, RecordId};
use crate::schema::{FieldRef, ObjectRef};
use crate::store::Store;
use jiff::tz::TimeZone;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use std::rc::Rc;

const CLOCK_STEPS: usize = 100;

/// What lasts from one transaction to the next. Cloning it forks the org.
#[derive(Clone)]
pub struct OrgState {
    pub store: Store,
    /// When the running transaction began, or when the next one will.
    pub clock: Datetime,
    pub random: Xoshiro256PlusPlus,
    pub user: RecordId,
    /// The running user's.
    pub timezone: TimeZone,
    pub extensions: Extensions,
    /// How many objects have been given a hash code.
    pub(super) identities: u32,
}

impl OrgState {
    /// With no rows at all.
    pub fn new(clock: Datetime, timezone: TimeZone, seed: u64, user: RecordId) -> OrgState {
        let (store, extensions, identities) = Default::default();
        OrgState {
            store,
            clock,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            user,
            timezone,
            extensions,
            identities,
        }
    }
}

/// One thread's interpreter state. Many machines can share a program.
pub struct Machine {
    pub program: &'static Program,
    pub org: OrgState,
    pub transaction: Transaction,
    pub limits: Limits,
    pub heap: Heap,
    pub statics: Statics,
    /// What a higher module has worked out and wants to keep, such as query plans, and the run's options.
    pub cache: Extensions,
    pub host: Rc<dyn Host>,
    pub observers: Vec<Box<dyn Observer>>,
    pub watch: super::Watch,
    pub compiler: &'static dyn Compiler,
    pub stack: Stack,
    /// The offset in the running method of the call being made.
    pub site: u32,
    /// What the statement that has just given `Flow::Return` returns.
    pub returned: Value,
    /// String and Decimal literals, by the compiler's numbering. Null until first used on this thread.
    pub literals: Vec<Value>,
    pub(super) calls: Vec<Activation>,
    pub(super) nesting: usize,
    pub(super) fault: Option<Fault>,
    /// Steps left until the limits are next looked at.
    pub(super) fuel: i64,
}

impl Machine {
    pub fn new(
        program: &'static Program,
        compiler: &'static dyn Compiler,
        org: OrgState,
        host: Rc<dyn Host>,
    ) -> Machine {
        Machine {
            program,
            org,
            transaction: Transaction::default(),
            limits: Limits::default(),
            heap: Heap::default(),
            statics: Statics::default(),
            cache: Extensions::default(),
            host,
            observers: Vec::new(),
            watch: super::Watch::default(),
            compiler,
            stack: Stack::default(),
            site: 0,
            returned: Value::Null,
            literals: Vec::new(),
            calls: Vec::new(),
            nesting: 0,
            fault: None,
            fuel: 0,
        }
    }

    /// The virtual time, which advances with the work done.
    pub fn now(&self) -> Datetime {
        self.org.clock.plus_millis(self.elapsed_millis())
    }

    /// The time, as Apex asks for it. That takes a few microseconds, so a loop that waits for the clock soon ends.
    pub fn read_clock(&mut self) -> Result<Datetime> {
        self.work(CLOCK_STEPS)?;
        Ok(self.now())
    }

    /// In the running user's zone.
    pub fn today(&self) -> Date {
        self.now().date_in(&self.org.timezone)
    }

    pub fn emit(&mut self, event: Event) {
        let mut observers = std::mem::take(&mut self.observers);
        observers.iter_mut().for_each(|observer| observer.observe(&event, self));
        self.observers = observers;
    }

    /// A built-in class that the library is known to have.
    pub fn class(&self, qualified_name: &str) -> Result<ClassRef> {
        let inner = || self.program.type_named(qualified_name, None)?.class();
        let class = self.program.builtin(qualified_name).or_else(inner);
        class.ok_or_else(|| Fault::internal(format!("the library has no {qualified_name}")))
    }

    pub fn layout(&self, qualified_name: &str) -> Result<&'static Layout> {
        Ok(Layout::of(self.class(qualified_name)?, self.compiler))
    }

    /// A value of a built-in enum: `("System.TriggerOperation", "AFTER_INSERT")`.
    pub fn enum_value(&self, class: &str, name: &str) -> Result<Value> {
        let value = self.class(class)?.enum_value(name);
        value.map(Value::Enum).ok_or_else(|| Fault::internal(format!("{class} has no {name}")))
    }

    /// A standard object that the catalogue is known to have.
    pub fn object(&self, name: &str) -> Result<ObjectRef> {
        self.program.schema.object(name).ok_or_else(|| Fault::internal(format!("the schema has no {name}")))
    }

    /// A standard field that the catalogue is known to have.
    pub fn field(&self, object: &str, name: &str) -> Result<FieldRef> {
        self.object(object)?.field(name).ok_or_else(|| Fault::internal(format!("{object} has no {name}")))
    }

    pub fn type_of(&self, value: &Value) -> Type {
        value.plain_type().unwrap_or_else(|| self.program.builtin_type(value.token_class()))
    }
}
