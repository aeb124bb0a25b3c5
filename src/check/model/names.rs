//! What a written type name means at some place in the program.

use super::types::SIMPLE;
use super::{Class, ClassKind, ClassRef, Origin, Program, Type, Visibility, platform};
use crate::name::dotted;
use crate::syntax::ast;
use crate::syntax::{Diagnostic, Span};
use smallvec::SmallVec;

/// Only built-ins can name the classes of this namespace.
const HIDDEN_NAMESPACE: &str = "Internal";
const MAX_TYPE_DEPTH: u32 = 16;
/// No type's name has as many.
const MAX_NAME_PARTS: usize = 16;
/// Standard objects outside the catalogue that share their names with classes of static methods.
const OBJECTS_AND_CLASSES: [&str; 2] = ["Approval", "Network"];

#[derive(Clone, Copy)]
pub(in crate::check) struct TypeScope {
    program: &'static Program,
    class: Option<ClassRef>,
    /// A class's own header cannot depend on what the class inherits.
    in_header: bool,
}

impl TypeScope {
    pub fn new(program: &'static Program, class: Option<ClassRef>) -> TypeScope {
        TypeScope { program, class, in_header: false }
    }

    pub fn within(class: ClassRef) -> TypeScope {
        TypeScope::new(class.program(), Some(class))
    }

    pub fn of_header(class: ClassRef) -> TypeScope {
        TypeScope { in_header: true, ..TypeScope::within(class) }
    }

    fn is_in_builtin(self) -> bool {
        self.class.is_some_and(|class| class.is_builtin())
    }

    /// Reports what is wrong with the name, and then gives `Type::Error` or an opaque type.
    pub fn resolve(self, text: &str, written: &ast::Type, diagnostics: &mut Vec<Diagnostic>) -> Type {
        let slice = |span: &Span| text.get(span.0 as usize..span.1 as usize).unwrap_or("");
        let path: SmallVec<[&str; 2]> = written.name.iter().map(slice).collect();
        let span = Span::of(&written.name);
        if depth(written) > MAX_TYPE_DEPTH {
            diagnostics
                .push(Diagnostic::error(span, format!("A type is nested more than {MAX_TYPE_DEPTH} deep")));
            return Type::Error;
        }
        let arguments: SmallVec<[Type; 2]> =
            written.args.iter().map(|argument| self.resolve(text, argument, diagnostics)).collect();
        let element = match self.find(&path) {
            Some(found) => self.apply(found, &arguments, span).unwrap_or_else(|problem| {
                diagnostics.push(problem);
                Type::Error
            }),
            None => {
                diagnostics.extend(self.invalid_type(&path, span));
                Type::Error
            }
        };
        if let Type::Opaque(name) = element {
            diagnostics.push(Diagnostic::unsupported(span, name));
        }
        if let Some(hidden) = element.class().filter(|class| !self.can_see(class)) {
            diagnostics
                .push(Diagnostic::error(span, format!("Type is not visible: {}", hidden.qualified_name)));
        }
        (0..written.dims).fold(element, |element, _| Type::list(element))
    }

    fn can_see(self, class: ClassRef) -> bool {
        let Some(from) = self.class else { return true };
        class.unit == from.unit
            || class.is_builtin()
            || class.outer.is_none()
            || class.modifiers.visibility() > Visibility::Private
            || from.is_test() && (class.is_test() || class.modifiers.is_annotated("TestVisible"))
    }

    /// `None` if the name may be declared in a file that could not be parsed.
    fn invalid_type(self, path: &[&str], span: Span) -> Option<Diagnostic> {
        let name = path.join(".");
        let outer = path.split_last().and_then(|(_, outer)| self.find(outer)?.class());
        let error = Diagnostic::error(span, format!("Invalid type: {name}"));
        Some(match outer {
            Some(outer) if outer.unit.is_malformed() => {
                Diagnostic::error(span, format!("{} does not compile", outer.name))
            }
            Some(outer) if !outer.is_builtin() => {
                error.suggesting(path.last()?, outer.inner_classes().iter().map(|inner| inner.name))
            }
            _ => error.suggesting(&name, self.names()).about_missing_object(path.last()?),
        })
    }

