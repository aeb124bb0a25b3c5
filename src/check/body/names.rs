//! What a dotted name stands for: a variable, a type, or a member of either.

use super::Checker;
use super::schema_names::SchemaName;
use crate::check::typed::{Constant, Expr, ExprKind, Place};
use crate::check::{ClassRef, Type, VariableRef};
use crate::syntax::{Diagnostic, Severity, Span};
use smallvec::SmallVec;

#[derive(Clone)]
pub(super) enum Target {
    Value(Expr),
    Place(Place, Type),
    /// A field or property. The receiver is ignored for a static one.
    Variable(Expr, VariableRef, Type),
    Type(Type),
    Schema(SchemaName),
}

impl Checker {
    pub(super) fn name(&mut self, name: &[Span]) -> Target {
        self.with_name(name, |_, target| target)
    }

    /// Resolves a name and goes on with `then`. A variable hides a type of its name, as in `Account account`,
    /// but the type is still meant where the variable has no such member.
    pub(super) fn with_name<T>(
        &mut self,
        name: &[Span],
        mut then: impl FnMut(&mut Checker, Target) -> T,
    ) -> T {
        let follow = |checker: &mut Checker, start, rest: &[Span]| {
            rest.iter().fold(start, |on, part| checker.member(on, *part))
        };
        let before = self.diagnostics.len();
        let Some(variable) = name.first().and_then(|first| self.variable_in_scope(*first)) else {
            let (start, rest) =
                self.static_start(name).unwrap_or_else(|| (Target::Value(self.unknown_name(name)), &[]));
            let target = follow(self, start, rest);
            return then(self, target);
        };
        let target = follow(self, variable, &name[1..]);
        let through_variable = then(self, target);
        if self.has_errors_since(before)
            && let Some((start, rest)) = self.static_start(name)
            // Variables are often named like objects that apexbox lacks, which would hide the mistake.
            && !matches!(start, Target::Type(Type::Opaque(name)) if !name.contains('.'))
        {
            let variable_errors = self.diagnostics.split_off(before);
            let target = follow(self, start, rest);
            let through_type = then(self, target);
            if !self.has_errors_since(before) {
                return through_type;
            }
            self.diagnostics.splice(before.., variable_errors);
        }
        through_variable
    }

    fn has_errors_since(&self, count: usize) -> bool {
        self.diagnostics[count..].iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    fn variable_in_scope(&mut self, span: Span) -> Option<Target> {
        let name = self.text(span);
        if let Some(local) = self.find_local(name) {
            return Some(Target::Place(Place::Local(local.slot), local.ty));
        }
        let inherited =
            |class: ClassRef| class.variable(name).filter(|variable| self.can_see_variable(variable));
        let is_usable = |variable: &VariableRef| variable.modifiers.is_static() || !self.method.is_static();
        let outer = || {
            self.class.surroundings().filter_map(inherited).find(|variable| variable.modifiers.is_static())
        };
        let variable = inherited(self.class).filter(is_usable).or_else(outer)?;
        let is_declared_later = |field: VariableRef| {
            let is_peer = field.owner == variable.owner
                && field.modifiers.is_static() == variable.modifiers.is_static();
            is_peer && !variable.is_property && variable.span.0 > field.span.0
        };
        if self.initialising.is_some_and(is_declared_later) {
            self.error(span, format!("Illegal forward reference: {name}"));
        }
        Some(Target::Variable(self.this(Span(span.0, span.0)), variable, variable.ty))
    }

    /// The type or special name that a dotted name starts with, and the parts after it.
    fn static_start<'n>(&mut self, name: &'n [Span]) -> Option<(Target, &'n [Span])> {
        let path: SmallVec<[&str; 4]> = name.iter().map(|part| self.text(*part)).collect();
        let is_declared =
            || self.types().find(&path[..1]).and_then(Type::class).is_some_and(|class| !class.is_builtin());
        if let Some((special, length)) = SchemaName::at_start_of(&path).filter(|_| !is_declared()) {
            return Some((Target::Schema(special), &name[length..]));
        }
        let mut lengths = (1..=path.len().min(3)).rev();
        lengths.find_map(|length| {
            // Nothing tells an opaque type's inner types from its members, so its name stops at two parts.
            let ty = self.types().find(&path[..length]).filter(|ty| length < 3 || !ty.is_unknown())?;
            // `Outer.thing` is the variable where there is both a static and an inner class of that name.
            let outer = ty.class().and_then(|class| class.outer).filter(|_| length > 1);
            let is_hidden = outer
                .and_then(|outer| outer.variable(path[length - 1]))
                .is_some_and(|own| own.modifiers.is_static());
            let names_value = || Some(ty.class()?.enum_value(path.get(length)?).is_some());
            (!is_hidden || names_value() == Some(true)).then(|| (Target::Type(ty), &name[length..]))
        })
    }

