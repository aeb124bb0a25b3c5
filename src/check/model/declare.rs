//! Reads a class's declarations into its members. `validate` judges them.

use super::{
    ClassKind, ClassRef, Definition, Members, Method, MethodKind, MethodRef, Modifiers, NativeId, Origin,
    Parameter, Step, Type, TypeScope, Variable, VariableRef,
};
use crate::name::intern;
use crate::syntax::ast::{self, Accessor, Decl, Mod, Modifier, StmtId};
use crate::syntax::{Diagnostic, Span};

pub(super) fn members(class: ClassRef) -> Members {
    let tree = class.unit.tree();
    let declarations: Vec<&'static (Span, Decl)> =
        class.member_declarations().into_iter().map(|id| &tree[id]).collect();
    let mut reader = Reader {
        class,
        members: Members::default(),
        static_steps: Vec::new(),
        instance_steps: Vec::new(),
        has_routines: declarations
            .iter()
            .any(|(_, decl)| matches!(decl, Decl::Method(..) | Decl::Property(..))),
    };
    if let Some(superclass) = class.superclass() {
        reader.members.instance_variables.clone_from(&superclass.members().instance_variables);
    }
    let most_statics = declarations.iter().map(|(_, decl)| match decl {
        Decl::Vars(_, variables) => variables.len(),
        other => usize::from(matches!(other, Decl::Property(..))),
    });
    let first_static = class.program().reserve_statics(most_statics.sum());
    reader.members.static_slots = first_static..first_static;
    for (span, declaration) in declarations {
        reader.read(*span, declaration);
    }
    reader.finish()
}

struct Reader {
    class: ClassRef,
    members: Members,
    static_steps: Vec<Step>,
    instance_steps: Vec<Step>,
    has_routines: bool,
}

/// A method's parts, before it has a definition.
struct Head {
    name: &'static str,
    span: Span,
    kind: MethodKind,
    modifiers: Modifiers,
    parameters: Vec<Parameter>,
    returns: Type,
}

impl Reader {
    /// Scripts and triggers have no instances, so all that they declare is static.
    fn is_top_level_code(&self) -> bool {
        matches!(self.class.kind, ClassKind::Script | ClassKind::Trigger)
    }

    fn modifiers(&self, written: &[Mod]) -> Modifiers {
        let mut modifiers = Modifiers::read(self.class.unit, written);
        if self.is_top_level_code() {
            modifiers = modifiers.with(Modifier::Static);
        }
        let is_public = self.class.kind == ClassKind::Interface || self.class.is_builtin();
        if is_public && modifiers.stated_visibility().is_none() {
            modifiers.with(Modifier::Public)
        } else {
            modifiers
        }
    }

    fn resolve(&mut self, written: &ast::Type) -> Type {
        TypeScope::within(self.class).resolve(
            &self.class.unit.file.source.text,
            written,
            &mut self.members.diagnostics,
        )
    }

    fn read(&mut self, whole: Span, declaration: &'static Decl) {
        match declaration {
            Decl::Vars(typed, variables) => self.fields(typed, variables),
            Decl::Property(typed, name, accessors) => self.property(typed, *name, accessors),
            Decl::Method(typed, name, parameters, body) => {
                let returns = self.resolve(&typed.ty);
                let head = self.head(MethodKind::Method, *name, &typed.mods, parameters, returns);
                let method = self.method(head, self.definition(whole, *body));
                self.members.methods.get_or_insert_with(method.name, Vec::new).push(method);
            }
            Decl::Constructor(mods, name, parameters, body) => {
                let head = self.head(MethodKind::Constructor, *name, mods, parameters, Type::Void);
                let constructor = self.method(head, self.definition(whole, Some(*body)));
                self.members.constructors.push(constructor);
            }
            Decl::Initializer(mods, block) => self.steps(&self.modifiers(mods)).push(Step::Run(*block)),
            _ => {}
        }
    }

    fn steps(&mut self, modifiers: &Modifiers) -> &mut Vec<Step> {
        if modifiers.is_static() { &mut self.static_steps } else { &mut self.instance_steps }
    }

    fn definition(&self, whole: Span, body: Option<StmtId>) -> Definition {
        if let Origin::Builtin(builtin) = &self.class.unit.origin
            && let next = builtin.native_offsets.partition_point(|&start| start < whole.1)
            && let Some(member) = next.checked_sub(1)
        {
            return Definition::Native(NativeId(builtin.index, member));
        }
        body.map_or(Definition::Absent, Definition::Block)
    }

    fn head(
        &mut self,
        kind: MethodKind,
        span: Span,
        mods: &[Mod],
        written: &[ast::Param],
        returns: Type,
    ) -> Head {
        let unit = self.class.unit;
        let parameter = |written: &ast::Param| Parameter {
            name: unit.text(written.name),
            span: written.name,
            ty: self.resolve(&written.typed.ty),
        };
        let parameters = written.iter().map(parameter).collect();
        Head { name: unit.text(span), span, kind, modifiers: self.modifiers(mods), parameters, returns }
    }

    fn method(&self, head: Head, definition: Definition) -> MethodRef {
        let Head { name, span, kind, modifiers, parameters, returns } = head;
        let (link, checked) = Default::default();
        intern(Method {
            owner: self.class,
            name,
            span,
            kind,
            modifiers,
            parameters,
            returns,
            link,
            definition,
            checked,
        })
    }

