//! An org with a program in it: runs a script, and drains the queue.

mod codebase;
pub mod files;
pub mod host;
#[cfg(test)]
mod tests;
pub mod threads;

pub use codebase::{Codebase, problems};

use crate::check::Unit;
use crate::primitive::{Datetime, RecordId};
use crate::runtime::{Context, Failure, Fault, Machine, Observer, OrgState, Stop, Value};
use crate::{dml, jobs};
use host::RealHost;
use jiff::tz::TimeZone;
use std::any::Any;
use std::rc::Rc;

/// With the same settings and input, a run gives the same results.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Where the clock starts.
    pub now: Datetime,
    pub timezone: TimeZone,
    pub seed: u64,
    pub enforces_limits: bool,
    /// Whether a save goes on without the flows and workflow rules that it may start.
    pub skips_flows: bool,
    pub jobs: jobs::Options,
}

impl Default for Settings {
    fn default() -> Settings {
        let now = Datetime(jiff::Timestamp::now().as_millisecond());
        Settings {
            now,
            timezone: TimeZone::UTC,
            seed: 0,
            enforces_limits: true,
            skips_flows: false,
            jobs: jobs::Options::default(),
        }
    }
}

/// One org's records and jobs, on one thread.
pub struct Org {
    pub machine: Machine,
}

impl Org {
    /// With only the rows that every org has.
    pub fn new(codebase: Codebase, settings: &Settings) -> Result<Org, Failure> {
        let Codebase { program, interpreter } = codebase;
        let users = program.schema.object("User").ok_or_else(|| internal_error("the schema has no User"))?;
        let administrator = RecordId::mint(users.id_prefix, 1);
        let state = OrgState::new(settings.now, settings.timezone.clone(), settings.seed, administrator);
        let mut machine = Machine::new(program, interpreter, state, Rc::new(RealHost));
        machine.limits.enforced = settings.enforces_limits;
        if settings.skips_flows {
            dml::skip_flows(&mut machine);
        }
        *jobs::Options::of(&mut machine) = settings.jobs.clone();
        dml::seed(&mut machine).map_err(|fault| machine.failure(fault))?;
        machine.org.store.commit();
        Ok(Org { machine })
    }

    /// Runs anonymous Apex as one transaction, and then every job that it led to. A job that fails is no
    /// error: observers hear of it.
    pub fn run(&mut self, script: &'static Unit) -> Result<(), Failure> {
        self.run_after(script, |_| Ok(()))
    }

    /// As [`Org::run`], with `prepare` first in the script's transaction.
    pub fn run_after(
        &mut self,
        script: &'static Unit,
        prepare: impl FnOnce(&mut Machine) -> Result<(), Fault>,
    ) -> Result<(), Failure> {
        let entry = script.class().members().entry;
        self.machine.transact(Context::Script, |machine| {
            prepare(machine)?;
            machine.initialise(script.class())?;
            let entry = entry.ok_or_else(|| Fault::internal("a script has no entry"))?;
            machine.watched(&Value::Null, true, 0, |machine| machine.call_static(entry, &[]).map(drop))
        })?;
        jobs::drain(&mut self.machine)
    }

    /// A copy that goes its own way, with no observers. It shares the records until either changes them.
    pub fn fork(&self) -> Org {
        let Machine { program, compiler, org, host, limits, cache, .. } = &self.machine;
        let mut machine = Machine::new(program, *compiler, org.clone(), host.clone());
        machine.limits.enforced = limits.enforced;
        machine.cache = cache.clone();
        Org { machine }
    }

    pub fn add_observer(&mut self, observer: impl Observer) {
        self.machine.observers.push(Box::new(observer));
    }

    /// Removes the observer of this type, to read what it gathered.
    pub fn take_observer<T: Observer>(&mut self) -> Option<T> {
        let observers = &mut self.machine.observers;
        let at = observers.iter().position(|observer| (&**observer as &dyn Any).is::<T>())?;
        (observers.remove(at) as Box<dyn Any>).downcast().ok().map(|observer| *observer)
    }
}

fn internal_error(what: impl Into<String>) -> Failure {
    Failure::stopped(Stop::Internal(what.into()), Vec::new())
}
