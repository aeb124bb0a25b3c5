//! The members of `String` that look at single characters, which are classed as Java classes them.

use super::{from_units, integer, made, required, scanned};
use crate::check::Type;
use crate::primitive::Str;
use crate::runtime::{Args, Exc, Fault, Machine, Member, Result, Value, native};
use regex_syntax::hir::{Class, HirKind};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

pub static MEMBERS: &[Member] = &[
    native("static Boolean isBlank(String text)", "Whether it is null, empty or white space.", |m, args| {
        Ok(is_blank(m, &args[0])?.into())
    }),
    native("static Boolean isNotBlank(String text)", "The opposite of `isBlank`.", |m, args| {
        Ok((!is_blank(m, &args[0])?).into())
    }),
    native("static Boolean isEmpty(String text)", "Whether it is null or empty.", |_, args| {
        Ok(is_empty(&args[0])?.into())
    }),
    native("static Boolean isNotEmpty(String text)", "The opposite of `isEmpty`.", |_, args| {
        Ok((!is_empty(&args[0])?).into())
    }),
    native("Boolean isAllLowerCase()", "Whether it is one or more small letters.", |m, args| {
        one_or_more(m, args, char::is_lowercase)
    }),
    native("Boolean isAllUpperCase()", "Whether it is one or more capitals.", |m, args| {
        one_or_more(m, args, char::is_uppercase)
    }),
    native("Boolean isAlpha()", "Whether it is one or more letters.", |m, args| {
        one_or_more(m, args, is_letter)
    }),
    native("Boolean isAlphaSpace()", "Whether it has only letters and spaces.", |m, args| {
        only(m, args, |c| c == ' ' || is_letter(c))
    }),
    native("Boolean isAlphanumeric()", "Whether it is one or more letters and digits.", |m, args| {
        one_or_more(m, args, |c| is_letter(c) || is_digit(c))
    }),
    native("Boolean isAlphanumericSpace()", "Whether it has only letters, digits and spaces.", |m, args| {
        only(m, args, |c| c == ' ' || is_letter(c) || is_digit(c))
    }),
    native("Boolean isNumeric()", "Whether it is one or more digits.", |m, args| {
        one_or_more(m, args, is_digit)
    }),
    native("Boolean isNumericSpace()", "Whether it has only digits and spaces.", |m, args| {
        only(m, args, |c| c == ' ' || is_digit(c))
    }),
    native("Boolean isAsciiPrintable()", "Whether it has only printable ASCII.", |m, args| {
        only(m, args, |c| matches!(c, ' '..='~'))
    }),
    native("Boolean isWhitespace()", "Whether it has only white space.", |m, args| {
        only(m, args, is_whitespace)
    }),
    native("Boolean containsWhitespace()", "Whether it has any white space.", |m, args| {
        Ok(scanned(m, args)?.contains(is_whitespace).into())
    }),
    native("Integer charAt(Integer index)", "The UTF-16 unit at an index.", |_, args| {
        Ok(unit(&args.this.str()?, integer(&args[0])?)?.into())
    }),
    native("Integer codePointAt(Integer index)", "The code point that starts at an index.", |_, args| {
        let (text, index) = (args.this.str()?, integer(&args[0])?);
        Ok(pair_at(&text, index).unwrap_or(unit(&text, index)?).into())
    }),
    native("Integer codePointBefore(Integer index)", "The code point that ends at an index.", |_, args| {
        let (text, index) = (args.this.str()?, integer(&args[0])?);
        Ok(pair_at(&text, index.saturating_sub(2)).unwrap_or(unit(&text, index.saturating_sub(1))?).into())
    }),
    native(
        "Integer codePointCount(Integer start, Integer end)",
        "How many code points a range has.",
        count_code_points,
    ),
    native(
        "Integer offsetByCodePoints(Integer index, Integer offset)",
        "The index some code points away.",
        step_code_points,
    ),
    native("List<Integer> getChars()", "The UTF-16 units.", |m, args| {
        let text = args.this.str()?;
        m.allocate(text.utf16_len() * 4)?;
        Ok(Value::new_list(Type::Integer, text.encode_utf16().map(|unit| i32::from(unit).into()).collect()))
    }),
    native(
        "static String fromCharArray(List<Integer> units)",
        "The string of these UTF-16 units.",
        from_char_array,
    ),
    native("List<String> splitByCharacterType()", "The runs of one Unicode category.", |m, args| {
        split_by_category(m, args, false)
    }),
    native(
        "List<String> splitByCharacterTypeCamelCase()",
        "The same, but a capital starts a word.",
        |m, args| split_by_category(m, args, true),
    ),
];

/// Unicode's general categories, of which the standard library knows too few.
const CATEGORIES: [&str; 28] = [
    "Lu", "Ll", "Lt", "Lm", "Lo", "Nd", "Nl", "No", "Mn", "Mc", "Me", "Zs", "Zl", "Zp", "Cc", "Cf", "Co",
    "Pc", "Pd", "Ps", "Pe", "Pi", "Pf", "Po", "Sm", "Sc", "Sk", "So",
];

