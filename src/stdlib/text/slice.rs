//! The members of `String` that give a part of it.

use super::search::{find, without_prefix_in_any_case, without_suffix_in_any_case};
use super::{count, integer, made, part, scanned, string};
use crate::primitive::Str;
use crate::runtime::{Args, Exc, Machine, Member, Result, Value, accessor, native};

pub static MEMBERS: &[Member] = &[
    accessor("Integer length()", "How many UTF-16 units it has.", |this| Ok(this.str()?.utf16_len().into())),
    native("String substring(Integer start)", "From an index to the end.", substring),
    native("String substring(Integer start, Integer end)", "From an index up to another.", substring),
    native("String left(Integer length)", "The first characters.", |m, args| {
        units(m, &args.this.str()?, 0, count(&args[0])?)
    }),
    native("String right(Integer length)", "The last characters.", |m, args| {
        let text = args.this.str()?;
        units(m, &text, text.utf16_len().saturating_sub(count(&args[0])?), usize::MAX)
    }),
    native("String mid(Integer start, Integer length)", "Some characters from an index on.", |m, args| {
        let start = count(&args[0])?;
        units(m, &args.this.str()?, start, start + count(&args[1])?)
    }),
    native(
        "String substringAfter(String separator)",
        "What follows the first separator, if any.",
        |m, args| {
            cut(m, args, |text, separator| {
                Some(find(text, separator).map_or("", |at| &text[at + separator.len()..]))
            })
        },
    ),
    native(
        "String substringAfterLast(String separator)",
        "What follows the last separator, if any.",
        |m, args| {
            cut(m, args, |text, separator| {
                Some(text.rsplit_once(separator.as_str()).map_or("", |(_, after)| after))
            })
        },
    ),
    native(
        "String substringBefore(String separator)",
        "What precedes the first separator, or all.",
        |m, args| cut(m, args, |text, separator| text.get(..find(text, separator)?)),
    ),
    native(
        "String substringBeforeLast(String separator)",
        "What precedes the last separator, or all.",
        |m, args| cut(m, args, |text, separator| text.get(..text.rfind(separator.as_str())?)),
    ),
    native(
        "String substringBetween(String tag)",
        "What stands between the first two tags, or null.",
        between,
    ),
    native(
        "String substringBetween(String open, String close)",
        "What stands between the two, or null.",
        between,
    ),
    native("String removeStart(String prefix)", "Without the prefix, if it has it.", |m, args| {
        cut(m, args, |text, prefix| text.strip_prefix(prefix.as_str()))
    }),
    native("String removeStartIgnoreCase(String prefix)", "The same, in any letter case.", |m, args| {
        cut(m, args, without_prefix_in_any_case)
    }),
    native("String removeEnd(String suffix)", "Without the suffix, if it has it.", |m, args| {
        cut(m, args, |text, suffix| text.strip_suffix(suffix.as_str()))
    }),
    native("String removeEndIgnoreCase(String suffix)", "The same, in any letter case.", |m, args| {
        cut(m, args, without_suffix_in_any_case)
    }),
    native("String trim()", "Without spaces and control characters at either end.", |m, args| {
        let text = args.this.str()?;
        let is_kept = |byte: u8| byte > b' ';
        let start = text.bytes().position(is_kept).unwrap_or(text.len());
        let end = text.bytes().rposition(is_kept).map_or(start, |last| last + 1);
        m.work((text.len() - (end - start)) / super::BYTES_SCANNED_PER_STEP)?;
        part(m, &text, &text[start..end])
    }),
    native("String abbreviate(Integer width)", "Cut to a width, with `...` for what is missing.", abbreviate),
    native(
        "String abbreviate(Integer width, Integer offset)",
        "The same, keeping an index in view.",
        abbreviate,
    ),
];

#[inline]
fn units(machine: &mut Machine, text: &Str, start: usize, end: usize) -> Result<Value> {
    if start == 0 && end >= text.utf16_len() {
        Ok(text.clone().into())
    } else {
        made(machine, text.slice(start, end))
    }
}

fn substring(machine: &mut Machine, args: Args) -> Result<Value> {
    let text = args.this.str()?;
    let length = text.utf16_len() as i32;
    let (start, end) = (integer(&args[0])?, args.values.get(1).map_or(Ok(length), integer)?);
    if !(0..=length).contains(&start) {
        return Err(Exc::STRING.throw(format!("Starting position out of bounds: {start}")));
    }
    if !(start..=length).contains(&end) {
        return Err(Exc::STRING.throw(format!("Ending position out of bounds: {end}")));
    }
    units(machine, &text, start as usize, end as usize)
}

/// The part that `choose` picks with the help of the argument, or all if it picks none.
#[inline]
fn cut(
    machine: &mut Machine,
    args: Args,
    choose: impl for<'t> FnOnce(&'t Str, &Str) -> Option<&'t str>,
) -> Result<Value> {
    let text = scanned(machine, args)?;
    part(machine, &text, choose(&text, &string(&args[0])?).unwrap_or(&text))
}

fn between(machine: &mut Machine, args: Args) -> Result<Value> {
    let (text, open) = (scanned(machine, args)?, string(&args[0])?);
    let close = string(&args[args.values.len() - 1])?;
    let inside = text.split_once(open.as_str()).and_then(|(_, rest)| rest.split_once(close.as_str()));
    inside.map_or(Ok(Value::Null), |(inside, _)| made(machine, inside))
}

fn abbreviate(machine: &mut Machine, args: Args) -> Result<Value> {
    const DOTS: usize = "...".len();
    let (text, width) = (args.this.str()?, count(&args[0])?);
    let length = text.utf16_len();
    if width <= DOTS {
        return Err(Exc::STRING.throw("Minimum abbreviation width is 4"));
    }
    if length <= width {
        return Ok(text.into());
    }
    let kept = width - DOTS;
    let offset = args.values.get(1).map_or(Ok(0), count)?.min(length - kept);
    let short = match offset {
        ..=4 => format!("{}...", text.slice(0, kept)),
        _ if kept <= DOTS => return Err(Exc::STRING.throw("Minimum abbreviation width with offset is 7")),
        _ if offset + kept < length => format!("...{}...", text.slice(offset, offset + kept - DOTS)),
        _ => format!("...{}", text.slice(offset, length)),
    };
    made(machine, short)
}
