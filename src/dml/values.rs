//! Turning what Apex gave a field into what is stored, and the checks that need only that value.

use super::RowError;
use crate::primitive::{Datetime, Decimal, MILLIS_PER_DAY, RecordId, Rounding, Str};
use crate::schema::{FieldKind, FieldRef};
use crate::stock;
use crate::store::Cell;

/// 1 January 1700 and 31 December 4000, between which a stored date must lie.
const FIRST_DAY: i64 = -98_615;
const LAST_DAY: i64 = 741_807;

/// The value as it would be stored.
#[inline(always)]
pub(super) fn normalise(field: FieldRef, cell: Cell) -> Cell {
    match cell {
        Cell::Text(text) if field.kind.is_id() => match RecordId::parse(&text) {
            Some(id) => id.into(),
            None => normalise_text(field, text),
        },
        Cell::Text(text) => normalise_text(field, text),
        _ if field.kind.is_text()
            && let Some(id) = cell.as_id() =>
        {
            id.to_string().into()
        }
        Cell::Null if field.kind == FieldKind::Boolean => Cell::from(false),
        Cell::Datetime(instant) => instant.whole_seconds().into(),
        Cell::Date(date) if field.kind == FieldKind::Datetime => date.get().midnight_gmt().into(),
        Cell::Int(number) if field.kind == FieldKind::Long => Cell::Long(number.get().into()),
        Cell::SmallDecimal(number) if number.get().scale() == field.scale as i32 => cell,
        _ if field.kind.is_decimal()
            && let Some(number) = cell.as_decimal() =>
        {
            padded(field, number).into()
        }
        other => other,
    }
}

/// With at least the field's decimal places. Only the user interface rounds to them.
#[inline]
fn padded(field: FieldRef, number: Decimal) -> Decimal {
    let scale = field.scale as i32;
    match number.scale().cmp(&scale) {
        std::cmp::Ordering::Equal => number,
        std::cmp::Ordering::Greater => number.without_zeros_down_to(scale),
        std::cmp::Ordering::Less => number.with_scale(scale, Rounding::HalfUp).unwrap_or(number),
    }
}

#[inline]
fn normalise_text(field: FieldRef, text: Str) -> Cell {
    let trimmed = text.trim_ascii();
    let spelt = match field.kind {
        _ if trimmed.is_empty() => return Cell::Null,
        FieldKind::Email if trimmed.chars().any(char::is_uppercase) => return trimmed.to_lowercase().into(),
        FieldKind::Picklist => {
            let known = field.picklist.iter().find(|entry| stock::names(entry, trimmed));
            known.map_or(trimmed, |entry| &entry.value)
        }
        _ => trimmed,
    };
    let is_unchanged =
        spelt.len() == text.len() && (field.kind != FieldKind::Picklist || spelt == text.as_str());
    if is_unchanged { Cell::Text(text) } else { spelt.into() }
}

/// A value that metadata gives as text.
pub(super) fn constant(field: FieldRef, text: &str) -> Option<Cell> {
    stock::declared_cell(field, text).ok().map(|cell| normalise(field, cell))
}

/// Cuts text to the length of its field.
pub(super) fn truncate(field: FieldRef, cell: Cell) -> Cell {
    match cell {
        Cell::Text(text) if is_too_long(field, &text) => text.slice(0, field.length as usize).into(),
        other => other,
    }
}

#[inline]
fn is_too_long(field: FieldRef, text: &Str) -> bool {
    field.length > 0 && text.utf16_len() > field.length as usize
}

#[inline(always)]
pub(super) fn check(field: FieldRef, cell: &Cell, errors: &mut Vec<RowError>) {
    let is_within = |days: i64, spare: i64| (FIRST_DAY - spare..=LAST_DAY + spare).contains(&days);
    match cell {
        Cell::Text(text) => {
            let has_form = field.kind.is_id() || field.kind == FieldKind::Email || field.restricted;
            if has_form || is_too_long(field, text) {
                errors.extend(check_text(field, text));
            }
        }
        Cell::Date(date) if !is_within(date.get().0.into(), 0) => {
            errors.push(bad_date(field, date.get().midnight_gmt()))
        }
        // The platform moves the ends by the user's time zone.
        Cell::Datetime(instant) if !is_within(instant.0.div_euclid(MILLIS_PER_DAY), 1) => {
            errors.push(bad_date(field, *instant))
        }
        Cell::Int(_) | Cell::SmallDecimal(_) | Cell::BigDecimal(_) if field.precision > 0 => {
            if let Some(number) = cell.as_decimal().filter(|number| is_too_large(field, number)) {
                errors.push(bad_number(field, &number));
            }
        }
        _ => {}
    }
}

#[inline(never)]
fn check_text(field: FieldRef, text: &Str) -> Option<RowError> {
    let (code, problem) = if field.kind.is_id() {
        ("MALFORMED_ID", format!("id value of incorrect type: {text}"))
    } else if is_too_long(field, text) {
        ("STRING_TOO_LONG", format!("data value too large: {text} (max length={})", field.length))
    } else if field.kind == FieldKind::Email && !is_email_address(text) {
        ("INVALID_EMAIL_ADDRESS", format!("invalid email address: {text}"))
    } else if field.restricted && !field.picklist.is_empty() {
        let is_listed = |value| field.picklist.iter().any(|entry| entry.active && stock::names(entry, value));
        return choices(field, text).find(|&value| !is_listed(value)).map(|value| bad_choice(field, value));
    } else {
        return None;
    };
    Some(refusal(field, code, &problem))
}

#[inline]
fn is_too_large(field: FieldRef, number: &Decimal) -> bool {
    let digits = i64::from(number.precision()) - i64::from(number.scale());
    digits > i64::from(field.precision) - i64::from(field.scale) && number.signum() != 0
}

fn refusal(field: FieldRef, code: &'static str, problem: &str) -> RowError {
    RowError::new(code, format!("{}: {problem}", field.label), &[field])
}

#[cold]
fn bad_number(field: FieldRef, number: &Decimal) -> RowError {
    let problem = format!("value outside of valid range on numeric field: {}", number.to_plain_string());
    refusal(field, "NUMBER_OUTSIDE_VALID_RANGE", &problem)
}

#[cold]
fn bad_date(field: FieldRef, instant: Datetime) -> RowError {
    let problem = format!("invalid date: {}", instant.gmt().strftime("%a %b %d %H:%M:%S GMT %Y"));
    refusal(field, "FIELD_INTEGRITY_EXCEPTION", &problem)
}

/// The values in a picklist field's text.
pub(super) fn choices(field: FieldRef, text: &str) -> impl Iterator<Item = &str> {
    let most = if field.kind == FieldKind::MultiPicklist { usize::MAX } else { 1 };
    text.splitn(most, ';').map(str::trim).filter(|value| !value.is_empty())
}

pub(super) fn bad_choice(field: FieldRef, value: &str) -> RowError {
    let problem = format!("bad value for restricted picklist field: {value}");
    refusal(field, "INVALID_OR_NULL_FOR_RESTRICTED_PICKLIST", &problem)
}

pub fn is_email_address(text: &str) -> bool {
    let Some((local, domain)) = text.split_once('@') else { return false };
    let is_label = |label: &str| {
        !label.is_empty() && label.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
    };
    !local.is_empty()
        && local.chars().all(|letter| letter.is_alphanumeric() || "!#$%&'*+-/=?^_`{|}~.".contains(letter))
        && domain.contains('.')
        && domain.split('.').all(is_label)
}
