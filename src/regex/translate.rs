//! Rewrites Java's syntax for regular expressions in the engine's, and refuses what Java refuses.

use super::classes;
use crate::runtime::{Exc, Fault, Result};
use fancy_regex::{Error, Expr, ParseError};
use rustc_hash::FxHashMap;

/// Java's line ends, inside a class.
const LINE_ENDS: &str = r"\n\r\x{85}\x{2028}\x{2029}";
const DEEPEST: usize = 64;
/// Matches anywhere, at the price of a read. No automaton can run it, so the engine backtracks through what is
/// beside it.
const STEP: &str = r"(?>\A|)";
/// A group that must repeat more often than this takes a step each time.
const UNCOUNTED_ROUNDS: u32 = 4;
/// The size of a repeated group in a lookbehind, where no step can count its rounds.
const LARGEST_BEHIND: usize = 100_000;
/// A Unicode class takes an automaton as many states as this many plain characters.
const UNICODE_CLASS_SIZE: usize = 16;

#[derive(Clone, Copy, Default)]
pub struct Spelling {
    /// The match must reach the end of the input.
    pub whole: bool,
    /// The input ends in a line break or is empty. Only there do Java's anchors differ from the engine's, and
    /// need the slower lookahead.
    pub at_line_end: bool,
    /// Repetition is kept from the automata.
    pub stepwise: bool,
}

#[derive(Default)]
pub struct Translation {
    pub pattern: String,
    /// Present if the expression matches just this text.
    pub literal: Option<String>,
    pub groups: usize,
    /// About how many characters and classes it has with each `{n}` written out.
    pub size: usize,
    pub has_anchors: bool,
    pub has_backreference: bool,
    /// Whether a lookbehind may read back to the start of a long text.
    pub looks_far_behind: bool,
    names: FxHashMap<String, usize>,
}

impl Translation {
    pub fn group_named(&self, name: &str) -> Option<usize> {
        self.names.get(name).copied()
    }

    /// The group's number that starts `text`, and its length: one digit, and more while such a group exists.
    pub fn group_number(&self, text: &str) -> Option<(usize, usize)> {
        let digits = text.bytes().take_while(u8::is_ascii_digit).take(4).count();
        let mut readings =
            (1..=digits).rev().filter_map(|length| Some((text[..length].parse().ok()?, length)));
        readings.find(|&(number, length)| length == 1 || number <= self.groups)
    }
}

/// Those that the translation applies itself. The engine sees only `i`.
#[derive(Clone, Copy, Default)]
struct Flags {
    ignores_case: bool,
    multiline: bool,
    dot_matches_all: bool,
    comments: bool,
    unix_lines: bool,
    unicode_case: bool,
    unicode_classes: bool,
    in_lookbehind: bool,
}

/// How far the translation had come.
#[derive(Clone, Copy)]
struct Mark {
    length: usize,
    size: usize,
}

/// What may stand in a character class.
enum Item {
    Code(u32),
    Class(String),
}

struct Translator<'s> {
    source: &'s str,
    rest: &'s str,
    spelling: Spelling,
    flags: Flags,
    /// The start of each open group, and the flags outside it.
    enclosing: Vec<(Mark, Flags)>,
    /// The start of what a quantifier here would repeat.
    repeatable: Option<Mark>,
    out: Translation,
}

pub fn translate(source: &str, spelling: Spelling) -> Result<Translation> {
    let out = Translation { literal: Some(String::new()), ..Translation::default() };
    let (flags, enclosing, repeatable) = Default::default();
    let mut translator = Translator { source, rest: source, spelling, flags, enclosing, repeatable, out };
    while let Some(character) = translator.next_significant() {
        translator.term(character)?;
    }
    if !translator.enclosing.is_empty() {
        return Err(invalid("Unclosed group", source, source.chars().count()));
    }
    let (step, mut out) = (translator.step(), translator.out);
    if spelling.whole || spelling.stepwise {
        out.pattern = format!("(?:{}){step}{}", out.pattern, if spelling.whole { r"\z" } else { "" });
    }
    Ok(out)
}

