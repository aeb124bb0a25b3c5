//! Apex types, static and runtime alike.

use super::{ClassKind, ClassRef};
use crate::name::intern;
use crate::schema::{FieldKind, FieldRef, ObjectRef};
use rustc_hash::FxHashSet;
use std::fmt;
use std::hash::Hash;
use std::sync::{LazyLock, Mutex, PoisonError};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Type {
    /// Of code that has already been reported. Fits everywhere, so one mistake gives one error.
    Error,
    /// A platform type that apexbox knows only by name. Fits everywhere, and stops a run that uses it.
    Opaque(&'static String),
    Void,
    /// Of the literal `null`.
    Null,
    Object,
    Boolean,
    Integer,
    Long,
    Double,
    Decimal,
    String,
    Id,
    Blob,
    Date,
    Datetime,
    Time,
    SObject,
    Record(ObjectRef),
    List(&'static Type),
    Set(&'static Type),
    Map(&'static (Type, Type)),
    /// A class, interface or enum.
    Class(ClassRef),
    /// A built-in interface with its argument, such as `Iterable<Account>`.
    Generic(&'static (ClassRef, Type)),
    /// A type parameter in a built-in's signature.
    Param(u8),
}

type Pool<T> = LazyLock<Mutex<FxHashSet<&'static T>>>;

/// Types are also made while Apex runs, so each is kept only once.
fn pooled<T: Eq + Hash>(pool: &Pool<T>, item: T) -> &'static T {
    let mut pool = pool.lock().unwrap_or_else(PoisonError::into_inner);
    pool.get(&item).copied().unwrap_or_else(|| {
        let item = intern(item);
        pool.insert(item);
        item
    })
}

/// The types that are keywords in all but name, as the platform spells them.
pub(super) const SIMPLE: [(&str, Type); 14] = [
    ("String", Type::String),
    ("Integer", Type::Integer),
    ("Boolean", Type::Boolean),
    ("void", Type::Void),
    ("Object", Type::Object),
    ("Id", Type::Id),
    ("SObject", Type::SObject),
    ("Decimal", Type::Decimal),
    ("Long", Type::Long),
    ("Double", Type::Double),
    ("Blob", Type::Blob),
    ("Date", Type::Date),
    ("Datetime", Type::Datetime),
    ("Time", Type::Time),
];

impl Type {
    pub fn interned(self) -> &'static Type {
        static POOL: Pool<Type> = LazyLock::new(Mutex::default);
        pooled(&POOL, self)
    }

    pub fn list(element: Type) -> Type {
        Type::List(element.interned())
    }

    pub fn set(element: Type) -> Type {
        Type::Set(element.interned())
    }

    pub fn map(key: Type, value: Type) -> Type {
        static POOL: Pool<(Type, Type)> = LazyLock::new(Mutex::default);
        Type::Map(pooled(&POOL, (key, value)))
    }

    pub fn generic(class: ClassRef, argument: Type) -> Type {
        static POOL: Pool<(ClassRef, Type)> = LazyLock::new(Mutex::default);
        Type::Generic(pooled(&POOL, (class, argument)))
    }

    pub fn opaque(name: &str) -> Type {
        static POOL: Pool<String> = LazyLock::new(Mutex::default);
        Type::Opaque(pooled(&POOL, name.to_owned()))
    }

    /// The type that Apex gives a field. `Address` and `Location` need the program: see `Program::field_type`.
    pub fn of_field(field: FieldRef) -> Type {
        Type::of_kind(field.kind)
    }

    pub(in crate::check) fn of_kind(kind: FieldKind) -> Type {
        match kind {
            FieldKind::Boolean => Type::Boolean,
            FieldKind::Integer => Type::Integer,
            FieldKind::Long => Type::Long,
            FieldKind::Date => Type::Date,
            FieldKind::Datetime => Type::Datetime,
            FieldKind::Time => Type::Time,
            FieldKind::Base64 => Type::Blob,
            kind if kind.is_decimal() => Type::Decimal,
            kind if kind.is_id() => Type::Id,
            kind if kind.is_text() => Type::String,
            _ => Type::Object,
        }
    }

    /// The class or interface that this type names.
    pub fn class(self) -> Option<ClassRef> {
        match self {
            Type::Class(class) | Type::Generic(&(class, _)) => Some(class),
            _ => None,
        }
    }

    /// What the parameters of this type's built-in class stand for. For a type with no arguments of
    /// its own, `T` is the type itself, as in `T clone()`.
    pub fn arguments(self) -> [Type; 2] {
        match self {
            Type::List(&element) | Type::Set(&element) | Type::Generic(&(_, element)) => {
                [element, Type::Error]
            }
            Type::Map(&(key, value)) => [key, value],
            other => [other, Type::Error],
        }
    }

    pub fn substitute(self, arguments: [Type; 2]) -> Type {
        if !self.mentions(|ty| matches!(ty, Type::Param(_))) {
            return self;
        }
        match self {
            Type::Param(index) => arguments.get(usize::from(index)).copied().unwrap_or(Type::Error),
            Type::List(element) => Type::list(element.substitute(arguments)),
            Type::Set(element) => Type::set(element.substitute(arguments)),
            Type::Map((key, value)) => Type::map(key.substitute(arguments), value.substitute(arguments)),
            Type::Generic((class, argument)) => Type::generic(class, argument.substitute(arguments)),
            other => other,
        }
    }

    /// Whether the type, or an argument of it at any depth, passes `test`.
    pub fn mentions(self, test: fn(Type) -> bool) -> bool {
        match self {
            Type::List(inner) | Type::Set(inner) | Type::Generic((_, inner)) => inner.mentions(test),
            Type::Map((key, value)) => key.mentions(test) || value.mentions(test),
            other => test(other),
        }
    }

    /// Whether nothing is known of it, so that nothing can be wrong with it.
    pub fn is_unknown(self) -> bool {
        matches!(self, Type::Error | Type::Opaque(_))
    }

    /// The place in the order in which numbers widen.
    pub fn numeric_rank(self) -> Option<u8> {
        match self {
            Type::Integer => Some(0),
            Type::Long => Some(1),
            Type::Double => Some(2),
            Type::Decimal => Some(3),
            _ => None,
        }
    }

    pub fn is_numeric(self) -> bool {
        self.numeric_rank().is_some()
    }

    /// String or Id, which convert to each other.
    pub fn is_textual(self) -> bool {
        matches!(self, Type::String | Type::Id)
    }

    pub fn is_primitive(self) -> bool {
        self.is_numeric()
            || self.is_textual()
            || matches!(self, Type::Boolean | Type::Blob | Type::Date | Type::Datetime | Type::Time)
    }

    pub fn is_sobject(self) -> bool {
        matches!(self, Type::SObject | Type::Record(_))
    }

    pub fn is_sobject_list(self) -> bool {
        matches!(self, Type::List(element) if element.is_sobject())
    }

    pub fn is_enum(self) -> bool {
        self.class().is_some_and(|class| class.kind == ClassKind::Enum)
    }

    pub fn is_interface(self) -> bool {
        self.class().is_some_and(|class| class.kind == ClassKind::Interface)
    }

    /// Whether it is the built-in class with this qualified name.
    pub fn is_builtin(self, qualified_name: &str) -> bool {
        self.class().is_some_and(|class| class.is_builtin() && class.qualified_name == qualified_name)
    }
}

/// As `Type.getName` spells it.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Opaque(name) => f.write_str(name),
            Type::Null => f.write_str("NULL"),
            Type::Record(object) => f.write_str(&object.name),
            Type::List(element) => write!(f, "List<{element}>"),
            Type::Set(element) => write!(f, "Set<{element}>"),
            Type::Map((key, value)) => write!(f, "Map<{key},{value}>"),
            Type::Class(class) => f.write_str(&class.qualified_name),
            Type::Generic((class, argument)) => write!(f, "{}<{argument}>", class.qualified_name),
            Type::Param(_) => f.write_str("T"),
            simple => f.write_str(SIMPLE.iter().find(|(_, ty)| ty == simple).map_or("?", |(name, _)| name)),
        }
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
