//! `new`, collection literals, and what a constructor does before its own statements.

use super::Checker;
use super::calls::Call;
use super::overloads::Candidate;
use crate::check::typed::{Constant, Expr, ExprKind, RecordMember, Stmt, StmtKind};
use crate::check::{ClassKind, ClassRef, Type};
use crate::schema::ObjectRef;
use crate::syntax::Span;
use crate::syntax::ast::{self, ExprId, StmtId};

/// The name of a call of a constructor, as the platform's errors spell it.
pub(super) const CONSTRUCTOR: &str = "<Constructor>";

impl Checker {
    pub(super) fn construction(&mut self, written: &ast::Type, arguments: &[ExprId], span: Span) -> Expr {
        let ty = self.resolve_type(written);
        match ty {
            Type::Record(object) => return self.new_record(object, arguments, span),
            // The arguments may be named fields, which cannot be checked.
            Type::Opaque(name) => return self.unsupported(span, name),
            Type::Error => return self.new_unknown_record(arguments, span),
            _ => {}
        }
        let call = self.written_call(CONSTRUCTOR, arguments, span);
        self.construct(ty, call)
    }

    pub(super) fn construct(&mut self, ty: Type, call: Call) -> Expr {
        let span = call.span;
        if let Type::Opaque(name) = ty {
            return self.unsupported(span, name);
        }
        let Some(class) =
            self.program.class_of(ty).filter(|class| class.kind == ClassKind::Class && !ty.is_primitive())
        else {
            return self.error(span, format!("Type cannot be constructed: {ty}"));
        };
        if class.modifiers.is_abstract() {
            return Expr { ty, ..self.error(span, format!("Abstract classes cannot be constructed: {ty}")) };
        }
        match self.select(&constructors(class, ty), &call, ty) {
            Ok(chosen) if chosen.method.native().is_some() => {
                let token = Expr::constant(Constant::Type(ty), Type::Object, span);
                Expr { ty, ..self.finish_call(chosen, Some(token), call) }
            }
            Ok(chosen) => {
                Expr::new(ExprKind::New(chosen.method, self.arguments_for(chosen, call.arguments)), ty, span)
            }
            Err(invalid) => Expr { ty, ..invalid },
        }
    }

    /// `Name = value`, as the parser leaves it.
    fn named_argument(&self, id: ExprId) -> Option<(Span, ExprId)> {
        let ast::Expr::Assign(None, target, value) = &self.tree[id].1 else { return None };
        if let ast::Expr::Name(name) = &self.tree[*target].1
            && let [name] = self.tree[*name]
        {
            Some((name, *value))
        } else {
            None
        }
    }

    fn new_record(&mut self, object: ObjectRef, arguments: &[ExprId], span: Span) -> Expr {
        let mut members: Vec<(RecordMember, Expr)> = Vec::new();
        for &id in arguments {
            let Some((name, value)) = self.named_argument(id) else {
                self.error(
                    self.tree[id].0,
                    "Invalid constructor syntax, name=value pairs are required for SObjects",
                );
                continue;
            };
            let (member, ty) = match (object.field(self.text(name)), object.parent(self.text(name))) {
                (Some(field), _) => {
                    self.check_writeable(field, name);
                    (RecordMember::Field(field), self.program.field_type(field))
                }
                (None, Some(lookup)) => (RecordMember::Parent(lookup), Type::SObject),
                (None, None) => {
                    let (unknown, value) = (self.no_such_field(object, name), self.expression(value));
                    self.note_use(&unknown, value.ty);
                    members.push((RecordMember::Field(object.id_field()), unknown));
                    continue;
                }
            };
            if members.iter().any(|(earlier, value)| *earlier == member && !value.ty.is_unknown()) {
                self.error(name, format!("Duplicate field initialization: {}", self.text(name)));
            }
            members.push((member, self.expression_as(value, ty)));
        }
        Expr::new(ExprKind::NewRecord(object, members), Type::Record(object), span)
    }

    /// Checks the values given to a type that does not exist, without taking their names for variables.
    fn new_unknown_record(&mut self, arguments: &[ExprId], span: Span) -> Expr {
        for &id in arguments {
            self.expression(self.named_argument(id).map_or(id, |(_, value)| value));
        }
        Expr::new(ExprKind::Invalid(None), Type::Error, span)
    }

