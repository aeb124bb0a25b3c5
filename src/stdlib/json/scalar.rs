//! The text of one token as a primitive of a wanted type.

use super::tokenizer::Token;
use crate::check::Type;
use crate::primitive::{Date, Datetime, Decimal, RecordId, Time};
use crate::runtime::Value;
use crate::spelling::read_base64;
use crate::stdlib::number::read_double;
use jiff::civil;
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;

/// `None` if the token cannot stand for such a value.
#[inline]
pub fn read(ty: Type, token: Token, text: &str) -> Option<Value> {
    Some(match (ty, token) {
        (_, Token::StartObject | Token::StartArray | Token::EndObject | Token::EndArray) => return None,
        (Type::String, _) => text.into(),
        (Type::Boolean, Token::True | Token::False) => (token == Token::True).into(),
        (Type::Boolean, _) => text.to_ascii_lowercase().parse::<bool>().ok()?.into(),
        (Type::Integer, _) => i32::try_from(whole_number(token, text)?).ok()?.into(),
        (Type::Long, _) => whole_number(token, text)?.into(),
        (Type::Double, _) => read_double(text)?.into(),
        (Type::Decimal, _) => Decimal::parse(text)?.into(),
        (Type::Id, _) => RecordId::parse(text)?.into(),
        (Type::Datetime, Token::Int) => Datetime(text.parse().ok()?).into(),
        (Type::Datetime, _) => instant(text)?.into(),
        (Type::Date, Token::String) => Date::from(pieces(text)?.date()).into(),
        (Type::Time, Token::String) => {
            Time::from(text.trim_end_matches('Z').parse::<civil::Time>().ok()?).into()
        }
        (Type::Blob, Token::String) => read_base64(text)?.into(),
        _ => return None,
    })
}

/// Why `read` gave nothing, as the platform puts it for a field of an Apex class.
pub fn complaint(ty: Type, token: Token, text: &str) -> String {
    match (ty, token) {
        _ if token.opens() => "Illegal value for primitive".into(),
        (Type::Integer | Type::Long, Token::Int | Token::Float) => {
            format!(
                "Numeric value ({text}) out of range of {}",
                if ty == Type::Long { "long" } else { "int" }
            )
        }
        (Type::Boolean, _) => format!("Illegal value for boolean: {text}"),
        (Type::Id, _) => format!("bad id {text}"),
        _ if ty.is_numeric() => format!("For input string: \"{text}\""),
        _ => format!("Invalid format: \"{text}\""),
    }
}

/// The narrowest of Integer, Long and Decimal that holds a number.
pub fn untyped_number(token: Token, text: &str) -> Option<Value> {
    match text.parse::<i64>() {
        Ok(number) => Some(i32::try_from(number).map_or(Value::Long(number), Value::from)),
        Err(_) => read(Type::Decimal, token, text),
    }
}

/// A fraction is dropped from a number, but not from a string.
fn whole_number(token: Token, text: &str) -> Option<i64> {
    if token != Token::Float {
        return text.parse().ok();
    }
    // Cutting `1e-99999` to its whole part would be slow.
    Decimal::parse(text).filter(|number| number.rough_length() < 1000)?.to_i64()
}

fn pieces(text: &str) -> Option<Pieces<'_>> {
    Pieces::parse(text).ok().filter(|_| text.as_bytes().get(4) == Some(&b'-'))
}

/// With no offset it is GMT, and with no time midnight.
fn instant(text: &str) -> Option<Datetime> {
    Datetime::from_pieces(&pieces(text)?, &TimeZone::UTC)
}