fn category(character: char) -> &'static str {
    static RANGES: LazyLock<Vec<(RangeInclusive<char>, &str)>> = LazyLock::new(|| {
        let mut ranges: Vec<_> = CATEGORIES
            .iter()
            .flat_map(|&name| ranges_of(name).into_iter().map(move |range| (range, name)))
            .collect();
        ranges.sort_by_key(|(range, _)| *range.start());
        ranges
    });
    let look_up = || {
        let (range, name) = RANGES.get(RANGES.partition_point(|(range, _)| *range.end() < character))?;
        range.contains(&character).then_some(*name)
    };
    match character {
        'A'..='Z' => "Lu",
        'a'..='z' => "Ll",
        '0'..='9' => "Nd",
        ' ' => "Zs",
        _ => look_up().unwrap_or("Cn"),
    }
}

fn ranges_of(category: &str) -> Vec<RangeInclusive<char>> {
    match regex_syntax::parse(&format!(r"\p{{{category}}}")).map(|parsed| parsed.into_kind()) {
        Ok(HirKind::Class(Class::Unicode(class))) => {
            class.iter().map(|range| range.start()..=range.end()).collect()
        }
        // A category of one character.
        Ok(HirKind::Literal(only)) => String::from_utf8_lossy(&only.0).chars().map(|it| it..=it).collect(),
        _ => Vec::new(),
    }
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() && category(character).starts_with('L')
}

fn is_digit(character: char) -> bool {
    character.is_numeric() && category(character) == "Nd"
}

/// Java leaves out the spaces that do not break a line, and counts ASCII's four separators.
pub fn is_whitespace(character: char) -> bool {
    match character {
        '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}' => false,
        '\u{1c}'..='\u{1f}' => true,
        _ => character.is_whitespace(),
    }
}

fn is_blank(machine: &mut Machine, text: &Value) -> Result<bool> {
    let Some(text) = text.present().map(Value::str).transpose()? else { return Ok(true) };
    all(machine, &text, is_whitespace)
}

#[inline]
fn all(machine: &mut Machine, text: &str, test: impl Fn(char) -> bool) -> Result<bool> {
    let failing = text.find(|character| !test(character));
    machine.work(failing.unwrap_or(text.len()) / 16)?;
    Ok(failing.is_none())
}

fn is_empty(text: &Value) -> Result<bool> {
    Ok(text.is_null() || text.str()?.is_empty())
}

fn only(machine: &mut Machine, args: Args, test: fn(char) -> bool) -> Result<Value> {
    Ok(all(machine, &args.this.str()?, test)?.into())
}

fn one_or_more(machine: &mut Machine, args: Args, test: fn(char) -> bool) -> Result<Value> {
    if is_empty(args.this)? { Ok(false.into()) } else { only(machine, args, test) }
}

fn out_of_range(index: i32) -> Fault {
    Exc::STRING.throw(format!("String index out of range: {index}"))
}

fn unit(text: &Str, index: i32) -> Result<i32> {
    let unit = usize::try_from(index).ok().and_then(|index| text.unit_at(index));
    unit.map(i32::from).ok_or_else(|| out_of_range(index))
}

/// The code point of a surrogate pair that starts at this index.
fn pair_at(text: &Str, index: i32) -> Option<i32> {
    let index = usize::try_from(index).ok()?;
    let character = char::decode_utf16([text.unit_at(index)?, text.unit_at(index + 1)?]).next()?.ok()?;
    (character.len_utf16() == 2).then_some(character as i32)
}

fn within(text: &Str, least: i32, index: i32) -> Result<i32> {
    if (least..=text.utf16_len() as i32).contains(&index) { Ok(index) } else { Err(out_of_range(index)) }
}

fn count_code_points(machine: &mut Machine, args: Args) -> Result<Value> {
    let text = scanned(machine, args)?;
    let start = within(&text, 0, integer(&args[0])?)?;
    let end = within(&text, start, integer(&args[1])?)?;
    Ok(text.slice(start as usize, end as usize).chars().count().into())
}

fn step_code_points(machine: &mut Machine, args: Args) -> Result<Value> {
    let (text, offset) = (args.this.str()?, integer(&args[1])?);
    let mut index = within(&text, 0, integer(&args[0])?)?;
    for _ in 0..offset.unsigned_abs() {
        machine.work(1)?;
        let crosses_pair = pair_at(&text, if offset < 0 { index - 2 } else { index }).is_some();
        index = within(&text, 0, index + offset.signum() * (1 + i32::from(crosses_pair)))?;
    }
    Ok(index.into())
}

fn from_char_array(machine: &mut Machine, args: Args) -> Result<Value> {
    let mut units = Vec::new();
    for item in machine.drain(required(&args[0])?)? {
        let code = item.int()?;
        match char::from_u32(code as u32) {
            Some(character) => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
            None => units.push(code as u16),
        }
    }
    made(machine, from_units(units))
}

fn split_by_category(machine: &mut Machine, args: Args, camel_case: bool) -> Result<Value> {
    let text = args.this.str()?;
    machine.allocate(text.len() * 4)?;
    let (mut bounds, mut previous) = (Vec::new(), (0, ""));
    for (at, kind) in text.char_indices().map(|(at, character)| (at, category(character))) {
        if kind != previous.1 {
            bounds.push(if camel_case && (previous.1, kind) == ("Lu", "Ll") { previous.0 } else { at });
        }
        previous = (at, kind);
    }
    bounds.push(text.len());
    bounds.dedup();
    Ok(Value::strings(bounds.windows(2).map(|bounds| &text[bounds[0]..bounds[1]])))
}
