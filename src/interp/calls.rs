//! Calls of Apex, and `new`.

use super::Builder;
use super::node::{Node, OrRaise, Outcome, Output, node};
use super::operands::Source;
use crate::check::typed::{Dispatch, Expr};
use crate::check::{MethodKind, MethodRef};
use crate::jobs;
use crate::primitive::rarely;
use crate::runtime::{Layout, Machine, Routine, Shortcut, Value};
use std::mem::ManuallyDrop;
use std::sync::OnceLock;

/// The instance method that one call site names.
struct Callee {
    declared: &'static Routine,
    dispatch: Dispatch,
    runs_on_stubs: bool,
    /// The first few classes that the site meets, with their code. A hit costs a comparison that the processor
    /// predicts, where a look-up in the class's table must be waited for.
    seen: [OnceLock<(&'static Layout, &'static Routine)>; 4],
}

impl Callee {
    fn new(declared: &'static Routine, dispatch: Dispatch) -> Callee {
        let runs_on_stubs = declared.method.kind != MethodKind::Method;
        Callee { declared, dispatch, runs_on_stubs, seen: Default::default() }
    }

    /// `None` for a receiver that is null, a stub or no object, and for an override that is native.
    #[inline(always)]
    fn apex_for(&self, receiver: &Value) -> Option<&'static Routine> {
        let routine = match (receiver, self.dispatch) {
            (Value::Object(object), _) if object.is_stub && !self.runs_on_stubs => return None,
            (Value::Object(object), Dispatch::Virtual) => self.override_in(object.layout),
            (Value::Null, _) | (_, Dispatch::Virtual) => return None,
            (_, Dispatch::Direct) => self.declared,
        };
        routine.native.is_none().then_some(routine)
    }

    #[inline(always)]
    fn override_in(&self, layout: &'static Layout) -> &'static Routine {
        for entry in &self.seen {
            match entry.get() {
                Some((seen, routine)) if std::ptr::eq(*seen, layout) => return routine,
                _ => {}
            }
        }
        rarely(|| {
            let routine = layout.dispatch(self.declared);
            _ = self.seen.iter().any(|entry| entry.set((layout, routine)).is_ok());
            routine
        })
    }

    /// `apex` is what `apex_for` gave for the receiver at `base`.
    #[inline(always)]
    fn enter(
        &self,
        machine: &mut Machine,
        apex: Option<&'static Routine>,
        base: usize,
        site: u32,
    ) -> Outcome<Value> {
        match apex {
            Some(routine) => machine.enter(routine, base, site),
            None => call_by_runtime(machine, self.declared, base, site),
        }
    }
}

impl Builder {
    pub(super) fn call<T: Output>(
        self,
        method: MethodRef,
        dispatch: Dispatch,
        arguments: &'static [Expr],
        site: u32,
    ) -> Node<T> {
        let routine = Routine::of(method, self.interpreter);
        let native = routine.native.filter(|_| dispatch == Dispatch::Direct);
        match arguments {
            _ if let Some(call) =
                native.and_then(|native| self.native_call(method, native, arguments, site)) =>
            {
                call
            }
            _ if method.modifiers.is_annotated("Future") => {
                T::adapt(self.gathered(arguments, site, move |m, arguments| {
                    jobs::call_future(m, method, &arguments).map(Value::from)
                }))
            }
            _ if method.is_static() => self.static_call(routine, arguments, site),
            [receiver] => self.call_without_arguments(Callee::new(routine, dispatch), receiver, site),
            _ => self.instance_call(Callee::new(routine, dispatch), arguments, site),
        }
    }

    fn static_call<T: Output>(
        self,
        routine: &'static Routine,
        arguments: &'static [Expr],
        site: u32,
    ) -> Node<T> {
        let (owner, arguments) = (routine.method.owner, self.sources(arguments));
        // Code that is running has already initialised its own class.
        let is_cold = owner != self.method.owner
            && owner.lineage().any(|class| class.members().static_initialiser.is_some());
        node(move |m| {
            let base = push_all(&arguments, m)?;
            if is_cold {
                m.site = site;
                m.initialise(owner).or_raise(m, site)?;
            }
            m.enter(routine, base, site).map(T::from_value)
        })
    }

    fn instance_call<T: Output>(self, callee: Callee, arguments: &'static [Expr], site: u32) -> Node<T> {
        let arguments = self.sources(arguments);
        node(move |m| {
            let base = push_all(&arguments, m)?;
            let routine = m.stack.above(base).first().and_then(|receiver| callee.apex_for(receiver));
            callee.enter(m, routine, base, site).map(T::from_value)
        })
    }

    /// Most such methods are getters, which have a shortcut.
    fn call_without_arguments<T: Output>(
        self,
        callee: Callee,
        receiver: &'static Expr,
        site: u32,
    ) -> Node<T> {
        let receiver = self.source(receiver);
        node(move |m| {
            let receiver = ManuallyDrop::new(receiver.get(m)?);
            let routine = callee.apex_for(&receiver);
            let result = match routine.and_then(|routine| routine.code().shortcut.as_ref()) {
                Some(Shortcut::Field(slot)) => receiver.peek_field(*slot, T::from_ref).or_raise(m, site),
                Some(Shortcut::Constant(constant)) => constant(m).map(T::from_value),
                None => {
                    let base = m.stack.height();
                    m.stack.push(ManuallyDrop::into_inner(receiver));
                    return callee.enter(m, routine, base, site).map(T::from_value);
                }
            };
            ManuallyDrop::into_inner(receiver).discard();
            m.count_step();
            result
        })
    }

    pub(super) fn construction(
        self,
        constructor: MethodRef,
        arguments: &'static [Expr],
        site: u32,
    ) -> Node<Value> {
        let (layout, routine) =
            (Layout::of(constructor.owner, self.interpreter), Routine::of(constructor, self.interpreter));
        let arguments = self.sources(arguments);
        node(move |m| {
            m.site = site;
            let object = m.allocate_object(layout).or_raise(m, site)?;
            let base = m.stack.height();
            m.stack.push(object.clone().into());
            push_all(&arguments, m)?;
            m.site = site;
            m.initialise_fields(&object).inspect_err(|_| m.stack.pop_to(base)).or_raise(m, site)?;
            m.enter(routine, base, site)?.discard();
            Ok(object.into())
        })
    }
}

/// Gives the place of the first.
#[inline(always)]
fn push_all(arguments: &[Source], machine: &mut Machine) -> Outcome<usize> {
    let base = machine.stack.height();
    for argument in arguments {
        let value = argument.get(machine)?;
        machine.stack.push(value);
    }
    Ok(base)
}

#[inline(never)]
fn call_by_runtime(
    machine: &mut Machine,
    declared: &'static Routine,
    base: usize,
    site: u32,
) -> Outcome<Value> {
    let all: smallvec::SmallVec<[Value; 4]> = machine.stack.above(base).iter().cloned().collect();
    machine.stack.pop_to(base);
    let (this, arguments) = all.split_first().or_raise(machine, site)?;
    machine.site = site;
    machine.call_virtual(declared, this, arguments).or_raise(machine, site)
}
