//! Method calls.

use super::Checker;
use super::names::Target;
use super::overloads::{Candidate, Choice, choose};
use crate::check::typed::{Constant, Dispatch, Expr, ExprKind, Place, QueryUse};
use crate::check::{ClassRef, Type, signature};
use crate::syntax::ast::{self, ExprId};
use crate::syntax::{Diagnostic, Span};
use smallvec::SmallVec;

/// A call as written, once its arguments are checked.
pub(super) struct Call {
    pub name: &'static str,
    pub arguments: Vec<Expr>,
    pub span: Span,
}

impl Call {
    pub fn signature(&self) -> String {
        signature(self.name, self.arguments.iter().map(|argument| argument.ty))
    }

    /// Leaves it with no arguments.
    fn take(&mut self) -> Call {
        Call { arguments: std::mem::take(&mut self.arguments), ..*self }
    }
}

impl Checker {
    pub(super) fn written_call(&mut self, name: &'static str, arguments: &[ExprId], span: Span) -> Call {
        Call { name, arguments: arguments.iter().map(|id| self.expression(*id)).collect(), span }
    }

    /// `f(…)` or `a.b.f(…)`.
    pub(super) fn call(&mut self, name: &[Span], arguments: &[ExprId]) -> Expr {
        let Some((&method, qualifier)) = name.split_last() else { return Expr::null(Span(0, 0)) };
        let mut call = self.written_call(self.text(method), arguments, method);
        if qualifier.is_empty() {
            return self.unqualified_call(call);
        }
        // A name that is both a variable and a type may be tried twice. A call that is refused keeps its arguments.
        self.with_name(qualifier, |checker, target| {
            if call.arguments.len() == arguments.len() {
                checker.call_on(target, &mut call, Span::of(qualifier))
            } else {
                checker.error(method, "Method does not exist or incorrect signature")
            }
        })
    }

    /// `(expression).f(…)`.
    pub(super) fn method_call(
        &mut self,
        receiver: ExprId,
        safe: bool,
        name: Span,
        arguments: &[ExprId],
    ) -> Expr {
        let target = self.receiver(receiver, safe, Some(self.text(name)));
        let mut call = self.written_call(self.text(name), arguments, name);
        let mut expr = self.call_on(target, &mut call, self.tree[receiver].0);
        if let (ast::Expr::Super, ExprKind::Call(method, dispatch, _)) =
            (&self.tree[receiver].1, &mut expr.kind)
        {
            *dispatch = Dispatch::Direct;
            if method.is_abstract() {
                return self.error(name, format!("Abstract methods cannot be called: {method:?}"));
            }
        }
        expr
    }

    /// A call that the checker itself writes.
    pub(super) fn call_member(
        &mut self,
        receiver: Expr,
        name: &'static str,
        arguments: Vec<Expr>,
        span: Span,
    ) -> Expr {
        self.instance_call(receiver, &mut Call { name, arguments, span })
    }

    fn call_on(&mut self, target: Target, call: &mut Call, at: Span) -> Expr {
        match target {
            Target::Type(ty @ Type::Opaque(name)) if is_connect_service(name, call.name) => {
                let mut expr = self.static_call(ty, call);
                if let ExprKind::Unsupported(message) = &mut expr.kind {
                    expr.kind = ExprKind::ConnectCall(std::mem::take(message));
                }
                expr
            }
            Target::Type(ty) => self.static_call(ty, call),
            Target::Schema(special) if let Some(ty) = special.as_class(self.program) => {
                self.static_call(ty, call)
            }
            Target::Place(Place::Field(record, field), _) if call.name.eq_ignore_ascii_case("addError") => {
                call.arguments.insert(0, self.field_token(field, at));
                self.instance_call(*record, call)
            }
            other => {
                let receiver = self.read(other, at);
                self.instance_call(receiver, call)
            }
        }
    }

    /// The classes whose methods a type has, nearest first, each with its type arguments.
    fn method_sources(&self, ty: Type) -> SmallVec<[(ClassRef, [Type; 2]); 4]> {
        let mut sources = SmallVec::new();
        let Some(class) = self.program.class_of(ty) else { return sources };
        let own = ty.arguments();
        sources.extend(class.lineage().map(|class| (class, own)));
        for above in class.supertypes().iter().filter(|above| above.is_interface()) {
            sources.extend(above.class().map(|interface| (interface, above.substitute(own).arguments())));
        }
        let enumeration = ty.is_enum().then(|| self.program.builtin("Internal.Enum")).flatten();
        for universal in [enumeration, self.program.class_of(Type::Object)].into_iter().flatten() {
            sources.push((universal, [ty; 2]));
        }
        sources
    }

