//! What a program declares: its types, classes and members.

mod class;
mod declare;
mod members;
mod modifiers;
mod names;
mod overrides;
pub(super) mod platform;
mod program;
mod relations;
mod types;
mod unit;

pub use class::{Class, ClassKind, ClassRef, EnumValue, TriggerEvent};
pub use members::{Members, Method, MethodKind, MethodRef, NativeId, Parameter, Variable, VariableRef};
pub use modifiers::{Modifiers, Sharing, Visibility};
pub use program::{BuiltinSource, Builtins, Program};
pub use types::Type;
pub use unit::{Origin, Unit};

pub(super) use members::{Definition, Step, signature};
pub(super) use names::TypeScope;

use std::any::Any;
use std::sync::OnceLock;

/// Where the runtime keeps what it derives from a definition. This module cannot name that type.
#[derive(Default)]
pub struct Link(OnceLock<&'static (dyn Any + Send + Sync)>);

impl Link {
    /// Every caller must ask for the same `T`; one that does not gets a value of its own each time.
    pub fn get_or_init<T: Any + Send + Sync>(&self, make: impl Fn() -> T) -> &'static T {
        let linked: &'static (dyn Any + Send + Sync) = *self.0.get_or_init(|| crate::name::intern(make()));
        linked.downcast_ref().unwrap_or_else(|| crate::name::intern(make()))
    }
}
