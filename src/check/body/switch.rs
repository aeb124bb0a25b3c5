//! `switch on`.

use super::Checker;
use crate::check::typed::{Arm, Constant, ExprKind, Pattern, StmtKind};
use crate::check::{MAX_SIBLINGS, Type};
use crate::syntax::ast::{self, ExprId, StmtId, When};
use crate::syntax::{Diagnostic, Span};

impl Checker {
    pub(super) fn switch(&mut self, subject: ExprId, written: &'static [(When, StmtId)]) -> StmtKind {
        let mut subject = self.expression(subject);
        if subject.ty == Type::Id {
            subject = subject.cast_to(Type::String);
        }
        let ty = subject.ty;
        if !(matches!(ty, Type::Integer | Type::Long | Type::String)
            || ty.is_enum()
            || ty.is_sobject()
            || ty.is_unknown())
        {
            subject = self.error(subject.span, format!("{ty} is not a valid switch expression type"));
        }
        if written.is_empty() {
            self.error(subject.span, "Switch statement requires at least one when block");
        }
        let values = written.iter().map(|(when, _)| if let When::Values(ids) = when { ids.len() } else { 1 });
        if values.sum::<usize>() > MAX_SIBLINGS {
            self.error(subject.span, format!("A switch has more than {MAX_SIBLINGS} when values"));
            return StmtKind::Switch(subject, Vec::new());
        }
        let mut arms: Vec<Arm> = Vec::new();
        for (when, block) in written {
            let span = self.tree[*block].0;
            if arms.last().is_some_and(|arm| matches!(arm.pattern, Pattern::Else)) {
                self.error(Span(span.0, span.0 + 1), "when else must be the last when block");
            }
            let arm = self.in_scope(span.1, |checker| Arm {
                pattern: checker.pattern(when, subject.ty, &arms),
                body: checker.statement(*block),
            });
            arms.push(arm);
        }
        StmtKind::Switch(subject, arms)
    }

    fn pattern(&mut self, when: &'static When, subject: Type, earlier: &[Arm]) -> Pattern {
        let ids = match when {
            When::Else => return Pattern::Else,
            When::Values(ids) => ids,
            When::Type(written, name) => {
                let ty = self.resolve_type(written);
                let slot = self.declare(self.text(*name), *name, ty);
                match ty {
                    Type::Record(object) if subject.is_sobject() => return Pattern::Record(object, slot),
                    _ if ty.is_unknown() || subject.is_unknown() => {}
                    _ => _ = self.error(*name, format!("A switch on {subject} cannot match the type {ty}")),
                }
                return Pattern::Values(Vec::new());
            }
        };
        let mut values = Vec::new();
        for &id in ids {
            let Some(value) = self.when_value(id, subject) else { continue };
            let repeats =
                |arm: &Arm| matches!(&arm.pattern, Pattern::Values(values) if values.contains(&value));
            if values.contains(&value) || earlier.iter().any(repeats) {
                let span = self.tree[id].0;
                self.error(
                    span,
                    format!(
                        "{} occurs as more than one when branch for this switch statement",
                        self.text(span)
                    ),
                );
            }
            values.push(value);
        }
        Pattern::Values(values)
    }

    fn when_value(&mut self, id: ExprId, subject: Type) -> Option<Constant> {
        let (span, written) = &self.tree[self.without_parentheses(id)];
        if let ast::Expr::Name(name) = written {
            if subject.is_unknown() {
                return None;
            }
            if let (Some(class), &[name]) = (subject.class(), &self.tree[*name]) {
                let value = class.enum_value(self.text(name));
                if value.is_none() {
                    let error =
                        Diagnostic::error(name, format!("{} is not a value of {subject}", self.text(name)));
                    self.report(
                        error.suggesting(self.text(name), class.enum_values().iter().map(|value| value.name)),
                    );
                }
                return value.map(Constant::Enum);
            }
            self.error(*span, "A when value must be a literal, or an enum value without its type");
            return None;
        }
        match self.expression_as(id, subject).kind {
            ExprKind::Constant(constant) => return Some(constant),
            ExprKind::Invalid(_) => {}
            _ => _ = self.error(*span, "A when value must be a literal"),
        }
        None
    }
}
