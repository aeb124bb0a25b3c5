//! The members of `String` that make text from other values.

use super::{made, required, string};
use crate::primitive::{Datetime, Text};
use crate::runtime::{Args, Exc, Machine, Member, Result, Value, native};
use jiff::tz::TimeZone;
use std::str::Chars;

pub static MEMBERS: &[Member] = &[
    native("static String valueOf(Object value)", "The value as text, or null for null.", value_of),
    native("static String valueOf(Integer value)", "The number as text.", value_of),
    native("static String valueOf(Long value)", "The number as text.", value_of),
    native("static String valueOf(Double value)", "The number as text.", value_of),
    native("static String valueOf(Decimal value)", "The number as text, with its scale.", value_of),
    native("static String valueOf(Date value)", "As `yyyy-MM-dd`.", |_, args| {
        let date = args[0].present().map(Value::date).transpose()?;
        Ok(date.map(|date| date.to_string()).into())
    }),
    native(
        "static String valueOf(Datetime value)",
        "As `yyyy-MM-dd HH:mm:ss`, in the user's time zone.",
        |m, args| clock_time(&args[0], &m.org.timezone),
    ),
    native("static String valueOfGmt(Datetime value)", "The same, in GMT.", |_, args| {
        clock_time(&args[0], &TimeZone::UTC)
    }),
    native(
        "static String join(Iterable<Object> items, String separator)",
        "The items as text, with null as nothing.",
        join,
    ),
    native(
        "static String format(String template, List<Object> arguments)",
        "Fills in `{0}`, `{1}` and so on.",
        format,
    ),
];

fn value_of(machine: &mut Machine, args: Args) -> Result<Value> {
    match &args[0] {
        same @ (Value::Null | Value::Str(_)) => Ok(same.clone()),
        other => machine.text(other).and_then(|text| made(machine, text)),
    }
}

fn clock_time(instant: &Value, zone: &TimeZone) -> Result<Value> {
    let shown = |instant: Datetime| instant.local(zone).strftime("%Y-%m-%d %H:%M:%S").to_string();
    Ok(instant.present().map(Value::datetime).transpose()?.map(shown).into())
}

fn join(machine: &mut Machine, args: Args) -> Result<Value> {
    let (separator, mut out) = (string(&args[1])?, Text::default());
    for (index, item) in machine.drain(required(&args[0])?)?.iter().enumerate() {
        if index > 0 {
            out.push_text(separator.as_text());
        }
        if !item.is_null() {
            machine.write_text(item, &mut out)?;
        }
        machine.check_fits_heap(out.len())?;
    }
    made(machine, out)
}

/// Java's `MessageFormat`, in which single quotes hide braces and two stand for one.
fn format(machine: &mut Machine, args: Args) -> Result<Value> {
    let (template, given) = (string(&args[0])?, args[1].list().map(|list| list.to_vec()).unwrap_or_default());
    // Each is printed once and in order, however the template uses them, and `toString` may notice.
    let print = |argument: Value| {
        if matches!(argument, Value::Object(_)) {
            machine.text(&argument).map(Value::from)
        } else {
            Ok(argument)
        }
    };
    let arguments = given.into_iter().map(print).collect::<Result<Vec<_>>>()?;
    let (mut rest, mut out, mut quoted) = (template.chars(), Text::default(), false);
    while let Some(character) = rest.next() {
        match character {
            '\'' if rest.as_str().starts_with('\'') => {
                rest.next().into_iter().for_each(|quote| out.push(quote))
            }
            '\'' => quoted = !quoted,
            '{' if !quoted => {
                let (index, style) = placeholder(&mut rest)?;
                match arguments.get(index) {
                    None => out.push_str(&format!("{{{index}}}")),
                    Some(argument) if style.is_empty() || argument.is_null() => {
                        machine.write_text(argument, &mut out)?
                    }
                    // Every argument is text by the time that the platform formats it.
                    Some(_) => {
                        return Err(Exc::STRING.throw(format!("Cannot format given Object as a {style}")));
                    }
                }
                machine.check_fits_heap(out.len())?;
            }
            other => out.push(other),
        }
    }
    made(machine, out)
}

/// Reads what follows `{`: the argument's index, and the kind of value that its style needs, if it has one.
fn placeholder(rest: &mut Chars) -> Result<(usize, &'static str)> {
    let (text, mut depth) = (rest.as_str(), 1);
    let closing = text.find(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth == 0
    });
    let closing = closing.ok_or_else(|| Exc::STRING.throw("Unmatched braces in the pattern."))?;
    *rest = text[closing + 1..].chars();
    let mut parts = text[..closing].split(',');
    let number = parts.next().unwrap_or_default();
    let index =
        number.parse().map_err(|_| Exc::STRING.throw(format!("can't parse argument number: {number}")))?;
    match parts.next().unwrap_or_default().trim().to_ascii_lowercase().as_str() {
        "" => Ok((index, "")),
        "number" | "choice" => Ok((index, "Number")),
        "date" | "time" => Ok((index, "Date")),
        other => Err(Exc::STRING.throw(format!("unknown format type: {other}"))),
    }
}