    fn candidates(&self, ty: Type, name: &str) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for &(class, type_arguments) in &self.method_sources(ty) {
            candidates.extend(overloads(class, name, type_arguments));
        }
        candidates
    }

    pub(super) fn has_method(&self, ty: Type, name: &str) -> bool {
        !self.candidates(ty, name).is_empty()
    }

    fn unqualified_call(&mut self, call: Call) -> Expr {
        let own = Type::Class(self.class);
        let mut candidates = self.candidates(own, call.name);
        let is_usable = |candidate: &&Candidate| self.can_see_method(candidate.method);
        for outer in self.class.surroundings() {
            if !matches!(choose(candidates.iter().filter(is_usable).copied(), &call.arguments), Choice::None)
            {
                break;
            }
            let outer = self.candidates(Type::Class(outer), call.name);
            candidates.extend(outer.into_iter().filter(|candidate| candidate.method.is_static()));
        }
        match self.select(&candidates, &call, own) {
            Ok(chosen) if chosen.method.is_static() => self.finish_call(chosen, None, call),
            Ok(chosen) if self.method.is_static() => self.needs_instance(chosen, call.span),
            Ok(chosen) => self.finish_call(chosen, Some(self.this(call.span)), call),
            Err(invalid) => invalid,
        }
    }

    fn static_call(&mut self, mut ty: Type, call: &mut Call) -> Expr {
        let mut candidates = self.candidates(ty, call.name);
        if let Type::Record(_) = ty {
            let statics = self.program.builtin("Internal.RecordStatics");
            candidates = statics.into_iter().flat_map(|class| overloads(class, call.name, [ty; 2])).collect();
        }
        // A few names, such as `Site`, are both an object and a class.
        if candidates.is_empty()
            && matches!(ty, Type::Record(_) | Type::Opaque(_))
            && let Some(class) = self.types().find_platform(&["System", &ty.to_string()])
        {
            (ty, candidates) = (class, self.candidates(class, call.name));
        }
        if candidates.iter().any(|candidate| candidate.method.is_static()) {
            candidates.retain(|candidate| candidate.method.is_static());
        }
        match self.select(&candidates, call, ty) {
            Ok(chosen) if chosen.method.is_static() => {
                // A native may need to know the type that it was called on.
                let needs_type = chosen.method.owner.is_generic() && chosen.method.native().is_some();
                let token = needs_type.then(|| Expr::constant(Constant::Type(ty), Type::Object, call.span));
                self.finish_call(chosen, token, call.take())
            }
            Ok(chosen) => self.needs_instance(chosen, call.span),
            Err(invalid) => invalid,
        }
    }

    fn needs_instance(&mut self, chosen: Candidate, span: Span) -> Expr {
        self.error(
            span,
            format!("Non static method cannot be referenced from a static context: {:?}", chosen.method),
        )
    }

    fn instance_call(&mut self, mut receiver: Expr, call: &mut Call) -> Expr {
        if receiver.is_query_result() && !self.has_method(receiver.ty, call.name) {
            receiver = receiver.single_row(false);
        }
        let mut candidates = self.candidates(receiver.ty, call.name);
        candidates.sort_by_key(|candidate| candidate.method.is_static());
        match self.select(&candidates, call, receiver.ty) {
            Ok(chosen) if chosen.method.is_static() => self.error(
                call.span,
                format!("Static method cannot be referenced from a non static context: {:?}", chosen.method),
            ),
            Ok(chosen) => self.finish_call(chosen, Some(receiver), call.take()),
            Err(invalid) => invalid.after(vec![receiver]),
        }
    }

    /// The error is an expression to stand for the call.
    pub(super) fn select(
        &mut self,
        candidates: &[Candidate],
        call: &Call,
        on: Type,
    ) -> Result<Candidate, Expr> {
        let visible = candidates.iter().copied().filter(|candidate| self.can_see_method(candidate.method));
        Err(match choose(visible, &call.arguments) {
            Choice::One(chosen) => return Ok(chosen),
            Choice::Ambiguous(one) => self.error(
                call.span,
                format!("Ambiguous method signature: {} {}", one.returns(), call.signature()),
            ),
            Choice::None => match choose(candidates.iter().copied(), &call.arguments) {
                Choice::One(hidden) | Choice::Ambiguous(hidden) if !hidden.method.owner.is_builtin() => {
                    self.error(call.span, format!("Method is not visible: {:?}", hidden.method))
                }
                _ => self.no_such_method(candidates, call, on),
            },
        })
    }

    fn no_such_method(&mut self, candidates: &[Candidate], call: &Call, on: Type) -> Expr {
        if let Some(unknown) = self.member_of_unknown(on, &call.signature(), call.span) {
            return unknown;
        }
        let error = Diagnostic::error(
            call.span,
            match call.name {
                super::construction::CONSTRUCTOR => {
                    format!("Constructor not defined: [{on}].{}", call.signature())
                }
                _ => format!(
                    "Method does not exist or incorrect signature: void {} from the type {on}",
                    call.signature()
                ),
            },
        );
        let describe =
            |known: &Candidate| format!("`{}`", signature(known.method.name, known.parameter_types()));
        let known: Vec<String> = candidates
            .iter()
            .filter(|known| self.can_see_method(known.method))
            .take(6)
            .map(describe)
            .collect();
        let names =
            self.method_sources(on).into_iter().flat_map(|(class, _)| class.members().methods.names());
        self.report(if known.is_empty() {
            error.suggesting(call.name, names)
        } else {
            error.with_help(format!("there is {}", known.join(", ")))
        })
    }

    pub(super) fn arguments_for(&mut self, chosen: Candidate, arguments: Vec<Expr>) -> Vec<Expr> {
        arguments
            .into_iter()
            .zip(chosen.parameter_types())
            .map(|(value, ty)| match (value.ty, ty) {
                // The platform checks such a list when it is assigned, but not when it is passed.
                (Type::List(Type::SObject), Type::List(Type::Record(_))) => value,
                _ => self.convert(value, ty, "Illegal conversion"),
            })
            .collect()
    }

    pub(super) fn finish_call(&mut self, chosen: Candidate, receiver: Option<Expr>, mut call: Call) -> Expr {
        let method = chosen.method;
        if method.is_bodiless() && !method.is_abstract() && method.owner.is_builtin() {
            self.diagnostics.push(Diagnostic::unsupported(call.span, format!("{method:?}")));
        }
        if let (true, Some(Expr { kind: ExprKind::Query(_, usage, _), .. })) =
            (is_locator_factory(chosen), call.arguments.first_mut())
        {
            *usage = QueryUse::Locator;
            return Expr { ty: chosen.returns(), ..call.arguments.swap_remove(0) };
        }
        let mut arguments = self.arguments_for(chosen, call.arguments);
        if let Some(receiver) = receiver {
            arguments.reserve_exact(1);
            arguments.insert(0, receiver);
        }
        let is_overridable = method.is_virtual() && self.program.class_of(Type::Blob) != Some(method.owner);
        let dispatch = if is_overridable { Dispatch::Virtual } else { Dispatch::Direct };
        Expr::new(ExprKind::Call(method, dispatch, arguments), chosen.returns(), call.span)
    }
}

fn overloads(
    class: ClassRef,
    name: &str,
    type_arguments: [Type; 2],
) -> impl Iterator<Item = Candidate> + use<> {
    let methods = class.members().methods.get(name).map_or(&[][..], Vec::as_slice);
    methods.iter().map(move |&method| Candidate { method, type_arguments })
}

/// `Database.getQueryLocator([SELECT …])` takes the query itself, and not its rows.
fn is_locator_factory(chosen: Candidate) -> bool {
    chosen.method.name == "getQueryLocator" && Type::Class(chosen.method.owner).is_builtin("System.Database")
}

/// Leaves out the methods that register test data, and those of enums.
fn is_connect_service(class: &str, method: &str) -> bool {
    let method = method.to_ascii_lowercase();
    class.to_ascii_lowercase().starts_with("connectapi.")
        && !method.starts_with("settest")
        && !method.starts_with("value")
}
