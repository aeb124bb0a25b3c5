//! Exception objects, and turning faults into them and into failures.

use super::fault::stack_trace;
use super::{Cause, Exc, Failure, Fault, Frame, Machine, Object, Result, Value};
use std::rc::Rc;

// The first fields of `System.Exception`, in the order in which it declares them.
pub(super) const MESSAGE: usize = 0;
const TRACE: usize = 1;

/// Throwing and catching take about as long as this many statements.
const CATCH_STEPS: usize = 20;

impl Object {
    /// Where an exception was made, innermost first.
    pub fn trace(&self) -> Vec<Frame> {
        self.get(TRACE).native::<Vec<Frame>>().cloned().unwrap_or_default()
    }

    pub fn stack_trace(&self) -> String {
        stack_trace(&self.trace())
    }
}

impl Machine {
    /// An exception made here, whose other fields the caller may fill before it throws it.
    pub fn new_exception(&mut self, class: Exc, message: impl Into<Value>) -> Result<Rc<Object>> {
        let exception = self.allocate_object(self.layout(class.0)?)?;
        exception.set(&mut self.heap, MESSAGE, message.into());
        Ok(exception)
    }

    pub(super) fn stamp_trace(&mut self, exception: &Rc<Object>, trace: Vec<Frame>) {
        // Not part of the heap's size, but it brings the next measuring nearer.
        self.heap.allocated += size_of_val(&trace[..]) / 8;
        exception.set(&mut self.heap, TRACE, Value::new_native(exception.class(), trace));
    }

    /// The object that a `catch` would see. Gives back a fault that cannot be caught.
    pub fn catch(&mut self, mut fault: Fault) -> Result<Rc<Object>> {
        if !fault.is_catchable() {
            return Err(fault);
        }
        self.work(CATCH_STEPS)?;
        fault.locate(|| self.trace());
        match fault.into_parts() {
            (Cause::Throw(exception), _) => Ok(exception),
            (Cause::Raise(class, message), trace) => {
                self.work(message.len() / 16)?;
                let exception = self.new_exception(class, message)?;
                self.stamp_trace(&exception, trace);
                Ok(exception)
            }
            (uncatchable, _) => Err(uncatchable.into()),
        }
    }

    pub fn failure(&mut self, mut fault: Fault) -> Failure {
        fault.locate(|| self.trace());
        match fault.into_parts() {
            (Cause::Stop(stop), trace) => Failure::stopped(stop, trace),
            (Cause::Raise(class, message) | Cause::Fatal(class, message), trace) => Failure {
                type_name: class.0.into(),
                hint: self.hint_for(&message),
                message,
                trace,
                stop: None,
            },
            (Cause::Throw(exception), _) => {
                // A subclass may override `getMessage`.
                let message = self.call_named(&exception.clone().into(), "getMessage", &[]);
                let message = message.unwrap_or_else(|_| exception.get(MESSAGE));
                Failure {
                    type_name: exception.class().qualified_name.clone(),
                    message: message.str().map_or_else(|_| "null".into(), |text| text.to_string()),
                    trace: exception.trace(),
                    stop: None,
                    hint: message.str().ok().and_then(|text| self.hint_for(&text)),
                }
            }
        }
    }
}
