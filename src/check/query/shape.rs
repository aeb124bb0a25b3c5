//! The select list of a query that returns records.

use super::names::{Scope, parent_object};
use super::{Operand, Output, Resolved, Resolver, Select, Shape, Source};
use crate::schema::{ChildRelationship, FieldRef, ObjectRef};
use crate::syntax::Span;
use crate::syntax::ast::{self, Term, TermId};

const MAX_LEVELS: usize = 5;

/// A select list as far as it has been read.
struct Selection {
    shape: Shape,
    subqueries: Vec<(ChildRelationship, Select)>,
    headings: Vec<String>,
}

impl Shape {
    fn of(object: ObjectRef) -> Shape {
        Shape { object, outputs: Vec::new(), aliases: Vec::new() }
    }

    fn has(&self, field: FieldRef) -> bool {
        self.outputs
            .iter()
            .any(|output| matches!(output, Output::Field(held) | Output::Replaced(held, _) if *held == field))
    }

    fn add_field(&mut self, field: FieldRef) {
        if !self.has(field) {
            self.outputs.push(Output::Field(field));
        }
    }

    /// The shape for one type of parent. The platform returns a lookup's Id along with its record.
    fn parent(&mut self, lookup: FieldRef, object: ObjectRef) -> Option<&mut Shape> {
        self.add_field(lookup);
        let is_wanted = |output: &Output| matches!(output, Output::Parent(held, _) if *held == lookup);
        if !self.outputs.iter().any(is_wanted) {
            self.outputs.push(Output::Parent(lookup, Vec::new()));
        }
        let Output::Parent(_, shapes) = self.outputs.iter_mut().find(|output| is_wanted(output))? else {
            return None;
        };
        if !shapes.iter().any(|shape| shape.object == object) {
            shapes.push(Shape::of(object));
        }
        shapes.iter_mut().find(|shape| shape.object == object)
    }

    fn at(&mut self, lookups: &[FieldRef]) -> Option<&mut Shape> {
        lookups.iter().try_fold(self, |shape, lookup| shape.parent(lookup, parent_object(lookup)?))
    }

    /// Adds what the platform returns unasked.
    fn complete(&mut self) {
        self.add_field(self.object.id_field());
        let record_type = self.object.field("RecordTypeId").filter(|field| !self.has(field));
        self.outputs.extend(record_type.filter(|_| !self.object.is_stand_in()).map(Output::Implicit));
        for output in &mut self.outputs {
            if let Output::Parent(_, shapes) = output {
                shapes.iter_mut().for_each(Shape::complete);
            }
        }
    }
}

/// Makes an operand start from the parent that holds its field, and gives the way there.
fn take_lookups(operand: &mut Operand) -> Vec<FieldRef> {
    match &mut operand.source {
        Source::Field(lookups) => std::mem::take(lookups),
        Source::Label(inner) | Source::Format(inner) => take_lookups(inner),
        _ => Vec::new(),
    }
}

fn dotted(lookups: &[FieldRef], last: &str) -> String {
    let relationships = lookups.iter().filter_map(|lookup| lookup.relationship_name.as_deref());
    relationships.chain([last]).collect::<Vec<_>>().join(".")
}

impl<'a> Resolver<'a> {
    /// Also gives the headings.
    pub(super) fn records(
        &mut self,
        scope: &Scope,
        select: &ast::Select,
        level: usize,
    ) -> Resolved<(Select, Vec<String>)> {
        let mut selection =
            Selection { shape: Shape::of(scope.object), subqueries: Vec::new(), headings: Vec::new() };
        self.each(&select.fields, |this, item| {
            this.found.in_select_list = true;
            for heading in this.item(scope, item, &mut selection, level)? {
                if selection.headings.iter().any(|known| known.eq_ignore_ascii_case(&heading)) {
                    return Err(this.error(item, format!("duplicate field selected: {heading}")));
                }
                selection.headings.push(heading);
            }
            Ok(())
        });
        self.found.in_select_list = false;
        let Selection { mut shape, subqueries, headings } = selection;
        shape.complete();
        Ok((Select { rows: self.rows(scope, select)?, shape, subqueries }, headings))
    }

    pub(super) fn split_alias(&self, term: TermId) -> (TermId, Option<&'a str>) {
        match *self.node(term) {
            Term::Alias(inner, alias) => (inner, Some(self.slice(alias))),
            _ => (term, None),
        }
    }

