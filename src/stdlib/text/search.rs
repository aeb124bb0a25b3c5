//! The members of `String` that compare and look for text.

use super::{compare_by_units, count, integer, is_ascii, made, required, scanned, string};
use crate::primitive::{Str, equal_ignoring_case};
use crate::runtime::{Args, Exc, Machine, Member, Result, Value, native};
use compact_str::CompactString;

pub static MEMBERS: &[Member] = &[
    native("Integer compareTo(String other)", "Orders by UTF-16 units, so letter case counts.", |m, args| {
        m.work_on_both(args.this, &args[0])?;
        Ok(compare_by_units(&args.this.str()?, &string(&args[0])?).into())
    }),
    native("Boolean equalsIgnoreCase(String other)", "Compares in any letter case.", |m, args| {
        m.work_on_both(args.this, &args[0])?;
        Ok((!args[0].is_null() && args.this.str()?.equals_ignoring_case(args[0].str()?.as_text())).into())
    }),
    native("Boolean contains(String part)", "Whether the part occurs.", |m, args| {
        Ok(find(&scanned(m, args)?, &string(&args[0])?).is_some().into())
    }),
    native("Boolean containsIgnoreCase(String part)", "The same, in any letter case.", |m, args| {
        m.work_on(&args[0])?;
        Ok(folded(&scanned(m, args)?).contains(&*folded(&string(&args[0])?)).into())
    }),
    native("Boolean containsAny(String characters)", "Whether one of the characters occurs.", |m, args| {
        Ok(first_among(m, args, true)?.is_some().into())
    }),
    native("Boolean containsNone(String characters)", "Whether none of the characters occurs.", |m, args| {
        Ok(first_among(m, args, true)?.is_none().into())
    }),
    native("Boolean containsOnly(String characters)", "Whether no other character occurs.", |m, args| {
        Ok(first_among(m, args, false)?.is_none().into())
    }),
    native("Integer countMatches(String part)", "How often the part occurs, with no overlap.", |m, args| {
        let (text, part) = (scanned(m, args)?, string(&args[0])?);
        Ok(if part.is_empty() { 0 } else { text.matches(&*part).count() }.into())
    }),
    native("Boolean startsWith(String prefix)", "Whether it starts so.", |m, args| {
        m.work_on_both(args.this, &args[0])?;
        Ok(args.this.str()?.starts_with(&*string(&args[0])?).into())
    }),
    native("Boolean startsWithIgnoreCase(String prefix)", "The same, in any letter case.", |m, args| {
        m.work_on_both(args.this, &args[0])?;
        Ok(without_prefix_in_any_case(&args.this.str()?, &string(&args[0])?).is_some().into())
    }),
    native("Boolean endsWith(String suffix)", "Whether it ends so.", |m, args| {
        m.work_on_both(args.this, &args[0])?;
        Ok(args.this.str()?.ends_with(&*string(&args[0])?).into())
    }),
    native("Boolean endsWithIgnoreCase(String suffix)", "The same, in any letter case.", |m, args| {
        m.work_on_both(args.this, &args[0])?;
        Ok(without_suffix_in_any_case(&args.this.str()?, &string(&args[0])?).is_some().into())
    }),
    native("Integer indexOf(String part)", "Where the part first occurs, or -1.", index_of),
    native("Integer indexOf(String part, Integer start)", "The same, from an index on.", index_of),
    native("Integer indexOfIgnoreCase(String part)", "As `indexOf`, in any letter case.", index_in_any_case),
    native(
        "Integer indexOfIgnoreCase(String part, Integer start)",
        "The same, from an index on.",
        index_in_any_case,
    ),
    native("Integer indexOfChar(Integer character)", "Where a character first occurs, or -1.", index_of_char),
    native(
        "Integer indexOfChar(Integer character, Integer start)",
        "The same, from an index on.",
        index_of_char,
    ),
    native(
        "Integer indexOfAny(String characters)",
        "Where one of the characters first occurs.",
        |m, args| Ok(index(first_among(m, args, true)?)),
    ),
    native(
        "Integer indexOfAnyBut(String characters)",
        "Where any other character first occurs.",
        |m, args| {
            let has_characters = !string(&args[0])?.is_empty();
            Ok(index(first_among(m, args, false)?.filter(|_| has_characters)))
        },
    ),
    native("Integer indexOfDifference(String other)", "Where the two first differ, or -1.", |m, args| {
        let (text, other) = (scanned(m, args)?, string(&args[0])?);
        Ok(index((text != other).then(|| text.unit_offset(shared_prefix(&text, &other).len()))))
    }),
    native("Integer lastIndexOf(String part)", "Where the part last occurs, or -1.", last_index_of),
    native("Integer lastIndexOf(String part, Integer end)", "The same, up to an index.", last_index_of),
    native(
        "Integer lastIndexOfIgnoreCase(String part)",
        "As `lastIndexOf`, in any letter case.",
        last_index_in_any_case,
    ),
    native(
        "Integer lastIndexOfIgnoreCase(String part, Integer end)",
        "The same, up to an index.",
        last_index_in_any_case,
    ),
    native(
        "Integer lastIndexOfChar(Integer character)",
        "Where a character last occurs, or -1.",
        last_index_of_char,
    ),
    native(
        "Integer lastIndexOfChar(Integer character, Integer end)",
        "The same, up to an index.",
        last_index_of_char,
    ),
    native(
        "String difference(String other)",
        "The rest of `other`, from where the two differ.",
        |m, args| {
            let (text, other) = (scanned(m, args)?, string(&args[0])?);
            made(m, &other[shared_prefix(&text, &other).len()..])
        },
    ),
    native(
        "static String getCommonPrefix(List<String> strings)",
        "What all of them start with.",
        common_prefix,
    ),
    native(
        "Integer getLevenshteinDistance(String other)",
        "How many edits lie between the two.",
        |m, args| Ok(edit_distance(m, args)?.into()),
    ),
    native(
        "Integer getLevenshteinDistance(String other, Integer threshold)",
        "The same, or -1 if that is more than the threshold.",
        bounded_edit_distance,
    ),
];

