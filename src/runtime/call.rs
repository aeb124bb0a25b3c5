//! Calling Apex: frames on the value stack, and dispatch.

use super::{Args, Exc, Fault, Implementation, Layout, Machine, Object, Result, Routine, Value};
use crate::check::{MethodKind, MethodRef, Type, Visibility};
use crate::primitive::{DecimalError, Whole};
use std::mem::ManuallyDrop;
use std::rc::Rc;

const MAX_DEPTH: usize = 1000;
/// Depth and native stack are checked once in this many calls, each of which may hold a deep expression.
const CALLS_PER_STACK_CHECK: usize = 32;
const STACK_RESERVE: usize = 4 << 20;
const STACK_GROWTH: usize = 32 << 20;

/// The error of an executable node. Empty, so that results stay in registers: the fault waits in the machine.
pub struct Unwinding;

pub type Outcome<T> = std::result::Result<T, Unwinding>;

/// How a statement ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Next,
    Break,
    Continue,
    /// The value is in `Machine::returned`.
    Return,
}

/// A call in progress.
pub(super) struct Activation {
    pub routine: &'static Routine,
    /// The offset that the caller had reached.
    pub call_site: u32,
}

impl Machine {
    /// Leaves a fault in the machine, as having happened at `site` in the running method.
    #[cold]
    pub fn raise(&mut self, mut fault: Fault, site: u32) -> Unwinding {
        self.site = site;
        fault.locate(|| self.trace());
        self.fault = Some(fault);
        Unwinding
    }

    pub fn take_fault(&mut self, _: Unwinding) -> Fault {
        self.fault.take().unwrap_or_else(|| Fault::internal("unwound with no fault"))
    }

    /// Runs Apex whose receiver and arguments are on the stack from `base` up, and pops them.
    #[inline(always)]
    pub fn enter(&mut self, routine: &'static Routine, base: usize, site: u32) -> Outcome<Value> {
        let code = routine.code();
        let caller_base = self.stack.open_frame(base, code.frame_size);
        self.calls.push(Activation { routine, call_site: site });
        self.count_step();
        let is_due = self.calls.len() % CALLS_PER_STACK_CHECK == (MAX_DEPTH + 1) % CALLS_PER_STACK_CHECK;
        let result = if is_due || self.fuel < 0 { self.run_checked(routine) } else { (code.run)(self) };
        // With nothing to drop if there is a panic, the result can stay in registers.
        let result = ManuallyDrop::new(result);
        self.calls.pop();
        self.stack.close_frame(caller_base);
        ManuallyDrop::into_inner(result)
    }

    #[cold]
    fn run_checked(&mut self, routine: &'static Routine) -> Outcome<Value> {
        let within_limits = if self.calls.len() > MAX_DEPTH { Err(too_deep()) } else { self.work(0) };
        within_limits.map_err(|fault| self.raise(fault, routine.method.span.0))?;
        stacker::maybe_grow(STACK_RESERVE, STACK_GROWTH, || (routine.code().run)(self))
    }

    /// Runs one level of a native walk over a value, which may be very deep or cyclic.
    pub fn nested<T>(&mut self, walk: impl FnOnce(&mut Machine) -> Result<T>) -> Result<T> {
        if self.nesting >= MAX_DEPTH {
            return Err(too_deep());
        }
        self.work(1)?;
        self.nesting += 1;
        let result = stacker::maybe_grow(STACK_RESERVE / 16, STACK_GROWTH, || walk(self));
        self.nesting -= 1;
        result
    }