pub fn invalid(problem: &str, source: &str, index: usize) -> Fault {
    Exc::STRING
        .throw(format!("Invalid regex: {problem} near index {index}\n{source}\n{}^", " ".repeat(index)))
}

pub fn too_complicated() -> Fault {
    Exc::LIMIT.fatal("Regex too complicated")
}

/// The engine repeats no bare lookaround, `\G` or empty group. Java does.
fn is_unrepeatable(atom: &str) -> bool {
    let parsed = || Expr::parse_tree(&format!("{atom}*"));
    atom.starts_with("(?") && matches!(parsed(), Err(Error::ParseError(_, ParseError::TargetNotRepeatable)))
}

/// A code point as the engine reads it anywhere.
fn spelt(code: u32) -> String {
    char::from_u32(code)
        .filter(char::is_ascii_alphanumeric)
        .map_or_else(|| format!(r"\x{{{code:X}}}"), String::from)
}

/// The inside of a class for a range. Text holds whole pairs only, so surrogates stand for what pairs encode.
fn spelt_range(low: u32, high: u32) -> String {
    let parts =
        [(low, high.min(0xD7FF)), (low.max(0xE000), high)].into_iter().filter(|(low, high)| low <= high);
    let pairs = (low <= 0xDFFF && high >= 0xD800).then_some((0x10000, 0x10FFFF));
    parts.chain(pairs).map(|(low, high)| format!("{}-{}", spelt(low), spelt(high))).collect()
}

impl<'s> Translator<'s> {
    fn error(&self, problem: &str) -> Fault {
        let read = &self.source[..self.source.len() - self.rest.len()];
        invalid(problem, self.source, read.chars().count().saturating_sub(1))
    }

    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    fn next_significant(&mut self) -> Option<char> {
        loop {
            match self.next()? {
                '#' if self.flags.comments => self.rest = self.rest.split_once('\n').unwrap_or_default().1,
                space if self.flags.comments && space.is_ascii_whitespace() => {}
                other => return Some(other),
            }
        }
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn up_to(&mut self, closing: char, problem: &str) -> Result<&'s str> {
        let (inside, rest) = self.rest.split_once(closing).ok_or_else(|| self.error(problem))?;
        self.rest = rest;
        Ok(inside)
    }

