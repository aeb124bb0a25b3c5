//! Dates and times in ISO's order, in a locale's, or with the month's name.

use super::{DateOrder, Misspelt, Speller, choose};
use crate::primitive::{Date, Datetime, Time};
use jiff::civil;
use jiff::tz::{Offset, TimeZone};
use smallvec::SmallVec;

const NOT_A_DATE: Misspelt = Misspelt::Invalid("is not a date, such as 2026-03-14");
const NOT_A_TIME: Misspelt = Misspelt::Invalid("has no time that can be read, such as 09:30:00");
#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

impl Speller {
    #[inline]
    pub(super) fn date(&mut self, text: &str) -> Result<Date, Misspelt> {
        if let Some(date) = iso_date(text) {
            return Ok(date);
        }
        let (day, clock) = split_clock(text);
        if !clock.is_empty() && time_and_offset(clock).ok_or(NOT_A_TIME)?.0 != Time(0) {
            return Err(Misspelt::Invalid("has a time of day, and the field holds only a date"));
        }
        self.day(day)
    }

    pub(super) fn datetime(&mut self, text: &str) -> Result<Datetime, Misspelt> {
        let iso =
            text.split_at_checked(10).and_then(|(day, rest)| Some((iso_date(day)?, rest.strip_prefix('T')?)));
        let (date, clock) = match iso {
            Some(parts) => parts,
            None => {
                let (day, clock) = split_clock(text);
                (self.day(day)?, clock)
            }
        };
        let (time, offset) =
            if clock.is_empty() { (Time(0), None) } else { time_and_offset(clock).ok_or(NOT_A_TIME)? };
        let wall = date.midnight_gmt().plus_millis(time.0.into());
        match offset {
            Some(offset) => Ok(wall.plus_millis(-i64::from(offset.seconds()) * 1000)),
            None => {
                self.used_zone = true;
                Datetime::from_local(wall.local(&TimeZone::UTC), &self.zone).ok_or(NOT_A_DATE)
            }
        }
    }

    fn day(&mut self, text: &str) -> Result<Date, Misspelt> {
        let mut month = None;
        let mut numbers = SmallVec::<[&str; 3]>::new();
        for word in text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()) {
            let digits = word.trim_end_matches(char::is_alphabetic);
            if !digits.is_empty() && matches!(&word[digits.len()..], "" | "st" | "nd" | "rd" | "th") {
                numbers.push(digits);
            } else if let (None, Some(number)) = (month, named(&MONTHS, word)) {
                month = Some(number);
            } else if named(&WEEKDAYS, word).is_none() {
                return Err(NOT_A_DATE);
            }
        }
        let number = |digits: &str| digits.parse::<i32>().map_err(|_| NOT_A_DATE);
        let (year, month, day) = match (month, numbers.as_slice()) {
            (Some(month), &[year, day]) if year.len() == 4 => (number(year)?, month, number(day)?),
            (Some(month), &[day, year]) => (self.year(year)?, month, number(day)?),
            (None, &[year, month, day]) if year.len() == 4 => (number(year)?, number(month)?, number(day)?),
            (None, &[first, second, year]) => {
                let year = self.year(year)?;
                return self.ordered(number(first)?, number(second)?, year, text.contains('.'));
            }
            (None, &[packed]) if packed.len() == 8 => {
                number(packed).map(|packed| (packed / 10_000, packed / 100 % 100, packed % 100))?
            }
            (None, &[serial] | &[serial, _]) if serial.len() == 5 => {
                return Err(Misspelt::Invalid(
                    "is a spreadsheet's day number: format the column as dates and save again",
                ));
            }
            _ => return Err(NOT_A_DATE),
        };
        Date::from_ymd(year, month, day).ok_or(NOT_A_DATE)
    }

    fn ordered(&mut self, first: i32, second: i32, year: i32, dotted: bool) -> Result<Date, Misspelt> {
        // Every locale that writes dots puts the day first.
        let mut by_dots = Some(DateOrder::DayFirst);
        let contrary = Misspelt::Invalid("does not have day and month in the order of the other dates");
        choose(
            if dotted { &mut by_dots } else { &mut self.date_order },
            [
                (DateOrder::DayFirst, Date::from_ymd(year, second, first)),
                (DateOrder::MonthFirst, Date::from_ymd(year, first, second)),
            ],
            [Misspelt::DateOrder, contrary, NOT_A_DATE],
        )
    }

    fn year(&self, digits: &str) -> Result<i32, Misspelt> {
        match (digits.len(), digits.parse::<i32>()) {
            (4, Ok(year)) => Ok(year),
            (2, Ok(year)) => {
                let start = i32::from(self.century_start.ok_or(Misspelt::Century)?);
                Ok(start + (year - start).rem_euclid(100))
            }
            _ => Err(NOT_A_DATE),
        }
    }
}

