//! Typed tree to executable nodes. Looks nothing up by name while code runs.
//!
//! A node is a closure, chosen by static type and by the shape of its operands: an Integer node gives a bare
//! number and a condition a bare `bool`. Nodes hold no values, so every thread can share them.

mod arithmetic;
mod calls;
mod comparison;
mod expressions;
mod loops;
mod methods;
mod natives;
mod node;
mod operands;
mod places;
mod probes;
mod statements;
mod strings;

use crate::check::MethodRef;
use crate::runtime::{Code, Compiler, Fault, Library, Stop};
use crate::syntax::Severity;
use std::sync::atomic::AtomicUsize;

/// What to build into the code besides its meaning.
#[derive(Clone, Copy, Debug, Default)]
pub struct Probes {
    /// Send `Event::Statement` before each of the user's statements.
    pub statements: bool,
    /// Let the machine watch the variables of every class, and not only those that a batch class uses.
    pub state: bool,
}

/// The compiler of one program: each method keeps the code of the first interpreter that runs it.
pub struct Interpreter {
    library: &'static Library,
    pub probes: Probes,
    literals_numbered: AtomicUsize,
}

impl Interpreter {
    pub fn new(library: &'static Library, probes: Probes) -> &'static Interpreter {
        crate::name::intern(Interpreter { library, probes, literals_numbered: AtomicUsize::new(0) })
    }
}

impl Compiler for Interpreter {
    fn library(&self) -> &Library {
        self.library
    }

    fn compile(&'static self, method: MethodRef) -> Code {
        if let Some(stop) = obstacle(method) {
            let run = node::node(move |m| Err(m.raise(Fault::from(stop.clone()), method.span.0)));
            return Code { frame_size: 0, run, shortcut: None };
        }
        Builder { interpreter: self, method, watches: false }.code()
    }
}

/// Why a method cannot run, if it cannot.
fn obstacle(method: MethodRef) -> Option<Stop> {
    let unit = method.owner.unit;
    if let Some(errors) = unit.errors() {
        return Some(Stop::Compile(unit.file.source, errors));
    }
    if method.is_bodiless() {
        return Some(Stop::Unsupported(format!("apexbox does not support {method:?}")));
    }
    let error = method.body().diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error)?;
    Some(Stop::Internal(format!("{method:?} does not compile: {}", error.message)))
}

/// Builds the nodes of one method.
#[derive(Clone, Copy)]
struct Builder {
    interpreter: &'static Interpreter,
    method: MethodRef,
    /// Whether this is the build that has the probes of `probes.rs`.
    watches: bool,
}
