//! A program together with the interpreter that runs it.

use crate::check::{Program, Unit};
use crate::interp::{Interpreter, Probes};
use crate::project::Project;
use crate::schema::Schema;
use crate::stdlib;
use crate::syntax::{CodeFile, Problem};

/// Any number of orgs, on any threads, can share one. It is never freed.
#[derive(Clone, Copy)]
pub struct Codebase {
    pub program: &'static Program,
    pub(super) interpreter: &'static Interpreter,
}

impl Codebase {
    /// `program.units()` has a unit for each of `project.files`, in the same order.
    pub fn of(project: &Project, probes: Probes) -> Codebase {
        Codebase::new(project.schema, project.files.iter().map(|file| file.code).collect(), probes)
    }

    /// The standard objects and the built-in classes alone.
    pub fn empty() -> Codebase {
        Codebase::new(Schema::standard(), Vec::new(), Probes::default())
    }

    /// The classes and triggers under the paths given, leaving out the rest of a project that they lie in.
    pub fn named_units(self, project: &Project) -> Vec<&'static Unit> {
        let files = project.files.iter().zip(self.program.units());
        files.filter(|(file, _)| file.named).map(|(_, unit)| *unit).collect()
    }

    fn new(schema: &'static Schema, files: Vec<CodeFile>, probes: Probes) -> Codebase {
        let library = stdlib::library();
        Codebase {
            program: Program::new(schema, files, library),
            interpreter: Interpreter::new(library, probes),
        }
    }
}

/// Checks a whole source, once.
pub fn problems(unit: &'static Unit) -> impl Iterator<Item = Problem> {
    Problem::all_in(unit.file.source, unit.diagnostics())
}
