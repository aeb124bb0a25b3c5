//! Aggregate queries.

use super::names::Scope;
use super::{Aggregate, Grouping, Operand, Resolved, Resolver, Source, Subtotals, look_up};
use crate::schema::FieldKind;
use crate::syntax::ast::{self, Term, TermId};

const MAX_SUBTOTAL_KEYS: usize = 3;

const AGGREGATES: [(&str, Aggregate); 6] = [
    ("COUNT", Aggregate::Count),
    ("COUNT_DISTINCT", Aggregate::CountDistinct),
    ("SUM", Aggregate::Sum),
    ("AVG", Aggregate::Average),
    ("MIN", Aggregate::Min),
    ("MAX", Aggregate::Max),
];

impl Resolver<'_> {
    pub(super) fn has_aggregate(&self, term: TermId) -> bool {
        match self.node(term) {
            Term::Alias(inner, _) => self.has_aggregate(*inner),
            Term::Call(name, arguments) => {
                look_up(&AGGREGATES, self.slice(*name)).is_some()
                    || arguments.iter().any(|&argument| self.has_aggregate(argument))
            }
            _ => false,
        }
    }

    pub(super) fn grouping(&mut self, scope: &Scope, select: &ast::Select) -> Resolved<Grouping> {
        let mut keys = select.group_by.as_deref().unwrap_or_default();
        let mut subtotals = None;
        for (name, kind) in [("ROLLUP", Subtotals::Rollup), ("CUBE", Subtotals::Cube)] {
            if let [only] = *keys
                && let Some(arguments) = self.call_of(only, name)
            {
                if !(1..=MAX_SUBTOTAL_KEYS).contains(&arguments.len()) {
                    return Err(self.error(only, format!("GROUP BY {name} takes from one to three fields")));
                }
                (keys, subtotals) = (arguments, Some(kind));
            }
        }
        if let (None, Some(limit)) = (&select.group_by, select.limit) {
            let message = "Non-grouped query that uses overall aggregate functions cannot also use LIMIT";
            return Err(self.error(limit, message));
        }
        let keys = keys.iter().map(|&key| self.group_key(scope, key)).collect::<Resolved<_>>()?;
        self.found.grouping = Some(Grouping { keys, subtotals, ..Grouping::default() });
        self.found.in_select_list = true;
        let mut unnamed = 0;
        let columns = self.each(&select.fields, |this, term| this.column(scope, term, &mut unnamed));
        self.found.in_select_list = false;
        let having = select.having.map(|having| self.condition(scope, having)).transpose()?;
        let window = self.window(scope, select)?;
        Ok(Grouping { columns, having, window, ..self.found.grouping.take().unwrap_or_default() })
    }

    fn group_key(&mut self, scope: &Scope, term: TermId) -> Resolved<Operand> {
        let key = self.operand(scope, term)?;
        if key.lookups().is_some() && !key.field.is_groupable() {
            let message = format!("field '{}' can not be grouped in a query call", key.field.name);
            return Err(self.error(term, message));
        }
        Ok(key)
    }

    fn column(&mut self, scope: &Scope, term: TermId, unnamed: &mut usize) -> Resolved<Operand> {
        let (inner, alias) = self.split_alias(term);
        let operand = self.operand(scope, inner)?;
        let is_field = matches!(self.node(inner), Term::Name(_)) || self.call_of(inner, "toLabel").is_some();
        let heading = match alias {
            Some(alias) => alias.to_owned(),
            None if is_field => operand.field.name.clone(),
            None => {
                *unnamed += 1;
                format!("expr{}", *unnamed - 1)
            }
        };
        if self.found.headings.iter().any(|known| known.eq_ignore_ascii_case(&heading)) {
            return Err(self.error(term, format!("duplicate alias: {heading}")));
        }
        self.found.headings.push(heading);
        Ok(operand)
    }

    /// Where `term` is an aggregate or a key of the groups being spoken of, the slot that holds it.
    pub(super) fn group_slot(&mut self, scope: &Scope, term: TermId) -> Resolved<Option<Operand>> {
        let Some(mut grouping) = self.found.grouping.take() else {
            if self.has_aggregate(term) {
                return Err(self.error(term, "Aggregate functions are not allowed here"));
            }
            return Ok(None);
        };
        let slot = self.slot_in(&mut grouping, scope, term);
        self.found.grouping = Some(grouping);
        slot
    }

    fn slot_in(&mut self, grouping: &mut Grouping, scope: &Scope, term: TermId) -> Resolved<Option<Operand>> {
        let keys = &grouping.keys;
        if let Term::Call(name, arguments) = self.node(term)
            && let Some(aggregate) = look_up(&AGGREGATES, self.slice(*name))
        {
            let &[argument] = arguments.as_slice() else {
                return Err(self.error(term, "COUNT() must be the only element in the SELECT list"));
            };
            let operand = self.operand(scope, argument)?;
            let field = operand.field;
            let kind = result_kind(aggregate, &operand).ok_or_else(|| {
                let function = self.slice(*name).to_ascii_uppercase();
                self.error(
                    term,
                    format!("field {} does not support aggregate operator {function}", field.name),
                )
            })?;
            let source = Source::Slot(2 * keys.len() + grouping.aggregates.len());
            grouping.aggregates.push((aggregate, operand));
            return Ok(Some(Operand { source, kind, field }));
        }
        let flagged = self.call_of(term, "GROUPING").and_then(|arguments| arguments.first().copied());
        let is_date_part = self.date_part(term).is_some();
        if flagged.is_none() && !is_date_part && !matches!(self.node(term), Term::Name(_)) {
            return Ok(None);
        }
        let operand = self.operand(scope, flagged.unwrap_or(term))?;
        match keys.iter().position(|key| *key == operand) {
            Some(at) if flagged.is_some() => Ok(Some(Operand {
                source: Source::Slot(keys.len() + at),
                kind: FieldKind::Integer,
                ..operand
            })),
            Some(at) => Ok(Some(Operand { source: Source::Slot(at), ..operand })),
            // It may still be a part of a date that is a key.
            None if is_date_part => Ok(None),
            None => {
                Err(self.error(term, format!("Field must be grouped or aggregated: {}", operand.field.name)))
            }
        }
    }
}

fn result_kind(aggregate: Aggregate, operand: &Operand) -> Option<FieldKind> {
    use FieldKind as Kind;
    let kind = operand.kind;
    let is_countable = operand.field.is_sortable() && !matches!(kind, Kind::Boolean | Kind::Time);
    match aggregate {
        Aggregate::Count | Aggregate::CountDistinct => is_countable.then_some(Kind::Integer),
        // The platform has no least or greatest due date of an activity.
        Aggregate::Min | Aggregate::Max if operand.field.name == "ActivityDate" => None,
        Aggregate::Min | Aggregate::Max => is_countable.then_some(kind),
        Aggregate::Sum => kind.is_number().then_some(kind),
        Aggregate::Average => kind.is_number().then_some(if kind.is_decimal() { kind } else { Kind::Double }),
    }
}
