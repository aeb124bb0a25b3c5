//! `Datetime`.

use super::{amount, date, integers_from, pattern, zone};
use crate::primitive::{Date, Datetime, MILLIS_PER_DAY, leading_numbers, locale, millis_of};
use crate::runtime::{Args, Machine, Member, Result, Value, native};
use crate::stdlib::number::{invalid, parse};
use jiff::tz::TimeZone;

pub static MEMBERS: &[Member] = &[
    native("static Datetime now()", "The virtual clock's time.", |m, _| Ok(m.read_clock()?.into())),
    native(
        "static Datetime newInstance(Long milliseconds)",
        "So long after 1970 began in GMT.",
        |_, args| Ok(Datetime(args.required(0)?.long()?).into()),
    ),
    native("static Datetime newInstance(Date day, Time clock)", "In the user's time zone.", new_local),
    native(
        "static Datetime newInstance(Integer year, Integer month, Integer day)",
        "Midnight in the user's time zone.",
        new_local,
    ),
    native(
        "static Datetime newInstance(Integer year, Integer month, Integer day, Integer hour, Integer minute, Integer second)",
        "In the user's time zone. Parts that overflow carry.",
        new_local,
    ),
    native("static Datetime newInstanceGmt(Date day, Time clock)", "In GMT.", new_gmt),
    native(
        "static Datetime newInstanceGmt(Integer year, Integer month, Integer day)",
        "Midnight in GMT.",
        new_gmt,
    ),
    native(
        "static Datetime newInstanceGmt(Integer year, Integer month, Integer day, Integer hour, Integer minute, Integer second)",
        "In GMT. Parts that overflow carry.",
        new_gmt,
    ),
    native(
        "static Datetime parse(String text)",
        "Reads `3/14/2026, 9:30 AM` in the user's time zone.",
        |m, args| {
            let (today, zone) = (m.today(), m.org.timezone.clone());
            parse(m, args, "date/time", |text| Some(read_local(text, today)?.wall_to_instant(&zone)))
        },
    ),
    native(
        "static Datetime valueOf(String text)",
        "Reads `2026-03-14 09:30:00` in the user's time zone.",
        value_of_text,
    ),
    native("static Datetime valueOf(Object value)", "Reads text, a date or milliseconds.", |m, args| {
        match &args[0] {
            Value::Null => Ok(Value::Null),
            Value::Str(_) => value_of_text(m, args),
            Value::Date(_) | Value::Datetime(_) => Ok(args[0].datetime()?.into()),
            Value::Int(_) | Value::Long(_) => Ok(Datetime(args[0].long()?).into()),
            other => Err(invalid(m, "date/time", other)),
        }
    }),
    native("static Datetime valueOfGmt(String text)", "Reads `2026-03-14 09:30:00` in GMT.", |m, args| {
        parse(m, args, "date/time", read_standard)
    }),
    native(
        "Datetime addYears(Integer years)",
        "The same GMT day and time, or the month's last day.",
        |_, args| add_months(args, 12),
    ),
    native(
        "Datetime addMonths(Integer months)",
        "The same GMT day and time, or the month's last day.",
        |_, args| add_months(args, 1),
    ),
    native("Datetime addDays(Integer days)", "So many times 24 hours later.", |_, args| {
        add(args, MILLIS_PER_DAY)
    }),
    native("Datetime addHours(Integer hours)", "So many hours later.", |_, args| add(args, 3_600_000)),
    native("Datetime addMinutes(Integer minutes)", "So many minutes later.", |_, args| add(args, 60_000)),
    native("Datetime addSeconds(Integer seconds)", "So many seconds later.", |_, args| add(args, 1000)),
    native("Long getTime()", "The milliseconds since 1970 began in GMT.", |_, args| {
        Ok(args.this.datetime()?.0.into())
    }),
    native(
        "Boolean isSameDay(Datetime other)",
        "Whether both fall on one day in the user's time zone.",
        |m, args| {
            let day = |value: &Value| value.datetime().map(|instant| instant.date_in(&m.org.timezone));
            Ok((day(args.this)? == day(args.required(0)?)?).into())
        },
    ),
    native("String format()", "As `3/14/2026, 9:30 AM`, in the user's time zone.", |m, args| {
        Ok(locale::datetime(args.this.datetime()?, &m.org.timezone).into())
    }),
    native("String formatLong()", "As `3/14/2026, 9:30:00 AM PDT`.", |m, args| {
        Ok(pattern::format("M/d/yyyy, h:mm:ss a z", args.this.datetime()?, &m.org.timezone)?.into())
    }),
    native("String format(String pattern)", "By a Java date pattern, in the user's time zone.", |m, args| {
        format(m, args, m.org.timezone.clone())
    }),
    native(
        "String format(String pattern, String zone)",
        "By a Java date pattern, in a zone. An unknown zone is GMT.",
        |m, args| format(m, args, zone::find(&args.required(1)?.str()?).unwrap_or(TimeZone::UTC)),
    ),
    native("String formatGmt(String pattern)", "By a Java date pattern, in GMT.", |m, args| {
        format(m, args, TimeZone::UTC)
    }),
];

