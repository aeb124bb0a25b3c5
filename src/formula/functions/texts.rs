//! Functions of text.

use super::{Function, check_length, function, join, number, str, text, whole};
use crate::formula::evaluate::{Halt, Outcome};
use crate::formula::tree::Kind::{Any, Boolean, Number, Text};
use crate::primitive::{Decimal, RecordId, equal_ignoring_case};
use crate::regex::{self, Budget, Extent, Search};
use crate::runtime::{Cause, Fault, Machine};
use crate::spelling::escape_html;
use crate::store::Cell;
use std::cell::RefCell;

pub static FUNCTIONS: &[Function] = &[
    function("TEXT", &[Any], Text, to_text),
    function("VALUE", &[Text], Number, |_, args| {
        Decimal::parse(str(&args[0]).trim()).map(Cell::from).ok_or(Halt::Failed("The text is not a number"))
    }),
    function("ISNUMBER", &[Text], Boolean, |_, args| {
        Ok(Decimal::parse(str(&args[0]).trim()).is_some().into())
    })
    .taking_blanks(),
    function("LEN", &[Text], Number, |_, args| Ok(number(str(&args[0]).chars().count() as i64)))
        .taking_blanks(),
    function("LEFT", &[Text, Number], Text, |_, args| Ok(part(&args[0], 0, count(&args[1])?))),
    function("RIGHT", &[Text, Number], Text, |_, args| {
        Ok(part(&args[0], str(&args[0]).chars().count().saturating_sub(count(&args[1])?), usize::MAX))
    }),
    function("MID", &[Text, Number, Number], Text, |_, args| {
        Ok(part(&args[0], count(&args[1])?.saturating_sub(1), count(&args[2])?))
    }),
    function("LOWER", &[Text, Text], Text, |_, args| Ok(str(&args[0]).to_lowercase().into()))
        .with_arity(1..=2),
    function("UPPER", &[Text, Text], Text, |_, args| Ok(str(&args[0]).to_uppercase().into()))
        .with_arity(1..=2),
    function("INITCAP", &[Text], Text, capitalise),
    function("TRIM", &[Text], Text, |_, args| Ok(text(str(&args[0]).trim()))),
    function("REVERSE", &[Text], Text, |_, args| Ok(str(&args[0]).chars().rev().collect::<String>().into())),
    function("LPAD", &[Text, Number, Text], Text, |_, args| pad(args, true)).with_arity(2..=3),
    function("RPAD", &[Text, Number, Text], Text, |_, args| pad(args, false)).with_arity(2..=3),
    function("BEGINS", &[Text, Text], Boolean, |_, args| Ok(str(&args[0]).starts_with(str(&args[1])).into()))
        .taking_blanks(),
    function("CONTAINS", &[Text, Text], Boolean, |_, args| Ok(str(&args[0]).contains(str(&args[1])).into()))
        .taking_blanks(),
    function("FIND", &[Text, Text, Number], Number, find).with_arity(2..=3).taking_blanks(),
    function("SUBSTITUTE", &[Text, Text, Text], Text, substitute).taking_blanks(),
    function("REGEX", &[Text, Text], Boolean, matches_pattern).taking_blanks(),
    function("ASCII", &[Text], Number, |_, args| {
        Ok(str(&args[0]).chars().next().map_or(Cell::Null, |first| number(u32::from(first))))
    }),
    function("CHR", &[Number], Text, |_, args| {
        Ok(char::from_u32(whole(&args[0])? as u32).map(String::from).into())
    }),
    function("CASESAFEID", &[Text], Text, |_, args| {
        Ok(RecordId::parse(str(&args[0])).map_or_else(|| args[0].clone(), |id| id.to_string().into()))
    }),
    function("ISPICKVAL", &[Text, Text], Boolean, |_, args| Ok(args[0].matches(&args[1]).into()))
        .taking_blanks(),
    function("INCLUDES", &[Text, Text], Boolean, |_, args| {
        Ok(str(&args[0]).split(';').any(|chosen| equal_ignoring_case(chosen, str(&args[1]))).into())
    })
    .taking_blanks(),
    function("PICKLISTCOUNT", &[Text], Number, |_, args| {
        Ok(number(str(&args[0]).split_terminator(';').count() as i64))
    })
    .taking_blanks(),
    function("BR", &[], Text, |_, _| Ok("<br>".into())),
    function("HYPERLINK", &[Text, Text, Text], Text, |_, args| {
        let target = args.get(2).map_or("_blank", str);
        join(&[
            "<a href=\"",
            &escape_html(str(&args[0])),
            "\" target=\"",
            &escape_html(target),
            "\">",
            str(&args[1]),
            "</a>",
        ])
    })
    .with_arity(2..=3)
    .taking_blanks(),
    function("IMAGE", &[Text, Text, Number], Text, image).with_arity(2..=4).taking_blanks(),
    function("HTMLENCODE", &[Text], Text, |_, args| join(&[&escape_html(str(&args[0]))])),
    function("URLENCODE", &[Text], Text, |_, args| {
        join(&[&form_urlencoded::byte_serialize(str(&args[0]).as_bytes()).collect::<String>()])
    }),
];

