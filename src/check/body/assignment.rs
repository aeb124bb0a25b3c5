//! `=`, the compound assignments, `++` and `--`.

use super::Checker;
use super::names::Target;
use crate::check::Type;
use crate::check::typed::{Constant, Expr, ExprKind, Place};
use crate::syntax::Span;
use crate::syntax::ast::{BinOp, ExprId};

impl Checker {
    pub(super) fn assignment(
        &mut self,
        op: Option<BinOp>,
        target: ExprId,
        value: ExprId,
        span: Span,
    ) -> Expr {
        let (target, at) = self.assignable(target);
        let Some(op) = op else {
            let value = self.expression(value);
            return self.write(target, value, at);
        };
        let mut prelude = Vec::new();
        let target = self.settled(target, &mut prelude);
        let (old, operand) = (self.read(target.clone(), at), self.expression(value));
        let new = self.binary(op, old, operand, span);
        self.write(target, new, at).after(prelude)
    }

    /// `op` is `Add` or `Sub`.
    pub(super) fn increment(&mut self, op: BinOp, target: ExprId, gives_old: bool, span: Span) -> Expr {
        let (target, at) = self.assignable(target);
        let mut prelude = Vec::new();
        let target = self.settled(target, &mut prelude);
        let mut old = self.read(target.clone(), at);
        if !(old.ty.is_numeric() || old.ty.is_unknown() || matches!(old.ty, Type::Date | Type::Datetime)) {
            return self.error(
                span,
                format!(
                    "Unary postfix/prefix increment/decrement can only be applied to numeric expressions: {}",
                    old.ty
                ),
            );
        }
        if gives_old {
            old = self.saved(old, &mut prelude);
        }
        let new = self.binary(op, old.clone(), Expr::constant(Constant::Int(1), Type::Integer, span), span);
        let write = self.write(target, new, at);
        if gives_old {
            prelude.push(write);
            return old.after(prelude);
        }
        write.after(prelude)
    }

    fn assignable(&mut self, id: ExprId) -> (Target, Span) {
        let (id, guards) = (self.without_parentheses(id), self.guards.len());
        let (target, span) = (self.target(id), self.tree[id].0);
        if self.guards.len() > guards {
            self.error(span, "Safe navigation cannot be used on the left side of an assignment");
        }
        (target, span)
    }

    /// The same target, with its receiver and index worked out once.
    fn settled(&mut self, target: Target, prelude: &mut Vec<Expr>) -> Target {
        let mut once = |expr: Box<Expr>| Box::new(self.evaluated_once(*expr, prelude));
        match target {
            Target::Variable(receiver, variable, ty) => {
                Target::Variable(*once(Box::new(receiver)), variable, ty)
            }
            Target::Place(Place::Element(list, index), ty) => {
                Target::Place(Place::Element(once(list), once(index)), ty)
            }
            Target::Place(Place::Field(record, field), ty) => {
                Target::Place(Place::Field(once(record), field), ty)
            }
            other => other,
        }
    }

    /// The platform lets a `final` variable be assigned for as long as it holds null. `place` is evaluated twice.
    pub(super) fn write_final(&mut self, place: Place, ty: Type, value: Expr, span: Span) -> Expr {
        let mut prelude = Vec::new();
        let value = self.evaluated_once(value, &mut prelude);
        let is_unset = Expr::new(ExprKind::Read(place.clone()), ty, span).tested_for_null();
        let refusal = Expr::new(ExprKind::FinalAssigned, Type::Null, span);
        prelude.push(refusal.unless(is_unset));
        Expr::new(ExprKind::Assign(place, Box::new(value)), ty, span).after(prelude)
    }

    fn write(&mut self, target: Target, value: Expr, span: Span) -> Expr {
        match target {
            Target::Variable(receiver, variable, ty) => {
                let value = self.convert(value, ty, "Illegal assignment");
                self.write_variable(receiver, variable, value, span)
            }
            Target::Place(place, ty) => {
                if let Place::Field(_, field) = place {
                    self.check_writeable(field, span);
                }
                let value = self.convert(value, ty, "Illegal assignment");
                if let Place::Local(slot) = place
                    && self.visible.iter().any(|local| local.is_final && local.slot == slot)
                {
                    return self.write_final(place, ty, value, span);
                }
                Expr::new(ExprKind::Assign(place, Box::new(value)), ty, span)
            }
            Target::Value(unknown) if unknown.ty.is_unknown() => {
                self.note_use(&unknown, value.ty);
                unknown
            }
            _ => self.error(span, "Expression cannot be assigned"),
        }
    }
}
