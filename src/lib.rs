//! Runs Salesforce Batch Apex with no org.
//!
//! A [`Sandbox`] is an org in memory with a project's code. It keeps its records from one call to the next.
//!
//! ```
//! let mut sandbox = apexbox::Sandbox::open(["samples/plain"])?;
//! sandbox.run("insert new Account(Name = 'Kestrel', AnnualRevenue = 90000000);")?;
//!
//! let outcome = sandbox.run("Database.executeBatch(new RateAccounts());")?;
//! assert!(outcome.failures.is_empty());
//!
//! let outcome = sandbox.run("System.debug([SELECT Rating FROM Account].Rating);")?;
//! assert_eq!(outcome.debug, ["Hot"]);
//! # Ok::<(), apexbox::Error>(())
//! ```
//!
//! It can also [check](Sandbox::check) the code and [run its tests](Sandbox::test).

// A module uses only those declared above it. `docs/architecture.md` says what each one owns.

mod name;

mod primitive;

mod syntax;

mod schema;

mod store;

mod spelling;

mod check;

mod runtime;

mod regex;

mod stock;

mod access;

mod formula;

mod soql;

mod dml;

mod jobs;

mod interp;

mod stdlib;

mod project;

mod data;

mod org;

mod testing;

mod rehearse;

mod learn;

mod report;

mod cli;

mod sandbox;

pub use sandbox::{Error, Outcome, Problem, Sandbox, TestResult};

/// The whole of the `apexbox` command. It is no part of the supported API.
#[doc(hidden)]
pub use cli::main as command_line;
