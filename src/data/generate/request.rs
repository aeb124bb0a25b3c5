//! What `--generate` asks for: `Opportunity=500; StageName=Closed Won|Closed Lost; Amount=1000..5000`.

use super::MAX_ROWS;
use super::values::{Values, constant, number_cell};
use crate::data::error::{DataError, Result, no_such_field, object_named, quoted};
use crate::data::is_stored;
use crate::primitive::{Date, Datetime, Decimal, MILLIS_PER_DAY, Time};
use crate::schema::{FieldKind, FieldRef, ObjectRef, Schema};
use crate::spelling::{Misspelt, Speller};
use crate::store::{Cell, Generator, Row};
use std::rc::Rc;

pub struct Request {
    pub object: ObjectRef,
    pub count: Row,
    /// Fields, each with the text of its values.
    pub fixed: Vec<(FieldRef, String)>,
}

impl Request {
    pub fn parse(schema: &'static Schema, text: &str) -> Result<Request> {
        let usage = |message: &str| {
            DataError::new(message)
                .with_help("write Account=5000, or \"Account=5000; Rating=Hot|Warm\" to fix values")
        };
        let mut parts: Vec<(&str, String)> = Vec::new();
        for part in text.split(';').filter(|part| !part.trim().is_empty()) {
            match (part.split_once('='), parts.as_mut_slice()) {
                (Some((name, value)), _) => parts.push((name.trim(), value.trim().into())),
                // A value of a multi-select picklist has semicolons of its own.
                (None, [_, .., (_, value)]) => *value = format!("{value};{}", part.trim()),
                (None, _) => return Err(usage(&format!("{} has no =", quoted(part.trim())))),
            }
        }
        let mut parts = parts.into_iter();
        let (name, count) = parts.next().ok_or_else(|| usage("no object is named"))?;
        let object = object_named(schema, name)?;
        let count = count.replace([',', '_'], "").parse().ok().filter(|&count| count <= MAX_ROWS);
        let count = count.ok_or_else(|| usage("the count must be a whole number from 0 to 100,000,000"))?;
        let field = |(name, values): (&str, String)| match object.field(name) {
            Some(field) if field.index == 0 => {
                Err(DataError::new("the Id of a generated record cannot be fixed"))
            }
            Some(field) if !is_stored(field) => Err(DataError::new(format!(
                "{field:?} cannot be fixed, since it is worked out when it is read"
            ))),
            Some(field) => Ok((field, values)),
            None => Err(no_such_field(object, name)),
        };
        Ok(Request { object, count, fixed: parts.map(field).collect::<Result<_>>()? })
    }
}

/// Reads the values of one fixed field.
pub struct Choices {
    pub field: FieldRef,
    pub values: Values,
    pub speller: Speller,
    /// What `*` stands for.
    pub usual: Option<Generator>,
}

impl Choices {
    pub fn column(mut self, text: &str) -> Result<Generator> {
        let choices: Vec<Generator> =
            text.split('|').map(|choice| self.choice(choice.trim())).collect::<Result<_>>()?;
        let dice = self.values.dice.on(&self.field.name).on("choice");
        Ok(Rc::new(move |row| dice.pick(row, &choices)(row)))
    }

    fn choice(&mut self, text: &str) -> Result<Generator> {
        let field = self.field;
        if text == "*" {
            return self.usual.clone().ok_or_else(|| self.refusal(text, "stands for no values here"));
        }
        if text.is_empty() || text.eq_ignore_ascii_case("null") {
            let blank = field.nillable.then(|| constant(Cell::Null));
            return blank.ok_or_else(|| self.refusal(text, "is blank, and the field always has a value"));
        }
        if field.kind.is_text() && text.contains("{n}") {
            self.cell(&text.replace("{n}", "1"))?;
            let pattern = text.to_owned();
            return Ok(Rc::new(move |row| Cell::Text(pattern.replace("{n}", &(row + 1).to_string()).into())));
        }
        match text.split_once("..").filter(|_| !field.kind.is_text()) {
            Some((low, high)) => {
                let (low, high) = (self.cell(low.trim())?, self.cell(high.trim())?);
                self.range(&low, &high).ok_or_else(|| self.refusal(text, "is not a range from low to high"))
            }
            None => self.cell(text).map(constant),
        }
    }

    fn cell(&mut self, text: &str) -> Result<Cell> {
        let field = self.field;
        match (field.kind, days_from_today(text)) {
            (FieldKind::Date, Some(days)) => return Ok(Cell::from(self.values.today.plus_days(days))),
            (FieldKind::Datetime, Some(days)) => {
                let now = self.values.now.whole_seconds();
                return Ok(Cell::Datetime(now.plus_millis(i64::from(days) * MILLIS_PER_DAY)));
            }
            _ => {}
        }
        if let Some(entry) = field.picklist.iter().find(|entry| entry.value.eq_ignore_ascii_case(text)) {
            return Ok(entry.value.as_str().into());
        }
        if field.restricted && field.kind == FieldKind::Picklist && !field.picklist.is_empty() {
            return Err(self.refusal(text, "is not in the restricted picklist"));
        }
        if field.kind.is_text() && field.length > 0 && text.chars().count() > field.length as usize {
            return Err(self.refusal(text, "is too long for the field"));
        }
        self.speller.read(field, text).map_err(|why| match why {
            Misspelt::Invalid(why) => self.refusal(text, why),
            _ => self.refusal(text, "is ambiguous: write dates as 2026-03-14"),
        })
    }

    fn range(&self, low: &Cell, high: &Cell) -> Option<Generator> {
        let (kind, dice) = (self.field.kind, self.values.dice.on(&self.field.name));
        let places = |cell: &Cell| cell.as_decimal().map_or(0, |number| number.scale().max(0) as u32);
        let scale = places(low).max(places(high));
        let units = |cell: &Cell| match cell {
            Cell::Date(date) => Some(date.get().0.into()),
            Cell::Datetime(instant) => Some(instant.0.div_euclid(1000)),
            Cell::Time(time) => Some((time.get().0 / 1000).into()),
            _ => cell.as_decimal()?.multiply(&Decimal::new(1, -(scale as i32))).ok()?.to_i64(),
        };
        let (low, high) = units(low).zip(units(high)).filter(|(low, high)| low <= high)?;
        Some(Rc::new(move |row| match (kind, dice.between(row, low, high)) {
            (FieldKind::Date, days) => Cell::from(Date(days as i32)),
            (FieldKind::Datetime, seconds) => Cell::Datetime(Datetime(seconds * 1000)),
            (FieldKind::Time, seconds) => Cell::from(Time::from_millis(seconds * 1000)),
            (_, units) => number_cell(kind, units, scale),
        }))
    }

    fn refusal(&self, text: &str, why: &str) -> DataError {
        DataError::new(format!("{:?}: {} {why}", self.field, quoted(text)))
    }
}

/// Reads `today`, `today-30` and `today+7`.
fn days_from_today(text: &str) -> Option<i32> {
    match text.to_lowercase().replace(' ', "").strip_prefix("today")? {
        "" => Some(0),
        days => days.parse::<i16>().ok().filter(|_| days.starts_with(['+', '-'])).map(i32::from),
    }
}
