//! Names that come from metadata: the fields of records, tokens, describes, labels, pages and `Trigger`.

use super::Checker;
use super::calls::Call;
use super::construction::CONSTRUCTOR;
use super::names::Target;
use crate::check::model::platform;
use crate::check::typed::{Constant, Expr, ExprKind, Place, TriggerVariable};
use crate::check::{Program, Type};
use crate::schema::{FieldRef, ObjectKind, ObjectRef};
use crate::syntax::ast::DmlOp;
use crate::syntax::{Diagnostic, Span};

/// How far back the error about a missing field is looked for, from a use of its value.
const MAX_ERRORS_SINCE: usize = 256;

/// The start of a name, which may be no value by itself.
#[derive(Clone, Copy)]
pub(super) enum SchemaName {
    /// `Account`.
    Object(ObjectRef),
    /// `Account.SObjectType`.
    Token(ObjectRef),
    /// `Account.fields`.
    FieldTokens(ObjectRef),
    /// `Schema.SObjectType`.
    Describes,
    /// `Schema.SObjectType.Account`.
    Describe(ObjectRef),
    /// `Schema.SObjectType.Account.fields`.
    FieldDescribes(ObjectRef),
    /// `AccountShare.RowCause`, which is also a field.
    RowCauses(FieldRef),
    Labels,
    Pages,
    Trigger,
}

impl SchemaName {
    /// With the number of parts that it takes.
    pub fn at_start_of(path: &[&str]) -> Option<(SchemaName, usize)> {
        const STARTS: [(&str, &str, SchemaName); 4] = [
            ("Schema", "SObjectType", SchemaName::Describes),
            ("System", "Label", SchemaName::Labels),
            ("System", "Page", SchemaName::Pages),
            ("System", "Trigger", SchemaName::Trigger),
        ];
        let is = |at: usize, word: &str| path.get(at).is_some_and(|part| part.eq_ignore_ascii_case(word));
        STARTS.into_iter().find_map(|(namespace, name, special)| {
            let skipped = usize::from(is(0, namespace));
            is(skipped, name).then_some((special, skipped + 1))
        })
    }

    /// The class whose static methods a call on this name means.
    pub fn as_class(self, program: &'static Program) -> Option<Type> {
        matches!(self, SchemaName::Labels).then(|| program.builtin_type("System.Label"))
    }
}

impl Checker {
    pub(super) fn record_member(&mut self, record: Expr, object: ObjectRef, span: Span) -> Target {
        let (name, record) = (self.text(span), Box::new(record));
        if let Some(field) = object.field(name) {
            Target::Place(Place::Field(record, field), self.program.field_type(field))
        } else if let Some(lookup) = object.parent(name) {
            Target::Place(Place::Parent(record, lookup), self.parent_type(lookup))
        } else if let Some(children) = object.child(name) {
            let ty = Type::list(Type::Record(children.field.object));
            Target::Value(Expr::new(ExprKind::Children(record, children), ty, span))
        } else {
            Target::Value(self.no_such_field(object, span))
        }
    }

    fn parent_type(&self, lookup: FieldRef) -> Type {
        match lookup.targets() {
            _ if lookup.is_polymorphic() => {
                self.program.schema.object("Name").map_or(Type::SObject, Type::Record)
            }
            [target] => Type::Record(target),
            _ => Type::opaque(lookup.reference_to.first().map_or("", String::as_str)),
        }
    }

    pub(super) fn no_such_field(&mut self, object: ObjectRef, span: Span) -> Expr {
        let name = self.text(span);
        if let Some(gap) =
            platform::optional_field(&object.name, name).or_else(|| platform::optional_children(object, name))
        {
            return self.unsupported(span, &gap);
        }
        let names = object
            .fields()
            .iter()
            .flat_map(|field| [Some(&field.name), field.relationship_name.as_ref()])
            .flatten();
        let error = Diagnostic::error(span, format!("Variable does not exist: {name}"))
            .with_label(format!("not a field of {}", object.name))
            .suggesting(name, names.map(String::as_str));
        self.report(error.about_missing_field(&object.name, name))
    }

    /// Tells `--infer-schema` what type a missing field is used as.
    pub(super) fn note_use(&mut self, value: &Expr, used_as: Type) {
        if value.ty == Type::Error
            && (used_as.is_primitive() || used_as.is_sobject() || used_as.is_sobject_list())
        {
            let mut recent = self.diagnostics.iter_mut().rev().take(MAX_ERRORS_SINCE);
            let about = recent.find(|diagnostic| diagnostic.span.1 == value.span.1);
            if let Some(missing) = about.and_then(|diagnostic| diagnostic.missing.as_mut()) {
                missing.used_as = Some(used_as.to_string());
            }
        }
    }

    pub(super) fn check_writeable(&mut self, field: FieldRef, span: Span) {
        // Tests build custom metadata and events in memory, and the catalogue is thin on system objects.
        let is_judged =
            field.object.createable && field.object.kind != ObjectKind::Metadata && !self.unit.is_builtin();
        if is_judged && field.index != 0 && !field.createable && !field.updateable {
            self.error(span, format!("Field is not writeable: {field:?}"));
        }
    }

    pub(super) fn field_token(&self, field: FieldRef, span: Span) -> Expr {
        Expr::constant(Constant::Field(field), self.program.builtin_type("Schema.SObjectField"), span)
    }

