//! Finds and runs `@IsTest` methods. Each starts from the same org, so neither their order nor the number
//! of threads changes a result.

mod capture;
mod coverage;
mod select;
mod worker;

pub use capture::Capture;
pub use coverage::{FileCoverage, coverage, percentage};
pub use select::{Selection, Shard, TestClass};

use crate::check::{ClassRef, MethodRef};
use crate::org::{Codebase, Settings};
use crate::runtime::{Failure, Stop};
use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use worker::Worker;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Pass,
    Fail,
    CompileFail,
}

pub struct TestResult {
    pub class: ClassRef,
    /// `None` stands for all the methods of a class that could not be parsed.
    pub method: Option<MethodRef>,
    pub failure: Option<Failure>,
    pub duration: Duration,
    pub capture: Capture,
}

impl TestResult {
    pub fn method_name(&self) -> &'static str {
        self.method.map_or("<compile>", |method| method.name)
    }

    pub fn full_name(&self) -> String {
        format!("{}.{}", self.class.name, self.method_name())
    }

    pub fn outcome(&self) -> Outcome {
        match &self.failure {
            None => Outcome::Pass,
            Some(Failure { stop: Some(Stop::Compile(..)), .. }) => Outcome::CompileFail,
            Some(_) => Outcome::Fail,
        }
    }
}

/// A class's methods, which any worker may take one by one.
struct Queue<'a> {
    tests: &'a TestClass,
    next: AtomicUsize,
}

impl Queue<'_> {
    fn take(&self) -> Option<Option<MethodRef>> {
        self.tests.methods.get(self.next.fetch_add(1, Ordering::Relaxed)).copied()
    }

    fn remaining(&self) -> usize {
        self.tests.methods.len().saturating_sub(self.next.load(Ordering::Relaxed))
    }
}

/// Runs the tests on every thread of the current rayon pool. The results are by class name, and then in
/// the order of the source. `finished` hears of each as it ends.
pub fn run(
    codebase: Codebase,
    classes: &[TestClass],
    settings: &Settings,
    finished: impl Fn(&TestResult) + Sync,
) -> Vec<TestResult> {
    let mut queues: Vec<Queue> =
        classes.iter().map(|tests| Queue { tests, next: AtomicUsize::new(0) }).collect();
    queues.sort_by_key(|queue| Reverse(queue.remaining()));
    let unclaimed = AtomicUsize::new(0);
    // A class's setup runs on each worker that joins it, so a worker joins another only when none is unclaimed.
    let next_queue = || {
        let longest =
            || queues.iter().filter(|queue| queue.remaining() > 0).max_by_key(|queue| queue.remaining());
        queues.get(unclaimed.fetch_add(1, Ordering::Relaxed)).or_else(longest)
    };
    let by_worker = rayon::broadcast(|_| {
        let (mut worker, mut results) = (Worker::new(codebase, settings), Vec::new());
        while let Some(queue) = next_queue() {
            while let Some(method) = queue.take() {
                let result = worker.run(queue.tests, method);
                finished(&result);
                results.push(result);
            }
        }
        results
    });
    let mut results: Vec<TestResult> = by_worker.into_iter().flatten().collect();
    results.sort_by_key(|result| (result.class.name, result.method.map(|method| method.span.0)));
    results
}
