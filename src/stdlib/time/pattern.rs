//! Java's `SimpleDateFormat` patterns, in the en_US locale.

use super::zone;
use crate::primitive::{Date, Datetime};
use crate::runtime::{Exc, Result};
use jiff::tz::TimeZone;

pub fn format(pattern: &str, instant: Datetime, zone: &TimeZone) -> Result<String> {
    let unrecognised = || Exc::STRING.throw(format!("Unrecognized format: {pattern}"));
    let (mut text, mut quoted) = (String::new(), false);
    let mut letters = pattern.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\'' if letters.next_if_eq(&'\'').is_some() => text.push('\''),
            '\'' => quoted = !quoted,
            _ if quoted || !letter.is_ascii_alphabetic() => text.push(letter),
            _ => {
                let width = 1 + std::iter::from_fn(|| letters.next_if_eq(&letter)).count();
                text += &field(letter, width, instant, zone).ok_or_else(unrecognised)?;
            }
        }
    }
    if quoted { Err(unrecognised()) } else { Ok(text) }
}

/// What a run of one letter stands for.
fn field(letter: char, width: usize, instant: Datetime, zone: &TimeZone) -> Option<String> {
    let wall = instant.wall(zone);
    let date = wall.date_gmt();
    let (year, month, day) = date.ymd();
    let [hour, minute, second, millisecond] = wall.time_gmt().parts();
    let like = || date.like().to_datetime(wall.time_gmt().civil());
    let named = |short, long| Some(like().strftime(if width < 4 { short } else { long }).to_string());
    let shown_year =
        |year: i32| (if year > 0 { year } else { 1 - year }) % if width == 2 { 100 } else { i32::MAX };
    let number = match letter {
        'G' => return Some(if year > 0 { "AD" } else { "BC" }.into()),
        'M' | 'L' if width >= 3 => return named("%b", "%B"),
        'E' => return named("%a", "%A"),
        'a' => return named("%p", "%p"),
        'z' if width < 4 => return Some(zone::short_name(zone, instant)),
        'z' => return Some(zone::long_name(zone, instant)),
        'Z' => return Some(zone::offset_text(zone, instant, "")),
        'X' if width <= 3 && wall == instant => return Some("Z".into()),
        'X' if width == 1 => return Some(zone::offset_text(zone, instant, "").chars().take(3).collect()),
        'X' if width <= 3 => {
            return Some(zone::offset_text(zone, instant, if width == 3 { ":" } else { "" }));
        }
        'y' => shown_year(year),
        'Y' => shown_year(end_of_week(date).ymd().0),
        'M' | 'L' => month,
        'w' => (end_of_week(date).day_of_year() + 6) / 7,
        'W' => (day - date.weekday() + 12) / 7,
        'D' => date.day_of_year(),
        'd' => day,
        'F' => (day + 6) / 7,
        'u' => (date.weekday() + 6) % 7 + 1,
        'H' => hour,
        'k' => (hour + 23) % 24 + 1,
        'K' => hour % 12,
        'h' => (hour + 11) % 12 + 1,
        'm' => minute,
        's' => second,
        'S' => millisecond,
        _ => return None,
    };
    let digits = number.to_string();
    Some("0".repeat(width.saturating_sub(digits.len())) + &digits)
}

/// A week belongs to the year of its Saturday.
fn end_of_week(date: Date) -> Date {
    date.plus_days(6 - date.weekday())
}
