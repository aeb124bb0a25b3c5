//! The API for other Rust programs.

mod results;

pub use results::{Error, Outcome, Problem, TestResult};

use crate::check::Unit;
use crate::interp::Probes;
use crate::org::threads::{guarded, pool, with_large_stack};
use crate::org::{Codebase, Org, Settings, problems};
use crate::project::{LoadOptions, Project};
use crate::syntax::Source;
use crate::testing::{self, Selection};
use results::Gatherer;
use std::path::PathBuf;
use std::sync::LazyLock;

/// An org in memory. Governor limits apply, no email is sent and no callout leaves the machine.
///
/// The code that it loads or runs stays in memory until the process ends.
pub struct Sandbox {
    codebase: Codebase,
    /// The classes and triggers under the paths that were opened.
    units: Vec<&'static Unit>,
    org: Org,
}

impl Sandbox {
    /// Loads classes, triggers, folders or Salesforce projects, as `apexbox run` does, into a new org.
    pub fn open(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<Sandbox, Error> {
        let paths: Vec<PathBuf> = paths.into_iter().map(Into::into).collect();
        protected(|| {
            let project = Project::load(&paths, &LoadOptions::default()).map_err(Error::of)?;
            let codebase = Codebase::of(&project, Probes::default());
            Sandbox::new(codebase, codebase.named_units(&project))
        })
    }

    /// A new org with the standard objects and no code. All such share one library, so each costs little.
    pub fn empty() -> Result<Sandbox, Error> {
        static EMPTY: LazyLock<Codebase> = LazyLock::new(Codebase::empty);
        protected(|| Sandbox::new(*EMPTY, Vec::new()))
    }

    fn new(codebase: Codebase, units: Vec<&'static Unit>) -> Result<Sandbox, Error> {
        Ok(Sandbox { codebase, units, org: Org::new(codebase, &Settings::default()).map_err(Error::of)? })
    }

    /// Runs anonymous Apex as one transaction, and then every job that it led to.
    ///
    /// ```
    /// let mut sandbox = apexbox::Sandbox::open(["samples/plain"])?;
    /// assert_eq!(sandbox.run("Integer i = 1 / 0;")?.failures, ["System.MathException: Divide by 0"]);
    /// assert!(sandbox.run("Integer i = 'one';").is_err());
    /// # Ok::<(), apexbox::Error>(())
    /// ```
    pub fn run(&mut self, apex: &str) -> Result<Outcome, Error> {
        protected(|| {
            self.org.add_observer(Gatherer::default());
            let result = self.org.run(self.script(apex));
            let Gatherer(outcome) = self.org.take_observer().unwrap_or_default();
            match result {
                Err(failure) if failure.stop.is_some() => {
                    Err(Error::after(outcome, failure.to_string(), failure.stack_trace()))
                }
                _ => Ok(Outcome { script_failed: result.is_err(), ..outcome }),
            }
        })
    }

    /// Compiles the classes and triggers that were opened, and runs nothing.
    pub fn check(&self) -> Result<Vec<Problem>, Error> {
        protected(|| Ok(self.units.iter().copied().flat_map(problems).map(Problem::of).collect()))
    }

    /// Compiles anonymous Apex, and runs nothing.
    ///
    /// ```
    /// let problems = apexbox::Sandbox::empty()?.check_script("Integer total = 1;\ntotl++;")?;
    /// assert_eq!((problems[0].line, problems[0].help.as_deref()), (2, Some("did you mean `total`?")));
    /// # Ok::<(), apexbox::Error>(())
    /// ```
    pub fn check_script(&self, apex: &str) -> Result<Vec<Problem>, Error> {
        protected(|| Ok(problems(self.script(apex)).map(Problem::of).collect()))
    }

    /// Runs the `@IsTest` methods of the classes that were opened, on every core. As on the platform, a test
    /// sees none of the org's records and leaves none. Finding no test is an error.
    ///
    /// ```
    /// let results = apexbox::Sandbox::open(["samples/plain"])?.test()?;
    /// assert!(results.iter().all(|test| test.name.starts_with("RateAccountsTest.") && test.failure.is_none()));
    /// # Ok::<(), apexbox::Error>(())
    /// ```
    pub fn test(&self) -> Result<Vec<TestResult>, Error> {
        let (codebase, units) = (self.codebase, &self.units);
        let run_all = || {
            let classes = Selection::default().find(codebase.program, units).map_err(Error::of)?;
            let results = testing::run(codebase, &classes, &Settings::default(), |_| {});
            Ok(results.into_iter().map(TestResult::of).collect())
        };
        protected(|| pool(0).map_err(Error::of)?.install(run_all))
    }

    fn script(&self, apex: &str) -> &'static Unit {
        self.codebase.program.script(Source::new("script", apex))
    }
}

/// The caller's stack may be small, and a bug of ours is not its panic.
fn protected<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    with_large_stack(|| guarded(work)).map_err(Error::of).flatten()
}
