//! `WHERE` and `HAVING`.

use super::names::Scope;
use super::{Comparison, Condition, Operand, Resolved, Resolver, Scalar};
use crate::check::Type;
use crate::schema::{FieldKind, FieldRef, ObjectRef};
use crate::syntax::Diagnostic;
use crate::syntax::ast::{self, BinOp, ExprId, LitKind, QueryOp, Term, TermId};

const MAX_SEMI_JOINS: usize = 2;

fn column_type(kind: FieldKind) -> Type {
    match Type::of_kind(kind) {
        Type::Blob | Type::Object => Type::String,
        other => other,
    }
}

/// Whether a value of this type may be compared with a column. An `Object` is checked when the query runs.
pub fn bind_suits(ty: Type, kind: FieldKind) -> bool {
    let column = column_type(kind);
    ty == column
        || ty.is_unknown()
        || matches!((ty, column), (Type::Null | Type::Object, _) | (Type::Date, Type::Datetime))
        || ty.is_numeric() && column.is_numeric()
        || ty.is_textual() && column.is_textual()
}

pub fn invalid_bind(ty: Type, kind: FieldKind) -> String {
    format!("Invalid bind expression type of {ty} for column of type {}", column_type(kind))
}

/// The objects whose Ids a field may hold.
fn domain(field: FieldRef) -> &'static [ObjectRef] {
    if field.index == 0 { std::slice::from_ref(&field.object) } else { field.targets() }
}

fn negated_if(negated: bool, condition: Condition) -> Condition {
    if negated { Condition::Not(Box::new(condition)) } else { condition }
}

impl<'a> Resolver<'a> {
    pub(super) fn condition(&mut self, scope: &Scope, term: TermId) -> Resolved<Condition> {
        match self.node(term) {
            Term::And(parts) => {
                Ok(Condition::All(self.each(parts, |this, part| this.condition(scope, part))))
            }
            Term::Or(parts) => {
                let before = self.found.semi_join_count;
                let parts = self.each(parts, |this, part| this.condition(scope, part));
                if self.found.semi_join_count > before {
                    return Err(
                        self.error(term, "Semi join sub-selects are not allowed with the 'OR' operator")
                    );
                }
                Ok(Condition::Any(parts))
            }
            Term::Not(inner) => Ok(negated_if(true, self.condition(scope, *inner)?)),
            Term::Compare(left, operator, right) => {
                let negated =
                    matches!(operator, QueryOp::Compare(BinOp::Ne) | QueryOp::NotIn | QueryOp::Excludes);
                Ok(negated_if(negated, self.comparison(scope, *left, *operator, *right)?))
            }
            _ => Err(self.unexpected(term)),
        }
    }

    /// Leaves any negation to the caller.
    fn comparison(
        &mut self,
        scope: &Scope,
        left: TermId,
        operator: QueryOp,
        right: TermId,
    ) -> Resolved<Condition> {
        let operand = self.operand(scope, left).map_err(|error| self.with_use(error, right))?;
        let name = &operand.field.name;
        let is_opaque = matches!(operand.kind, FieldKind::Address | FieldKind::Location | FieldKind::AnyType);
        if is_opaque || operand.lookups().is_some() && !operand.field.is_filterable() {
            return Err(self.error(left, format!("field '{name}' can not be filtered in a query call")));
        }
        let comparison = match (operator, self.node(right)) {
            (QueryOp::In | QueryOp::NotIn, Term::Select(select)) => {
                return self.semi_join(&operand, left, right, select);
            }
            (QueryOp::In | QueryOp::NotIn, Term::Bind(expression)) => {
                Comparison::OneOf(vec![self.typed_bind(&operand, right, *expression, true)?])
            }
            (QueryOp::In | QueryOp::NotIn, _) => return self.one_of(operand, self.list(right)?),
            (QueryOp::Compare(BinOp::Eq | BinOp::Ne), _) => return self.one_of(operand, vec![right]),
            (QueryOp::Compare(BinOp::Same | BinOp::NotSame), _) => {
                return Err(self.error(left, "unexpected token: '='"));
            }
            (QueryOp::Compare(_), _) if operand.kind == FieldKind::MultiPicklist => {
                return Err(self.error(left, "invalid operator on multipicklist field"));
            }
            (QueryOp::Compare(operator), _) => match self.period(&operand, right)? {
                Some(period) => Comparison::Period(operator, period),
                None => Comparison::Ordered(operator, self.value(&operand, right)?),
            },
            (QueryOp::Like, _) if !operand.kind.is_text() || operand.kind == FieldKind::MultiPicklist => {
                let kind = if operand.kind.is_id() { "id".into() } else { format!("{:?}", operand.kind) };
                return Err(self.error(left, format!("invalid operator on {} field", kind.to_lowercase())));
            }
            (QueryOp::Like, Term::Lit(LitKind::String)) => Comparison::Like(self.pattern(right)?),
            (QueryOp::Like, _) => Comparison::Like(self.value(&operand, right)?),
            (_, _) if operand.kind != FieldKind::MultiPicklist => {
                return Err(
                    self.error(left, "includes or excludes operator only valid on multipicklist field")
                );
            }
            (_, _) => {
                Comparison::Includes(self.each(&self.list(right)?, |this, item| this.value(&operand, item)))
            }
        };
        Ok(Condition::Compare(operand, comparison))
    }