    fn fields(&mut self, typed: &ast::Typed, variables: &[(Span, Option<ast::ExprId>)]) {
        // A top-level variable is a local, unless a method may see it or it is marked static.
        let marked_static = Modifiers::read(self.class.unit, &typed.mods).is_static();
        if self.is_top_level_code() && !marked_static && !self.has_routines {
            return;
        }
        let ty = self.resolve(&typed.ty);
        for &(name, initialiser) in variables {
            let variable = self.add(self.variable(typed, name, ty));
            if let Some(value) = initialiser.filter(|_| marked_static || !self.is_top_level_code()) {
                self.steps(&variable.modifiers).push(Step::Assign(variable, value));
            }
        }
    }

    fn variable(&self, typed: &ast::Typed, span: Span, ty: Type) -> Variable {
        let modifiers = self.modifiers(&typed.mods);
        let access = Some(modifiers.visibility());
        Variable {
            owner: self.class,
            name: self.class.unit.text(span),
            span,
            ty,
            slot: if modifiers.is_static() {
                self.members.static_slots.end
            } else {
                self.members.instance_variables.len()
            },
            modifiers,
            is_property: false,
            getter: None,
            setter: None,
            read_access: access,
            write_access: access,
        }
    }

    fn property(&mut self, typed: &ast::Typed, span: Span, accessors: &[Accessor]) {
        let ty = self.resolve(&typed.ty);
        let mut property = Variable {
            is_property: true,
            read_access: None,
            write_access: None,
            ..self.variable(typed, span, ty)
        };
        let mut is_repeated = false;
        for accessor in accessors {
            let stated = Modifiers::read(self.class.unit, &accessor.mods).stated_visibility();
            let access = Some(stated.unwrap_or(property.modifiers.visibility()));
            let (name, span, modifiers) = (property.name, accessor.name, property.modifiers.clone());
            let code = |kind, parameters, returns| {
                let head = Head { name, span, kind, modifiers, parameters, returns };
                accessor.body.map(|block| self.method(head, Definition::Block(block)))
            };
            let is_getter = self.class.unit.text(accessor.name).eq_ignore_ascii_case("get");
            is_repeated |= if is_getter { property.read_access } else { property.write_access }.is_some();
            if is_getter {
                (property.read_access, property.getter) = (access, code(MethodKind::Getter, Vec::new(), ty));
            } else {
                let value = Parameter { name: "value", span, ty };
                (property.write_access, property.setter) =
                    (access, code(MethodKind::Setter, vec![value], Type::Void));
            }
        }
        if is_repeated {
            self.members
                .diagnostics
                .push(Diagnostic::error(span, "A property can have only one get and one set accessor"));
        }
        self.add(property);
    }

    fn add(&mut self, variable: Variable) -> VariableRef {
        let variable = intern(variable);
        if variable.modifiers.is_static() {
            self.members.static_slots.end += 1;
        } else {
            self.members.instance_variables.push(variable);
        }
        if self.members.variables.insert(variable.name, variable).is_some() {
            self.members
                .diagnostics
                .push(Diagnostic::error(variable.span, format!("Duplicate field: {}", variable.name)));
        }
        variable
    }

    fn unwritten(
        &self,
        kind: MethodKind,
        keyword: Modifier,
        parameters: Vec<Parameter>,
        definition: Definition,
    ) -> MethodRef {
        let (name, span, modifiers) =
            (self.class.name, self.class.name_span, Modifiers::default().with(keyword));
        self.method(Head { name, span, kind, modifiers, parameters, returns: Type::Void }, definition)
    }

    /// A class with no constructor gets a plain one, and an exception gets those of `Exception`.
    fn add_implicit_constructors(&mut self) {
        let class = self.class;
        let root = class.lineage().skip(1).last().filter(|root| root.is_exception());
        let implied: Vec<Vec<Parameter>> = match root {
            Some(root) => {
                root.members().constructors.iter().map(|inherited| inherited.parameters.clone()).collect()
            }
            None if self.members.constructors.is_empty() && !class.is_builtin() => vec![Vec::new()],
            None => Vec::new(),
        };
        for mut parameters in implied {
            let types = || parameters.iter().map(|parameter| parameter.ty);
            if !self.members.constructors.iter().any(|written| written.parameter_types().eq(types())) {
                parameters.iter_mut().for_each(|parameter| parameter.span = class.name_span);
                let constructor = self.unwritten(
                    MethodKind::Constructor,
                    Modifier::Public,
                    parameters,
                    Definition::Forward,
                );
                self.members.constructors.push(constructor);
            }
        }
    }

    fn finish(mut self) -> Members {
        if self.class.kind == ClassKind::Class {
            self.add_implicit_constructors();
        }
        if self.is_top_level_code() {
            self.members.entry =
                Some(self.unwritten(MethodKind::Entry, Modifier::Static, Vec::new(), Definition::TopLevel));
        }
        let initialiser = |keyword, steps: &Vec<Step>| {
            let definition = Definition::Steps(steps.clone());
            (!steps.is_empty())
                .then(|| self.unwritten(MethodKind::Initialiser, keyword, Vec::new(), definition))
        };
        let static_initialiser = initialiser(Modifier::Static, &self.static_steps);
        let instance_initialiser = initialiser(Modifier::Private, &self.instance_steps);
        Members { static_initialiser, instance_initialiser, ..self.members }
    }
}
