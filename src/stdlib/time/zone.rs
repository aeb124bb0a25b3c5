//! Time zones by the Ids and names that Java gives them.

use crate::primitive::{Datetime, leading_numbers};
use crate::runtime::{Member, native};
use jiff::tz::{Offset, TimeZone};

/// Java's three-letter Ids that the zone database lacks.
const ALIASES: &[(&str, &str)] = &[
    ("AET", "Australia/Sydney"),
    ("AST", "America/Anchorage"),
    ("BET", "America/Sao_Paulo"),
    ("BST", "Asia/Dhaka"),
    ("CST", "America/Chicago"),
    ("CTT", "Asia/Shanghai"),
    ("ECT", "Europe/Paris"),
    ("IST", "Asia/Kolkata"),
    ("JST", "Asia/Tokyo"),
    ("NST", "Pacific/Auckland"),
    ("PST", "America/Los_Angeles"),
    // jiff's own `UTC` stands for GMT here.
    ("UTC", "Etc/UTC"),
];

/// By abbreviation and whole hours ahead of GMT, since several zones share an abbreviation.
const NAMES: &[(&str, i32, &str)] = &[
    ("HST", -10, "Hawaii-Aleutian Standard"),
    ("AKST", -9, "Alaska Standard"),
    ("AKDT", -8, "Alaska Daylight"),
    ("PST", -8, "Pacific Standard"),
    ("PDT", -7, "Pacific Daylight"),
    ("MST", -7, "Mountain Standard"),
    ("MDT", -6, "Mountain Daylight"),
    ("CST", -6, "Central Standard"),
    ("CDT", -5, "Central Daylight"),
    ("EST", -5, "Eastern Standard"),
    ("EDT", -4, "Eastern Daylight"),
    ("AST", -4, "Atlantic Standard"),
    ("ADT", -3, "Atlantic Daylight"),
    ("GMT", 0, "Greenwich Mean"),
    ("UTC", 0, "Coordinated Universal"),
    ("WET", 0, "Western European Standard"),
    ("WEST", 1, "Western European Summer"),
    ("BST", 1, "British Summer"),
    ("IST", 1, "Irish Standard"),
    ("CET", 1, "Central European Standard"),
    ("CEST", 2, "Central European Summer"),
    ("EET", 2, "Eastern European Standard"),
    ("SAST", 2, "South Africa Standard"),
    ("EEST", 3, "Eastern European Summer"),
    ("MSK", 3, "Moscow Standard"),
    ("IST", 5, "India Standard"),
    ("CST", 8, "China Standard"),
    ("HKT", 8, "Hong Kong Standard"),
    ("AWST", 8, "Australian Western Standard"),
    ("JST", 9, "Japan Standard"),
    ("KST", 9, "Korean Standard"),
    ("AEST", 10, "Australian Eastern Standard"),
    ("AEDT", 11, "Australian Eastern Daylight"),
    ("NZST", 12, "New Zealand Standard"),
    ("NZDT", 13, "New Zealand Daylight"),
];

pub static MEMBERS: &[Member] = &[
    native("private static String knownId(String zoneId)", "", |_, args| {
        let id = args.required(0)?.str()?;
        Ok(match (fixed(&id), find(&id)) {
            (Some(zone), _) => format!("GMT{}", offset_text(&zone, Datetime(0), ":")).into(),
            (None, Some(_)) => id.into(),
            (None, None) => "GMT".into(),
        })
    }),
    native("private static Integer offsetOf(String zoneId, Datetime instant)", "", |_, args| {
        let zone = find(&args[0].str()?).unwrap_or(TimeZone::UTC);
        Ok((zone.to_offset(args[1].datetime()?.timestamp()).seconds() * 1000).into())
    }),
    native("private static String displayNameOf(String zoneId)", "", |m, args| {
        let id = args[0].str()?;
        let zone = find(&id).unwrap_or(TimeZone::UTC);
        Ok(format!("(GMT{}) {} ({id})", offset_text(&zone, m.now(), ":"), long_name(&zone, m.now())).into())
    }),
];

pub fn find(id: &str) -> Option<TimeZone> {
    let name = ALIASES.iter().find(|(alias, _)| *alias == id).map_or(id, |(_, name)| name);
    // jiff finds a name in any letter case, and Java does not.
    fixed(id).or_else(|| TimeZone::get(name).ok().filter(|zone| zone.iana_name() == Some(name)))
}

/// Reads `GMT+5`, `GMT+0530` or `GMT+5:30`.
fn fixed(id: &str) -> Option<TimeZone> {
    let signed = id.strip_prefix("GMT")?;
    let digits = signed.strip_prefix(['+', '-'])?;
    let (hours, minutes) = match (leading_numbers(digits, ":"), leading_numbers(digits, "")) {
        (Some(([hours, minutes], "")), _) => (hours, minutes),
        (_, Some(([hours], ""))) if digits.len() <= 2 => (hours, 0),
        (_, Some(([both], ""))) => (both / 100, both % 100),
        _ => return None,
    };
    let seconds = (hours < 24 && minutes < 60).then(|| hours * 3600 + minutes * 60)?;
    Some(Offset::from_seconds(if signed.starts_with('-') { -seconds } else { seconds }).ok()?.to_time_zone())
}

/// `-0800`, or `-08:00` with a colon for the separator.
pub fn offset_text(zone: &TimeZone, instant: Datetime, separator: &str) -> String {
    let minutes = zone.to_offset(instant.timestamp()).seconds() / 60;
    let sign = if minutes < 0 { '-' } else { '+' };
    format!("{sign}{:02}{separator}{:02}", minutes.abs() / 60, minutes.abs() % 60)
}

/// `PST`, or `GMT+04:00` for a zone with no abbreviation.
pub fn short_name(zone: &TimeZone, instant: Datetime) -> String {
    match zone.to_offset_info(instant.timestamp()).abbreviation() {
        _ if *zone == TimeZone::UTC => "GMT".into(),
        letters if letters.starts_with(char::is_alphabetic) => letters.into(),
        _ => format!("GMT{}", offset_text(zone, instant, ":")),
    }
}

/// `Pacific Standard Time`, or `GMT+04:00` for a zone whose name is not listed.
pub fn long_name(zone: &TimeZone, instant: Datetime) -> String {
    let (short, hours) = (short_name(zone, instant), zone.to_offset(instant.timestamp()).seconds() / 3600);
    match NAMES.iter().find(|name| name.0 == short && name.1 == hours) {
        Some((_, _, name)) => format!("{name} Time"),
        None => format!("GMT{}", offset_text(zone, instant, ":")),
    }
}