const SHORT_TEXT: usize = 32;

/// The byte offset of `part`. Most parts are one character, for which no searcher need be set up.
#[inline(always)]
pub fn find(text: &str, part: &str) -> Option<usize> {
    match *part.as_bytes() {
        [byte] if text.len() < SHORT_TEXT => text.bytes().position(|held| held == byte),
        _ => find_in_bulk(text.as_bytes(), part.as_bytes()),
    }
}

#[inline(never)]
fn find_in_bulk(text: &[u8], part: &[u8]) -> Option<usize> {
    match *part {
        [byte] => memchr::memchr(byte, text),
        // Setting a searcher up takes longer than trying each place in a short text.
        [first, ..] if text.len() < SHORT_TEXT => {
            text.windows(part.len()).position(|window| window[0] == first && window == part)
        }
        _ => memchr::memmem::find(text, part),
    }
}

/// In one letter case, with every index where it was.
fn folded(text: &Str) -> Str {
    if is_ascii(text) {
        return text.to_ascii_lowercase().into();
    }
    text.chars().map(super::reshape::lower).collect::<CompactString>().into()
}

pub fn without_prefix_in_any_case<'t>(text: &'t Str, prefix: &Str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(text.byte_offset(prefix.utf16_len()))?;
    equal_ignoring_case(start, prefix).then_some(rest)
}

pub fn without_suffix_in_any_case<'t>(text: &'t Str, suffix: &Str) -> Option<&'t str> {
    let (rest, end) =
        text.split_at_checked(text.byte_offset(text.utf16_len().checked_sub(suffix.utf16_len())?))?;
    equal_ignoring_case(end, suffix).then_some(rest)
}

fn index(found: Option<usize>) -> Value {
    found.map_or(Value::from(-1), Value::from)
}

