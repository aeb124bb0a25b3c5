//! The variables and methods of a class.

use super::{Class, ClassKind, ClassRef, Link, Modifiers, Type, Visibility};
use crate::check::typed::Body;
use crate::name::{NameMap, identified_by_address};
use crate::syntax::ast::{ExprId, Modifier, StmtId};
use crate::syntax::{Diagnostic, Span};
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

pub type MethodRef = &'static Method;
pub type VariableRef = &'static Variable;

/// What a class itself declares. Inherited members stay with the class that they come from.
#[derive(Default)]
pub struct Members {
    pub variables: NameMap<VariableRef>,
    pub methods: NameMap<Vec<MethodRef>>,
    pub constructors: Vec<MethodRef>,
    pub static_initialiser: Option<MethodRef>,
    pub instance_initialiser: Option<MethodRef>,
    /// The statements of a script or a trigger.
    pub entry: Option<MethodRef>,
    /// Every instance variable by slot, inherited ones first.
    pub instance_variables: Vec<VariableRef>,
    /// The class's places among a machine's statics.
    pub static_slots: Range<usize>,
    pub(in crate::check) diagnostics: Vec<Diagnostic>,
}

/// A field or a property.
pub struct Variable {
    pub owner: ClassRef,
    pub name: &'static str,
    pub span: Span,
    pub ty: Type,
    pub modifiers: Modifiers,
    /// Its place in an instance, or among the statics.
    pub slot: usize,
    pub is_property: bool,
    /// Accessors that have a body.
    pub getter: Option<MethodRef>,
    pub setter: Option<MethodRef>,
    /// `None` for a property that lacks the accessor.
    pub read_access: Option<Visibility>,
    pub write_access: Option<Visibility>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodKind {
    Method,
    Constructor,
    /// Named as its property is.
    Getter,
    Setter,
    Initialiser,
    /// The statements of a script or a trigger.
    Entry,
}

/// A native member of the library: the class's index, and the member's within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NativeId(pub usize, pub usize);

/// A step of a static or instance initialiser.
#[derive(Clone, Copy)]
pub(in crate::check) enum Step {
    Assign(VariableRef, ExprId),
    Run(StmtId),
}

pub(in crate::check) enum Definition {
    /// Abstract, or a built-in that apexbox lacks.
    Absent,
    Native(NativeId),
    Block(StmtId),
    /// A constructor that nobody wrote, which passes its arguments to the superclass.
    Forward,
    Steps(Vec<Step>),
    TopLevel,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub span: Span,
    pub ty: Type,
}

pub struct Method {
    pub owner: ClassRef,
    pub name: &'static str,
    pub span: Span,
    pub kind: MethodKind,
    pub modifiers: Modifiers,
    pub parameters: Vec<Parameter>,
    pub returns: Type,
    pub link: Link,
    pub(in crate::check) definition: Definition,
    pub(in crate::check) checked: OnceLock<Body>,
}

impl Method {
    #[inline]
    pub fn is_static(&self) -> bool {
        self.modifiers.is_static()
    }

    pub fn native(&self) -> Option<NativeId> {
        if let Definition::Native(id) = self.definition { Some(id) } else { None }
    }

    pub fn is_abstract(&self) -> bool {
        self.modifiers.is_abstract() || self.owner.kind == ClassKind::Interface
    }

    /// Whether it has neither Apex nor Rust behind it.
    pub fn is_bodiless(&self) -> bool {
        matches!(self.definition, Definition::Absent)
    }

    /// Whether a call must look at the receiver's class.
    pub fn is_virtual(&self) -> bool {
        !self.is_static()
            && (self.is_abstract()
                || self.modifiers.has(Modifier::Virtual)
                || self.modifiers.has(Modifier::Override))
    }

    pub fn parameter_types(&self) -> impl ExactSizeIterator<Item = Type> + Clone {
        self.parameters.iter().map(|parameter| parameter.ty)
    }

    pub fn signature(&self) -> String {
        signature(self.name, self.parameter_types())
    }
}

/// `name(Integer, String)`.
pub(in crate::check) fn signature(name: &str, types: impl Iterator<Item = Type>) -> String {
    let types: Vec<String> = types.map(|ty| ty.to_string()).collect();
    format!("{name}({})", types.join(", "))
}

impl Members {
    /// Every method, constructor, accessor and initialiser.
    pub fn code(&self) -> impl Iterator<Item = MethodRef> {
        let accessors = self.variables.values().flat_map(|variable| [variable.getter, variable.setter]);
        let unnamed =
            accessors.chain([self.static_initialiser, self.instance_initialiser, self.entry]).flatten();
        self.methods.values().flatten().chain(&self.constructors).copied().chain(unnamed)
    }
}

impl Class {
    /// The nearest variable of this name in the class or a superclass, whatever its visibility.
    pub fn variable(&'static self, name: &str) -> Option<VariableRef> {
        self.lineage().find_map(|class| class.members().variables.get(name).copied())
    }

    /// The nearest method of this name and parameter count in the class or a superclass.
    pub fn method(&'static self, name: &str, parameter_count: usize) -> Option<MethodRef> {
        let overloads = self.lineage().filter_map(|class| class.members().methods.get(name)).flatten();
        overloads.copied().find(|method| method.parameters.len() == parameter_count)
    }

    pub fn constructor_without_arguments(&'static self) -> Option<MethodRef> {
        self.members().constructors.iter().copied().find(|constructor| constructor.parameters.is_empty())
    }
}

identified_by_address!(Method);
identified_by_address!(Variable);

impl fmt::Debug for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.owner.qualified_name, self.signature())
    }
}

impl fmt::Debug for Variable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.owner.qualified_name, self.name)
    }
}
