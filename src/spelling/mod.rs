//! Cells from text, as Salesforce's tools, spreadsheets and people write them. Never guesses.

mod calendar;
mod number;
#[cfg(test)]
mod tests;

use crate::primitive::RecordId;
use crate::schema::{FieldKind, FieldRef};
use crate::store::Cell;
use base64::Engine;
use jiff::tz::TimeZone;
use std::borrow::Cow;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

/// Why a text gives no cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misspelt {
    /// Day and month could be either way round.
    DateOrder,
    /// The mark could be a decimal mark or could group thousands.
    DecimalMark,
    /// The year has two digits.
    Century,
    /// Completes "the text …".
    Invalid(&'static str),
}

/// The conventions of one file. A value that can be read only one way settles the way for the rest.
#[derive(Clone)]
pub struct Speller {
    pub date_order: Option<DateOrder>,
    pub decimal_mark: Option<DecimalMark>,
    /// The first of the hundred years that two digits stand for.
    pub century_start: Option<i16>,
    /// Of times that name none.
    pub zone: TimeZone,
    /// Whether a time has been read in `zone`.
    pub used_zone: bool,
}

impl Speller {
    pub fn new(zone: TimeZone) -> Speller {
        Speller { date_order: None, decimal_mark: None, century_start: None, zone, used_zone: false }
    }

    /// With the conventions of Salesforce's API.
    pub fn standard(zone: TimeZone) -> Speller {
        Speller { decimal_mark: Some(DecimalMark::Point), ..Speller::new(zone) }
    }

    /// Reads trimmed text. Empty text is null, or an unticked checkbox.
    #[inline]
    pub fn read(&mut self, field: FieldRef, text: &str) -> Result<Cell, Misspelt> {
        match field.kind {
            FieldKind::Boolean => checkbox(text).map(Cell::from),
            _ if text.is_empty() => Ok(Cell::Null),
            FieldKind::Currency | FieldKind::Double | FieldKind::Percent => self.number(field.kind, text),
            FieldKind::Integer | FieldKind::Long => self.number(field.kind, text),
            FieldKind::Date => self.date(text).map(Cell::from),
            FieldKind::Datetime => self.datetime(text).map(Cell::Datetime),
            FieldKind::Time => calendar::time(text).map(Cell::from),
            FieldKind::Id | FieldKind::Reference => {
                record_id(text).map(Cell::from).ok_or(Misspelt::Invalid("is not an Id"))
            }
            FieldKind::Base64 => match read_base64(text) {
                Some(bytes) => Ok(Cell::Blob(Rc::new(bytes))),
                None => Err(Misspelt::Invalid("is not Base64")),
            },
            _ => Ok(text.into()),
        }
    }
}

/// A cell as Salesforce's API writes it, which reads back the same.
pub fn written(cell: &Cell) -> Cow<'_, str> {
    Cow::Owned(match cell {
        Cell::Null => return "".into(),
        Cell::Bool(flag) => return if flag.get() { "true" } else { "false" }.into(),
        Cell::Text(text) => return text.as_str().into(),
        Cell::Int(number) => number.get().to_string(),
        Cell::Long(number) => number.to_string(),
        Cell::SmallDecimal(number) => number.get().to_plain_string(),
        Cell::BigDecimal(number) => number.to_plain_string(),
        Cell::MintedId(id) => id.get().to_string(),
        Cell::ForeignId(id) => id.to_string(),
        Cell::Date(date) => date.get().to_string(),
        Cell::Datetime(instant) => format!("{:.3}Z", instant.gmt()),
        Cell::Time(time) => time.get().to_string(),
        Cell::Blob(bytes) => base64::engine::general_purpose::STANDARD.encode(&**bytes),
    })
}

/// An Id of 15 or 18 characters. The longer form survives being put in one letter case.
#[inline]
pub fn record_id(text: &str) -> Option<RecordId> {
    let has = |test: fn(&u8) -> bool| text.as_bytes().iter().any(test);
    let is_one_case = text.len() == 18 && !(has(u8::is_ascii_lowercase) && has(u8::is_ascii_uppercase));
    is_one_case.then(|| RecordId::parse_restoring_case(text)).flatten().or_else(|| RecordId::parse(text))
}

fn checkbox(text: &str) -> Result<bool, Misspelt> {
    let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if among(&["false", "", "0", "no", "n", "off", "f", "falsch", "faux", "falso", "onwaar"]) {
        Ok(false)
    } else if among(&["true", "1", "yes", "y", "on", "t", "wahr", "vrai", "verdadero", "vero", "waar"]) {
        Ok(true)
    } else {
        Err(Misspelt::Invalid("is neither true nor false"))
    }
}

/// Picks among the readings of a text under two conventions, and learns the convention if only one fits.
fn choose<C: Copy + PartialEq, T: PartialEq>(
    settled: &mut Option<C>,
    readings: [(C, Option<T>); 2],
    [ambiguous, contrary, invalid]: [Misspelt; 3],
) -> Result<T, Misspelt> {
    match readings {
        [(_, None), (_, None)] => Err(invalid),
        [(_, Some(first)), (_, Some(second))] if first == second => Ok(first),
        [(convention, Some(first)), (_, Some(second))] => {
            settled.map(|known| if known == convention { first } else { second }).ok_or(ambiguous)
        }
        [(convention, Some(only)), _] | [_, (convention, Some(only))] => {
            if *settled.get_or_insert(convention) == convention { Ok(only) } else { Err(contrary) }
        }
    }
}

/// Many tools break Base64 into lines. Missing padding is refused, since it shows that the text was cut short.
pub fn read_base64(text: &str) -> Option<Vec<u8>> {
    base64::engine::general_purpose::STANDARD.decode(text.split_ascii_whitespace().collect::<String>()).ok()
}

/// HTML 4 has no `&apos;`, and only XML needs a carriage return escaped.
pub fn escape_html(text: &str) -> String {
    quick_xml::escape::escape(text).replace("&apos;", "&#39;").replace("&#13;", "\r")
}
