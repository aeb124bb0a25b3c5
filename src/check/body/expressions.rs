//! The dispatch over kinds of expression, literals, and chains of `.`, `?.` and `[]`.

use super::names::Target;
use super::{Checker, deeper};
use crate::check::Type;
use crate::check::typed::{Constant, Expr, ExprKind, Place};
use crate::primitive::Decimal;
use crate::syntax::ast::{self, ExprId, LitKind};
use crate::syntax::{Span, string_value};

impl Checker {
    pub(super) fn expression(&mut self, id: ExprId) -> Expr {
        let expr = self.expression_or_void(id);
        if expr.ty == Type::Void { self.error(expr.span, "A void method gives no value") } else { expr }
    }

    pub(super) fn expression_or_void(&mut self, id: ExprId) -> Expr {
        let outer_guards = std::mem::take(&mut self.guards);
        let target = self.target(id);
        let expr = self.read(target, self.tree[id].0);
        std::mem::replace(&mut self.guards, outer_guards).into_iter().rfold(expr, Expr::unless)
    }

    pub(super) fn without_parentheses(&self, mut id: ExprId) -> ExprId {
        while let ast::Expr::Paren(inner) = self.tree[id].1 {
            id = inner;
        }
        id
    }

    /// What an expression stands for, before it is known whether it is read, assigned or called on.
    pub(super) fn target(&mut self, id: ExprId) -> Target {
        let (span, written) = &self.tree[id];
        deeper(|| match written {
            ast::Expr::Name(name) => self.name(&self.tree[*name]),
            ast::Expr::Field { target, safe, name } => {
                let receiver = self.receiver(*target, *safe, None);
                self.member(receiver, *name)
            }
            ast::Expr::Index(list, index) => self.element(*list, *index),
            other => Target::Value(self.value(other, *span)),
        })
    }

    /// The left side of `.` or `?.`. `method` is the name of the call on it, if it is one.
    pub(super) fn receiver(&mut self, id: ExprId, safe: bool, method: Option<&str>) -> Target {
        let (span, written) = &self.tree[id];
        if matches!(written, ast::Expr::Super) {
            return Target::Value(self.super_instance(*span));
        }
        let target = self.target(id);
        if !safe {
            return target;
        }
        let mut value = self.read(target, *span);
        if value.is_query_result() && method.is_none_or(|name| !self.has_method(value.ty, name)) {
            value = value.single_row(true);
        }
        let mut prelude = Vec::new();
        let value = self.evaluated_once(value, &mut prelude);
        self.guards.push(Expr { span: *span, ..value.clone().tested_for_null() }.after(prelude));
        Target::Value(value)
    }

    fn super_instance(&mut self, span: Span) -> Expr {
        if self.method.is_static() {
            return self.error(span, "Super cannot be referenced in a static context");
        }
        Expr::local(0, self.class.header().extends.map_or(Type::Object, |(ty, _)| ty), span)
    }

    fn element(&mut self, list: ExprId, index: ExprId) -> Target {
        let target = self.target(list);
        let list = self.read(target, self.tree[list].0);
        let mut index = self.expression(index);
        if !index.ty.is_assignable_to(Type::Integer) {
            index = self.error(index.span, format!("List index must be of type Integer: {}", index.ty));
        }
        let element = match list.ty {
            Type::List(element) => *element,
            unknown if unknown.is_unknown() => unknown,
            other => {
                return Target::Value(
                    self.error(list.span, format!("Expression must be a list type: {other}")),
                );
            }
        };
        Target::Place(Place::Element(Box::new(list), Box::new(index)), element)
    }

    fn value(&mut self, written: &'static ast::Expr, span: Span) -> Expr {
        use ast::Expr as E;
        let tree = self.tree;
        match written {
            E::Lit(kind) => self.literal(*kind, span, false),
            E::This if self.method.is_static() => {
                self.error(span, "This cannot be referenced in a static context")
            }
            E::This => self.this(span),
            E::Paren(inner) => self.expression_or_void(*inner),
            E::ClassOf(written) => {
                let ty = self.resolve_type(written);
                Expr::constant(Constant::Type(ty), self.program.builtin_type("System.Type"), span)
            }
            E::Call(name, arguments) => self.call(&tree[*name], &tree[*arguments]),
            E::MethodCall { target, safe, name, args } => {
                self.method_call(*target, *safe, *name, &tree[*args])
            }
            E::ThisCall(_) | E::SuperCall(_) => self.error(
                span,
                "Call to 'this()' or 'super()' must be the first statement in a constructor method",
            ),
            E::New(ty, arguments) => self.construction(ty, &tree[*arguments], span),
            E::NewArray(element, size) => {
                let (ty, size) =
                    (Type::list(self.resolve_type(element)), self.expression_as(*size, Type::Integer));
                Expr::new(ExprKind::NewArray(Box::new(size)), ty, span)
            }
            E::NewCollection(ty, items) => self.collection_literal(ty, &tree[*items], span),
            E::NewMap(ty, entries) => self.map_literal(ty, &tree[*entries], span),
            E::Cast(ty, operand) => {
                let ty = self.resolve_type(ty);
                self.cast(ty, *operand, span)
            }
            E::Instanceof(operand, ty) => {
                let ty = self.resolve_type(ty);
                self.instance_of(*operand, ty, span)
            }
            E::Unary(op, operand) => self.unary(*op, *operand, span),
            E::Binary(op, left, right) => {
                let (left, right) = (self.expression(*left), self.expression(*right));
                self.binary(*op, left, right, span)
            }
            E::Ternary(test, then, otherwise) => self.ternary(*test, *then, *otherwise, span),
            E::Assign(op, target, value) => self.assignment(*op, *target, *value, span),
            E::Query(term) => self.query(*term, span),
            E::Super | E::Name(_) | E::Field { .. } | E::Index(..) => {
                self.error(span, "super must be followed by a member")
            }
        }
    }

    /// The sign belongs to a number's literal, or the least Integer could not be written.
    pub(super) fn literal(&mut self, kind: LitKind, span: Span, negative: bool) -> Expr {
        let text = self.text(span);
        let number =
            || [if negative { "-" } else { "" }, text.trim_end_matches(['l', 'L', 'd', 'D'])].concat();
        let (constant, ty) = match kind {
            LitKind::Null => (Some(Constant::Null), Type::Null),
            LitKind::True | LitKind::False => (Some(Constant::Bool(kind == LitKind::True)), Type::Boolean),
            LitKind::Int => (number().parse().ok().map(Constant::Int), Type::Integer),
            LitKind::Long => (number().parse().ok().map(Constant::Long), Type::Long),
            LitKind::Double => (number().parse().ok().map(Constant::Double), Type::Double),
            LitKind::Decimal => (Decimal::parse(text).map(|_| Constant::Decimal(number())), Type::Decimal),
            _ => match string_value(text) {
                Ok(value) => {
                    self.note_binds(span);
                    (Some(Constant::Str(value)), Type::String)
                }
                Err(escape) => {
                    return self
                        .error(span, format!("Illegal character sequence '{escape}' in string literal"));
                }
            },
        };
        match constant {
            Some(constant) => Expr::constant(constant, ty, span),
            None => self.error(span, format!("Illegal {}", ty.to_string().to_lowercase())),
        }
    }
}
