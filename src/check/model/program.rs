//! All the code of one org, indexed by name.

use super::{ClassRef, Origin, Type, TypeScope, Unit};
use crate::name::{NameMap, intern};
use crate::schema::{FieldKind, FieldRef, ObjectRef, Schema};
use crate::syntax::ast::Root;
use crate::syntax::{self, CodeFile, Entry, Outline, Source};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

/// The built-in classes, as the checker sees them.
pub trait Builtins: Sync {
    /// Each class's qualified name, with its type parameters if it has any: `System.Map<K,V>`.
    fn names(&self) -> Vec<&'static str>;

    /// The Apex text that declares the class at an index of `names`, and the offset in it at which
    /// each native member starts.
    fn declaration(&self, index: usize) -> (String, Vec<u32>);
}

#[derive(Clone, Debug)]
pub struct BuiltinSource {
    pub index: usize,
    pub qualified_name: &'static str,
    pub type_parameters: Vec<&'static str>,
    pub(super) native_offsets: Vec<u32>,
}

struct BuiltinEntry {
    index: usize,
    header: &'static str,
    unit: OnceLock<&'static Unit>,
}

struct Index {
    units: Vec<&'static Unit>,
    types: NameMap<&'static Unit>,
    /// By the name of their object.
    triggers: NameMap<Vec<&'static Unit>>,
}

/// Lives as long as the process, and is shared by every thread that runs it.
pub struct Program {
    pub schema: &'static Schema,
    files: Vec<CodeFile>,
    index: OnceLock<Index>,
    library: &'static dyn Builtins,
    builtins: NameMap<BuiltinEntry>,
    /// What `class_of` has found, since every call and member asks it.
    core_classes: [OnceLock<Option<ClassRef>>; 16],
    classes_made: AtomicU32,
    statics_made: AtomicU32,
}

