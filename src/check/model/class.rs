//! A class, interface, enum, trigger or script, and what it inherits.

use super::{Link, Members, Modifiers, Origin, Program, Sharing, Type, TypeScope, Unit};
use crate::name::{identified_by_address, intern};
use crate::schema::ObjectRef;
use crate::syntax::ast::{Decl, DeclId, DmlOp, Root, Stmt, StmtId};
use crate::syntax::{Diagnostic, Outline, Span};
use std::fmt;
use std::sync::OnceLock;

pub type ClassRef = &'static Class;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    Class,
    Interface,
    Enum,
    Trigger,
    Script,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TriggerEvent {
    pub before: bool,
    pub operation: DmlOp,
}

pub struct Class {
    pub unit: &'static Unit,
    /// Unique in the program, and small.
    pub number: usize,
    pub name: &'static str,
    /// `Outer.Inner`, or `System.String`.
    pub qualified_name: String,
    pub name_span: Span,
    pub kind: ClassKind,
    pub outer: Option<ClassRef>,
    pub modifiers: Modifiers,
    pub link: Link,
    pub(in crate::check) declaration: Option<&'static Decl>,
    inner: OnceLock<Vec<ClassRef>>,
    header: OnceLock<Header>,
    supertypes: OnceLock<Vec<Type>>,
    members: OnceLock<Members>,
    values: OnceLock<Vec<EnumValue>>,
}

#[derive(Debug)]
pub struct EnumValue {
    pub class: ClassRef,
    pub name: &'static str,
    pub span: Span,
    pub ordinal: usize,
}

/// What stands after `extends` and `implements`. It may form a cycle.
#[derive(Default)]
pub(in crate::check) struct Header {
    pub extends: Option<(Type, Span)>,
    pub interfaces: Vec<(Type, Span)>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Class {
    pub(in crate::check) const MAX_SUPERTYPES: usize = 128;

    pub(super) fn top_level(unit: &'static Unit) -> ClassRef {
        let declaration = match unit.root() {
            Some(Root::File(id)) => Some(&unit.tree()[*id].1),
            _ => None,
        };
        Class::declare(unit, declaration, None)
    }

    fn declare(unit: &'static Unit, declaration: Option<&'static Decl>, outer: Option<ClassRef>) -> ClassRef {
        let (kind, mods, span) = match declaration {
            Some(Decl::Class { mods, name, .. }) => (ClassKind::Class, &mods[..], Some(*name)),
            Some(Decl::Interface { mods, name, .. }) => (ClassKind::Interface, &mods[..], Some(*name)),
            Some(Decl::Enum { mods, name, .. }) => (ClassKind::Enum, &mods[..], Some(*name)),
            Some(Decl::Trigger { name, .. }) => (ClassKind::Trigger, &[][..], Some(*name)),
            _ if matches!(unit.outline, Some(Outline::Trigger { .. })) => (ClassKind::Trigger, &[][..], None),
            _ if matches!(unit.origin, Origin::Script) => (ClassKind::Script, &[][..], None),
            _ => (ClassKind::Class, &[][..], None),
        };
        let name = match (span, unit.outline) {
            (Some(span), _) => unit.text(span),
            (None, Some(Outline::Type { name, .. } | Outline::Trigger { name, .. })) => name,
            (None, None) => "AnonymousBlock",
        };
        let qualified_name = match (outer, &unit.origin) {
            (Some(outer), _) if outer.kind != ClassKind::Script => format!("{}.{name}", outer.qualified_name),
            (None, Origin::Builtin(builtin)) => builtin.qualified_name.into(),
            _ => name.into(),
        };
        let (link, inner, header, supertypes, members, values) = Default::default();
        intern(Class {
            unit,
            number: unit.program.next_class_number(),
            name,
            qualified_name,
            name_span: span.unwrap_or(Span(0, 0)),
            kind,
            outer,
            modifiers: Modifiers::read(unit, mods),
            link,
            declaration,
            inner,
            header,
            supertypes,
            members,
            values,
        })
    }

    pub fn program(&self) -> &'static Program {
        self.unit.program
    }

