//! What a [`Sandbox`](super::Sandbox) gives back, as plain data.

use crate::runtime::{Event, Failure, Machine, Observer};
use crate::{syntax, testing};
use std::fmt;

/// What a script and its jobs did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// Each `System.debug` text, in order.
    pub debug: Vec<String>,
    /// `Type: message` for each transaction that failed and was rolled back: the script's, or a job's.
    pub failures: Vec<String>,
    /// Where each of `failures` happened, as `getStackTraceString` gives it.
    pub stack_traces: Vec<String>,
    /// Whether the script's own transaction failed, so that none of its jobs ran.
    pub script_failed: bool,
}

/// What the compiler has to say about a line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The path, with `/` on every system, or `script` for anonymous Apex.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// What is wrong.
    pub message: String,
    /// How to mend it, where that is known.
    pub help: Option<String>,
    /// Whether Salesforce would refuse the code. If not, this is a warning, or a use of what apexbox lacks.
    pub is_error: bool,
}

/// How one `@IsTest` method ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestResult {
    /// `Class.method`, or `Class.<compile>` for a class that could not be parsed.
    pub name: String,
    /// Why it failed. `None` for a test that passed.
    pub failure: Option<String>,
    /// Where it failed, as `getStackTraceString` gives it. Empty for a test that passed.
    pub stack_trace: String,
    /// Its last 50 `System.debug` texts.
    pub debug: Vec<String>,
}

/// Why Apex could not be run: a file that cannot be read, a compile error, or a feature that apexbox lacks.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    outcome: Box<Outcome>,
}

impl Error {
    pub(super) fn of(cause: impl ToString) -> Error {
        Error::after(Outcome::default(), cause.to_string(), String::new())
    }

    pub(super) fn after(mut outcome: Outcome, message: String, stack_trace: String) -> Error {
        outcome.add(message.clone(), stack_trace);
        Error { message, outcome: Box::new(outcome) }
    }

    /// What was done until this error, which is the last of its failures.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }
}

impl Outcome {
    fn add(&mut self, failure: String, stack_trace: String) {
        self.failures.push(failure);
        self.stack_traces.push(stack_trace);
    }
}

#[derive(Default)]
pub(super) struct Gatherer(pub Outcome);

impl Observer for Gatherer {
    fn observe(&mut self, event: &Event, _: &Machine) {
        match *event {
            Event::Debug { text, .. } => self.0.debug.push(text.into()),
            Event::TransactionEnding { failure: Some(failure) } if failure.stop.is_none() => {
                self.0.add(failure.to_string(), failure.stack_trace());
            }
            _ => {}
        }
    }
}

impl Problem {
    pub(super) fn of(problem: syntax::Problem) -> Problem {
        Problem {
            file: problem.source.name.clone(),
            line: problem.line(),
            is_error: problem.is_error(),
            message: problem.diagnostic.message,
            help: problem.diagnostic.help,
        }
    }
}

/// `file:line: message`
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.message)
    }
}

impl TestResult {
    pub(super) fn of(result: testing::TestResult) -> TestResult {
        TestResult {
            name: result.full_name(),
            failure: result.failure.as_ref().map(Failure::to_string),
            stack_trace: result.failure.as_ref().map(Failure::stack_trace).unwrap_or_default(),
            debug: result.capture.debug.into(),
        }
    }
}