    pub fn routine(&self, method: MethodRef) -> &'static Routine {
        Routine::of(method, self.compiler)
    }

    /// Calls exactly this code. `this` is absent for a static method.
    pub fn call_routine(
        &mut self,
        routine: &'static Routine,
        this: Option<&Value>,
        arguments: &[Value],
    ) -> Result<Value> {
        let args = Args { this: this.unwrap_or(&Value::Null), values: arguments };
        match routine.native {
            None => self.call_apex(routine, this, arguments),
            Some(Implementation::Values(code)) => code(self, args),
            Some(Implementation::Accessor(code)) => code(args.this),
            Some(Implementation::Writer(code)) => {
                code(&mut self.heap, args.this, args[0].clone()).map(Value::from)
            }
            Some(Implementation::Lookup(wanted)) => self.look_up(args.this, &args[0], wanted),
            Some(Implementation::Operator(op)) => {
                let result = match routine.method.returns {
                    Type::Long => i64::apply(op, args[0].long()?, args[1].long()?).map(Value::from),
                    _ => i32::apply(op, args[0].int()?, args[1].int()?).map(Value::from),
                };
                Ok(result.ok_or(DecimalError::DivideByZero)?)
            }
        }
    }

    /// The same, for code that is known not to be native.
    #[inline(always)]
    pub fn call_apex(
        &mut self,
        routine: &'static Routine,
        this: Option<&Value>,
        arguments: &[Value],
    ) -> Result<Value> {
        let (base, site) = (self.stack.height(), self.site);
        if let Some(this) = this {
            self.stack.push(this.clone());
        }
        arguments.iter().for_each(|argument| self.stack.push(argument.clone()));
        let result = self.enter(routine, base, site);
        self.site = site;
        result.map_err(|unwinding| self.take_fault(unwinding))
    }

    /// Calls a static method, or the entry of a script or a trigger.
    pub fn call_static(&mut self, method: MethodRef, arguments: &[Value]) -> Result<Value> {
        self.initialise(method.owner)?;
        self.call_routine(self.routine(method), None, arguments)
    }

    /// Calls an instance method as Apex would, finding the override that the receiver's class has.
    pub fn call_virtual(
        &mut self,
        declared: &'static Routine,
        this: &Value,
        arguments: &[Value],
    ) -> Result<Value> {
        match this {
            Value::Null => Err(Fault::null_pointer()),
            Value::Object(object) if object.is_stub && is_stubbed(declared.method) => {
                self.call_stub_provider(object, declared.method, arguments)
            }
            Value::Object(object) => {
                self.call_routine(object.layout.dispatch(declared), Some(this), arguments)
            }
            _ => {
                let layout =
                    self.program.class_of(self.type_of(this)).map(|class| Layout::of(class, self.compiler));
                self.call_routine(
                    layout.map_or(declared, |layout| layout.dispatch(declared)),
                    Some(this),
                    arguments,
                )
            }
        }
    }

    /// A built-in's method, for [`Machine::call_virtual`]: `("System.Comparable", "compareTo", 1)`.
    pub fn builtin_method(
        &self,
        class: &str,
        name: &str,
        parameter_count: usize,
    ) -> Result<&'static Routine> {
        let method = self.class(class)?.method(name, parameter_count);
        Ok(self.routine(method.ok_or_else(|| Fault::internal(format!("{class} has no {name}")))?))
    }

    /// Calls the nearest method of this name that takes as many arguments. For a method that is not overloaded.
    pub fn call_named(&mut self, this: &Value, name: &str, arguments: &[Value]) -> Result<Value> {
        let class = self.program.class_of(self.type_of(this)).ok_or_else(Fault::null_pointer)?;
        let method = class
            .method(name, arguments.len())
            .ok_or_else(|| Fault::internal(format!("{class:?} has no {name}")))?;
        self.call_virtual(self.routine(method), this, arguments)
    }

    fn call_stub_provider(
        &mut self,
        stub: &Rc<Object>,
        method: MethodRef,
        arguments: &[Value],
    ) -> Result<Value> {
        let types = method.parameter_types().map(Value::from).collect();
        let call = [
            stub.clone().into(),
            method.name.into(),
            method.returns.into(),
            Value::new_list(self.program.builtin_type("System.Type"), types),
            Value::strings(method.parameters.iter().map(|parameter| parameter.name)),
            Value::new_list(Type::Object, arguments.to_vec()),
        ];
        let handle = self.builtin_method("System.StubProvider", "handleMethodCall", call.len())?;
        let result = self.call_virtual(handle, &stub.get(stub.layout.field_count), &call)?;
        match method.returns {
            Type::Void => Ok(Value::Null),
            generic if generic.mentions(|ty| matches!(ty, Type::Param(_))) => Ok(result),
            returns => result.cast_to(returns),
        }
    }

    /// The layout of an instance of a class that may define `toString`, `equals` or `hashCode`.
    #[inline]
    pub(super) fn layout_of_instance(&self, value: &Value) -> Option<&'static Layout> {
        match value {
            Value::Object(object) if !object.is_stub => Some(object.layout),
            Value::Native(native) => Some(Layout::of(native.class, self.compiler)),
            _ => None,
        }
    }
}

fn too_deep() -> Fault {
    Exc::LIMIT.fatal(format!("Maximum stack depth reached: {}", MAX_DEPTH + 1))
}

/// Whether a call of this method on a stub goes to the provider.
fn is_stubbed(method: MethodRef) -> bool {
    let is_of_object = method.owner.is_builtin() && method.owner.name == "Object";
    method.kind == MethodKind::Method && method.modifiers.visibility() > Visibility::Private && !is_of_object
}
