//! The members of `String` that change its letter case, pad it, repeat it or replace parts of it.

use super::character::is_whitespace;
use super::search::find;
use super::{count, is_ascii, made, rewritten, scanned, string};
use crate::primitive::{Str, Text};
use crate::runtime::{Args, Machine, Member, Result, Value, native};
use compact_str::CompactString;

pub static MEMBERS: &[Member] = &[
    native("String toLowerCase()", "In lower case.", |m, args| {
        recase(m, &args.this.str()?, str::make_ascii_lowercase, str::to_lowercase)
    }),
    native("String toUpperCase()", "In upper case.", |m, args| {
        recase(m, &args.this.str()?, str::make_ascii_uppercase, str::to_uppercase)
    }),
    native("String toLowerCase(String locale)", "In lower case, by a locale's rules.", |m, args| {
        made(m, with_turkish_i(args, [("I", "ı"), ("İ", "i")])?.to_lowercase())
    }),
    native("String toUpperCase(String locale)", "In upper case, by a locale's rules.", |m, args| {
        made(m, with_turkish_i(args, [("i", "İ"), ("ı", "I")])?.to_uppercase())
    }),
    native("String capitalize()", "With the first letter in upper case.", |m, args| {
        rewritten(m, args, |text| with_first(text, upper))
    }),
    native("String uncapitalize()", "With the first letter in lower case.", |m, args| {
        rewritten(m, args, |text| with_first(text, lower))
    }),
    native("String swapCase()", "With each letter in its other case.", |m, args| {
        rewritten(m, args, |text| {
            text.chars().map(|c| if c.is_lowercase() { upper(c) } else { lower(c) }).collect()
        })
    }),
    native("String reverse()", "Back to front.", |m, args| {
        rewritten(m, args, |text| text.chars().rev().collect())
    }),
    native("String deleteWhitespace()", "Without any white space.", |m, args| {
        rewritten(m, args, |text| text.split(is_whitespace).collect())
    }),
    native("String normalizeSpace()", "Trimmed, with one space for each run of white space.", |m, args| {
        let text = scanned(m, args)?;
        made(m, text.split(is_whitespace).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
    }),
    native("String leftPad(Integer length)", "With spaces before it, up to a length.", |m, args| {
        pad(m, args, 2)
    }),
    native("String leftPad(Integer length, String padding)", "The same, with other padding.", |m, args| {
        pad(m, args, 2)
    }),
    native("String rightPad(Integer length)", "With spaces after it, up to a length.", |m, args| {
        pad(m, args, 0)
    }),
    native("String rightPad(Integer length, String padding)", "The same, with other padding.", |m, args| {
        pad(m, args, 0)
    }),
    native("String center(Integer length)", "With spaces on both sides, up to a length.", |m, args| {
        pad(m, args, 1)
    }),
    native("String center(Integer length, String padding)", "The same, with other padding.", |m, args| {
        pad(m, args, 1)
    }),
    native("String repeat(Integer times)", "Several times over.", |m, args| {
        repeat(m, &args.this.str()?, "", count(&args[0])?)
    }),
    native(
        "String repeat(String separator, Integer times)",
        "The same, with a separator between.",
        |m, args| repeat(m, &args.this.str()?, &string(&args[0])?, count(&args[1])?),
    ),
    native(
        "String replace(String target, String replacement)",
        "Replaces each occurrence of plain text.",
        |m, args| {
            let text = scanned(m, args)?;
            replace(m, text, &string(&args[0])?, &string(&args[1])?)
        },
    ),
    native("String remove(String target)", "Without any occurrence of plain text.", |m, args| {
        let text = scanned(m, args)?;
        replace(m, text, &string(&args[0])?, &Str::default())
    }),
];

#[inline(always)]
fn recase(machine: &mut Machine, text: &Str, ascii: fn(&mut str), any: fn(&str) -> String) -> Result<Value> {
    if !is_ascii(text) {
        return made(machine, any(text));
    }
    made(
        machine,
        Str::build(|changed| {
            changed.push_text(text.as_text());
            changed.recase_ascii(ascii);
        }),
    )
}

/// Turkish and Azerbaijani pair the dotted and the dotless I in their own way.
fn with_turkish_i(args: Args, pairs: [(&str, &str); 2]) -> Result<String> {
    let (text, locale) = (args.this.str()?.to_string(), string(&args[0])?.to_lowercase());
    let is_turkic = matches!(locale.split('_').next(), Some("tr" | "az"));
    Ok(pairs.iter().filter(|_| is_turkic).fold(text, |text, (from, to)| text.replace(from, to)))
}

/// A letter such as `ß`, whose capital is two letters, stays as it is.
fn upper(character: char) -> char {
    let mut capital = character.to_uppercase();
    if capital.len() == 1 { capital.next().unwrap_or(character) } else { character }
}

pub fn lower(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

fn with_first(text: &str, change: fn(char) -> char) -> CompactString {
    let mut characters = text.chars();
    characters.next().map(change).into_iter().chain(characters).collect()
}

/// Puts none, one or both halves of the padding before the text.
fn pad(machine: &mut Machine, args: Args, halves_before: usize) -> Result<Value> {
    let text = args.this.str()?;
    let missing = count(&args[0])?.saturating_sub(text.utf16_len());
    if missing == 0 {
        return Ok(text.into());
    }
    machine.check_fits_heap(missing)?;
    let given = args[1].present().map(Value::str).transpose()?;
    let padding = given.filter(|padding| !padding.is_empty()).unwrap_or_else(|| " ".into());
    let fill = |out: &mut Text, length: usize| {
        (0..length / padding.utf16_len()).for_each(|_| out.push_text(padding.as_text()));
        if !length.is_multiple_of(padding.utf16_len()) {
            out.push_text(padding.slice(0, length % padding.utf16_len()).as_text());
        }
    };
    let before = missing * halves_before / 2;
    made(
        machine,
        Str::build(|out| {
            fill(out, before);
            out.push_text(text.as_text());
            fill(out, missing - before);
        }),
    )
}

fn repeat(machine: &mut Machine, text: &str, separator: &str, times: usize) -> Result<Value> {
    let unit = [text, separator].concat();
    machine.check_fits_heap(unit.len().saturating_mul(times))?;
    let mut repeated = unit.repeat(times);
    repeated.truncate(repeated.len().saturating_sub(separator.len()));
    made(machine, repeated)
}

fn replace(machine: &mut Machine, text: Str, target: &str, replacement: &Str) -> Result<Value> {
    if target.is_empty() {
        machine.check_fits_heap((text.utf16_len() + 1).saturating_mul(replacement.len()))?;
        return made(machine, text.replace("", replacement));
    }
    let mut found = find(&text, target);
    if found.is_none() {
        return Ok(text.into());
    }
    let (mut replaced, mut rest) = (Str::default(), text.as_str());
    let out = replaced.edit();
    while let Some(at) = found {
        out.push_part(&rest[..at], text.as_text());
        out.push_text(replacement.as_text());
        machine.check_fits_heap(out.len())?;
        rest = &rest[at + target.len()..];
        found = find(rest, target);
    }
    out.push_part(rest, text.as_text());
    made(machine, replaced)
}