    /// Tells `--infer-schema` what a missing field is compared with.
    fn with_use(&mut self, mut error: Diagnostic, value: TermId) -> Diagnostic {
        let ty = match self.node(value) {
            Term::List(items) => {
                return items.iter().take(1).fold(error, |error, &item| self.with_use(error, item));
            }
            Term::Bind(expression) => match self.bound(*expression).1.arguments()[0] {
                element if element.is_sobject() => Type::Id,
                element => element,
            },
            Term::Select(_) => Type::Id,
            Term::Lit(LitKind::String) => Type::String,
            Term::Lit(LitKind::True | LitKind::False) => Type::Boolean,
            Term::Lit(LitKind::Int | LitKind::Decimal) => Type::Decimal,
            Term::Lit(LitKind::DateTime) => Type::Datetime,
            Term::Lit(LitKind::Time) => Type::Time,
            Term::Lit(LitKind::Date) | Term::Name(_) | Term::RelativeDate(..) => Type::Date,
            _ => Type::Error,
        };
        if let Some(missing) = error.missing.as_mut().filter(|_| ty.is_primitive()) {
            missing.used_as = Some(ty.to_string());
        }
        error
    }

    fn list(&self, term: TermId) -> Resolved<Vec<TermId>> {
        match self.node(term) {
            Term::List(items) => Ok(items.clone()),
            Term::Bind(_) => Ok(vec![term]),
            _ => Err(self.unexpected(term)),
        }
    }

    fn one_of(&mut self, operand: Operand, items: Vec<TermId>) -> Resolved<Condition> {
        let (mut values, mut choices) = (Vec::new(), Vec::new());
        for item in items {
            match self.period(&operand, item)? {
                Some(period) => {
                    choices.push(Condition::Compare(operand.clone(), Comparison::Period(BinOp::Eq, period)))
                }
                None => values.push(self.value(&operand, item)?),
            }
        }
        let listed = Condition::Compare(operand, Comparison::OneOf(values));
        if choices.is_empty() {
            return Ok(listed);
        }
        choices.push(listed);
        Ok(Condition::Any(choices))
    }

    pub(super) fn value(&mut self, operand: &Operand, term: TermId) -> Resolved<Scalar> {
        match self.node(term) {
            Term::Lit(LitKind::Currency) => Err(self.currency_literal(term)),
            Term::Lit(kind) => self.literal(operand, term, *kind),
            Term::Bind(expression) => self.typed_bind(operand, term, *expression, false),
            Term::Name(_) if is_currency_amount(self.spelling(term)) => Err(self.currency_literal(term)),
            Term::Name(_) => Err(self
                .unexpected(term)
                .with_help(format!("write `:{0}` for a variable, or `'{0}'` for text", self.spelling(term)))),
            _ => Err(self.unexpected(term)),
        }
    }