/// Searches from the index in the second argument, if there is one.
#[inline]
fn first(machine: &mut Machine, args: Args, text: &Str, part: &str) -> Result<Value> {
    let start = args.values.get(1).map_or(Ok(0), count)?.min(text.utf16_len());
    let mut from = text.byte_offset(start);
    if text.unit_offset(from) < start {
        from = text.byte_offset(start + 1);
    }
    let found = find(&text[from..], part);
    machine.work(found.unwrap_or(text.len() - from) / super::BYTES_SCANNED_PER_STEP)?;
    Ok(index(found.map(|at| text.unit_offset(from + at))))
}

/// Searches back from the index in the second argument, if there is one.
fn last(args: Args, text: &Str, part: &str) -> Result<Value> {
    let Ok(latest) = usize::try_from(args.values.get(1).map_or(Ok(i32::MAX), integer)?) else {
        return Ok(index(None));
    };
    let end = text.floor_char_boundary(text.byte_offset(latest) + part.len());
    Ok(index(text[..end].rfind(part).map(|at| text.unit_offset(at))))
}

fn index_of(machine: &mut Machine, args: Args) -> Result<Value> {
    first(machine, args, &args.this.str()?, &string(&args[0])?)
}

fn index_in_any_case(machine: &mut Machine, args: Args) -> Result<Value> {
    machine.work_on(&args[0])?;
    let text = folded(&scanned(machine, args)?);
    first(machine, args, &text, &folded(&string(&args[0])?))
}

fn index_of_char(machine: &mut Machine, args: Args) -> Result<Value> {
    let Some(character) = char::from_u32(integer(&args[0])? as u32) else { return Ok(index(None)) };
    first(machine, args, &args.this.str()?, character.encode_utf8(&mut [0; 4]))
}

fn last_index_of(machine: &mut Machine, args: Args) -> Result<Value> {
    last(args, &scanned(machine, args)?, &string(&args[0])?)
}

fn last_index_in_any_case(machine: &mut Machine, args: Args) -> Result<Value> {
    machine.work_on(&args[0])?;
    last(args, &folded(&scanned(machine, args)?), &folded(&string(&args[0])?))
}

fn last_index_of_char(machine: &mut Machine, args: Args) -> Result<Value> {
    let Some(character) = char::from_u32(integer(&args[0])? as u32) else { return Ok(index(None)) };
    last(args, &scanned(machine, args)?, character.encode_utf8(&mut [0; 4]))
}

/// The index of the first character that is, or is not, among those of the argument.
fn first_among(machine: &mut Machine, args: Args, is_among: bool) -> Result<Option<usize>> {
    let (text, characters) = (scanned(machine, args)?, string(&args[0])?);
    machine.work(text.len() * (characters.len() / 1024))?;
    Ok(text.find(|character| characters.contains(character) == is_among).map(|at| text.unit_offset(at)))
}

fn shared_prefix<'t>(text: &'t str, other: &str) -> &'t str {
    let shared = text.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    &text[..text.floor_char_boundary(shared)]
}

fn common_prefix(machine: &mut Machine, args: Args) -> Result<Value> {
    let strings = machine.drain(required(&args[0])?)?;
    let strings: Vec<Str> = strings.iter().map(|text| text.str().unwrap_or_else(|_| "".into())).collect();
    machine.work(strings.iter().map(|text| text.len()).sum::<usize>() / super::BYTES_SCANNED_PER_STEP)?;
    made(machine, strings.iter().map(Str::as_str).reduce(shared_prefix).unwrap_or_default())
}

fn edit_distance(machine: &mut Machine, args: Args) -> Result<usize> {
    let (text, other) = (args.this.str()?, string(&args[0])?);
    machine.work((text.len() + 1) * (other.len() + 1) / 16)?;
    let units = |text: &str| text.encode_utf16().collect::<Vec<_>>();
    Ok(strsim::generic_levenshtein(&units(&text), &units(&other)))
}

fn bounded_edit_distance(machine: &mut Machine, args: Args) -> Result<Value> {
    let threshold = usize::try_from(integer(&args[1])?)
        .map_err(|_| Exc::STRING.throw("Threshold must not be negative"))?;
    Ok(index(Some(edit_distance(machine, args)?).filter(|&distance| distance <= threshold)))
}