    pub(super) fn collection_literal(&mut self, written: &ast::Type, items: &[ExprId], span: Span) -> Expr {
        let ty = self.resolve_type(written);
        let element = match ty {
            Type::List(element) | Type::Set(element) => *element,
            Type::Map(_) if items.is_empty() => ty,
            _ if ty.is_unknown() => ty,
            _ => return self.error(span, format!("Invalid initializer for type {ty}")),
        };
        let items = items.iter().map(|id| self.initial_value(*id, element)).collect();
        Expr::new(ExprKind::NewCollection(items), ty, span)
    }

    pub(super) fn map_literal(&mut self, written: &ast::Type, entries: &[ExprId], span: Span) -> Expr {
        let ty = self.resolve_type(written);
        let (key, value) = match ty {
            Type::Map(types) => *types,
            _ if ty.is_unknown() => (ty, ty),
            _ => {
                return self.error(span, format!("Invalid initializer for type {ty}: only a Map takes `=>`"));
            }
        };
        let items = entries.iter().zip([key, value].into_iter().cycle());
        let items = items.map(|(id, ty)| self.initial_value(*id, ty)).collect();
        Expr::new(ExprKind::NewCollection(items), ty, span)
    }

    fn initial_value(&mut self, id: ExprId, ty: Type) -> Expr {
        let value = self.expression(id);
        self.convert(value, ty, "Initial expression is of incorrect type: cannot convert")
    }

    pub(super) fn constructor(&mut self, block: StmtId) -> Vec<Stmt> {
        let ids = if let ast::Stmt::Block(ids) = &self.tree[block].1 { &ids[..] } else { &[] };
        let opening = ids.first().and_then(|id| match &self.tree[*id] {
            (span, ast::Stmt::Expr(call)) => Some((*span, &self.tree[*call].1)),
            _ => None,
        });
        let (mut statements, rest) = match opening {
            Some((span, ast::Expr::ThisCall(arguments))) => {
                let call = self.written_call(CONSTRUCTOR, &self.tree[*arguments], span);
                (
                    vec![Stmt { kind: StmtKind::Expr(self.chain_to(self.class, call)), span: Some(span) }],
                    &ids[1..],
                )
            }
            Some((span, ast::Expr::SuperCall(arguments))) => {
                if self.class.header().extends.is_none() {
                    self.error(span, "No super class exists for this class");
                }
                let call = self.written_call(CONSTRUCTOR, &self.tree[*arguments], span);
                (self.set_up(call, Some(span)), &ids[1..])
            }
            _ => (
                self.set_up(Call { name: CONSTRUCTOR, arguments: Vec::new(), span: self.method.span }, None),
                ids,
            ),
        };
        statements.extend(self.statements(rest));
        statements
    }

    pub(super) fn forwarding_constructor(&mut self) -> Vec<Stmt> {
        let span = self.method.span;
        let arguments =
            self.visible.iter().map(|parameter| Expr::local(parameter.slot, parameter.ty, span)).collect();
        self.set_up(Call { name: CONSTRUCTOR, arguments, span }, None)
    }

    /// Runs the superclass's constructor. Every initialiser has run by then.
    fn set_up(&mut self, call: Call, written: Option<Span>) -> Vec<Stmt> {
        let span = call.span;
        let superclass = self.class.superclass().filter(|above| !above.members().constructors.is_empty());
        let inherited = superclass.map(|above| match above.constructor_without_arguments() {
            None if written.is_none() && call.arguments.is_empty() && above.unknown_part().is_none() => self
                .error(
                    span,
                    format!(
                        "Parent class has no 0-argument constructor for implicit construction: {above:?}"
                    ),
                ),
            _ => self.chain_to(above, call),
        });
        inherited.map(|call| Stmt { kind: StmtKind::Expr(call), span: written }).into_iter().collect()
    }

    fn chain_to(&mut self, class: ClassRef, call: Call) -> Expr {
        let ty = Type::Class(class);
        match self.select(&constructors(class, ty), &call, ty) {
            Ok(chosen) if chosen.method == self.method => self.error(call.span, "Constructor calls itself"),
            Ok(chosen) => self.finish_call(chosen, Some(self.this(call.span)), call),
            Err(invalid) => invalid,
        }
    }
}

fn constructors(class: ClassRef, ty: Type) -> Vec<Candidate> {
    class
        .members()
        .constructors
        .iter()
        .map(|&method| Candidate { method, type_arguments: ty.arguments() })
        .collect()
}
