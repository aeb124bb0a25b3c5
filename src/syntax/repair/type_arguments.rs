//! Type arguments that a web page took for HTML tags and hid, inferred from how the code uses each type.

use super::{fix, repairable};
use crate::name::NameMap;
use crate::syntax::ast::{Decl, DeclId, Expr, ExprId, ForHead, LitKind, Param, Stmt, Term, Tree, Type};
use crate::syntax::{Diagnostic, Source, Span};
use std::collections::BTreeMap;

pub(super) const COLLECTIONS: &[&str] = &["List", "Set", "Map", "Iterable"];
/// How many steps an inference may take, as from a loop to a variable to its `new`.
const MAX_STEPS: usize = 6;

/// The better kind settles the matter if all of that kind agree.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// The two types must be the same.
    Assignment,
    /// An element goes in or comes out, and may be converted as it does.
    Element,
    /// Will do where the code says nothing more exact.
    Fallback,
}

/// For some type arguments, as they would be written.
type Vote = (Evidence, String);

struct Variable<'t> {
    ty: &'t Type,
    /// From its declaration to the end of its method, or the whole file for a field.
    visible: Span,
}

struct Inference<'t> {
    source: &'t Source,
    tree: &'t Tree,
    /// Elsewhere a bare `Iterable` may be a type of the project's own.
    has_batch_class: bool,
    /// The span and the result type of each method and constructor, in order.
    routines: Vec<(Span, Option<&'t Type>)>,
    variables: NameMap<Vec<Variable<'t>>>,
    /// Both by the offset of the type that lacks arguments.
    votes: BTreeMap<u32, (&'t Type, Vec<Vote>)>,
    inferred: BTreeMap<u32, (&'t Type, String)>,
}

/// Only those that the code leaves in no doubt. The checker reports the rest.
pub(super) fn lost(source: &Source, tree: &Tree) -> Vec<Diagnostic> {
    let mut inference = Inference::new(source, tree);
    for _ in 0..MAX_STEPS {
        inference.read_declarations();
        inference.read_statements();
        inference.read_expressions();
        if !inference.settle() {
            break;
        }
    }
    let describe = |(ty, arguments): &(&Type, String)| {
        let span = Span::of(&ty.name);
        let name = source.slice(span);
        let fixes = vec![fix(span.1 as usize, 0, format!("<{arguments}>"))];
        repairable(
            span,
            format!("`{name}` has lost its type arguments"),
            format!("should be {name}<{arguments}>"),
            fixes,
        )
    };
    inference.inferred.values().map(describe).collect()
}

impl<'t> Inference<'t> {
    fn new(source: &'t Source, tree: &'t Tree) -> Inference<'t> {
        let routine = |(span, decl): &'t (Span, Decl)| match decl {
            Decl::Method(typed, ..) | Decl::Property(typed, ..) => Some((*span, Some(&typed.ty))),
            Decl::Constructor(..) => Some((*span, None)),
            _ => None,
        };
        let routines = tree.decls.iter().filter_map(routine).collect();
        let (variables, votes, inferred) = Default::default();
        let has_batch_class = source.text.to_ascii_lowercase().contains("database.batchable");
        let mut inference = Inference { source, tree, has_batch_class, routines, variables, votes, inferred };
        for (_, decl) in &tree.decls {
            match decl {
                Decl::Vars(typed, names) => {
                    names.iter().for_each(|(name, _)| inference.declare(*name, &typed.ty))
                }
                Decl::Method(_, _, parameters, _) | Decl::Constructor(_, _, parameters, _) => {
                    parameters.iter().for_each(|Param { typed, name }| inference.declare(*name, &typed.ty));
                }
                _ => {}
            }
        }
        for (Param { typed, name }, _) in inference.for_each_loops() {
            inference.declare(*name, &typed.ty);
        }
        inference
    }

    fn declare(&mut self, name: Span, ty: &'t Type) {
        let visible = self.routine_at(name.0).map_or(Span(0, u32::MAX), |(span, _)| Span(name.0, span.1));
        self.variables.get_or_insert_with(self.source.slice(name), Vec::new).push(Variable { ty, visible });
    }

    fn routine_at(&self, offset: u32) -> Option<(Span, Option<&'t Type>)> {
        let next_to_end = self.routines.partition_point(|(span, _)| span.1 <= offset);
        self.routines.get(next_to_end).copied().filter(|(span, _)| span.0 <= offset)
    }

    fn for_each_loops(&self) -> impl Iterator<Item = (&'t Param, ExprId)> + use<'t> {
        self.tree.stmts.iter().filter_map(|(_, stmt)| match stmt {
            Stmt::For(head, _) if let ForHead::Each(variable, items) = &**head => Some((variable, *items)),
            _ => None,
        })
    }

    fn read_declarations(&mut self) {
        for (_, decl) in &self.tree.decls {
            match decl {
                Decl::Vars(typed, names) => {
                    names
                        .iter()
                        .filter_map(|(_, value)| *value)
                        .for_each(|value| self.assign(&typed.ty, value));
                }
                Decl::Class { implements, members, .. } => {
                    if let Some(batchable) = implements.iter().find(|ty| self.is(ty, "Database.Batchable")) {
                        self.read_batch_class(batchable, members);
                    }
                }
                _ => {}
            }
        }
    }

    /// `Batchable<T>`, `Iterable<T> start(…)` and `execute(…, List<T> scope)` share their `T`.
    fn read_batch_class(&mut self, batchable: &'t Type, members: &[DeclId]) {
        let (mut items, mut scope) = (None, None);
        for member in members {
            let Decl::Method(typed, name, parameters, _) = &self.tree[*member].1 else { continue };
            match (self.source.slice(*name).to_ascii_lowercase().as_str(), &parameters[..]) {
                ("start", _) => items = Some(&typed.ty),
                ("execute", [_, chunk]) => scope = Some(&chunk.typed.ty),
                _ => {}
            }
        }
        if items.is_some_and(|items| self.is(items, "Database.QueryLocator")) {
            for ty in scope.into_iter().chain([batchable]) {
                self.vote(ty, Evidence::Fallback, Some("SObject".into()));
            }
            return;
        }
        for ty in items.into_iter().chain(scope) {
            self.vote(ty, Evidence::Assignment, self.arguments(batchable));
            self.vote(batchable, Evidence::Assignment, self.arguments(ty));
        }
    }

    fn read_statements(&mut self) {
        for (variable, items) in self.for_each_loops() {
            if let Some(collection) = self.type_of(items) {
                self.vote(collection, Evidence::Element, self.spelling(&variable.typed.ty));
            }
        }
        for (span, stmt) in &self.tree.stmts {
            if let (Stmt::Return(Some(value)), Some((_, Some(returns)))) = (stmt, self.routine_at(span.0)) {
                self.assign(returns, *value);
            }
        }
    }

    fn read_expressions(&mut self) {
        for (_, expr) in &self.tree.exprs {
            match expr {
                Expr::Assign(None, target, value) if let Some(ty) = self.type_of(*target) => {
                    self.assign(ty, *value)
                }
                Expr::New(ty, arguments) if let [copied] = self.tree[*arguments] => {
                    let is_by_id =
                        self.is(ty, "Map") && !self.type_of(copied).is_some_and(|from| self.is(from, "Map"));
                    let key = if is_by_id { "Id, " } else { "" };
                    self.vote(ty, Evidence::Element, self.elements(copied).map(|of| format!("{key}{of}")));
                }
                Expr::NewCollection(ty, items) => {
                    self.tree[*items].iter().for_each(|item| self.put(ty, &[*item]))
                }
                Expr::NewMap(ty, entries) => {
                    self.tree[*entries].chunks(2).for_each(|entry| self.put(ty, entry))
                }
                Expr::Call(name, arguments)
                    if let [variable, method] = self.tree[*name]
                        && let Some(ty) = self.variable(variable) =>
                {
                    let arguments = &self.tree[*arguments];
                    match (self.source.slice(method).to_ascii_lowercase().as_str(), arguments) {
                        ("add", [_]) | ("put", [_, _]) => self.put(ty, arguments),
                        ("addall", [others]) => self.vote(ty, Evidence::Element, self.elements(*others)),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
    }

    fn assign(&mut self, target: &'t Type, value: ExprId) {
        self.vote(target, Evidence::Assignment, self.elements(value));
        if let Some(from) = self.type_of(value) {
            // An `Iterable<Object>` may be given a list of anything.
            let evidence =
                if self.is(target, "Iterable") { Evidence::Fallback } else { Evidence::Assignment };
            self.vote(from, evidence, self.arguments(target));
        }
    }

    /// An element, or a key and a value, goes into a collection.
    fn put(&mut self, collection: &'t Type, values: &[ExprId]) {
        let names: Option<Vec<String>> = values.iter().map(|value| self.type_name(*value)).collect();
        self.vote(collection, Evidence::Element, names.map(|names| names.join(", ")));
    }

    fn vote(&mut self, ty: &'t Type, evidence: Evidence, arguments: Option<String>) {
        if let Some(arguments) = arguments.filter(|_| self.lacks_arguments(ty)) {
            let (_, votes) = self.votes.entry(Span::of(&ty.name).0).or_insert((ty, Vec::new()));
            votes.push((evidence, arguments));
        }
    }

    /// Whether anything new was inferred.
    fn settle(&mut self) -> bool {
        let before = self.inferred.len();
        for (offset, (ty, mut votes)) in std::mem::take(&mut self.votes) {
            votes.sort();
            let Some((best, arguments)) = votes.first() else { continue };
            if votes.iter().all(|(evidence, other)| evidence > best || other.eq_ignore_ascii_case(arguments))
            {
                self.inferred.entry(offset).or_insert((ty, arguments.clone()));
            }
        }
        self.inferred.len() > before
    }

    fn is(&self, ty: &Type, name: &str) -> bool {
        self.source.slice(Span::of(&ty.name)).eq_ignore_ascii_case(name)
    }

    fn lacks_arguments(&self, ty: &Type) -> bool {
        let is_generic = COLLECTIONS.iter().chain(&["Database.Batchable"]).any(|name| self.is(ty, name));
        ty.args.is_empty() && ty.dims == 0 && is_generic && (!self.is(ty, "Iterable") || self.has_batch_class)
    }

    /// What stands, or should, between a type's angle brackets.
    fn arguments(&self, ty: &Type) -> Option<String> {
        match &ty.args[..] {
            [] if ty.dims == 1 => Some(self.source.slice(Span::of(&ty.name)).into()),
            [] => self.inferred.get(&Span::of(&ty.name).0).map(|(_, arguments)| arguments.clone()),
            _ if ty.dims > 0 => None,
            written => {
                Some(written.iter().map(|ty| self.spelling(ty)).collect::<Option<Vec<_>>>()?.join(", "))
            }
        }
    }

    fn spelling(&self, ty: &Type) -> Option<String> {
        let name = self.source.slice(Span::of(&ty.name));
        if ty.args.is_empty() && !self.lacks_arguments(ty) {
            return Some(format!("{name}{}", "[]".repeat(ty.dims as usize)));
        }
        Some(format!("{name}<{}>", self.arguments(ty)?))
    }

    fn variable(&self, name: Span) -> Option<&'t Type> {
        let named = self.variables.get(self.source.slice(name))?.iter();
        let visible = named.filter(|variable| (variable.visible.0..variable.visible.1).contains(&name.0));
        visible.max_by_key(|variable| variable.visible.0).map(|variable| variable.ty)
    }

    /// The written type that an expression has.
    fn type_of(&self, expr: ExprId) -> Option<&'t Type> {
        match &self.tree[expr].1 {
            Expr::Name(name) if let [name] = self.tree[*name] => self.variable(name),
            Expr::Field { target, name, .. } if matches!(self.tree[*target].1, Expr::This) => {
                let mut named = self.variables.get(self.source.slice(*name))?.iter();
                named.find(|variable| variable.visible.0 == 0).map(|field| field.ty)
            }
            Expr::New(ty, _) | Expr::NewCollection(ty, _) | Expr::NewMap(ty, _) | Expr::Cast(ty, _) => {
                Some(ty)
            }
            Expr::Paren(inner) => self.type_of(*inner),
            _ => None,
        }
    }

    fn type_name(&self, expr: ExprId) -> Option<String> {
        match &self.tree[expr].1 {
            Expr::Lit(LitKind::String) => Some("String".into()),
            Expr::Name(name) if let [_, .., field] = self.tree[*name] => {
                self.source.slice(field).eq_ignore_ascii_case("Id").then(|| "Id".into())
            }
            _ => self.spelling(self.type_of(expr)?),
        }
    }

    /// The type arguments of a collection or a query.
    fn elements(&self, expr: ExprId) -> Option<String> {
        let Expr::Query(query) = &self.tree[expr].1 else { return self.arguments(self.type_of(expr)?) };
        match &self.tree[*query].1 {
            Term::Select(select) if select.group_by.is_some() => Some("AggregateResult".into()),
            Term::Select(select) => Some(self.source.slice(Span::of(&select.from.first()?.0)).into()),
            _ => None,
        }
    }
}
