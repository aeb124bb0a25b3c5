//! One run of the job on a fork, and what is noted of it.

use super::growth::Sizes;
use super::writes::Writes;
use super::{Rehearsal, Way};
use crate::check::VariableRef;
use crate::jobs::{self, Order};
use crate::org::Org;
use crate::primitive::RecordId;
use crate::runtime::{
    Context, Event, Exc, Failure, Host, JobKind, Limit, Machine, Observer, Request, Response, Vigilance,
};
use crate::schema::{FieldRef, ObjectRef};
use crate::store::Store;
use crate::syntax::Source;
use indexmap::IndexSet;
use std::cell::Cell;
use std::io;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

/// How a run differs from a plain one, besides its [`Way`].
#[derive(Default)]
pub(super) struct Variation {
    pub watches: bool,
    pub spared: Option<VariableRef>,
    /// Runs only the chunks that hold some of these records.
    pub only: Option<Vec<Range<usize>>>,
    pub stops_at_limit: bool,
    pub pause_millis: i64,
}

/// A transaction that failed, or that went past a limit that is not enforced.
#[derive(Clone)]
pub struct Mishap {
    pub failure: Failure,
    /// `chunk 3`, `finish`, or the name of another job.
    pub place: String,
    pub first_ids: Vec<RecordId>,
}

#[derive(Default)]
pub(super) struct Notes {
    /// The job under rehearsal, as against those that it leads to.
    job: Option<RecordId>,
    pub has_started: bool,
    pub records: usize,
    pub chunks: usize,
    pub largest_chunk: usize,
    pub failed_chunks: usize,
    pub ids: Vec<RecordId>,
    pub limit: Option<Mishap>,
    /// Where the records of each chunk that hit a limit stand among all the job's.
    pub over_limit: Vec<Range<usize>>,
    pub failure: Option<Mishap>,
    pub assumed_empty: IndexSet<ObjectRef>,
    pub unchecked: IndexSet<FieldRef>,
    pub writes: Writes,
    pub sizes: Sizes,
    /// These three are of the running transaction.
    place: String,
    positions: Option<Range<usize>>,
    first_ids: Vec<RecordId>,
    halt: Option<Rc<Cell<bool>>>,
}

pub(super) struct Trial {
    pub way: Way,
    pub org: Org,
    pub notes: Notes,
}

impl Trial {
    pub fn is_clean(&self) -> bool {
        self.notes.limit.is_none() && self.notes.failure.is_none()
    }

    pub fn store(&self) -> &Store {
        &self.org.machine.org.store
    }
}

impl Rehearsal<'_> {
    /// Fails only if apexbox cannot go on.
    pub(super) fn attempt(&self, from: &Org, way: Way, variation: Variation) -> Result<Trial, Failure> {
        (self.announce)(way);
        let mut org = from.fork();
        let (machine, halt) = (&mut org.machine, Rc::new(Cell::new(false)));
        machine.host = Rc::new(Halting { host: machine.host.clone(), halt: halt.clone() });
        machine.watch.vigilance = if variation.watches { Vigilance::Full } else { Vigilance::Off };
        machine.watch.spared = variation.spared;
        let options = jobs::Options::of(machine);
        (options.order, options.only_records) = (way.order, variation.only);
        options.pause_millis = variation.pause_millis;
        org.add_observer(Notes {
            halt: variation.stops_at_limit.then(|| halt.clone()),
            writes: Writes::since(self.org.machine.org.store.clone()),
            place: "the code that submits the job".into(),
            ..Notes::default()
        });
        let submission = Source::new("--batch", way.submission(self.instance));
        let outcome = org.run(org.machine.program.script(submission));
        if let Some(stop) = outcome.err().filter(|failure| failure.stop.is_some() && !halt.get()) {
            return Err(stop);
        }
        let notes = org.take_observer().unwrap_or_default();
        org.machine.host = from.machine.host.clone();
        Ok(Trial { way, org, notes })
    }

    pub(super) fn plain(&self, scope: usize, order: Order) -> Result<Trial, Failure> {
        self.attempt(self.org, Way { order, ..Way::at(scope) }, Variation::default())
    }
}

