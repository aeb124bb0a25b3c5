//! Calls of the built-ins that are written in Rust.

use super::Builder;
use super::node::{Node, OrRaise, Outcome, Output, node, null_pointer};
use super::operands::{Source, get_all, with_values};
use crate::check::typed::Expr;
use crate::check::{MethodRef, Type};
use crate::runtime::{Args, Fault, Implementation, Lookup, Machine, NativeFn, Unwinding, Value};

const LONG_TEXT: usize = 256;

struct NativeCall {
    code: NativeFn,
    has_receiver: bool,
    /// The platform takes a Blob as its methods' first argument, and words a null one so.
    is_of_blob: bool,
    /// Strings and collections count for themselves what they read of a text.
    counts_texts: bool,
    /// False if the types of the arguments tell that none can be.
    may_be_long: bool,
    site: u32,
}

impl NativeCall {
    #[inline(always)]
    fn run<T: Output>(&self, machine: &mut Machine, all: &[Value]) -> Outcome<T> {
        let args = match all.split_first() {
            Some((Value::Null, _)) if self.has_receiver => return Err(self.null_receiver(machine)),
            Some((this, values)) if self.has_receiver => Args { this, values },
            _ => Args { this: &Value::Null, values: all },
        };
        machine.site = self.site;
        if self.may_be_long && all.iter().any(|value| self.is_long(value)) {
            self.count_reading(machine, all)?;
        }
        (self.code)(machine, args).map(T::from_value).or_raise(machine, self.site)
    }

    #[cold]
    fn null_receiver(&self, machine: &mut Machine) -> Unwinding {
        if self.is_of_blob {
            return machine.raise(Fault::null_argument(), self.site);
        }
        null_pointer(machine, self.site)
    }

    #[inline(always)]
    fn is_long(&self, value: &Value) -> bool {
        match value {
            Value::Str(text) => self.counts_texts && text.len() > LONG_TEXT,
            other => matches!(other, Value::BigDecimal(_)),
        }
    }

    #[cold]
    fn count_reading(&self, machine: &mut Machine, all: &[Value]) -> Outcome<()> {
        let mut long = all.iter().filter(|value| self.is_long(value));
        long.try_for_each(|value| machine.work_on(value)).or_raise(machine, self.site)
    }

    fn on_stack<const N: usize, T: Output>(self, arguments: [Source; N]) -> Node<T> {
        node(move |m| with_values(&arguments, m, |m, all| self.run(m, all)))
    }
}

impl Builder {
    /// `None` for what the runtime must call.
    pub(super) fn native_call<T: Output>(
        self,
        method: MethodRef,
        implementation: Implementation,
        arguments: &'static [Expr],
        site: u32,
    ) -> Option<Node<T>> {
        Some(match (implementation, arguments) {
            (Implementation::Accessor(code), [receiver]) => {
                let receiver = self.source(receiver);
                node(move |m| receiver.peek(m, code)?.map(T::from_value).or_raise(m, site))
            }
            (Implementation::Writer(code), [receiver, value]) => {
                // A void call's result is never read.
                self.member_assignment(receiver, value, site, code)
            }
            (Implementation::Lookup(Lookup::Value), [table, key]) => {
                self.lookup(table, key, site, || Lookup::Value)
            }
            (Implementation::Lookup(Lookup::Presence), [table, key]) => {
                self.lookup(table, key, site, || Lookup::Presence)
            }
            (Implementation::Values(code), _) => {
                let has_receiver = arguments.len() > method.parameters.len();
                let is_of_blob = method.owner.name == "Blob";
                let counts_texts = !matches!(method.owner.name, "String" | "List" | "Set" | "Map");
                let may_be_long =
                    counts_texts || arguments.iter().any(|argument| argument.ty == Type::Decimal);
                let call = NativeCall { code, has_receiver, is_of_blob, counts_texts, may_be_long, site };
                self.call_with(call, arguments)
            }
            _ => return None,
        })
    }

    /// `wanted` is a function so that each kind of look-up gets a node of its own.
    fn lookup<T: Output>(
        self,
        table: &'static Expr,
        key: &'static Expr,
        site: u32,
        wanted: impl Fn() -> Lookup + Send + Sync + 'static,
    ) -> Node<T> {
        let operands = self.pair(table, key);
        node(move |m| {
            operands.evaluate(
                m,
                |table, key| match table {
                    Value::Map(table) | Value::Set(table) => {
                        table.look_up_quickly(key, wanted(), T::from_ref)
                    }
                    _ => None,
                },
                |m, table, key| {
                    m.site = site;
                    m.look_up(&table, &key, wanted()).map(T::from_value).or_raise(m, site)
                },
            )
        })
    }

    fn call_with<T: Output>(self, call: NativeCall, arguments: &'static [Expr]) -> Node<T> {
        match arguments {
            [] => call.on_stack([]),
            [a] => call.on_stack([self.source(a)]),
            [a, b] => call.on_stack([a, b].map(|argument| self.source(argument))),
            [a, b, c] => call.on_stack([a, b, c].map(|argument| self.source(argument))),
            [a, b, c, d] => call.on_stack([a, b, c, d].map(|argument| self.source(argument))),
            _ => {
                let sources = self.sources(arguments);
                node(move |m| get_all(&sources, m).and_then(|all| call.run(m, &all)))
            }
        }
    }
}
