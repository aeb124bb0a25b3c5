//! What the calls in progress can see, and what they tell: stack traces and sharing.

use super::{Frame, Machine, Result, Value};
use crate::check::{MethodKind, Sharing, VariableRef};

impl Machine {
    /// Reads a field or property as Apex would. `this` is ignored for a static one.
    pub fn read_variable(&mut self, variable: VariableRef, this: &Value) -> Result<Value> {
        if variable.modifiers.is_static() {
            self.initialise(variable.owner)?;
        }
        match (variable.getter, variable.modifiers.is_static()) {
            (Some(getter), is_static) => {
                self.call_routine(self.routine(getter), (!is_static).then_some(this), &[])
            }
            (None, true) => Ok(self.statics.get(variable.slot).clone()),
            (None, false) => Ok(this.object()?.get(variable.slot)),
        }
    }

    /// The local, field or static that the running method can see under a name, for dynamic SOQL.
    pub fn variable_named(&mut self, name: &str) -> Result<Option<Value>> {
        let Some(method) = self.calls.last().map(|call| call.routine.method) else { return Ok(None) };
        let in_scope = method
            .body()
            .locals
            .iter()
            .filter(|local| (local.visible.0..local.visible.1).contains(&self.site));
        if let Some(local) = in_scope.rev().find(|local| local.name.eq_ignore_ascii_case(name)) {
            return Ok(Some(self.stack.local(local.slot).clone()));
        }
        let own = method
            .owner
            .variable(name)
            .filter(|variable| variable.modifiers.is_static() || !method.is_static());
        let outer = || method.owner.outer?.variable(name).filter(|variable| variable.modifiers.is_static());
        let this = if method.is_static() { Value::Null } else { self.stack.local(0).clone() };
        own.or_else(outer).map(|variable| self.read_variable(variable, &this)).transpose()
    }

    /// The user's calls in progress, innermost first.
    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        let offsets = std::iter::once(self.site).chain(self.calls.iter().rev().map(|call| call.call_site));
        let frames = self
            .calls
            .iter()
            .rev()
            .zip(offsets)
            .map(|(call, offset)| Frame { method: call.routine.method, offset });
        frames.filter(|frame| !frame.method.owner.is_builtin())
    }

    pub fn trace(&self) -> Vec<Frame> {
        self.frames().collect()
    }

    /// Whether the running code is subject to record sharing.
    pub fn enforces_sharing(&self) -> bool {
        let mut inherits = false;
        for frame in self.frames() {
            match frame.method.owner.sharing() {
                _ if frame.method.kind == MethodKind::Entry => {
                    return frame.method.owner.trigger_object().is_none();
                }
                Some(Sharing::With) => return true,
                Some(Sharing::Without) => return false,
                entry => inherits = entry.is_some(),
            }
        }
        inherits
    }
}