pub(super) fn time(text: &str) -> Result<Time, Misspelt> {
    let read = time_and_offset(text).filter(|(_, offset)| offset.is_none_or(Offset::is_zero));
    read.map(|(time, _)| time).ok_or(NOT_A_TIME)
}

/// The place, from 1, of the name that `word` is or shortens.
fn named(names: &[&str], word: &str) -> Option<i32> {
    let fits = |name: &str| {
        word.len() >= 3 && name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    names.iter().zip(1..).find(|(name, _)| fits(name)).map(|(_, number)| number)
}

#[inline]
fn number(digits: &[u8]) -> Option<i32> {
    digits.iter().try_fold(0, |sum, digit| digit.is_ascii_digit().then(|| sum * 10 + i32::from(digit - b'0')))
}

#[inline]
fn iso_date(text: &str) -> Option<Date> {
    let bytes @ [_, _, _, _, b'-', _, _, b'-', _, _] = text.as_bytes() else { return None };
    Date::from_ymd(number(&bytes[..4])?, number(&bytes[5..7])?, number(&bytes[8..])?)
}

/// The date, and what follows from the hour on.
fn split_clock(text: &str) -> (&str, &str) {
    let Some((before, _)) = text.split_once(':') else { return (text, "") };
    let (day, clock) = text.split_at(before.trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
    (day.trim_end().trim_end_matches(" at").trim_end_matches('T'), clock)
}

/// Takes up to `most` digits off the front.
fn take_digits<'a>(text: &mut &'a str, most: usize) -> Option<&'a [u8]> {
    let count = text.bytes().take(most).take_while(u8::is_ascii_digit).count();
    let (digits, rest) = text.split_at(count);
    *text = rest;
    (count > 0).then_some(digits.as_bytes())
}

/// Takes `mark` and the digits after it off the front. No digits stand for a missing mark.
fn take_part<'a>(text: &mut &'a str, mark: char, most: usize) -> Option<&'a [u8]> {
    let Some(rest) = text.strip_prefix(mark) else { return Some(&[]) };
    *text = rest;
    take_digits(text, most)
}

fn time_and_offset(mut text: &str) -> Option<(Time, Option<Offset>)> {
    let rest = &mut text;
    let mut hour = number(take_digits(rest, 2)?)?;
    let minute = number(take_part(rest, ':', 2).filter(|digits| digits.len() == 2)?)?;
    let second = number(take_part(rest, ':', 2)?)?;
    let fraction = take_part(rest, '.', 9)?;
    let nanos = number(fraction)? * 10_i32.pow(9 - fraction.len() as u32);
    text = text.trim_start();
    for (name, from) in [("am", 0), ("pm", 12), ("a.m.", 0), ("p.m.", 12)] {
        if let Some((_, rest)) =
            text.split_at_checked(name.len()).filter(|(half, _)| half.eq_ignore_ascii_case(name))
        {
            hour = (hour <= 12).then_some(hour % 12 + from)?;
            text = rest.trim_start();
        }
    }
    let time = civil::Time::new(hour as i8, minute as i8, second as i8, nanos).ok()?;
    Some((time.into(), if text.is_empty() { None } else { Some(offset(text)?) }))
}

fn offset(text: &str) -> Option<Offset> {
    let text = ["Z", "z", "GMT", "UTC"].iter().find_map(|name| text.strip_prefix(name)).unwrap_or(text);
    let (sign, mut rest) = match text.split_at_checked(1) {
        None if text.is_empty() => return Some(Offset::UTC),
        Some(("+", rest)) => (1, rest),
        Some(("-", rest)) => (-1, rest),
        _ => return None,
    };
    let hours = number(take_digits(&mut rest, 2)?)?;
    let minutes = number(
        Some(rest.trim_start_matches(':').as_bytes()).filter(|digits| matches!(digits.len(), 0 | 2))?,
    )?;
    Offset::from_seconds(sign * (hours * 60 + minutes) * 60).ok()
}
