//! What nodes are, and the forms in which they hand values to each other.

use crate::check::typed::Constant;
pub use crate::runtime::Outcome;
use crate::runtime::{Fault, Flow, Machine, Result, Unwinding, Value};

pub type Node<T> = Box<dyn Fn(&mut Machine) -> Outcome<T> + Send + Sync>;

#[inline]
pub fn node<T>(run: impl Fn(&mut Machine) -> Outcome<T> + Send + Sync + 'static) -> Node<T> {
    Box::new(run)
}

pub trait OrRaise<T> {
    /// Leaves an error in the machine, as having happened at `site`.
    fn or_raise(self, machine: &mut Machine, site: u32) -> Outcome<T>;
}

impl<T> OrRaise<T> for Result<T> {
    #[inline(always)]
    fn or_raise(self, machine: &mut Machine, site: u32) -> Outcome<T> {
        self.map_err(|fault| machine.raise(fault, site))
    }
}

impl<T> OrRaise<T> for Option<T> {
    #[inline(always)]
    fn or_raise(self, machine: &mut Machine, site: u32) -> Outcome<T> {
        self.ok_or_else(|| null_pointer(machine, site))
    }
}

#[cold]
pub fn null_pointer(machine: &mut Machine, site: u32) -> Unwinding {
    machine.raise(Fault::null_pointer(), site)
}

/// A form in which a node gives its result, so that its parent need not unwrap a `Value`.
pub trait Output: Sized + 'static {
    fn from_ref(value: &Value) -> Self;

    #[inline(always)]
    fn from_value(value: Value) -> Self {
        let output = Self::from_ref(&value);
        value.discard();
        output
    }

    fn adapt(inner: Node<Value>) -> Node<Self> {
        node(move |m| Ok(Self::from_value(inner(m)?)))
    }
}

impl Output for Value {
    #[inline(always)]
    fn from_ref(value: &Value) -> Value {
        value.clone()
    }

    #[inline(always)]
    fn from_value(value: Value) -> Value {
        value
    }

    fn adapt(inner: Node<Value>) -> Node<Value> {
        inner
    }
}

/// An expression that stands as a statement.
impl Output for Flow {
    #[inline(always)]
    fn from_ref(_: &Value) -> Flow {
        Flow::Next
    }
}

/// A primitive that fits a register. `None` stands for null.
pub trait Scalar: Copy + PartialOrd + Into<Value> + Send + Sync + 'static {
    fn of(value: &Value) -> Option<Self>;

    fn of_constant(constant: &Constant) -> Option<Self>;
}

macro_rules! scalars {
    ($($scalar:ty { $($variant:ident($payload:ident) => $result:expr),+ })*) => {$(
        impl Scalar for $scalar {
            #[inline(always)]
            fn of(value: &Value) -> Option<$scalar> {
                match value {
                    $(Value::$variant($payload) => Some($result),)+
                    _ => None,
                }
            }

            fn of_constant(constant: &Constant) -> Option<$scalar> {
                match *constant {
                    $(Constant::$variant(scalar) => Some(scalar.into()),)+
                    _ => None,
                }
            }
        }
    )*};
}

scalars! {
    bool { Bool(flag) => flag.get() }
    i32 { Int(number) => number.get() }
    i64 { Long(number) => *number, Int(number) => number.get().into() }
}

impl<N: Scalar> Output for Option<N> {
    #[inline(always)]
    fn from_ref(value: &Value) -> Option<N> {
        N::of(value)
    }
}
