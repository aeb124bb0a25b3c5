//! Runs a batch job many ways on forks of one org, and finds what differs. Words none of it for the user.

mod compare;
mod contrast;
mod growth;
mod scope;
mod trial;
mod writes;

pub use compare::{Aspect, Difference};
pub use growth::Growth;
pub use trial::Mishap;

use crate::jobs::Order;
use crate::org::Org;
use crate::runtime::{Failure, Loss};
use crate::schema::{FieldRef, ObjectRef};
use contrast::Contrast;
use trial::{Trial, Variation};

/// How many records a finding names.
const EXAMPLES: usize = 3;
/// A prime, so that its chunks end where those of a round scope do not.
const SMALL_SCOPE: usize = 37;

/// A way to run the job that `apexbox run` can repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way {
    pub scope: usize,
    pub order: Order,
    /// Whether the job has already run once.
    pub is_repeat: bool,
}

impl Way {
    pub fn at(scope: usize) -> Way {
        Way { scope, order: Order::AsGiven, is_repeat: false }
    }

    /// The script that submits the job.
    pub fn submission(self, instance: &str) -> String {
        format!("Database.executeBatch({instance}, {});", self.scope)
    }
}

pub enum Finding {
    Limit {
        way: Way,
        mishap: Box<Mishap>,
    },
    LostState {
        way: Way,
        loss: Loss,
    },
    /// The ways differ in one of scope, order and repetition.
    Differs {
        ways: [Way; 2],
        differences: Vec<Difference>,
    },
    StateGrowth {
        way: Way,
        growth: Growth,
    },
}

/// Why something was not judged.
pub enum Caveat {
    Failed(Way, Box<Mishap>),
    NoCleanRun,
    TooFewToCut,
    TooFewForGrowth,
    /// These change with the clock, with chance or with new Ids.
    LeftOut(Vec<Difference>),
    /// The second run was given none of the first one's records.
    WentOn,
    /// These two are of what the loaded data lacks.
    AssumedEmpty(ObjectRef),
    Unchecked(FieldRef),
}

#[derive(Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    pub caveats: Vec<Caveat>,
    pub records: usize,
    pub largest_safe_scope: Option<usize>,
    pub largest_chunk_tried: usize,
    /// The runs whose records were compared.
    pub compared: Vec<Way>,
    /// Whether the job, as given, failed before or in every chunk.
    pub did_nothing: bool,
}

pub struct Rehearsal<'a> {
    /// As the job finds it. Its code must have been built with `Probes::state`.
    pub org: &'a Org,
    /// An Apex expression that makes the job.
    pub instance: &'a str,
    /// Fixes the random order of chunks.
    pub seed: u64,
    /// Hears of each run as it begins.
    pub announce: &'a dyn Fn(Way),
}

impl Rehearsal<'_> {
    /// Fails only if apexbox cannot go on.
    pub fn verdict(&self, scope: usize) -> Result<Verdict, Failure> {
        let given =
            self.attempt(self.org, Way::at(scope), Variation { watches: true, ..Variation::default() })?;
        let (way, notes) = (given.way, &given.notes);
        let search = self.search_scopes(&given)?;
        let mut verdict = Verdict {
            records: notes.records,
            largest_safe_scope: search.safe_scope,
            largest_chunk_tried: search.largest_chunk,
            did_nothing: !notes.has_started || notes.failed_chunks >= notes.chunks.max(1),
            ..Verdict::default()
        };
        if let Some(mishap) = notes.limit.clone().map(Box::new) {
            verdict.findings.push(Finding::Limit { way, mishap });
        }
        let losses = given.org.machine.watch.losses.values().cloned();
        verdict.findings.extend(losses.map(|loss| Finding::LostState { way, loss }));
        verdict.note_failure(&given);
        verdict.caveats.extend(notes.assumed_empty.iter().copied().map(Caveat::AssumedEmpty));
        verdict.caveats.extend(notes.unchecked.iter().copied().map(Caveat::Unchecked));

        let small_scope =
            SMALL_SCOPE.min(search.safe_scope.unwrap_or(scope).min(scope).min(notes.records).div_ceil(3));
        let small = || {
            self.attempt(
                self.org,
                Way::at(small_scope),
                Variation { stops_at_limit: true, ..Variation::default() },
            )
        };
        let small = (small_scope > 0).then(small).transpose()?;
        let runs: Vec<&Trial> =
            [Some(&given), search.safe_run.as_ref(), small.as_ref()].into_iter().flatten().collect();
        match runs.iter().find(|run| run.is_clean()) {
            Some(reference) => Contrast::new(self, reference, &mut verdict).judge(&given, &runs)?,
            None => verdict.caveats.push(Caveat::NoCleanRun),
        }
        verdict.judge_growth(small.as_ref().unwrap_or(&given), &runs);
        Ok(verdict)
    }
}

impl Verdict {
    /// One failure is enough to tell of.
    fn note_failure(&mut self, run: &Trial) {
        let is_told = self.caveats.iter().any(|caveat| matches!(caveat, Caveat::Failed(..)));
        let failure = run.notes.failure.clone().filter(|_| !is_told);
        self.caveats.extend(failure.map(|mishap| Caveat::Failed(run.way, Box::new(mishap))));
    }

    fn judge_growth(&mut self, fine: &Trial, runs: &[&Trial]) {
        let coarse = runs.iter().copied().find(|run| run.notes.limit.is_none()).unwrap_or(fine);
        match fine.notes.sizes.growth(&coarse.notes.sizes) {
            Some(growth) => self.findings.push(Finding::StateGrowth { way: coarse.way, growth }),
            None if fine.notes.sizes.is_stateful() && self.records < growth::MIN_RECORDS => {
                self.caveats.push(Caveat::TooFewForGrowth);
            }
            None => {}
        }
    }
}
