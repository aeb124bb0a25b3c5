//! The members of `String` that make text from other values.

use super::{made, required, string};
use crate::primitive::{Datetime, Str, Text};
use crate::runtime::{Args, Exc, Machine, Member, Result, Value, native};
use jiff::tz::TimeZone;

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
    let shown = |instant: Datetime| instant.wall(zone).to_string();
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
    let (template, mut arguments) =
        (string(&args[0])?, args[1].list().map(|list| list.to_vec()).unwrap_or_default());
    machine.work(arguments.len() + template.len() / super::BYTES_SCANNED_PER_STEP)?;
    // Each is printed once and in order, however the template uses them, and `toString` may notice.
    for argument in arguments.iter_mut().filter(|argument| matches!(argument, Value::Object(_))) {
        *argument = machine.text(argument)?.into();
    }
    let mut formatted = Str::default();
    let (mut rest, out, mut quoted) = (template.as_str(), formatted.edit(), false);
    while let Some(at) = rest.bytes().position(|byte| byte == b'\'' || byte == b'{' && !quoted) {
        out.push_part(&rest[..at], template.as_text());
        let is_quote = rest.as_bytes()[at] == b'\'';
        rest = &rest[at + 1..];
        match rest.strip_prefix('\'') {
            Some(after) if is_quote => {
                out.push('\'');
                rest = after;
            }
            None if is_quote => quoted = !quoted,
            _ => {
                let (index, style) = placeholder(&mut rest)?;
                match arguments.get(index) {
                    None => out.push_str(&format!("{{{index}}}")),
                    Some(argument) if style.is_empty() || argument.is_null() => {
                        machine.write_text(argument, out)?
                    }
                    // Every argument is text by the time that the platform formats it.
                    Some(_) => {
                        return Err(Exc::STRING.throw(format!("Cannot format given Object as a {style}")));
                    }
                }
                machine.check_fits_heap(out.len())?;
            }
        }
    }
    out.push_part(rest, template.as_text());
    made(machine, formatted)
}

/// Reads what follows `{`: the argument's index, and the kind of value that its style needs, if it has one.
fn placeholder(rest: &mut &str) -> Result<(usize, &'static str)> {
    let (text, mut depth) = (*rest, 1);
    let closing = text.find(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth == 0
    });
    let closing = closing.ok_or_else(|| Exc::STRING.throw("Unmatched braces in the pattern."))?;
    *rest = &text[closing + 1..];
    if let Ok(index) = text[..closing].parse() {
        return Ok((index, ""));
    }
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