impl Notes {
    fn mishap(&self, failure: Failure) -> Mishap {
        Mishap { failure, place: self.place.clone(), first_ids: self.first_ids.clone() }
    }

    fn end_transaction(&mut self, failure: Option<&Failure>, machine: &Machine) {
        let is_limit = |failure: &&Failure| failure.type_name == Exc::LIMIT.0;
        if let Some(limit) = failure.filter(is_limit).cloned().or_else(|| unenforced_limit(machine)) {
            self.over_limit.extend(self.positions.clone());
            self.limit = self.limit.take().or_else(|| Some(self.mishap(limit)));
            self.halt.iter().for_each(|halt| halt.set(true));
        }
        match failure {
            None => self.writes.commit(machine),
            Some(failure) if self.failure.is_none() && !is_limit(&failure) && failure.stop.is_none() => {
                self.failure = Some(self.mishap(failure.clone()));
            }
            Some(_) => {}
        }
    }
}

/// The failure that `--no-limits` spared the transaction.
fn unenforced_limit(machine: &Machine) -> Option<Failure> {
    let limits = Some(&machine.limits).filter(|limits| !limits.enforced)?;
    let limit = Limit::all().find(|&limit| limits.used(limit) > limits.allowed(limit))?;
    let message = format!("{}: {} of {}", limit.label(), limits.used(limit), limits.allowed(limit));
    Some(Failure { type_name: Exc::LIMIT.0.into(), message, trace: Vec::new(), stop: None, hint: None })
}

impl Observer for Notes {
    fn observe(&mut self, event: &Event, machine: &Machine) {
        self.writes.observe(event, machine);
        match *event {
            Event::TransactionBegan => (self.positions, self.first_ids) = Default::default(),
            // The job's constructor may have submitted others.
            Event::JobSubmitted { job }
                if job.kind == JobKind::Batch && machine.transaction.context == Context::Script =>
            {
                self.job = Some(job.id)
            }
            Event::JobPlanned { job, chunks, records, .. } if Some(job.id) == self.job => {
                (self.has_started, self.chunks, self.records) = (true, chunks, records);
            }
            Event::StepBegan { step } if Some(step.job.id) != self.job => {
                self.place = format!("the job {} that it led to", step.job.class.qualified_name);
            }
            Event::StepBegan { step } if step.phase == Context::BatchExecute => {
                let ids = step.scope.iter().filter_map(|item| item.record().ok()?.id());
                let before = self.ids.len();
                self.ids.extend(ids);
                self.first_ids = self.ids[before..].iter().take(super::EXAMPLES).copied().collect();
                self.positions = Some(step.position..step.position + step.scope.len());
                self.largest_chunk = self.largest_chunk.max(step.scope.len());
                self.place = format!("chunk {}", step.chunk);
            }
            Event::StepBegan { step } => {
                self.place = if step.phase == Context::BatchStart { "start" } else { "finish" }.into();
            }
            Event::StepEnding { step, failure } if Some(step.job.id) == self.job => {
                self.failed_chunks += usize::from(failure.is_some() && step.phase == Context::BatchExecute);
                if failure.is_none() && self.limit.is_none() {
                    self.sizes.note(step, self.records, machine);
                }
            }
            Event::AssumedEmpty { object } => _ = self.assumed_empty.insert(object),
            Event::Unchecked { field } => _ = self.unchecked.insert(field),
            Event::TransactionEnding { failure } => self.end_transaction(failure, machine),
            _ => {}
        }
    }
}

/// Ends a run, as Ctrl-C would, once it has shown what was asked.
struct Halting {
    host: Rc<dyn Host>,
    halt: Rc<Cell<bool>>,
}

impl Host for Halting {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.host.read(path)
    }

    fn send(&self, request: &Request) -> io::Result<Response> {
        self.host.send(request)
    }

    fn is_interrupted(&self) -> bool {
        self.halt.get() || self.host.is_interrupted()
    }
}
