//! Who may use a member, and whether using a variable means its storage or its accessors.

use super::Checker;
use crate::check::typed::{Dispatch, Expr, ExprKind, Place};
use crate::check::{ClassRef, MethodKind, MethodRef, Modifiers, Type, VariableRef, Visibility};
use crate::syntax::ast::Modifier;
use crate::syntax::{Diagnostic, Span};

impl Checker {
    fn can_see(&self, owner: ClassRef, visibility: Visibility, modifiers: &Modifiers) -> bool {
        let inherits = || {
            std::iter::successors(Some(self.class), |class| class.outer)
                .any(|class| class.is_subclass_of(owner))
        };
        visibility >= Visibility::Public
            || owner.unit == self.unit
            || owner.is_builtin() && self.unit.is_builtin()
            || visibility == Visibility::Protected && inherits()
            || modifiers.is_annotated("TestVisible")
                && (self.class.is_test() || self.method.modifiers.is_test())
    }

    pub(super) fn can_see_method(&self, method: MethodRef) -> bool {
        self.can_see(method.owner, method.modifiers.visibility(), &method.modifiers)
    }

    pub(super) fn can_see_variable(&self, variable: VariableRef) -> bool {
        self.can_see(variable.owner, variable.modifiers.visibility(), &variable.modifiers)
    }

    pub(super) fn invisible_variable(&mut self, variable: VariableRef, span: Span) -> Expr {
        self.report(Diagnostic::error(span, format!("Variable is not visible: {variable:?}")))
    }

    fn is_this(&self, expr: &Expr) -> bool {
        !self.method.is_static() && matches!(expr.kind, ExprKind::Read(Place::Local(0)))
    }

    /// Inside a property's own accessors, its name means the value that it stores.
    fn is_own_storage(&self, receiver: &Expr, variable: VariableRef) -> bool {
        [variable.getter, variable.setter].contains(&Some(self.method))
            && (self.is_this(receiver) || variable.modifiers.is_static())
    }

    pub(super) fn storage(&self, variable: VariableRef, receiver: Expr) -> Place {
        if variable.modifiers.is_static() {
            Place::Static(variable)
        } else {
            Place::Instance(Box::new(receiver), variable)
        }
    }

    pub(super) fn read_variable(
        &mut self,
        receiver: Expr,
        variable: VariableRef,
        ty: Type,
        span: Span,
    ) -> Expr {
        let is_own = self.is_own_storage(&receiver, variable);
        let may_read = variable
            .read_access
            .is_some_and(|access| self.can_see(variable.owner, access, &variable.modifiers));
        if !may_read && !is_own {
            return self.invisible_variable(variable, span);
        }
        let kind = match variable.getter.filter(|_| !is_own) {
            Some(getter) => accessor_call(getter, receiver, None),
            None => ExprKind::Read(self.storage(variable, receiver)),
        };
        Expr::new(kind, ty, span)
    }

    pub(super) fn write_variable(
        &mut self,
        receiver: Expr,
        variable: VariableRef,
        value: Expr,
        span: Span,
    ) -> Expr {
        let is_own = self.is_own_storage(&receiver, variable);
        let may_write = variable
            .write_access
            .is_some_and(|access| self.can_see(variable.owner, access, &variable.modifiers));
        let is_builtin_code = variable.owner.is_builtin() && self.unit.is_builtin();
        if !may_write && !is_own && !is_builtin_code {
            return self.invisible_variable(variable, span);
        }
        let mut prelude = Vec::new();
        if variable.modifiers.has(Modifier::Final) && !variable.is_property && !self.unit.is_builtin() {
            if !self.may_assign_final(variable) {
                let message =
                    "Final members can only be assigned in their declaration, init blocks, or a constructor";
                return self.error(span, format!("{message}: {}", variable.name));
            }
            let receiver = self.receiver_before(receiver, variable, &value, &mut prelude);
            let place = self.storage(variable, receiver);
            return self.write_final(place, variable.ty, value, span).after(prelude);
        }
        let ty = value.ty;
        let Some(setter) = variable.setter.filter(|_| !is_own) else {
            return Expr::new(ExprKind::Assign(self.storage(variable, receiver), Box::new(value)), ty, span);
        };
        let receiver = self.receiver_before(receiver, variable, &value, &mut prelude);
        let value = self.evaluated_once(value, &mut prelude);
        prelude.push(Expr::new(accessor_call(setter, receiver, Some(value.clone())), Type::Void, span));
        value.after(prelude)
    }

    /// The receiver as it is before `value` is worked out, which matters in `node.next = node = other`.
    fn receiver_before(
        &mut self,
        receiver: Expr,
        variable: VariableRef,
        value: &Expr,
        prelude: &mut Vec<Expr>,
    ) -> Expr {
        match value.kind {
            _ if variable.modifiers.is_static() => receiver,
            ExprKind::Constant(_) | ExprKind::Read(Place::Local(_)) => self.evaluated_once(receiver, prelude),
            _ if self.is_this(&receiver) => receiver,
            _ => self.saved(receiver, prelude),
        }
    }

    fn may_assign_final(&self, variable: VariableRef) -> bool {
        let is_setting_up =
            matches!(self.method.kind, MethodKind::Constructor | MethodKind::Initialiser | MethodKind::Entry);
        is_setting_up && self.class.is_subclass_of(variable.owner)
    }
}

fn accessor_call(accessor: MethodRef, receiver: Expr, value: Option<Expr>) -> ExprKind {
    let receiver = (!accessor.is_static()).then_some(receiver);
    ExprKind::Call(accessor, Dispatch::Direct, receiver.into_iter().chain(value).collect())
}