    /// Gives the headings of what it adds.
    fn item(
        &mut self,
        scope: &Scope,
        term: TermId,
        selection: &mut Selection,
        level: usize,
    ) -> Resolved<Vec<String>> {
        let inner = self.split_alias(term).0;
        match (self.node(inner), self.call_of(inner, "FIELDS")) {
            (_, Some(&[set])) => self.field_set(set, &mut selection.shape),
            (Term::Select(select), _) => {
                if level == MAX_LEVELS {
                    let message = "SOQL statements cannot query aggregate relationships more than 4 levels away from the root entity object.";
                    return Err(self.error(term, message));
                }
                let child = self.child(scope, select.from.first().map_or(&[], |(name, _)| name))?;
                let child_scope = self.scope(child.field.object, &select.from)?;
                if select.group_by.is_some() || select.fields.iter().any(|&item| self.has_aggregate(item)) {
                    return Err(self.error(term, "only root queries support aggregate expressions"));
                }
                let mut subquery = self.records(&child_scope, select, level + 1)?.0;
                if !subquery.shape.has(child.field) {
                    subquery.shape.outputs.insert(0, Output::Field(child.field));
                }
                self.found.subquery_count += 1;
                selection.shape.outputs.push(Output::Children(selection.subqueries.len()));
                selection.subqueries.push((child, subquery));
                Ok(vec![child.name().unwrap_or_default().into()])
            }
            (Term::Typeof(written), _) => {
                let ast::Typeof { name, arms, otherwise } = &**written;
                let arms = arms.iter().map(|(object, fields)| (Some(*object), fields.as_slice()));
                let arms: Vec<_> = arms.chain(otherwise.as_deref().map(|fields| (None, fields))).collect();
                self.type_of(scope, term, name, &arms, &mut selection.shape)
            }
            _ => Ok(vec![self.output(scope, term, &mut selection.shape)?]),
        }
    }

    fn output(&mut self, scope: &Scope, term: TermId, shape: &mut Shape) -> Resolved<String> {
        let (inner, alias) = self.split_alias(term);
        let mut operand = self.operand(scope, inner)?;
        let field = operand.field;
        if alias.is_some() && matches!(self.node(inner), Term::Name(_)) {
            let error = self.error(term, "only aggregate expressions use field aliasing");
            return Err(error.with_help("is a comma missing?"));
        }
        if matches!(operand.source, Source::DatePart(..) | Source::InUserZone(_)) {
            return Err(self.error(term, format!("Field must be grouped or aggregated: {}", field.name)));
        }
        let is_distance = matches!(operand.source, Source::Distance(_));
        if let Some(alias) = alias.or(is_distance.then_some("expr0")) {
            shape.outputs.push(Output::Aliased(shape.aliases.len() as u16, operand));
            shape.aliases.push(alias.into());
            return Ok(alias.into());
        }
        let lookups = take_lookups(&mut operand);
        let holder = shape.at(&lookups).ok_or_else(|| self.unexpected(term))?;
        match operand.source {
            Source::Field(_) => holder.add_field(field),
            _ if holder.has(field) => {}
            _ => holder.outputs.push(Output::Replaced(field, operand)),
        }
        Ok(dotted(&lookups, &field.name))
    }

    fn field_set(&mut self, set: TermId, shape: &mut Shape) -> Resolved<Vec<String>> {
        match self.spelling(set).to_ascii_uppercase().as_str() {
            "STANDARD" => {}
            "ALL" | "CUSTOM" => {
                let message =
                    "The SOQL FIELDS function is not supported with an unbounded set of fields in this API.";
                return Err(self.error(set, message));
            }
            _ => return Err(self.unexpected(set)),
        }
        let fields = shape.object.fields().iter().filter(|field| !field.custom);
        let add = |field: FieldRef| {
            self.note_field(field);
            shape.add_field(field);
            field.name.clone()
        };
        Ok(fields.map(add).collect())
    }

    /// An arm with no object is the `ELSE`.
    fn type_of(
        &mut self,
        scope: &Scope,
        term: TermId,
        name: &[Span],
        arms: &[(Option<Span>, &[TermId])],
        shape: &mut Shape,
    ) -> Resolved<Vec<String>> {
        let (lookups, any_object) = self.lookups(scope, name)?;
        let Some((&lookup, before)) = lookups.split_last().filter(|(lookup, _)| lookup.is_polymorphic())
        else {
            let message = format!(
                "TYPEOF operand '{}' is not a polymorphic relationship field",
                self.slice(Span::of(name))
            );
            return Err(self.error(term, message));
        };
        let mut headings = Vec::new();
        for &(object, fields) in arms {
            let object = object.map_or(Ok(any_object), |object| self.object(&[object]))?;
            let arm = shape.at(before).and_then(|holder| holder.parent(lookup, object));
            let arm = arm.ok_or_else(|| self.unexpected(term))?;
            for &field in fields {
                let heading = dotted(&lookups, &self.output(&Scope::of(object), field, arm)?);
                if !headings.contains(&heading) {
                    headings.push(heading);
                }
            }
        }
        Ok(headings)
    }
}