    /// What follows `\Q`.
    fn quoted(&mut self) -> &'s str {
        let (quoted, rest) = self.rest.split_once(r"\E").unwrap_or((self.rest, ""));
        self.rest = rest;
        quoted
    }

    fn mark(&self) -> Mark {
        Mark { length: self.out.pattern.len(), size: self.out.size }
    }

    fn grow(&mut self, size: usize) {
        self.out.size = self.out.size.saturating_add(size);
    }

    fn push(&mut self, syntax: &str, can_repeat: bool) {
        self.repeatable = can_repeat.then_some(self.mark());
        self.out.pattern.push_str(syntax);
        self.grow(match can_repeat {
            true if [r"\p", r"\w", r"\d"].iter().any(|class| syntax.contains(class)) => UNICODE_CLASS_SIZE,
            _ => usize::from(can_repeat),
        });
    }

    fn emit(&mut self, syntax: &str, can_repeat: bool) {
        self.push(syntax, can_repeat);
        self.out.literal = None;
    }

    /// A lookbehind gets none, since the engine runs it backwards.
    fn step(&self) -> &'static str {
        if self.spelling.stepwise && !self.flags.in_lookbehind { STEP } else { "" }
    }

    fn emit_backreference(&mut self, number: usize) {
        self.out.has_backreference = true;
        self.emit(&format!(r"(?:{}\{number})", self.step()), true);
    }

    fn emit_character(&mut self, character: char) {
        let keeps_case = self.flags.ignores_case && !self.flags.unicode_case && !character.is_ascii();
        let spelling = spelt(character.into());
        self.push(&if keeps_case { format!("(?-i:{spelling})") } else { spelling }, true);
        self.out.literal.iter_mut().for_each(|literal| literal.push(character));
    }

    fn emit_anchor(&mut self, plain: &str, at_line_end: &str) {
        self.out.has_anchors = true;
        self.emit(if self.spelling.at_line_end { at_line_end } else { plain }, true);
    }

    fn emit_end_of_input(&mut self) {
        let before_break = format!(r"(?:\z|(?=\r\n\z)|(?!(?<=\r)\n)(?=[{LINE_ENDS}]\z))");
        self.emit_anchor(r"\z", if self.flags.unix_lines { r"(?=\n?\z)" } else { &before_break });
    }

    fn term(&mut self, character: char) -> Result<()> {
        match character {
            '\\' => self.escape()?,
            '[' => self.class(0).map(|class| self.emit(&class, true))?,
            '(' => self.open_group()?,
            ')' => {
                let (start, flags) =
                    self.enclosing.pop().ok_or_else(|| self.error("Unmatched closing ')'"))?;
                self.emit(")", true);
                (self.repeatable, self.flags) = (Some(start), flags);
            }
            '|' => self.emit("|", false),
            '.' if self.flags.dot_matches_all => self.emit("(?s:.)", true),
            '.' if self.flags.unix_lines => self.emit(".", true),
            '.' => self.emit(&format!("[^{LINE_ENDS}]"), true),
            '^' if self.flags.multiline && self.flags.unix_lines => {
                self.emit_anchor("(?m:^)", r"(?:(?m:^)(?!\z))")
            }
            '$' if self.flags.multiline && self.flags.unix_lines => self.emit_anchor("(?m:$)", "(?m:$)"),
            '^' if self.flags.multiline => self.emit_anchor("(?Rm:^)", r"(?:(?Rm:^)(?!\z))"),
            '^' => self.emit_anchor(r"\A", r"\A"),
            '$' if self.flags.multiline => self.emit_anchor("(?Rm:$)", "(?Rm:$)"),
            '$' => self.emit_end_of_input(),
            '*' | '+' | '?' if self.repeatable.is_none() => {
                return Err(self.error(&format!("Dangling meta character '{character}'")));
            }
            '*' => self.quantifier("*", 0, None),
            '+' => self.quantifier("+", 1, None),
            '?' => self.quantifier("?", 0, Some(1)),
            '{' => self.counted()?,
            plain => self.emit_character(plain),
        }
        Ok(())
    }

    fn quantifier(&mut self, syntax: &str, least: u32, most: Option<u32>) {
        let manner = ["?", "+"].into_iter().find(|manner| self.eat(manner)).unwrap_or_default();
        // With nothing before it, Java repeats the empty string.
        let Some(start) = self.repeatable else { return };
        let copies = most.unwrap_or(least).max(1) as usize;
        self.grow((self.out.size - start.size).saturating_mul(copies - 1));
        self.out.looks_far_behind |= self.flags.in_lookbehind && most.is_none_or(|most| most > 1000);
        if is_unrepeatable(&self.out.pattern[start.length..]) {
            self.out.pattern.insert_str(start.length, "(?>");
            self.out.pattern.push(')');
        }
        let step = self.step();
        // A group may read nothing, and so go round uncounted.
        if least > UNCOUNTED_ROUNDS && !step.is_empty() && self.out.pattern[start.length..].starts_with('(') {
            self.out.pattern.insert_str(start.length, &format!("(?:{step}"));
            self.out.pattern.push(')');
        }
        // Automata would read a possessive `+` as a second quantifier.
        let (opening, lazy, closing) = if manner == "+" { ("(?>", "", ")") } else { ("", manner, "") };
        self.out
            .pattern
            .insert_str(start.length, &format!("{opening}{}", if copies > 1 { step } else { "" }));
        self.emit(&format!("{syntax}{lazy}{step}{closing}"), false);
    }

    fn counted(&mut self) -> Result<()> {
        if !self.rest.starts_with(|next: char| next.is_ascii_digit()) {
            return Err(self.error("Illegal repetition"));
        }
        let counts = self.up_to('}', "Unclosed counted closure")?;
        let (least, most) = counts.split_once(',').unwrap_or((counts, counts));
        let group = self.repeatable.filter(|start| self.out.pattern[start.length..].starts_with('('));
        match (least.parse::<u32>(), (!most.is_empty()).then(|| most.parse()).transpose()) {
            (Ok(least), Ok(Some(most))) if least > most => return Err(self.error("Illegal repetition range")),
            (Ok(least), Ok(most)) => self.quantifier(&format!("{{{counts}}}"), least, most),
            _ => return Err(self.error("Unclosed counted closure")),
        }
        if self.flags.in_lookbehind && group.is_some_and(|start| self.out.size - start.size > LARGEST_BEHIND)
        {
            return Err(too_complicated());
        }
        Ok(())
    }

    fn open_group(&mut self) -> Result<()> {
        if self.enclosing.len() > DEEPEST {
            return Err(too_complicated());
        }
        self.enclosing.push((self.mark(), self.flags));
        if let Some(kind) = ["?:", "?=", "?!", "?>", "?<=", "?<!"].into_iter().find(|kind| self.eat(kind)) {
            self.flags.in_lookbehind |= kind.starts_with("?<");
            self.emit(&format!("({kind}{}", self.step()), false);
            return Ok(());
        }
        if self.eat("?<") {
            let name = self.up_to('>', "named capturing group is missing trailing '>'")?;
            if self.out.names.insert(name.into(), self.out.groups + 1).is_some() {
                return Err(self.error(&format!("Named capturing group <{name}> is already defined")));
            }
        } else if self.eat("?") {
            return self.inline_flags();
        }
        self.out.groups += 1;
        self.emit("(", false);
        Ok(())
    }

    fn inline_flags(&mut self) -> Result<()> {
        let mut on = true;
        let ending = loop {
            match self.next() {
                Some('-') => on = false,
                Some('i') => self.flags.ignores_case = on,
                Some('m') => self.flags.multiline = on,
                Some('s') => self.flags.dot_matches_all = on,
                Some('x') => self.flags.comments = on,
                Some('d') => self.flags.unix_lines = on,
                Some('u') => self.flags.unicode_case = on,
                Some('U') => (self.flags.unicode_classes, self.flags.unicode_case) = (on, on),
                Some(ending @ (':' | ')')) => break ending,
                _ => return Err(self.error("Unknown inline modifier")),
            }
        };
        if ending == ')' {
            self.enclosing.pop();
        }
        self.emit(&format!("(?{}i{ending}", if self.flags.ignores_case { "" } else { "-" }), false);
        Ok(())
    }

    fn escape(&mut self) -> Result<()> {
        if let Some((number, length)) =
            self.out.group_number(self.rest).filter(|_| !self.rest.starts_with('0'))
        {
            self.rest = &self.rest[length..];
            self.emit_backreference(number);
            return Ok(());
        }
        match self.next().ok_or_else(|| self.error("Unexpected internal error"))? {
            'Q' => self.quoted().chars().for_each(|character| self.emit_character(character)),
            'A' => self.emit_anchor(r"\A", r"\A"),
            'z' => self.emit_anchor(r"\z", r"\z"),
            'Z' => self.emit_end_of_input(),
            same @ ('b' | 'B' | 'G' | 'R') => self.emit(&format!(r"(?:\{same})"), true),
            'k' if self.eat("<") => {
                let name = self.up_to('>', "named capturing group is missing trailing '>'")?;
                let missing = || self.error(&format!("named capturing group <{name}> does not exist"));
                let number = self.out.group_named(name).ok_or_else(missing)?;
                self.emit_backreference(number);
            }
            letter => match self.escaped_item(letter)? {
                Item::Class(class) => self.emit(&class, true),
                Item::Code(code) => match char::from_u32(code) {
                    Some(character) => self.emit_character(character),
                    None => self.emit(r"[^\s\S]", true),
                },
            },
        }
        Ok(())
    }

    /// An escape that means the same in a class and out of one.
    fn escaped_item(&mut self, letter: char) -> Result<Item> {
        let class =
            |inside: &str| Item::Class(format!("[{}{inside}]", if letter.is_uppercase() { "^" } else { "" }));
        if let Some(inside) = classes::shorthand(letter, self.flags.unicode_classes) {
            return Ok(class(inside));
        }
        Ok(Item::Code(match letter {
            'p' | 'P' => return Ok(class(&self.property()?)),
            't' => 0x9,
            'n' => 0xA,
            'f' => 0xC,
            'r' => 0xD,
            'a' => 0x7,
            'e' => 0x1B,
            'c' => self
                .next()
                .map(|letter| u32::from(letter) ^ 0x40)
                .ok_or_else(|| self.error("Illegal control escape sequence"))?,
            '0' => self.number(8, 1, if self.rest < "4" { 3 } else { 2 }, "Illegal octal escape sequence")?,
            'x' if self.eat("{") => {
                let code = u32::from_str_radix(self.up_to('}', "Unclosed hexadecimal escape sequence")?, 16);
                code.ok()
                    .filter(|&code| code <= char::MAX.into())
                    .ok_or_else(|| self.error("Illegal hexadecimal escape sequence"))?
            }
            'x' => self.number(16, 2, 2, "Illegal hexadecimal escape sequence")?,
            'u' => self.unicode_escape()?,
            other if other.is_ascii_alphanumeric() => {
                return Err(self.error("Illegal/unsupported escape sequence"));
            }
            other => other.into(),
        }))
    }

    fn number(&mut self, radix: u32, fewest: usize, most: usize, problem: &str) -> Result<u32> {
        let (digits, rest) = self
            .rest
            .split_at(self.rest.chars().take(most).take_while(|digit| digit.is_digit(radix)).count());
        self.rest = rest;
        u32::from_str_radix(digits, radix)
            .ok()
            .filter(|_| digits.len() >= fewest)
            .ok_or_else(|| self.error(problem))
    }

    fn unicode_escape(&mut self) -> Result<u32> {
        let unit = self.number(16, 4, 4, "Illegal Unicode escape sequence")?;
        let low = self.rest.strip_prefix(r"\u").and_then(|rest| u32::from_str_radix(rest.get(..4)?, 16).ok());
        match (unit, low) {
            (0xD800..0xDC00, Some(low @ 0xDC00..0xE000)) => {
                self.rest = &self.rest[6..];
                Ok(0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00))
            }
            _ => Ok(unit),
        }
    }

    fn property(&mut self) -> Result<String> {
        let name = if self.eat("{") {
            self.up_to('}', "Unclosed character family")?.into()
        } else {
            String::from_iter(self.next())
        };
        classes::property(&name, self.flags.unicode_classes)
            .ok_or_else(|| Fault::unsupported(format!(r"\p{{{name}}} in a regular expression")))
    }

    /// What follows `[`.
    fn class(&mut self, depth: usize) -> Result<String> {
        if depth > DEEPEST {
            return Err(too_complicated());
        }
        let mut class = String::from(if self.eat("^") { "[^" } else { "[" });
        let empty = class.len();
        loop {
            match self.next_significant().ok_or_else(|| self.error("Unclosed character class"))? {
                ']' if class.len() > empty => return Ok(class + "]"),
                '[' => class += &self.class(depth + 1)?,
                '&' if self.eat("&") => {
                    class += if class.len() > empty && !self.rest.starts_with(']') { "&&" } else { "" }
                }
                '\\' if self.eat("Q") => {
                    class.extend(self.quoted().chars().map(|character| spelt(character.into())))
                }
                first => match self.class_item(first)? {
                    Item::Class(inner) => class += &inner,
                    Item::Code(low) => class += &self.range_from(low)?,
                },
            }
        }
    }

    fn class_item(&mut self, first: char) -> Result<Item> {
        if first != '\\' {
            return Ok(Item::Code(first.into()));
        }
        let letter = self.next().ok_or_else(|| self.error("Unclosed character class"))?;
        self.escaped_item(letter)
    }

    fn range_from(&mut self, low: u32) -> Result<String> {
        if self.rest.starts_with("-]") || self.rest.starts_with("-[") || !self.eat("-") {
            return Ok(spelt_range(low, low));
        }
        match self.next().map(|first| self.class_item(first)).transpose()? {
            Some(Item::Code(high)) if high >= low => Ok(spelt_range(low, high)),
            _ => Err(self.error("Illegal character range")),
        }
    }
}
