//! Rules on `extends`, `implements` and `override`.

use super::Rules;
use crate::check::{Class, ClassKind, ClassRef, MethodRef, Type, Visibility};
use crate::syntax::ast::Modifier;
use crate::syntax::{Diagnostic, Span};

impl Rules<'_> {
    pub(super) fn check_inheritance(&mut self) {
        let (class, header) = (self.class, self.class.header());
        if class.is_in_cycle() {
            return self
                .refuse(class.name_span, format!("Circular definition: {} extends itself", class.name));
        }
        if class.has_too_many_supertypes() {
            let (name, most) = (class.name, Class::MAX_SUPERTYPES);
            return self.refuse(class.name_span, format!("{name} inherits from more than {most} types"));
        }
        if let Some((ty, span)) = header.extends.filter(|(ty, _)| !ty.is_unknown()) {
            match ty.class().filter(|above| above.kind == ClassKind::Class) {
                Some(above) if is_extensible(above) => {}
                Some(_) => {
                    self.refuse(span, format!("Non-virtual and non-abstract type cannot be extended: {ty}"))
                }
                None => self.refuse(span, format!("A class can only extend a class: {ty}")),
            }
        }
        for (ty, span) in header.interfaces.iter().filter(|(ty, _)| !ty.is_interface() && !ty.is_unknown()) {
            self.refuse(*span, format!("Invalid interface: {ty}"));
        }
        if class.kind != ClassKind::Class {
            return;
        }
        if !class.is_builtin() {
            class.members().methods.values().flatten().for_each(|method| self.check_override(method));
        }
        for (declared, from) in class.inherited_methods().filter(|(declared, _)| declared.is_abstract()) {
            self.check_implementation(declared, from);
        }
    }

    fn check_override(&mut self, method: MethodRef) {
        let (class, span) = (self.class, method.span);
        let above = class.lineage().skip(1).chain(class.program().class_of(Type::Object));
        let same_name = above.filter_map(|above| above.members().methods.get(method.name)).flatten().copied();
        let overridden = same_name.filter(|inherited| !inherited.is_static()).find(|inherited| {
            let is_inherited =
                inherited.modifiers.visibility() > Visibility::Private || inherited.is_virtual();
            let mut pairs = inherited.parameter_types().zip(method.parameter_types());
            is_inherited
                && inherited.parameters.len() == method.parameters.len()
                && pairs.all(|(a, b)| a.is_same_as(b))
        });
        let says_override = method.modifiers.has(Modifier::Override);
        let Some(overridden) = overridden.filter(|_| !method.is_static()) else {
            if says_override && class.unknown_part().is_none() {
                self.refuse(span, format!("@Override specified for non-overriding method: {method:?}"));
            }
            return;
        };
        // `equals`, `hashCode` and `clone` need no keyword.
        if overridden.owner.is_builtin() && overridden.owner.name == "Object" && overridden.name != "toString"
        {
            return;
        }
        if !overridden.is_virtual() {
            self.refuse(
                span,
                format!("Non-virtual, non-abstract methods cannot be overridden: {overridden:?}"),
            );
        } else if !says_override
            && !method.is_abstract()
            && overridden.modifiers.visibility() > Visibility::Private
        {
            self.refuse(span, format!("Method must use the override keyword: {method:?}"));
        } else if method.modifiers.visibility() < overridden.modifiers.visibility().min(Visibility::Public) {
            self.refuse(span, format!("Cannot reduce the visibility of method: {method:?}"));
        } else if !method.returns.is_assignable_to(overridden.returns) {
            self.refuse(
                span,
                format!("Method return types clash: {} and {}", method.returns, overridden.returns),
            );
        }
    }

    fn check_implementation(&mut self, declared: MethodRef, from: Type) {
        let class = self.class;
        let returns = declared.returns.substitute(from.arguments());
        match class.implementation_of(declared, from) {
            // One in another file is judged there.
            Some(found) if found.owner != class || !from.is_interface() => {}
            Some(found)
                if found.modifiers.visibility() < Visibility::Public && !class.modifiers.is_abstract() =>
            {
                self.refuse(
                    found.span,
                    format!("Overriding implementations must be global or public: {found:?}"),
                );
            }
            Some(found) if returns != Type::Void && !found.returns.is_assignable_to(returns) => {
                self.found.push(self.unimplemented(declared, from, found.span));
            }
            None if !class.modifiers.is_abstract() && class.unknown_part().is_none() => {
                self.found.push(self.unimplemented(declared, from, class.name_span));
            }
            _ => {}
        }
    }

    /// The help shows the declaration to write.
    fn unimplemented(&self, declared: MethodRef, from: Type, span: Span) -> Diagnostic {
        let spell = |ty: Type| ty.substitute(from.arguments()).to_string().replace("System.", "");
        let types: Vec<String> = declared.parameter_types().map(spell).collect();
        let named: Vec<String> = types
            .iter()
            .zip(&declared.parameters)
            .map(|(ty, parameter)| format!("{ty} {}", parameter.name))
            .collect();
        let (returns, name) = (spell(declared.returns), declared.name);
        let keywords = if from.is_interface() { "public" } else { "public override" };
        let message = format!(
            "Class {} must implement the method: {returns} {from}.{name}({})",
            self.class.name,
            types.join(", ")
        );
        let mut help = format!("write `{keywords} {returns} {name}({})`", named.join(", "));
        if name == "start" && from.is_builtin("Database.Batchable") {
            help.push_str(", or return a `Database.QueryLocator` from it");
        }
        Diagnostic::error(span, message).with_help(help)
    }
}

fn is_extensible(class: ClassRef) -> bool {
    let modifiers = &class.modifiers;
    // What a script declares is virtual by default.
    let is_in_script = class.outermost().kind == ClassKind::Script;
    modifiers.is_abstract()
        || modifiers.has(Modifier::Virtual)
        || is_in_script
        || class.unit.is_malformed()
        || class.is_builtin() && class.is_exception()
}