impl Program {
    /// Reads nothing yet. Of two files that declare one name, the first counts.
    pub fn new(
        schema: &'static Schema,
        files: Vec<CodeFile>,
        library: &'static dyn Builtins,
    ) -> &'static Program {
        let entry = |(index, header)| {
            (without_parameters(header), BuiltinEntry { index, header, unit: OnceLock::new() })
        };
        let builtins = library.names().into_iter().enumerate().map(entry).collect();
        let (index, core_classes, classes_made, statics_made) = Default::default();
        intern(Program { schema, files, index, library, builtins, core_classes, classes_made, statics_made })
    }

    fn index(&'static self) -> &'static Index {
        self.index.get_or_init(|| {
            let units: Vec<_> =
                self.files.iter().map(|file| intern(Unit::new(self, *file, Origin::File))).collect();
            let (mut types, mut triggers) = (NameMap::default(), NameMap::default());
            for &unit in &units {
                match unit.outline {
                    Some(Outline::Type { name, .. }) => _ = types.get_or_insert_with(name, || unit),
                    Some(Outline::Trigger { object, .. }) if unit.file.active => {
                        let object = self.schema.object(object).map_or(object, |known| &known.name);
                        triggers.get_or_insert_with(object, Vec::new).push(unit);
                    }
                    _ => {}
                }
            }
            Index { units, types, triggers }
        })
    }

    /// The user's files, in the order given.
    pub fn units(&'static self) -> &'static [&'static Unit] {
        &self.index().units
    }

    /// The user's top-level class, interface or enum.
    pub fn class(&'static self, name: &str) -> Option<ClassRef> {
        self.index().types.get(name).map(|unit| unit.class())
    }

    pub fn class_names(&'static self) -> impl Iterator<Item = &'static str> {
        self.index().types.names()
    }

    /// The active triggers on an object.
    pub fn triggers(&'static self, object: ObjectRef) -> impl Iterator<Item = ClassRef> {
        self.index().triggers.get(&object.name).into_iter().flatten().map(|unit| unit.class())
    }

    /// Adds anonymous Apex. Nothing else can name what it declares.
    pub fn script(&'static self, source: Source) -> &'static Unit {
        intern(Unit::new(self, CodeFile::new(source), Origin::Script))
    }

    /// A built-in class by its qualified name, such as `Database.SaveResult`.
    pub fn builtin(&'static self, qualified_name: &str) -> Option<ClassRef> {
        let entry = self.builtins.get(qualified_name)?;
        let unit = entry.unit.get_or_init(|| {
            let (text, native_offsets) = self.library.declaration(entry.index);
            let qualified_name = without_parameters(entry.header);
            let type_parameters =
                entry.header.split(['<', ',', '>']).skip(1).filter(|name| !name.is_empty()).collect();
            let origin =
                BuiltinSource { index: entry.index, qualified_name, type_parameters, native_offsets };
            intern(Unit::new(self, CodeFile::new(Source::new(qualified_name, text)), Origin::Builtin(origin)))
        });
        Some(unit.class())
    }

    pub fn builtin_names(&'static self) -> impl Iterator<Item = &'static str> {
        self.builtins.names()
    }

    /// A built-in's type, or an opaque one if the library lacks it.
    pub fn builtin_type(&'static self, qualified_name: &str) -> Type {
        self.builtin(qualified_name).map_or_else(|| Type::opaque(qualified_name), Type::Class)
    }

    /// The class that declares a type's members.
    pub fn class_of(&'static self, ty: Type) -> Option<ClassRef> {
        let (place, name) = match ty {
            Type::Class(_) | Type::Generic(_) => return ty.class(),
            Type::Error | Type::Opaque(_) | Type::Void | Type::Null | Type::Param(_) => return None,
            Type::Object => (0, "System.Object"),
            Type::Boolean => (1, "System.Boolean"),
            Type::Integer => (2, "System.Integer"),
            Type::Long => (3, "System.Long"),
            Type::Double => (4, "System.Double"),
            Type::Decimal => (5, "System.Decimal"),
            Type::String => (6, "System.String"),
            Type::Id => (7, "System.Id"),
            Type::Blob => (8, "System.Blob"),
            Type::Date => (9, "System.Date"),
            Type::Datetime => (10, "System.Datetime"),
            Type::Time => (11, "System.Time"),
            Type::SObject | Type::Record(_) => (12, "System.SObject"),
            Type::List(_) => (13, "System.List"),
            Type::Set(_) => (14, "System.Set"),
            Type::Map(_) => (15, "System.Map"),
        };
        *self.core_classes[place].get_or_init(|| self.builtin(name))
    }

    pub fn field_type(&'static self, field: FieldRef) -> Type {
        match field.kind {
            FieldKind::Address => self.builtin_type("System.Address"),
            FieldKind::Location => self.builtin_type("System.Location"),
            _ if field.name == "ChangeEventHeader" => self.builtin_type("EventBus.ChangeEventHeader"),
            _ => Type::of_field(field),
        }
    }

    /// The type that `Type.forName` finds, as code in `from` would name it.
    pub fn type_named(&'static self, name: &str, from: Option<ClassRef>) -> Option<Type> {
        let (Some(Root::Type(written)), _) = syntax::parse(name, Entry::Type) else { return None };
        let ty = TypeScope::new(self, from).resolve(name, &written, &mut Vec::new());
        (!ty.mentions(|part| part == Type::Error)).then_some(ty)
    }

    pub(super) fn next_class_number(&self) -> usize {
        self.classes_made.fetch_add(1, Ordering::Relaxed) as usize
    }

    /// The first of `count` new places among a machine's statics.
    pub(super) fn reserve_statics(&self, count: usize) -> usize {
        self.statics_made.fetch_add(count as u32, Ordering::Relaxed) as usize
    }
}

fn without_parameters(header: &str) -> &str {
    header.split('<').next().unwrap_or(header)
}
