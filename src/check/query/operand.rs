//! Fields and the functions of them.

use super::names::Scope;
use super::{DatePart, Distance, Operand, Resolved, Resolver, Scalar, Source, look_up};
use crate::schema::FieldKind;
use crate::syntax::Span;
use crate::syntax::ast::{LitKind, Term, TermId};

const DATE_PARTS: [(&str, DatePart); 13] = [
    ("CALENDAR_YEAR", DatePart::Year),
    ("CALENDAR_QUARTER", DatePart::Quarter),
    ("CALENDAR_MONTH", DatePart::Month),
    ("FISCAL_YEAR", DatePart::FiscalYear),
    ("FISCAL_QUARTER", DatePart::FiscalQuarter),
    ("FISCAL_MONTH", DatePart::FiscalMonth),
    ("WEEK_IN_YEAR", DatePart::WeekInYear),
    ("WEEK_IN_MONTH", DatePart::WeekInMonth),
    ("DAY_IN_YEAR", DatePart::DayInYear),
    ("DAY_IN_MONTH", DatePart::DayInMonth),
    ("DAY_IN_WEEK", DatePart::DayInWeek),
    ("DAY_ONLY", DatePart::DayOnly),
    ("HOUR_IN_DAY", DatePart::Hour),
];

impl Resolver<'_> {
    pub(super) fn operand(&mut self, scope: &Scope, term: TermId) -> Resolved<Operand> {
        if let Some(slot) = self.group_slot(scope, term)? {
            return Ok(slot);
        }
        match self.node(term) {
            Term::Name(name) => self.field(scope, name),
            Term::Call(name, arguments) => self.function(scope, term, *name, arguments),
            _ => Err(self.unexpected(term)),
        }
    }

    pub(super) fn date_part(&self, term: TermId) -> Option<DatePart> {
        if let Term::Call(name, _) = self.node(term) { look_up(&DATE_PARTS, self.slice(*name)) } else { None }
    }

    fn function(
        &mut self,
        scope: &Scope,
        term: TermId,
        name: Span,
        arguments: &[TermId],
    ) -> Resolved<Operand> {
        let function = self.slice(name);
        let argument = match *arguments {
            [place, point, unit] if self.is_word(name, "DISTANCE") => {
                return self.distance(scope, place, point, unit);
            }
            [argument] => argument,
            _ => return Err(self.error(term, format!("Invalid aggregate function: {function}"))),
        };
        let inner = Box::new(self.operand(scope, argument)?);
        let (field, kind) = (inner.field, inner.kind);
        let is_dated = matches!(kind, FieldKind::Date | FieldKind::Datetime);
        let (suits, source, kind) = match (self.date_part(term), function.to_ascii_lowercase().as_str()) {
            (Some(part), _) => (
                if matches!(part, DatePart::DayOnly | DatePart::Hour) {
                    kind == FieldKind::Datetime
                } else {
                    is_dated
                },
                Source::DatePart(part, inner),
                if part == DatePart::DayOnly { FieldKind::Date } else { FieldKind::Integer },
            ),
            (_, "converttimezone") => (kind == FieldKind::Datetime, Source::InUserZone(inner), kind),
            (_, "tolabel") => {
                (kind.is_text() || kind == FieldKind::AnyType, Source::Label(inner), FieldKind::String)
            }
            (_, "format") => (
                kind.is_number() || is_dated || kind == FieldKind::Time,
                Source::Format(inner),
                FieldKind::String,
            ),
            // An org here has one currency, so there is nothing to convert.
            (_, "convertcurrency") => (kind == FieldKind::Currency, inner.source, kind),
            _ => {
                let error = self.error(term, format!("Invalid aggregate function: {function}"));
                return Err(error.suggesting(function, DATE_PARTS.map(|(name, _)| name)));
            }
        };
        if !suits {
            return Err(
                self.error(term, format!("field {} does not support function {function}", field.name))
            );
        }
        Ok(Operand { source, kind, field })
    }

    fn distance(&mut self, scope: &Scope, place: TermId, point: TermId, unit: TermId) -> Resolved<Operand> {
        let compound = self.operand(scope, place)?;
        let coordinate = |name| {
            let field = compound.field.components().find(|(part, _)| *part == name)?.1;
            Some(Operand::of_field(compound.lookups()?.to_vec(), field))
        };
        let (Some(latitude), Some(longitude)) = (coordinate("Latitude"), coordinate("Longitude")) else {
            return Err(self.error(place, "the first argument of DISTANCE must be a location or an address"));
        };
        let to = match (self.node(point), self.call_of(point, "GEOLOCATION")) {
            (Term::Bind(expression), _) => vec![Scalar::Each(self.bound(*expression).0)],
            (_, Some(&[north, east])) => vec![self.value(&latitude, north)?, self.value(&longitude, east)?],
            _ => return Err(self.unexpected(point)),
        };
        let in_miles = match self.node(unit) {
            Term::Lit(LitKind::String) => match self.string(unit)? {
                Scalar::Text(unit) => look_up(&[("mi", true), ("km", false)], &unit),
                _ => None,
            },
            _ => None,
        };
        let in_miles = in_miles.ok_or_else(|| self.error(unit, "Invalid distance unit: use 'mi' or 'km'"))?;
        let source = Source::Distance(Box::new(Distance { from: [latitude, longitude], to, in_miles }));
        Ok(Operand { source, kind: FieldKind::Double, field: compound.field })
    }
}
