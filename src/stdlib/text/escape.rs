//! The members of `String` that escape it for another language, and those that undo it.

use super::html::{self, Dialect};
use super::{from_units, made};
use crate::runtime::{Args, Exc, Machine, Member, Result, Value, native};
use compact_str::{CompactString, format_compact};

pub static MEMBERS: &[Member] = &[
    native(
        "static String escapeSingleQuotes(String text)",
        "With a backslash before each quote and backslash.",
        |m, args| {
            let Some(text) = args[0].present() else { return Ok(Value::Null) };
            made(m, text.str()?.replace('\\', r"\\").replace('\'', r"\'"))
        },
    ),
    native("String escapeCsv()", "Quoted, if a CSV column needs it.", |m, args| respelt(m, args, escape_csv)),
    native("String unescapeCsv()", "Undoes `escapeCsv`.", |m, args| respelt(m, args, unescape_csv)),
    native("String escapeJava()", "As the inside of a Java string literal.", |m, args| {
        respelt(m, args, |text| backslashed(text, "\"\\"))
    }),
    native("String unescapeJava()", "Undoes `escapeJava`.", |m, args| unbackslashed(m, args, true)),
    native("String escapeEcmaScript()", "As the inside of a JavaScript string literal.", |m, args| {
        respelt(m, args, |text| backslashed(text, "\"\\'/"))
    }),
    native("String unescapeEcmaScript()", "Undoes `escapeEcmaScript`.", |m, args| {
        unbackslashed(m, args, true)
    }),
    native("String escapeUnicode()", "With `\\uXXXX` for all that is not ASCII.", |m, args| {
        respelt(m, args, |text| text.encode_utf16().map(|unit| unit_escape(unit, unit < 0x80)).collect())
    }),
    native("String unescapeUnicode()", "Undoes `escapeUnicode`.", |m, args| unbackslashed(m, args, false)),
    native("String escapeHtml3()", "With HTML 3 entities.", |m, args| {
        respelt(m, args, |text| html::escape(text, Dialect::Html3))
    }),
    native("String unescapeHtml3()", "Undoes `escapeHtml3`.", |m, args| {
        respelt(m, args, |text| html::unescape(text, Dialect::Html3))
    }),
    native("String escapeHtml4()", "With HTML 4 entities.", |m, args| {
        respelt(m, args, |text| html::escape(text, Dialect::Html4))
    }),
    native("String unescapeHtml4()", "Undoes `escapeHtml4`.", |m, args| {
        respelt(m, args, |text| html::unescape(text, Dialect::Html4))
    }),
    native("String escapeXml()", "With XML's five entities.", |m, args| {
        respelt(m, args, |text| html::escape(text, Dialect::Xml))
    }),
    native("String unescapeXml()", "Undoes `escapeXml`.", |m, args| {
        respelt(m, args, |text| html::unescape(text, Dialect::Xml))
    }),
    native("String stripHtmlTags()", "Without tags, and with entities read.", |m, args| {
        respelt(m, args, html::strip_tags)
    }),
];

const CSV_SPECIALS: [char; 4] = [',', '"', '\r', '\n'];

/// Each control character that has a letter of its own after a backslash.
const CONTROLS: [(u16, char); 5] = [(0x8, 'b'), (0x9, 't'), (0xA, 'n'), (0xC, 'f'), (0xD, 'r')];

/// The time goes with the receiver's length, however short the result.
fn respelt(machine: &mut Machine, args: Args, respell: impl FnOnce(&str) -> CompactString) -> Result<Value> {
    let text = args.this.str()?;
    machine.work(text.len() / 16)?;
    made(machine, respell(&text))
}

fn escape_csv(text: &str) -> CompactString {
    if text.contains(CSV_SPECIALS) {
        format_compact!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.into()
    }
}

fn unescape_csv(text: &str) -> CompactString {
    let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside
        .filter(|inside| inside.contains(CSV_SPECIALS))
        .map_or(text.into(), |inside| inside.replace("\"\"", "\"").into())
}

fn unit_escape(unit: u16, is_plain: bool) -> CompactString {
    if is_plain { from_units([unit]) } else { format_compact!("\\u{unit:04X}") }
}

fn backslashed(text: &str, specials: &str) -> CompactString {
    let escape = |unit: u16| {
        let special = || specials.chars().find(|&special| special as u16 == unit);
        match CONTROLS
            .iter()
            .find(|(control, _)| *control == unit)
            .map(|(_, letter)| *letter)
            .or_else(special)
        {
            Some(letter) => format_compact!("\\{letter}"),
            None => unit_escape(unit, (0x20..0x80).contains(&unit)),
        }
    };
    text.encode_utf16().map(escape).collect()
}

/// Reads `\uXXXX`, and with `every_escape` also the rest of Java's.
fn unbackslashed(machine: &mut Machine, args: Args, every_escape: bool) -> Result<Value> {
    let text = args.this.str()?;
    machine.work(text.len() / 16)?;
    let (mut units, mut rest) = (Vec::new(), text.as_str());
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let (unit, after) = match escape.chars().next() {
            Some('u') => hex_escape(escape.trim_start_matches('u'))?,
            _ if !every_escape => (Some(b'\\'.into()), escape),
            Some('0'..='7') => octal_escape(escape),
            Some('\\') => (Some(b'\\'.into()), &escape[1..]),
            next => match CONTROLS.iter().find(|(_, letter)| Some(*letter) == next) {
                Some((control, _)) => (Some(*control), &escape[1..]),
                None => (None, escape),
            },
        };
        units.extend(unit);
        rest = after;
    }
    made(machine, from_units(units) + rest)
}

fn hex_escape(text: &str) -> Result<(Option<u16>, &str)> {
    let (digits, rest) = text.split_at(text.floor_char_boundary(4));
    let unit = u16::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 4);
    Ok((
        Some(unit.ok_or_else(|| Exc::STRING.throw(format!("Unable to parse unicode value: {digits}")))?),
        rest,
    ))
}

fn octal_escape(text: &str) -> (Option<u16>, &str) {
    let most = if text < "4" { 3 } else { 2 };
    let (digits, rest) =
        text.split_at(text.bytes().take(most).take_while(|digit| matches!(digit, b'0'..=b'7')).count());
    (u16::from_str_radix(digits, 8).ok(), rest)
}
