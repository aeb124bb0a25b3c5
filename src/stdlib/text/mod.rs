//! `String`, `Pattern` and `Matcher`.

mod character;
mod convert;
mod escape;
mod html;
mod regex;
mod reshape;
mod search;
mod slice;

use crate::primitive::Str;
use crate::runtime::{Args, BuiltinClass, Fault, Machine, Result, Value};
use compact_str::CompactString;

pub static CLASSES: &[BuiltinClass] = &[
    BuiltinClass {
        name: "System.String",
        source: "class String {}",
        natives: &[
            search::MEMBERS,
            slice::MEMBERS,
            reshape::MEMBERS,
            character::MEMBERS,
            convert::MEMBERS,
            escape::MEMBERS,
            regex::STRING_MEMBERS,
        ],
    },
    BuiltinClass { name: regex::PATTERN, source: "class Pattern {}", natives: &[regex::PATTERN_MEMBERS] },
    BuiltinClass {
        name: regex::matcher::CLASS,
        source: "@NotSerializable class Matcher { Boolean hitEnd(); Boolean requireEnd(); }",
        natives: &[regex::matcher::MEMBERS],
    },
];

/// Java's `compareTo`: the difference of the first UTF-16 units that differ, or else of the lengths.
pub fn compare_by_units(a: &Str, b: &Str) -> i32 {
    let difference = if is_ascii(a) && is_ascii(b) {
        a.bytes().zip(b.bytes()).find(|(x, y)| x != y).map(|(x, y)| i32::from(x) - i32::from(y))
    } else {
        a.encode_utf16().zip(b.encode_utf16()).find(|(x, y)| x != y).map(|(x, y)| i32::from(x) - i32::from(y))
    };
    difference.unwrap_or(a.utf16_len() as i32 - b.utf16_len() as i32)
}

/// Without reading the text.
#[inline]
fn is_ascii(text: &Str) -> bool {
    text.as_text().is_ascii()
}

/// An argument that may not be null.
#[inline]
pub fn required(argument: &Value) -> Result<&Value> {
    argument.present().ok_or_else(Fault::null_argument)
}

#[inline]
fn string(argument: &Value) -> Result<Str> {
    required(argument)?.str()
}

#[inline]
fn integer(argument: &Value) -> Result<i32> {
    required(argument)?.int()
}

/// An Integer argument for which a negative number means none.
#[inline]
fn count(argument: &Value) -> Result<usize> {
    Ok(integer(argument)?.max(0) as usize)
}

const BYTES_SCANNED_PER_STEP: usize = 64;

/// The receiver of a method that may read all of it.
#[inline]
fn scanned(machine: &mut Machine, args: Args) -> Result<Str> {
    let text = args.this.str()?;
    machine.work(text.len() / BYTES_SCANNED_PER_STEP)?;
    Ok(text)
}

/// A string that was just built, counted against the heap.
#[inline(always)]
fn made(machine: &mut Machine, text: impl Into<Str>) -> Result<Value> {
    let text = text.into();
    machine.allocate(text.len())?;
    Ok(text.into())
}

/// A part of `whole`, which is not copied if it is all of it.
#[inline]
fn part(machine: &mut Machine, whole: &Str, piece: &str) -> Result<Value> {
    if piece.len() == whole.len() { Ok(whole.clone().into()) } else { made(machine, whole.part(piece)) }
}

/// A method that builds a new string from the receiver alone, at most a few times as long.
#[inline]
fn rewritten(
    machine: &mut Machine,
    args: Args,
    rewrite: impl FnOnce(&str) -> CompactString,
) -> Result<Value> {
    let text = scanned(machine, args)?;
    made(machine, rewrite(&text))
}

/// Half of a surrogate pair becomes `?`, as it does wherever a string is cut.
fn from_units(units: impl IntoIterator<Item = u16>) -> CompactString {
    char::decode_utf16(units).map(|character| character.unwrap_or('?')).collect()
}
