//! Regular expressions: `Pattern`, and the members of `String` that take one.

pub mod matcher;
mod operations;

use super::{integer, made, string};
use crate::regex::{Extent, Regex, Search};
use crate::runtime::{Args, Machine, Member, Result, Value, native};
use std::rc::Rc;

pub const PATTERN: &str = "System.Pattern";

pub static STRING_MEMBERS: &[Member] = &[
    native(
        "List<String> split(String regex)",
        "The parts between matches, less empty ones at the end.",
        split_string,
    ),
    native(
        "List<String> split(String regex, Integer most)",
        "At most so many parts. If negative, all of them.",
        split_string,
    ),
    native(
        "String replaceAll(String regex, String replacement)",
        "Replaces each match. `$1` is a group.",
        |m, args| {
            Regex::of(m, &string(&args[0])?)?.replace(m, &args.this.str()?, &string(&args[1])?, usize::MAX)
        },
    ),
    native(
        "String replaceFirst(String regex, String replacement)",
        "Replaces the first match.",
        |m, args| Regex::of(m, &string(&args[0])?)?.replace(m, &args.this.str()?, &string(&args[1])?, 1),
    ),
];

pub static PATTERN_MEMBERS: &[Member] = &[
    native(
        "static Pattern compile(String regex)",
        "Reads a regular expression in Java's syntax.",
        |m, args| Regex::of(m, &string(&args[0])?).and_then(|regex| pattern(m, regex)),
    ),
    native(
        "static Boolean matches(String regex, String text)",
        "Whether all of the text matches.",
        |m, args| {
            let (regex, text) = (Regex::of(m, &string(&args[0])?)?, string(&args[1])?);
            Ok(regex.search(m, Search::new(&text, Extent::Whole, false))?.is_some().into())
        },
    ),
    native("static String quote(String text)", "An expression that matches just this text.", |m, args| {
        made(m, format!(r"\Q{}\E", string(&args[0])?.replace(r"\E", r"\E\\E\Q")))
    }),
    native("Matcher matcher(String text)", "A matcher over the text.", |m, args| {
        matcher::over(m, regex_of(args.this)?.clone(), string(&args[0])?)
    }),
    native("String pattern()", "The expression as it was given.", source),
    native("override String toString()", "The expression as it was given.", source),
    native("List<String> split(String text)", "As `String.split`.", split_by_pattern),
    native("List<String> split(String text, Integer most)", "As `String.split`.", split_by_pattern),
];

fn pattern(machine: &Machine, regex: Rc<Regex>) -> Result<Value> {
    Ok(Value::new_native(machine.class(PATTERN)?, regex))
}

fn regex_of(pattern: &Value) -> Result<&Rc<Regex>> {
    pattern.native()
}

fn source(_: &mut Machine, args: Args) -> Result<Value> {
    Ok(regex_of(args.this)?.source.clone().into())
}

fn most_parts(args: Args) -> Result<i32> {
    args.values.get(1).map_or(Ok(0), integer)
}

fn split_string(machine: &mut Machine, args: Args) -> Result<Value> {
    Regex::of(machine, &string(&args[0])?)?.split(machine, &args.this.str()?, most_parts(args)?)
}

fn split_by_pattern(machine: &mut Machine, args: Args) -> Result<Value> {
    regex_of(args.this)?.split(machine, &string(&args[0])?, most_parts(args)?)
}