    pub fn is_builtin(&self) -> bool {
        self.unit.is_builtin()
    }

    /// Whether it is a built-in with type parameters.
    pub fn is_generic(&self) -> bool {
        matches!(&self.unit.origin, Origin::Builtin(builtin) if !builtin.type_parameters.is_empty())
    }

    pub fn outermost(&self) -> ClassRef {
        self.unit.class()
    }

    /// Whether it is, or lies inside, an `@IsTest` class.
    pub fn is_test(&self) -> bool {
        self.outermost().modifiers.is_test()
    }

    /// The statements of a script or a trigger.
    pub(in crate::check) fn statements(&self) -> &'static [StmtId] {
        match (self.declaration, self.unit.root()) {
            (Some(Decl::Trigger { body, .. }), _) => body,
            (None, Some(Root::Script(body))) => body,
            _ => &[],
        }
    }

    pub(in crate::check) fn member_declarations(&self) -> Vec<DeclId> {
        match self.declaration {
            Some(Decl::Class { members, .. } | Decl::Interface { members, .. }) => members.to_vec(),
            _ => {
                let statements = self.statements().iter().map(|id| &self.unit.tree()[*id].1);
                statements
                    .filter_map(|stmt| if let Stmt::Decl(id) = stmt { Some(*id) } else { None })
                    .collect()
            }
        }
    }

    pub fn inner_classes(&'static self) -> &'static [ClassRef] {
        self.inner.get_or_init(|| {
            let declarations = self.member_declarations().into_iter().map(|id| &self.unit.tree()[id].1);
            declarations
                .filter(|decl| {
                    matches!(decl, Decl::Class { .. } | Decl::Interface { .. } | Decl::Enum { .. })
                })
                .map(|decl| Class::declare(self.unit, Some(decl), Some(self)))
                .collect()
        })
    }

    pub(in crate::check) fn header(&'static self) -> &'static Header {
        self.header.get_or_init(|| {
            let (extends, interfaces) = match self.declaration {
                Some(Decl::Class { extends, implements, .. }) => (extends.as_deref(), implements),
                Some(Decl::Interface { extends, .. }) => (None, extends),
                _ => return Header::default(),
            };
            let (scope, mut diagnostics) = (TypeScope::of_header(self), Vec::new());
            let mut resolve = |written| {
                (
                    scope.resolve(&self.unit.file.source.text, written, &mut diagnostics),
                    Span::of(&written.name),
                )
            };
            Header {
                extends: extends.map(&mut resolve),
                interfaces: interfaces.iter().map(resolve).collect(),
                diagnostics,
            }
        })
    }

    /// Every class and interface above this one, nearest first. Holds the class itself only in a cycle.
    pub fn supertypes(&'static self) -> &'static [Type] {
        self.supertypes.get_or_init(|| {
            let mut found = vec![Type::Class(self)];
            let mut next = 0;
            while let Some(&ty) = found.get(next) {
                let header = ty.class().map(Class::header);
                for (above, _) in
                    header.iter().flat_map(|header| header.extends.iter().chain(&header.interfaces))
                {
                    let above = if next == 0 { *above } else { above.substitute(ty.arguments()) };
                    if found.len() <= Class::MAX_SUPERTYPES + 1 && !found[1..].contains(&above) {
                        found.push(above);
                    }
                }
                next += 1;
            }
            found.split_off(1)
        })
    }

    pub(in crate::check) fn is_in_cycle(&'static self) -> bool {
        self.supertypes().contains(&Type::Class(self))
    }

    /// Such a class does not compile, and `supertypes` lists only the nearest.
    pub(in crate::check) fn has_too_many_supertypes(&'static self) -> bool {
        self.supertypes().len() > Class::MAX_SUPERTYPES
    }

    pub fn superclass(&'static self) -> Option<ClassRef> {
        let class = self.header().extends?.0.class()?;
        (class.kind == ClassKind::Class && !self.is_in_cycle() && !self.has_too_many_supertypes())
            .then_some(class)
    }

    /// The class and then each superclass.
    pub fn lineage(&'static self) -> impl Iterator<Item = ClassRef> {
        std::iter::successors(Some(self), |class| class.superclass())
    }

    /// The classes whose statics and inner types it can name without a prefix, besides its own: the class
    /// around it, and those around what either of them extends.
    pub fn surroundings(&'static self) -> impl Iterator<Item = ClassRef> {
        let lineages = self.lineage().chain(self.outer.into_iter().flat_map(Class::lineage));
        lineages.filter_map(|class| class.outer)
    }

    /// Whether it is, extends or implements `other`.
    #[inline]
    pub fn is_subclass_of(&'static self, other: ClassRef) -> bool {
        self == other || self.supertypes().iter().any(|ty| ty.class() == Some(other))
    }

    /// Whether it extends or implements the built-in with this qualified name.
    pub fn implements(&'static self, builtin: &str) -> bool {
        self.supertypes().iter().any(|ty| ty.is_builtin(builtin))
    }

    pub fn is_exception(&'static self) -> bool {
        Type::Class(self).is_builtin("System.Exception") || self.implements("System.Exception")
    }

    /// Whether it may have members that the model lacks, which makes a missing one no mistake of the user's.
    /// Gives the type to use in place of such a member's.
    pub(in crate::check) fn unknown_part(&'static self) -> Option<Type> {
        std::iter::once(&Type::Class(self)).chain(self.supertypes()).find_map(|ty| match ty.class() {
            Some(class) if class.unit.is_malformed() => Some(Type::Error),
            Some(class) if class.is_builtin() && class.modifiers.is_annotated("Partial") => {
                Some(Type::opaque(&class.qualified_name))
            }
            Some(_) => None,
            None => Some(*ty),
        })
    }

    /// The sharing keyword that it has or inherits from a superclass.
    pub fn sharing(&'static self) -> Option<Sharing> {
        self.lineage().find_map(|class| class.modifiers.sharing())
    }

    pub fn members(&'static self) -> &'static Members {
        self.members.get_or_init(|| super::declare::members(self))
    }

    /// An enum's values, in order.
    pub fn enum_values(&'static self) -> &'static [EnumValue] {
        self.values.get_or_init(|| {
            let Some(Decl::Enum { values, .. }) = self.declaration else { return Vec::new() };
            let value =
                |(ordinal, &span)| EnumValue { class: self, name: self.unit.text(span), span, ordinal };
            values.iter().enumerate().map(value).collect()
        })
    }

    pub fn enum_value(&'static self, name: &str) -> Option<&'static EnumValue> {
        self.enum_values().iter().find(|value| value.name.eq_ignore_ascii_case(name))
    }

    pub fn trigger_object(&self) -> Option<ObjectRef> {
        let Some(Decl::Trigger { object, .. }) = self.declaration else { return None };
        self.program().schema.object(self.unit.text(*object.last()?))
    }

    /// Each event that a trigger lists, or `None` for words that name no event.
    pub fn trigger_events(&self) -> Vec<(Option<TriggerEvent>, Span)> {
        let Some(Decl::Trigger { events, .. }) = self.declaration else { return Vec::new() };
        let read = |&(timing, operation): &(Span, Span)| {
            let before = match self.unit.text(timing).to_ascii_lowercase().as_str() {
                "before" => true,
                "after" => false,
                _ => return None,
            };
            let operation = match self.unit.text(operation).to_ascii_lowercase().as_str() {
                "insert" => DmlOp::Insert,
                "update" => DmlOp::Update,
                "delete" => DmlOp::Delete,
                "undelete" if !before => DmlOp::Undelete,
                _ => return None,
            };
            Some(TriggerEvent { before, operation })
        };
        events.iter().map(|words| (read(words), Span(words.0.0, words.1.1))).collect()
    }
}

identified_by_address!(Class);
identified_by_address!(EnumValue);

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.qualified_name)
    }
}