    /// Every type name that could be written here.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let inner = self
            .class
            .into_iter()
            .flat_map(|class| class.outermost().inner_classes())
            .map(|inner| inner.name);
        let builtins = self.program.builtin_names().map(|name| name.strip_prefix("System.").unwrap_or(name));
        let objects = self.program.schema.objects().map(|object| object.name.as_str());
        inner.chain(self.program.class_names()).chain(builtins).chain(objects)
    }

    /// Gives a generic class its arguments.
    fn apply(self, found: Type, arguments: &[Type], span: Span) -> Result<Type, Diagnostic> {
        let parameters = match found.class().map(|class| (class, &class.unit.origin)) {
            Some((class, Origin::Builtin(builtin))) if class.outer.is_none() => builtin.type_parameters.len(),
            _ => 0,
        };
        match (found.class(), arguments) {
            _ if found.is_unknown() => Ok(found),
            _ if arguments.contains(&Type::Void) => {
                Err(Diagnostic::error(span, "void is not a type argument"))
            }
            (_, []) if parameters == 0 => Ok(found),
            (_, &[element]) if found.is_builtin("System.List") => Ok(Type::list(element)),
            (_, &[element]) if found.is_builtin("System.Set") => Ok(Type::set(element)),
            (_, &[key, value]) if parameters == 2 => Ok(Type::map(key, value)),
            (Some(class), &[argument]) if parameters == 1 => Ok(Type::generic(class, argument)),
            _ if parameters == 0 => {
                Err(Diagnostic::error(span, format!("Type {found} takes no type arguments")))
            }
            _ => {
                let name = found.to_string().replace("System.", "");
                let example = if parameters == 2 { "Id, Account" } else { "SObject" };
                let error = Diagnostic::error(span, format!("{name} needs {parameters} type argument(s)"));
                Err(error.with_help(format!("write it as in `{name}<{example}>`")))
            }
        }
    }

    /// The type that a whole dotted name stands for. A generic class comes without its arguments.
    pub fn find(self, path: &[&str]) -> Option<Type> {
        let in_namespace = |(first, rest): (&&str, &[&str])| {
            let own = self.program.schema.metadata.namespace.as_ref()?;
            own.eq_ignore_ascii_case(first).then(|| self.find_declared(rest))?
        };
        match path {
            _ if path.len() >= MAX_NAME_PARTS => None,
            [name]
                if let Some(ty) =
                    self.find_simple(name).filter(|ty| !matches!(ty, Type::SObject | Type::Time)) =>
            {
                Some(ty)
            }
            _ => self
                .find_declared(path)
                .or_else(|| in_namespace(path.split_first()?))
                .or_else(|| self.find_platform(path))
                .or_else(|| self.beside_superclass(path)),
        }
    }

    fn find_simple(self, name: &str) -> Option<Type> {
        let parameter = self.class.and_then(|class| match &class.unit.origin {
            Origin::Builtin(builtin) => {
                builtin.type_parameters.iter().position(|parameter| *parameter == name)
            }
            _ => None,
        });
        let simple =
            || SIMPLE.iter().find(|(simple, _)| simple.eq_ignore_ascii_case(name)).map(|(_, ty)| *ty);
        parameter.map(|index| Type::Param(index as u8)).or_else(simple)
    }

    fn find_declared(self, path: &[&str]) -> Option<Type> {
        let (first, rest) = path.split_first()?;
        let mut enclosing = std::iter::successors(self.class, |class| class.outer);
        let nearby = enclosing.find_map(|class| self.inner_class(class, first));
        let top_level = || self.program.class(first).filter(|_| !self.is_in_builtin());
        let descend = |start| rest.iter().try_fold(start, |class, name| self.inner_class(class, name));
        nearby.and_then(descend).or_else(|| descend(top_level()?)).map(Type::Class)
    }

    /// A class that extends `Outer.Base` can name the other inner types of `Outer`.
    fn beside_superclass(self, path: &[&str]) -> Option<Type> {
        let ([name], false) = (path, self.in_header) else { return None };
        self.class?.surroundings().find_map(|outer| self.inner_class(outer, name)).map(Type::Class)
    }

    /// An inner class that `class` declares or inherits.
    fn inner_class(self, class: ClassRef, name: &str) -> Option<ClassRef> {
        // Only top-level headers are read from another header, and they read none, so no two wait on each other.
        let may_read = |class: ClassRef| match self.class.filter(|_| self.in_header) {
            Some(resolving) => resolving.outer.is_some() && class.outer.is_none(),
            None => true,
        };
        let above = |class: &ClassRef| may_read(class).then(|| Class::header(class).extends?.0.class())?;
        // These `extends` clauses have not been checked for cycles.
        let lineage = std::iter::successors(Some(class), above).take(Class::MAX_SUPERTYPES + 1);
        lineage.flat_map(Class::inner_classes).copied().find(|inner| inner.name.eq_ignore_ascii_case(name))
    }

    /// A built-in class, an sObject, or a platform type known only by name.
    pub fn find_platform(self, path: &[&str]) -> Option<Type> {
        let companion = || {
            let &[name] = path else { return None };
            let (stem, suffix) = name.rsplit_once('_')?;
            let is_known = ["Feed", "Tag"].iter().any(|known| known.eq_ignore_ascii_case(suffix));
            (is_known && stem.ends_with('_')).then(|| self.program.schema.object(&format!("{stem}_c")))??;
            Some(name.to_owned())
        };
        let opaque = || platform::qualified_name(path).or_else(companion).map(|name| Type::opaque(&name));
        self.find_supported(path).or_else(opaque)
    }

    fn find_supported(self, path: &[&str]) -> Option<Type> {
        let is = |word: &str, expected| word.eq_ignore_ascii_case(expected);
        let object = |name| self.program.schema.object(name).map(Type::Record);
        match *path {
            [name] if OBJECTS_AND_CLASSES.iter().any(|both| is(name, both)) => object(name),
            [name] => self.find_simple(name).or_else(|| object(name)).or_else(|| {
                let own = self
                    .class
                    .filter(|class| class.is_builtin())
                    .and_then(|class| class.qualified_name.split('.').next());
                ["System", "Schema"]
                    .into_iter()
                    .chain(own)
                    .find_map(|namespace| self.builtin(namespace, name))
            }),
            [namespace, name] if is(namespace, "System") => {
                self.find_simple(name).or_else(|| self.builtin(namespace, name))
            }
            [namespace, name] if is(namespace, "Schema") => {
                self.builtin(namespace, name).or_else(|| object(name))
            }
            [namespace, name] if is(namespace, "ApexPages") && is(name, "PageReference") => {
                self.builtin("System", name)
            }
            [namespace, name] => self.builtin(namespace, name).or_else(|| self.inside_builtin(path)),
            // The platform takes the name of a flow that does not exist for the class of all flows.
            [flow, interview, name]
                if is(flow, "Flow")
                    && is(interview, "Interview")
                    && !self.program.schema.metadata.flows.contains(name) =>
            {
                Some(Type::opaque("Flow.Interview"))
            }
            [system, namespace, name] if is(system, "System") => {
                self.inside_builtin(path).or_else(|| self.find_platform(&[namespace, name]))
            }
            _ => self.inside_builtin(path),
        }
    }

    fn inside_builtin(self, path: &[&str]) -> Option<Type> {
        let (name, outer) = path.split_last()?;
        let outer = self.find_supported(outer)?.class().filter(|outer| outer.kind == ClassKind::Class)?;
        outer
            .inner_classes()
            .iter()
            .copied()
            .find(|inner| inner.name.eq_ignore_ascii_case(name))
            .map(Type::Class)
    }

    fn builtin(self, namespace: &str, name: &str) -> Option<Type> {
        if namespace.eq_ignore_ascii_case(HIDDEN_NAMESPACE) && !self.is_in_builtin() {
            return None;
        }
        self.program.builtin(&dotted(&[namespace, name])).map(Type::Class)
    }
}

fn depth(written: &ast::Type) -> u32 {
    written.dims + written.args.iter().map(|argument| depth(argument) + 1).max().unwrap_or(0)
}
