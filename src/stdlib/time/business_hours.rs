//! `BusinessHours`: arithmetic over the opening times of a stored record.

use super::zone;
use crate::primitive::{Date, Datetime};
use crate::runtime::{Args, Exc, Machine, Member, Result, Value, native};
use jiff::tz::TimeZone;
use std::ops::Range;

const DAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
/// What looking at one day costs, which also ends a walk over millions of years.
const STEPS_PER_DAY: usize = 100;

pub static MEMBERS: &[Member] = &[
    native(
        "static Datetime add(String hoursId, Datetime start, Long milliseconds)",
        "So much open time later.",
        add,
    ),
    native(
        "static Datetime addGmt(String hoursId, Datetime start, Long milliseconds)",
        "So much open time later.",
        add,
    ),
    native(
        "static Long diff(String hoursId, Datetime start, Datetime finish)",
        "The open milliseconds between two instants.",
        diff,
    ),
    native(
        "static Boolean isWithin(String hoursId, Datetime instant)",
        "Whether business is open.",
        |m, args| {
            let (week, instant) = Week::read(m, args)?;
            Ok(week.open(instant.date_in(&week.zone)).contains(&instant.0).into())
        },
    ),
    native(
        "static Datetime nextStartDate(String hoursId, Datetime instant)",
        "The first open instant from this one on.",
        |m, args| {
            let (week, instant) = Week::read(m, args)?;
            week.advance(m, instant, 0)
        },
    ),
];

struct Week {
    zone: TimeZone,
    /// Milliseconds since midnight, from Sunday on.
    hours: [Range<i64>; 7],
}

impl Week {
    /// The first two arguments of every member.
    fn read(machine: &mut Machine, args: Args) -> Result<(Week, Datetime)> {
        machine.work(STEPS_PER_DAY)?;
        let row = machine.org.store.live_row(machine.object("BusinessHours")?, args.required(0)?.id()?);
        let row = row.ok_or_else(|| Exc::MATH.throw("BusinessHours record not found"))?;
        let cell =
            |name: &str| machine.field("BusinessHours", name).map(|field| machine.org.store.get(row, field));
        let mut hours: [Range<i64>; 7] = Default::default();
        for (open, day) in hours.iter_mut().zip(DAYS) {
            if let (Some(start), Some(end)) =
                (cell(&format!("{day}StartTime"))?.as_time(), cell(&format!("{day}EndTime"))?.as_time())
            {
                *open =
                    start.0.into()..if end.0 == 0 { crate::primitive::MILLIS_PER_DAY } else { end.0.into() };
            }
        }
        let zone = cell("TimeZoneSidKey")?.as_text().and_then(|id| zone::find(id)).unwrap_or(TimeZone::UTC);
        Ok((Week { zone, hours }, args.required(1)?.datetime()?))
    }

    /// The instants at which business is open on a day.
    fn open(&self, day: Date) -> Range<i64> {
        let instant = |millis| day.midnight_gmt().plus_millis(millis).wall_to_instant(&self.zone).0;
        let hours = &self.hours[day.weekday() as usize];
        instant(hours.start)..instant(hours.end)
    }

    fn advance(&self, machine: &mut Machine, from: Datetime, millis: i64) -> Result<Value> {
        if self.hours.iter().all(Range::is_empty) {
            return Err(Exc::MATH.throw("The business hours are never open"));
        }
        let (mut day, mut left) = (from.date_in(&self.zone), millis.saturating_abs());
        loop {
            machine.work(STEPS_PER_DAY)?;
            let Range { start, end } = self.open(day);
            let (start, end) = if millis < 0 { (start, end.min(from.0)) } else { (start.max(from.0), end) };
            let length = end.saturating_sub(start).max(0);
            if length > 0 && left <= length {
                return Ok(Datetime(if millis < 0 { end - left } else { start + left }).into());
            }
            (day, left) = (day.plus_days(if millis < 0 { -1 } else { 1 }), left - length);
        }
    }
}

fn add(machine: &mut Machine, args: Args) -> Result<Value> {
    let (week, start) = Week::read(machine, args)?;
    week.advance(machine, start, args.required(2)?.long()?)
}

fn diff(machine: &mut Machine, args: Args) -> Result<Value> {
    let ((week, start), finish) = (Week::read(machine, args)?, args.required(2)?.datetime()?);
    let (early, late) = (start.min(finish), start.max(finish));
    let mut total = 0;
    for day in early.date_in(&week.zone).0..=late.date_in(&week.zone).0 {
        machine.work(STEPS_PER_DAY)?;
        let open = week.open(Date(day));
        total += open.end.min(late.0).saturating_sub(open.start.max(early.0)).max(0);
    }
    Ok(if start <= finish { total } else { -total }.into())
}
