//! Dates, instants and times of day, each one small number. Calendar rules come from jiff.

use jiff::civil;
use jiff::fmt::temporal::Pieces;
use jiff::tz::{AmbiguousOffset, TimeZone};
use jiff::{SignedDuration, Timestamp};
use std::fmt;

pub const MILLIS_PER_DAY: i64 = 86_400_000;
/// The calendar repeats itself every 400 years.
const DAYS_PER_CYCLE: i64 = 146_097;
const EPOCH: civil::Date = civil::date(1970, 1, 1);

/// Days since 1970-01-01.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(pub i32);

/// Milliseconds since 1970-01-01T00:00:00Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Datetime(pub i64);

/// Milliseconds since midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(pub u32);

impl Date {
    /// `None` for a day that the calendar does not have.
    pub fn from_ymd(year: i32, month: i32, day: i32) -> Option<Date> {
        let date = civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?);
        date.ok().map(Date::from)
    }

    /// Carries what overflows, so that 30 February is a day in March.
    pub fn lenient(year: i64, month: i64, day: i64) -> Date {
        let months = year * 12 + month - 1;
        let (year, month) = (months.div_euclid(12), months.rem_euclid(12) + 1);
        let first = Date::from(civil::date(year.rem_euclid(400) as i16, month as i8, 1));
        let days = i64::from(first.0) + year.div_euclid(400) * DAYS_PER_CYCLE + day - 1;
        Date::from_days(days)
    }

    fn from_days(days: i64) -> Date {
        Date(days.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    /// The year, month and day, however far off.
    pub fn ymd(self) -> (i32, i32, i32) {
        let (like, cycles) = (self.like(), self.0.div_euclid(DAYS_PER_CYCLE as i32));
        (i32::from(like.year()) + cycles * 400, like.month().into(), like.day().into())
    }

    /// The same month, day and weekday, in a year that jiff has.
    pub fn like(self) -> civil::Date {
        Date(self.0.rem_euclid(DAYS_PER_CYCLE as i32)).civil()
    }

    pub fn day_of_year(self) -> i32 {
        self.0 - Date::lenient(self.ymd().0.into(), 1, 1).0 + 1
    }

    /// From 0 for Sunday.
    pub fn weekday(self) -> i32 {
        (self.0.rem_euclid(7) + 4) % 7
    }

    pub fn end_of_month(self) -> Date {
        let (year, month, _) = self.ymd();
        Date::lenient(year.into(), i64::from(month) + 1, 0)
    }

    /// The same day of another month, or that month's last.
    pub fn plus_months(self, months: i64) -> Date {
        let (year, month, day) = self.ymd();
        let first = Date::lenient(year.into(), i64::from(month) + months, 1);
        first.plus_days(day - 1).min(first.end_of_month())
    }

    /// The instant at which clocks in GMT show this day and time.
    pub fn at_gmt(self, time: Time) -> Datetime {
        self.midnight_gmt().plus_millis(time.0.into())
    }

    /// The calendar day, held to the years -9999 to 9999.
    pub fn civil(self) -> civil::Date {
        EPOCH.saturating_add(SignedDuration::from_hours(i64::from(self.0) * 24))
    }

    pub fn plus_days(self, days: i32) -> Date {
        Date(self.0.saturating_add(days))
    }

    /// Midnight GMT, which is what a Date becomes where a Datetime is wanted.
    pub fn midnight_gmt(self) -> Datetime {
        Datetime(i64::from(self.0) * MILLIS_PER_DAY)
    }
}

impl From<civil::Date> for Date {
    fn from(date: civil::Date) -> Date {
        Date((date.duration_since(EPOCH).as_hours() / 24) as i32)
    }
}

impl Datetime {
    /// The instant at which clocks in `zone` show `local`. Like Java, takes the later of two.
    pub fn from_local(local: civil::DateTime, zone: &TimeZone) -> Option<Datetime> {
        Some(Date::from(local.date()).at_gmt(local.time().into()).wall_to_instant(zone))
    }

    /// An ISO 8601 time, in `zone` unless it names an offset or a zone. A `Timestamp` would lack the end of 9999.
    pub fn from_pieces(pieces: &Pieces, zone: &TimeZone) -> Option<Datetime> {
        let named = match pieces.to_numeric_offset() {
            Some(offset) => Some(offset.to_time_zone()),
            None => pieces.to_time_zone().ok()?,
        };
        let local = pieces.date().to_datetime(pieces.time().unwrap_or_default());
        Datetime::from_local(local, named.as_ref().unwrap_or(zone))
    }

    /// The instant at which clocks in `zone` show what clocks in GMT show at this one.
    pub fn wall_to_instant(self, zone: &TimeZone) -> Datetime {
        let (AmbiguousOffset::Unambiguous { offset }
        | AmbiguousOffset::Gap { before: offset, .. }
        | AmbiguousOffset::Fold { after: offset, .. }) = zone.to_ambiguous_timestamp(self.gmt()).offset();
        self.plus_millis(i64::from(offset.seconds()) * -1000)
    }

    /// The inverse of [`Datetime::wall_to_instant`].
    pub fn wall(self, zone: &TimeZone) -> Datetime {
        self.plus_millis(i64::from(zone.to_offset(self.timestamp()).seconds()) * 1000)
    }

    pub fn date_gmt(self) -> Date {
        Date::from_days(self.0.div_euclid(MILLIS_PER_DAY))
    }

    pub fn time_gmt(self) -> Time {
        Time::from_millis(self.0)
    }

    /// The instant, held to the years -9999 to 9999.
    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.0).unwrap_or(if self.0 < 0 {
            Timestamp::MIN
        } else {
            Timestamp::MAX
        })
    }

    /// What clocks in `zone` show.
    pub fn local(self, zone: &TimeZone) -> civil::DateTime {
        self.wall(zone).gmt()
    }

    pub fn gmt(self) -> civil::DateTime {
        self.date_gmt().civil().to_datetime(self.time_gmt().civil())
    }

    pub fn date_in(self, zone: &TimeZone) -> Date {
        self.wall(zone).date_gmt()
    }

    pub fn plus_millis(self, millis: i64) -> Datetime {
        Datetime(self.0.saturating_add(millis))
    }

    /// As a Datetime field stores it.
    pub fn whole_seconds(self) -> Datetime {
        Datetime(self.0.saturating_sub(self.0.rem_euclid(1000)))
    }

    /// `2026-03-14T09:30:00.000`, to which each format adds its own spelling of GMT.
    pub fn iso(self) -> impl fmt::Display {
        let time = self.time_gmt().civil();
        fmt::from_fn(move |f| write!(f, "{}T{time:.3}", self.date_gmt()))
    }
}