    fn unknown_name(&mut self, name: &[Span]) -> Expr {
        let span = name.first().copied().unwrap_or(Span(0, 0));
        let first = self.text(span);
        let mut enclosing = std::iter::successors(Some(self.class), |class| class.outer);
        match enclosing.clone().find_map(|class| class.variable(first)) {
            Some(variable) if !self.can_see_variable(variable) => {
                return self.invisible_variable(variable, span);
            }
            Some(_) => {
                return self.error(
                    span,
                    format!("Non static variable cannot be referenced from a static context: {first}"),
                );
            }
            None => {}
        }
        if let Some(unknown) =
            enclosing.find_map(|class| self.member_of_unknown(Type::Class(class), first, span))
        {
            return unknown;
        }
        let members =
            std::iter::successors(Some(self.class), |class| class.outer).flat_map(|class| class.lineage());
        let variables = members.flat_map(|class| class.members().variables.names());
        let candidates =
            self.visible.iter().map(|local| local.name).chain(variables).chain(self.types().names());
        let error = Diagnostic::error(span, format!("Variable does not exist: {first}"))
            .suggesting(first, candidates);
        self.report(error.about_missing_object(first))
    }

    pub(super) fn member(&mut self, on: Target, name: Span) -> Target {
        match on {
            Target::Type(ty) => self.static_member(ty, name),
            Target::Schema(special) => self.schema_member(special, name),
            other => {
                let receiver = self.read(other, name);
                self.instance_member(receiver, name)
            }
        }
    }

    fn static_member(&mut self, ty: Type, span: Span) -> Target {
        let name = self.text(span);
        if let Type::Record(object) = ty {
            return self.schema_member(SchemaName::Object(object), span);
        }
        let class = self.program.class_of(ty);
        if let Some(value) = class.and_then(|class| class.enum_value(name)) {
            return Target::Value(Expr::constant(Constant::Enum(value), ty, span));
        }
        match class.and_then(|class| class.variable(name)) {
            Some(variable) if variable.modifiers.is_static() => {
                self.variable(Expr::null(span), variable, ty, span)
            }
            Some(_) => Target::Value(self.error(
                span,
                format!("Non static variable cannot be referenced from a static context: {name}"),
            )),
            None => Target::Value(self.no_such_variable(ty, span)),
        }
    }

    fn instance_member(&mut self, mut receiver: Expr, span: Span) -> Target {
        if receiver.is_query_result() {
            receiver = receiver.single_row(false);
        }
        let (ty, name) = (receiver.ty, self.text(span));
        match ty {
            Type::Record(object) => return self.record_member(receiver, object, span),
            Type::SObject if name.eq_ignore_ascii_case("Id") => {
                return Target::Place(Place::RecordId(Box::new(receiver)), Type::Id);
            }
            _ => {}
        }
        match self.program.class_of(ty).and_then(|class| class.variable(name)) {
            Some(variable) if variable.modifiers.is_static() => {
                Target::Value(self.error(
                    span,
                    format!("Static field cannot be referenced from a non static context: {name}"),
                ))
            }
            Some(variable) => self.variable(receiver, variable, ty, span),
            None if ty.is_builtin("Schema.SObjectTypeFields")
                || ty.is_builtin("Schema.SObjectTypeFieldSets") =>
            {
                Target::Value(self.described_member(receiver, span))
            }
            None => Target::Value(self.no_such_variable(ty, span).after(vec![receiver])),
        }
    }

    fn variable(&mut self, receiver: Expr, variable: VariableRef, on: Type, span: Span) -> Target {
        if !self.can_see_variable(variable) {
            return Target::Value(self.invisible_variable(variable, span));
        }
        Target::Variable(receiver, variable, variable.ty.substitute(on.arguments()))
    }

    fn no_such_variable(&mut self, on: Type, span: Span) -> Expr {
        let name = self.text(span);
        self.member_of_unknown(on, name, span).unwrap_or_else(|| {
            let lineage = self.program.class_of(on).into_iter().flat_map(|class| class.lineage());
            let names = lineage.flat_map(|class| {
                class.members().variables.names().chain(class.enum_values().iter().map(|value| value.name))
            });
            let error = Diagnostic::error(span, format!("Variable does not exist: {name}"));
            self.report(error.with_label(format!("not a member of {on}")).suggesting(name, names))
        })
    }

    pub(super) fn read(&mut self, target: Target, span: Span) -> Expr {
        match target {
            Target::Value(value) => value,
            Target::Place(place, ty) => Expr::new(ExprKind::Read(place), ty, span),
            Target::Variable(receiver, variable, ty) => self.read_variable(receiver, variable, ty, span),
            Target::Schema(special) => self.schema_value(special, span),
            Target::Type(Type::Opaque(name)) => self.unsupported(span, name),
            Target::Type(_) => self.error(span, format!("Variable does not exist: {}", self.text(span))),
        }
    }
}