fn to_text(_: &Machine, args: &[Cell]) -> Outcome {
    Ok(match &args[0] {
        // As in the database, a fraction has no zero before its point.
        cell if let Some(number) = cell.as_decimal() => match number
            .without_trailing_zeros()
            .to_plain_string()
        {
            digits if digits.trim_start_matches('-').starts_with("0.") => digits.replacen('0', "", 1).into(),
            digits => digits.into(),
        },
        Cell::Bool(flag) => flag.get().to_string().into(),
        Cell::Date(date) => date.get().to_string().into(),
        Cell::Datetime(instant) => format!("{instant}Z").into(),
        Cell::Time(time) => time.get().to_string().trim_end_matches('Z').into(),
        other => other.clone(),
    })
}

/// A negative count is 0.
fn count(cell: &Cell) -> Outcome<usize> {
    Ok(whole(cell)?.max(0) as usize)
}

fn part(whole: &Cell, start: usize, length: usize) -> Cell {
    text(&str(whole).chars().skip(start).take(length).collect::<String>())
}

fn capitalise(_: &Machine, args: &[Cell]) -> Outcome {
    let mut result = String::new();
    for word in str(&args[0]).split_inclusive(|letter: char| !letter.is_alphanumeric()) {
        let mut letters = word.chars();
        result.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        result.extend(letters.flat_map(char::to_lowercase));
    }
    Ok(result.into())
}

fn pad(args: &[Cell], on_left: bool) -> Outcome {
    let length = count(&args[1])?;
    check_length(length)?;
    let kept = part(&args[0], 0, length);
    let filler = args.get(2).map_or(" ", str).chars().cycle();
    let padding: String = filler.take(length - str(&kept).chars().count()).collect();
    join(&if on_left { [&padding, str(&kept)] } else { [str(&kept), &padding] })
}

/// The place from 1, or 0.
fn find(_: &Machine, args: &[Cell]) -> Outcome {
    let (sought, within) = (str(&args[0]), str(&args[1]));
    let skipped = args.get(2).map_or(Ok(1), count)?.checked_sub(1).filter(|_| !sought.is_empty());
    let start = skipped.and_then(|skipped| within.char_indices().nth(skipped)).map(|(byte, _)| byte);
    let found = start.and_then(|start| Some(start + within[start..].find(sought)?));
    Ok(number(found.map_or(0, |byte| within[..byte].chars().count() as i64 + 1)))
}

fn substitute(_: &Machine, args: &[Cell]) -> Outcome {
    let [within, old, new] = [0, 1, 2].map(|index| str(&args[index]));
    if old.is_empty() {
        return Ok(args[0].clone());
    }
    check_length(within.len() + within.matches(old).count() * new.len())?;
    Ok(text(&within.replace(old, new)))
}

/// A formula takes none of the transaction's CPU time, so each search has steps of its own.
struct Allowance(usize);

impl Budget for Allowance {
    fn work(&mut self, steps: usize) -> Result<(), Fault> {
        self.0 = self.0.checked_sub(steps).ok_or_else(regex::too_complicated)?;
        Ok(())
    }
}

fn matches_pattern(_: &Machine, args: &[Cell]) -> Outcome {
    const STEPS: usize = 1_000_000;
    thread_local! {
        static COMPILED: RefCell<regex::Cache> = RefCell::default();
    }
    let (search, pattern) = (Search::new(str(&args[0]), Extent::Whole, false), str(&args[1]));
    let found = COMPILED
        .with_borrow_mut(|cache| cache.get(pattern).map_or_else(|| cache.compile(&pattern.into()), Ok))
        .and_then(|regex| regex.run(&mut Allowance(STEPS), search));
    found.map(|found| found.is_some().into()).map_err(|fault| match fault.cause() {
        Cause::Stop(_) => Halt::Fault(fault),
        Cause::Fatal(..) => Halt::Failed("Regex too complicated"),
        _ => Halt::Failed("Invalid regular expression"),
    })
}

fn image(_: &Machine, args: &[Cell]) -> Outcome {
    let size = match args {
        [_, _, height, width] => {
            format!(" style=\"height:{}px; width:{}px;\"", whole(height)?, whole(width)?)
        }
        _ => String::new(),
    };
    join(&[
        "<img src=\"",
        &escape_html(str(&args[0])),
        "\" alt=\"",
        &escape_html(str(&args[1])),
        "\"",
        &size,
        " border=\"0\"/>",
    ])
}