impl Time {
    /// Wraps round midnight.
    pub fn from_millis(millis: i64) -> Time {
        Time(millis.rem_euclid(MILLIS_PER_DAY) as u32)
    }

    /// The hour, minute, second and millisecond.
    pub fn parts(self) -> [i32; 4] {
        let millis = self.0 as i32;
        [millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60, millis % 1000]
    }

    pub fn civil(self) -> civil::Time {
        civil::Time::MIN.wrapping_add(SignedDuration::from_millis(self.0.into()))
    }
}

impl From<civil::Time> for Time {
    fn from(time: civil::Time) -> Time {
        Time(time.duration_since(civil::Time::MIN).as_millis() as u32)
    }
}

/// Hours, minutes, seconds and milliseconds, of any size, as milliseconds.
pub fn millis_of([hours, minutes, seconds, millis]: [i32; 4]) -> i64 {
    ((i64::from(hours) * 60 + i64::from(minutes)) * 60 + i64::from(seconds)) * 1000 + i64::from(millis)
}

/// Reads the numbers that `text` starts with, which `separators` divide, and gives what follows them.
pub fn leading_numbers<'t, const N: usize>(
    mut text: &'t str,
    separators: &str,
) -> Option<([i32; N], &'t str)> {
    let (mut numbers, mut separators) = ([0; N], separators.chars());
    for number in &mut numbers {
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        *number = digits.parse().ok()?;
        text = separators.next().map_or(Some(rest), |separator| rest.strip_prefix(separator))?;
    }
    Some((numbers, text))
}

/// `2026-03-14`.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (year, month, day) = self.ymd();
        write!(f, "{year:04}-{month:02}-{day:02}")
    }
}

/// `2026-03-14 09:30:00`, in GMT.
impl fmt::Display for Datetime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [hour, minute, second, _] = self.time_gmt().parts();
        write!(f, "{} {hour:02}:{minute:02}:{second:02}", self.date_gmt())
    }
}

/// `09:30:00.000Z`.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.civil().strftime("%H:%M:%S%.3fZ").fmt(f)
    }
}