/// Declares each part for the user's time zone and for GMT.
macro_rules! parts {
    ($($returns:ident $name:ident $doc:literal $read:expr;)*) => {&[$(
        native(concat!(stringify!($returns), " ", stringify!($name), "()"), concat!($doc, ", in the user's time zone."), |m, args| {
            Ok(part(args.this.datetime()?.wall(&m.org.timezone), $read))
        }),
        native(concat!(stringify!($returns), " ", stringify!($name), "Gmt()"), concat!($doc, ", in GMT."), |_, args| {
            Ok(part(args.this.datetime()?, $read))
        }),
    )*]};
}

pub static PARTS: &[Member] = parts! {
    Date date "The date" Datetime::date_gmt;
    Time time "The time of day" Datetime::time_gmt;
    Integer year "The year" |at| at.date_gmt().ymd().0;
    Integer month "The month" |at| at.date_gmt().ymd().1;
    Integer day "The day of the month" |at| at.date_gmt().ymd().2;
    Integer dayOfYear "The day of the year" |at| at.date_gmt().day_of_year();
    Integer hour "The hour" |at| at.time_gmt().parts()[0];
    Integer minute "The minute" |at| at.time_gmt().parts()[1];
    Integer second "The second" |at| at.time_gmt().parts()[2];
    Integer millisecond "The millisecond" |at| at.time_gmt().parts()[3];
};

fn part<T: Into<Value>>(wall: Datetime, read: fn(Datetime) -> T) -> Value {
    read(wall).into()
}

fn new_gmt(_: &mut Machine, args: Args) -> Result<Value> {
    Ok(match args.values {
        [_, _] => args.required(0)?.date()?.at_gmt(args.required(1)?.time()?),
        _ => date::lenient(integers_from(args, 0)?)
            .midnight_gmt()
            .plus_millis(millis_of(integers_from(args, 3)?)),
    }
    .into())
}

fn new_local(machine: &mut Machine, args: Args) -> Result<Value> {
    Ok(new_gmt(machine, args)?.datetime()?.wall_to_instant(&machine.org.timezone).into())
}

/// Like `add_months`, it drops the milliseconds, as the platform does.
fn add(args: Args, unit: i64) -> Result<Value> {
    Ok(args.this.datetime()?.whole_seconds().plus_millis(amount(args, unit)?).into())
}

fn add_months(args: Args, unit: i64) -> Result<Value> {
    let instant = args.this.datetime()?.whole_seconds();
    Ok(instant.date_gmt().plus_months(amount(args, unit)?).at_gmt(instant.time_gmt()).into())
}

fn format(machine: &mut Machine, args: Args, zone: TimeZone) -> Result<Value> {
    let pattern = args.required(0)?.str()?;
    machine.work(pattern.len() / 2)?;
    let text = pattern::format(&pattern, args.this.datetime()?, &zone)?;
    machine.allocate(text.len())?;
    Ok(text.into())
}

fn value_of_text(machine: &mut Machine, args: Args) -> Result<Value> {
    let zone = machine.org.timezone.clone();
    parse(machine, args, "date/time", |text| Some(read_standard(text)?.wall_to_instant(&zone)))
}

/// Reads a leading `2026-03-14 09:30:00` as if in GMT.
fn read_standard(text: &str) -> Option<Datetime> {
    let (day, rest) = leading_numbers(text.trim_start(), "-- ")?;
    let ([hour, minute, second], _) = leading_numbers(rest.trim_start(), "::")?;
    Some(date::lenient(day).midnight_gmt().plus_millis(millis_of([hour, minute, second, 0])))
}

/// Reads `3/14/2026, 9:30 AM`, with or without the comma, as if in GMT.
fn read_local(text: &str, today: Date) -> Option<Datetime> {
    let (day, rest) = date::read_local(text, today)?;
    let ([hour @ 1..=12, minute @ 0..60], rest) = leading_numbers(rest.trim_start_matches([',', ' ']), ":")?
    else {
        return None;
    };
    let half = ["AM", "PM"].iter().position(|half| half.eq_ignore_ascii_case(rest.trim()))?;
    Some(day.midnight_gmt().plus_millis(millis_of([hour % 12 + 12 * half as i32, minute, 0, 0])))
}
