//! The rules on declarations, and the whole verdict on one source.

mod classes;
mod inheritance;
mod methods;
mod modifiers;

use super::{ClassRef, MAX_SIBLINGS, Unit};
use crate::name::NameMap;
use crate::syntax::{Diagnostic, Severity, Span};
use rustc_hash::FxHashSet;
use std::sync::LazyLock;

/// What becomes of the typed trees that checking builds.
#[derive(Clone, Copy)]
enum Bodies {
    Keep,
    Discard,
}

impl Unit {
    /// Everything that is wrong with the source, in source order. Checks all of it, once.
    pub fn diagnostics(&'static self) -> &'static [Diagnostic] {
        self.check(Bodies::Keep)
    }

    /// The same for code that is not about to run, in far less memory.
    pub fn diagnostics_only(&'static self) -> &'static [Diagnostic] {
        self.check(Bodies::Discard)
    }

    fn check(&'static self, bodies: Bodies) -> &'static [Diagnostic] {
        self.diagnostics.get_or_init(|| {
            let mut found = self.tree().diagnostics.clone();
            if let Some(class) = self.class().inner_classes().get(MAX_SIBLINGS) {
                found.push(Diagnostic::error(
                    class.name_span,
                    format!("More than {MAX_SIBLINGS} inner classes"),
                ));
            } else if !self.is_malformed() {
                // A damaged tree would only give errors that follow from the damage.
                self.classes().for_each(|class| check_class(class, bodies, &mut found));
            }
            found.sort_by_key(|diagnostic| diagnostic.span.0);
            let mut seen = FxHashSet::default();
            found.retain(|diagnostic| {
                let place = (diagnostic.severity != Severity::Unsupported).then_some(diagnostic.span.0);
                seen.insert((place, diagnostic.message.clone()))
            });
            found
        })
    }

    /// What keeps the source from running, if anything does. A built-in is checked a method at a time.
    pub fn errors(&'static self) -> Option<Vec<Diagnostic>> {
        let diagnostics = if self.is_builtin() { &self.tree().diagnostics } else { self.diagnostics() };
        let errors: Vec<_> =
            diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).cloned().collect();
        (!errors.is_empty()).then_some(errors)
    }
}

fn check_class(class: ClassRef, bodies: Bodies, found: &mut Vec<Diagnostic>) {
    found.extend(class.header().diagnostics.iter().chain(&class.members().diagnostics).cloned());
    let mut rules = Rules { class, found };
    if !class.is_builtin() {
        rules.check_declaration();
        rules.check_methods();
    }
    rules.check_inheritance();
    for method in class.members().code() {
        match bodies {
            Bodies::Keep => found.extend_from_slice(&method.body().diagnostics),
            Bodies::Discard => found.extend(method.check().diagnostics),
        }
    }
}

struct Rules<'a> {
    class: ClassRef,
    found: &'a mut Vec<Diagnostic>,
}

impl Rules<'_> {
    fn refuse(&mut self, span: Span, message: impl Into<String>) {
        self.found.push(Diagnostic::error(span, message));
    }

    fn refuse_if(&mut self, broken: bool, span: Span, message: &str) {
        if broken {
            self.refuse(span, message);
        }
    }
}

/// Words that cannot name a variable or a type. Methods may have most of them.
#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "abstract", "activate", "and", "any", "array", "as", "asc", "autonomous", "begin", "bigdecimal", "blob", "boolean",
    "bulk", "by", "byte", "case", "cast", "char", "collect", "commit", "const", "currency", "date", "datetime", "decimal",
    "default", "delete", "desc", "double", "end", "exception", "exit", "export", "final", "float", "from", "global",
    "goto", "group", "having", "hint", "import", "in", "inner", "insert", "int", "integer", "into", "join", "like",
    "limit", "list", "long", "loop", "map", "merge", "not", "nulls", "number", "object", "of", "on", "or", "outer",
    "override", "package", "parallel", "pragma", "private", "protected", "public", "retrieve", "rollback", "select",
    "short", "sobject", "sort", "static", "string", "switch", "synchronized", "system", "testmethod", "then", "time",
    "transaction", "trigger", "undelete", "update", "upsert", "using", "virtual", "void", "webservice", "when", "where",
];

pub(super) fn reserved_name(name: &str, span: Span) -> Option<Diagnostic> {
    static WORDS: LazyLock<NameMap<()>> = LazyLock::new(|| RESERVED.iter().map(|word| (word, ())).collect());
    if WORDS.contains(name) {
        return Some(Diagnostic::error(span, format!("Identifier name is reserved: {name}")));
    }
    let is_malformed =
        name.starts_with('_') || name.ends_with('_') || name.contains("__") || name.contains('$');
    is_malformed.then(|| {
        Diagnostic::error(span, format!("Invalid character in identifier: {name}"))
            .with_help("a name cannot start or end with `_`, or hold `__` or `$`")
    })
}
