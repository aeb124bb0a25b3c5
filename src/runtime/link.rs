//! What the runtime derives from a method and from a class, once for all threads.

use super::{Implementation, Library, Machine, Outcome, Value};
use crate::check::{ClassRef, MethodRef, Type};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

type Run = Box<dyn Fn(&mut Machine) -> Outcome<Value> + Send + Sync>;

/// An executable method body.
pub struct Code {
    pub frame_size: usize,
    pub run: Run,
    pub shortcut: Option<Shortcut>,
}

/// The result of an instance method that is so simple that it needs no frame.
pub enum Shortcut {
    /// The receiver's field in this slot.
    Field(usize),
    Constant(Run),
}

/// Turns methods into code. `interp` implements it, and the runtime never imports `interp`.
pub trait Compiler: Sync {
    fn library(&self) -> &Library;

    fn compile(&'static self, method: MethodRef) -> Code;
}

/// A method, with its code once it has been called.
pub struct Routine {
    pub method: MethodRef,
    pub native: Option<Implementation>,
    compiler: &'static dyn Compiler,
    code: OnceLock<Code>,
}

impl Routine {
    pub fn of(method: MethodRef, compiler: &'static dyn Compiler) -> &'static Routine {
        method.link.get_or_init(|| {
            let native = method.native().and_then(|id| compiler.library().implementation(id));
            Routine { method, native, compiler, code: OnceLock::new() }
        })
    }

    #[inline]
    pub fn code(&self) -> &Code {
        self.code.get_or_init(|| self.compiler.compile(self.method))
    }
}

/// What every instance of a class shares.
pub struct Layout {
    pub class: ClassRef,
    pub field_count: usize,
    pub is_exception: bool,
    /// The instance initialisers of the class and of those above it, topmost first.
    pub(super) initialisers: Vec<&'static Routine>,
    /// For each inherited method that the class overrides or implements, the code that answers it.
    overrides: FxHashMap<usize, &'static Routine>,
    /// Present where the class defines its own.
    pub(super) to_string: Option<&'static Routine>,
    pub(super) equals: Option<&'static Routine>,
    pub(super) hash_code: Option<&'static Routine>,
}

impl Layout {
    pub fn of(class: ClassRef, compiler: &'static dyn Compiler) -> &'static Layout {
        class.link.get_or_init(|| {
            let overrides: FxHashMap<_, _> = class
                .inherited_methods()
                .filter_map(|(declared, from)| {
                    Some((address(declared), Routine::of(class.implementation_of(declared, from)?, compiler)))
                })
                .collect();
            let of_object = |name, parameter_count| {
                let declared = class.program().class_of(Type::Object)?.method(name, parameter_count)?;
                overrides.get(&address(declared)).copied().filter(|routine| routine.method != declared)
            };
            let initialisers = class.lineage().filter_map(|class| class.members().instance_initialiser);
            let mut initialisers: Vec<_> = initialisers.map(|method| Routine::of(method, compiler)).collect();
            initialisers.reverse();
            Layout {
                initialisers,
                class,
                field_count: class.members().instance_variables.len(),
                is_exception: class.is_exception(),
                to_string: of_object("toString", 0),
                equals: of_object("equals", 1),
                hash_code: of_object("hashCode", 0),
                overrides,
            }
        })
    }

    /// The code that runs when `declared` is called on an instance.
    #[inline]
    pub fn dispatch(&self, declared: &'static Routine) -> &'static Routine {
        self.overrides.get(&address(declared.method)).copied().unwrap_or(declared)
    }
}

#[inline]
fn address(method: MethodRef) -> usize {
    std::ptr::from_ref(method).addr()
}