    fn typed_bind(
        &mut self,
        operand: &Operand,
        term: TermId,
        expression: ExprId,
        needs_many: bool,
    ) -> Resolved<Scalar> {
        let (scalar, ty, are_records) = match self.bound(expression) {
            (bind, Type::List(&element) | Type::Set(&element)) => {
                (Scalar::Each(bind), element, element.is_sobject())
            }
            (bind, ty) if !needs_many => (Scalar::Bind(bind), ty, false),
            (bind, ty) if ty.is_unknown() || ty == Type::Null => (Scalar::Each(bind), ty, false),
            _ => return Err(self.error(term, "IN operator must be used with an iterable expression")),
        };
        let suits = if are_records { operand.kind.is_id() } else { bind_suits(ty, operand.kind) };
        if suits { Ok(scalar) } else { Err(self.error(term, invalid_bind(ty, operand.kind))) }
    }

    fn currency_literal(&self, term: TermId) -> Diagnostic {
        Diagnostic::unsupported(self.tree[term].0, "amounts with a currency code in queries")
    }

    fn semi_join(
        &mut self,
        operand: &Operand,
        left: TermId,
        term: TermId,
        select: &'a ast::Select,
    ) -> Resolved<Condition> {
        let (outer, name) = (operand.field, self.spelling(left));
        if !operand.kind.is_id() {
            let message = format!(
                "The left operand field in the where expression for outer query should be an id field, cannot use: '{name}'"
            );
            return Err(self.error(left, message));
        }
        if !operand.lookups().is_some_and(<[_]>::is_empty) {
            let message =
                format!("The left operand '{name}' cannot have more than one level of relationships");
            return Err(self.error(left, message));
        }
        let extra = select
            .order_by
            .iter()
            .chain(&select.group_by)
            .flatten()
            .chain(&select.limit)
            .chain(&select.offset);
        if let Some(&clause) = extra.chain(select.fields.get(1)).next() {
            return Err(self
                .unexpected(clause)
                .with_help("a semi-join selects one Id field, with only a WHERE clause"));
        }
        self.found.semi_join_count += 1;
        let count = self.found.semi_join_count;
        if count > MAX_SEMI_JOINS {
            return Err(self.error(term, "Maximum 2 semi join sub-selects are allowed"));
        }
        let scope = self.root_scope(select)?;
        let rows = Box::new(self.rows(&scope, select)?);
        if self.found.semi_join_count > count {
            return Err(self.error(term, "Nesting of semi join sub-selects is not supported"));
        }
        let inner = self.semi_join_field(&scope, outer, select.fields.first().copied().unwrap_or(term))?;
        Ok(Condition::SemiJoin { outer, inner, rows })
    }

    fn semi_join_field(&mut self, scope: &Scope, outer: FieldRef, term: TermId) -> Resolved<FieldRef> {
        let operand = self.operand(scope, term)?;
        let (inner, name) = (operand.field, self.spelling(term));
        let message = if !operand.lookups().is_some_and(<[_]>::is_empty) {
            format!("The inner select field '{name}' cannot have more than one level of relationships")
        } else if !inner.kind.is_id() {
            format!("semi join sub selects can only query id fields, cannot use: '{name}'")
        } else if inner.object == outer.object {
            "The inner and outer selects should not be on the same object type".into()
        } else if [inner, outer].iter().all(|field| !field.is_polymorphic() && !domain(field).is_empty())
            && domain(inner) != domain(outer)
        {
            format!(
                "The selected field '{name}' in the subquery and the left operand field in the where expression \
                 in the outer query '{}' should point to the same object type",
                outer.name
            )
        } else {
            return Ok(inner);
        };
        Err(self.error(term, message))
    }
}

/// `USD5000`.
fn is_currency_amount(word: &str) -> bool {
    word.split_at_checked(3).is_some_and(|(code, digits)| {
        code.bytes().all(|byte| byte.is_ascii_uppercase()) && digits.parse::<u64>().is_ok()
    })
}