    pub(super) fn schema_value(&mut self, special: SchemaName, span: Span) -> Expr {
        match special {
            SchemaName::Token(object) => Expr::constant(
                Constant::Object(object),
                self.program.builtin_type("Schema.SObjectType"),
                span,
            ),
            SchemaName::Describe(object) => {
                let token = self.schema_value(SchemaName::Token(object), span);
                self.call_member(token, "getDescribe", Vec::new(), span)
            }
            SchemaName::FieldTokens(object) | SchemaName::FieldDescribes(object) => {
                self.describe_property(object, "fields", span)
            }
            SchemaName::RowCauses(field) => self.field_token(field, span),
            _ => self.error(span, format!("Variable does not exist: {}", self.text(span))),
        }
    }

    fn describe_property(&mut self, object: ObjectRef, name: &str, span: Span) -> Expr {
        let describe = self.schema_value(SchemaName::Describe(object), span);
        match describe.ty.class().and_then(|class| class.variable(name)) {
            Some(property) => self.read_variable(describe, property, property.ty, span),
            None => describe,
        }
    }

    /// `….fields.Name` or `….fieldSets.Name`, of an object that is known only at run time.
    pub(super) fn described_member(&mut self, members: Expr, span: Span) -> Expr {
        let map = self.call_member(members, "getMap", Vec::new(), span);
        self.call_member(map, "get", vec![Expr::string(self.text(span), span)], span)
    }

    pub(super) fn schema_member(&mut self, on: SchemaName, span: Span) -> Target {
        use SchemaName::*;
        let name = self.text(span);
        let is = |word: &str| name.eq_ignore_ascii_case(word);
        Target::Value(match on {
            Object(object)
                if is("RowCause")
                    && let Some(field) = object.field(name) =>
            {
                return Target::Schema(RowCauses(field));
            }
            Object(object) | FieldTokens(object) if let Some(field) = object.field(name) => {
                self.field_token(field, span)
            }
            Object(object) | Token(object) if is("SObjectType") => return Target::Schema(Token(object)),
            Object(object) | Token(object) if is("fields") => return Target::Schema(FieldTokens(object)),
            Object(object) | Token(object) | Describe(object) if is("fieldSets") => {
                self.describe_property(object, "fieldSets", span)
            }
            Object(object) if let Some([parent, ..]) = object.parent(name).map(|lookup| lookup.targets()) => {
                return Target::Schema(Object(parent));
            }
            Token(object) if let Some(field) = object.field(name) => self.field_token(field, span),
            Describe(object) if is("fields") => return Target::Schema(FieldDescribes(object)),
            Describe(_) => {
                let describe = self.schema_value(on, span);
                return self.member(Target::Value(describe), span);
            }
            FieldDescribes(object) if let Some(field) = object.field(name) => {
                self.call_member(self.field_token(field, span), "getDescribe", Vec::new(), span)
            }
            Object(object) | Token(object) | FieldTokens(object) | FieldDescribes(object) => {
                self.no_such_field(object, span)
            }
            Describes => match self.types().find_platform(&["Schema", name]) {
                Some(Type::Record(object)) => return Target::Schema(Describe(object)),
                Some(Type::Opaque(object)) => self.unsupported(span, object),
                _ => self.report(
                    Diagnostic::error(span, format!("Variable does not exist: {name}"))
                        .about_missing_object(name),
                ),
            },
            RowCauses(_) => Expr::string(name, span),
            Labels => return self.label(span),
            Pages => self.page(span),
            Trigger => self.trigger_variable(span),
        })
    }

    fn label(&mut self, span: Span) -> Target {
        let (name, metadata) = (self.text(span), &self.program.schema.metadata);
        Target::Value(match metadata.labels.get(name) {
            Some(text) => Expr::string(text, span),
            None if metadata.namespace.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name)) => {
                return Target::Schema(SchemaName::Labels);
            }
            None if name.eq_ignore_ascii_case("Site") => self.unsupported(span, "the labels of Sites"),
            None => {
                let error = Diagnostic::error(span, format!("External string does not exist: {name}"));
                self.report(error.suggesting(name, metadata.labels.names()))
            }
        })
    }

    fn page(&mut self, span: Span) -> Expr {
        let (name, pages) = (self.text(span), &self.program.schema.metadata.pages);
        if !pages.contains(name) {
            return self.report(
                Diagnostic::error(span, format!("Page does not exist: {name}"))
                    .suggesting(name, pages.names()),
            );
        }
        let arguments = vec![Expr::string(format!("/apex/{}", name.to_lowercase()), span)];
        self.construct(
            self.program.builtin_type("System.PageReference"),
            Call { name: CONSTRUCTOR, arguments, span },
        )
    }

    fn trigger_variable(&mut self, span: Span) -> Expr {
        use TriggerVariable::*;
        let record = self.class.trigger_object().map_or(Type::SObject, Type::Record);
        let (list, map) = (Type::list(record), Type::map(Type::Id, record));
        let variables = [
            ("new", New, list),
            ("old", Old, list),
            ("newMap", NewMap, map),
            ("oldMap", OldMap, map),
            ("size", Size, Type::Integer),
            ("operationType", OperationType, self.program.builtin_type("System.TriggerOperation")),
            ("isExecuting", IsExecuting, Type::Boolean),
            ("isBefore", IsBefore, Type::Boolean),
            ("isAfter", IsAfter, Type::Boolean),
            ("isInsert", Is(DmlOp::Insert), Type::Boolean),
            ("isUpdate", Is(DmlOp::Update), Type::Boolean),
            ("isDelete", Is(DmlOp::Delete), Type::Boolean),
            ("isUndelete", Is(DmlOp::Undelete), Type::Boolean),
        ];
        let name = self.text(span);
        match variables.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name)) {
            Some(&(_, variable, ty)) => Expr::new(ExprKind::Trigger(variable), ty, span),
            None => {
                let error = Diagnostic::error(span, format!("Variable does not exist: {name}"));
                self.report(error.suggesting(name, variables.map(|(known, ..)| known)))
            }
        }
    }
}
