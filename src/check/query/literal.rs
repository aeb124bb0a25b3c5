//! Literals, and the date literals such as `LAST_N_DAYS:30`.

use super::{Operand, Resolved, Resolver, Scalar, look_up};
use crate::primitive::{Date, Datetime, Decimal, RecordId};
use crate::schema::FieldKind;
use crate::syntax::ast::{LitKind, Term, TermId};
use crate::syntax::string_value;
use jiff::civil;
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;

/// A run of calendar units, counted from the one that holds today. Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub unit: Unit,
    pub first: i32,
    pub last: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Day,
    Week,
    Month,
    Quarter,
    Year,
    FiscalQuarter,
    FiscalYear,
}

const UNITS: [(&str, Unit); 7] = [
    ("DAY", Unit::Day),
    ("WEEK", Unit::Week),
    ("MONTH", Unit::Month),
    ("QUARTER", Unit::Quarter),
    ("YEAR", Unit::Year),
    ("FISCAL_QUARTER", Unit::FiscalQuarter),
    ("FISCAL_YEAR", Unit::FiscalYear),
];

impl Period {
    fn named(name: &str) -> Option<Period> {
        let days = [("YESTERDAY", (-1, -1)), ("TODAY", (0, 0)), ("TOMORROW", (1, 1))];
        let long = [("LAST_90_DAYS", (-90, 0)), ("NEXT_90_DAYS", (1, 90))];
        if let Some((first, last)) = look_up(&days, name).or_else(|| look_up(&long, name)) {
            return Some(Period { unit: Unit::Day, first, last });
        }
        let (which, unit) = name.split_once('_')?;
        let offset = look_up(&[("LAST", -1), ("THIS", 0), ("NEXT", 1)], which)?;
        let unit = look_up(&UNITS, unit).filter(|&unit| unit != Unit::Day)?;
        Some(Period { unit, first: offset, last: offset })
    }

    fn counted(name: &str, count: i32) -> Option<Period> {
        let name = name.to_ascii_uppercase();
        let unit = |prefix, suffix| look_up(&UNITS, name.strip_prefix(prefix)?.strip_suffix(suffix)?);
        if let Some(unit) = unit("LAST_N_", "S") {
            // Of all the units, only days run up to the present one.
            return Some(Period { unit, first: -count, last: if unit == Unit::Day { 0 } else { -1 } });
        }
        let next = unit("NEXT_N_", "S").map(|unit| Period { unit, first: 1, last: count });
        next.or_else(|| unit("N_", "S_AGO").map(|unit| Period { unit, first: -count, last: -count }))
    }
}

impl Resolver<'_> {
    /// `None` where `term` is not a date literal.
    pub(super) fn period(&self, operand: &Operand, term: TermId) -> Resolved<Option<Period>> {
        let period = match self.node(term) {
            Term::Name(_) => Period::named(self.spelling(term)),
            Term::RelativeDate(name, count) => {
                let count = self.spelling(*count).parse().ok().filter(|count| *count >= 0);
                count.and_then(|count| Period::counted(self.slice(*name), count))
            }
            _ => None,
        };
        if period.is_some() && !matches!(operand.kind, FieldKind::Date | FieldKind::Datetime) {
            return Err(self.error(term, wrong_literal(operand)));
        }
        Ok(period)
    }

    pub(super) fn spelling(&self, term: TermId) -> &str {
        self.slice(self.tree[term].0)
    }

    pub(super) fn string(&self, term: TermId) -> Resolved<Scalar> {
        self.decode(term, self.spelling(term))
    }

    /// A `LIKE` pattern keeps the backslash before `%`, `_` and itself.
    pub(super) fn pattern(&self, term: TermId) -> Resolved<Scalar> {
        let keep = |part: &str| part.replace(r"\%", r"\\%").replace(r"\_", r"\\_");
        self.decode(term, &self.spelling(term).split(r"\\").map(keep).collect::<Vec<_>>().join(r"\\\\"))
    }

    fn decode(&self, term: TermId, quoted: &str) -> Resolved<Scalar> {
        string_value(quoted).map(Scalar::Text).map_err(|escape| {
            self.error(term, format!("Invalid string literal {quoted}. Illegal character sequence '{escape}' in string literal."))
        })
    }

    pub(super) fn literal(&self, operand: &Operand, term: TermId, kind: LitKind) -> Resolved<Scalar> {
        let text = self.spelling(term);
        let number = |digits: &str| {
            let digits = digits.replace(|c: char| c == '+' || c.is_whitespace(), "");
            Decimal::parse(&digits).map(|_| Scalar::Number(digits))
        };
        let value = match (kind, operand.kind) {
            (LitKind::Null, _) => Some(Scalar::Null),
            (LitKind::True | LitKind::False, FieldKind::Boolean) => Some(Scalar::Bool(kind == LitKind::True)),
            (LitKind::Int | LitKind::Decimal, kind) if kind.is_number() => number(text),
            (LitKind::String, kind) if kind.is_text() => return self.string(term),
            (LitKind::String, kind) if kind.is_id() => return self.id(term),
            (LitKind::Date, FieldKind::Date) => {
                text.parse::<civil::Date>().ok().map(Date::from).map(Scalar::Date)
            }
            (LitKind::DateTime, FieldKind::Datetime) => Pieces::parse(text)
                .ok()
                .and_then(|pieces| Datetime::from_pieces(&pieces, &TimeZone::UTC))
                .map(Scalar::Datetime),
            (LitKind::Time, FieldKind::Time) => text
                .trim_end_matches(['Z', 'z'])
                .parse::<civil::Time>()
                .ok()
                .map(|time| Scalar::Time(time.into())),
            _ => return Err(self.error(term, wrong_literal(operand))),
        };
        value.ok_or_else(|| self.error(term, format!("Invalid {}: {text}", type_name(operand.kind))))
    }

    fn id(&self, term: TermId) -> Resolved<Scalar> {
        match self.string(term)? {
            Scalar::Text(text) if !text.is_empty() => RecordId::parse_restoring_case(&text)
                .or_else(|| RecordId::parse(&text))
                .map(Scalar::Id)
                .ok_or_else(|| self.error(term, format!("invalid ID field: {text}"))),
            _ => Ok(Scalar::Null),
        }
    }
}

fn type_name(kind: FieldKind) -> &'static str {
    match kind {
        FieldKind::Boolean => "boolean",
        FieldKind::Date => "date",
        FieldKind::Datetime => "dateTime",
        FieldKind::Time => "time",
        FieldKind::Integer => "int",
        FieldKind::Long => "long",
        _ if kind.is_decimal() => "double",
        _ if kind.is_id() => "id",
        _ => "string",
    }
}

fn wrong_literal(operand: &Operand) -> String {
    let not = if operand.kind.is_text() || operand.kind.is_id() { "" } else { "not " };
    format!(
        "value of filter criterion for field '{}' must be of type {} and should {not}be enclosed in quotes",
        operand.field.name,
        type_name(operand.kind)
    )
}
