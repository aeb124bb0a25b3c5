//! Reads JSON a token at a time, and words its complaints as the platform's parser does.
//!
//! serde_json cannot stand in: `JSONParser` stops between any two tokens and gives a number's text as written,
//! programs match on the wording of errors, and what follows the first value is never read.

use crate::primitive::Str;
use crate::runtime::{Exc, Fault, Result};
use std::fmt::Display;
use std::ops::Range;

/// Below the depth that a native walk may reach, so that deep input is an exception that Apex can catch.
pub const DEEPEST: usize = 900;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    StartObject,
    EndObject,
    StartArray,
    EndArray,
    Name,
    String,
    Int,
    Float,
    True,
    False,
    Null,
}

impl Token {
    /// Its name in `JSONToken`.
    pub fn name(self) -> &'static str {
        match self {
            Token::StartObject => "START_OBJECT",
            Token::EndObject => "END_OBJECT",
            Token::StartArray => "START_ARRAY",
            Token::EndArray => "END_ARRAY",
            Token::Name => "FIELD_NAME",
            Token::String => "VALUE_STRING",
            Token::Int => "VALUE_NUMBER_INT",
            Token::Float => "VALUE_NUMBER_FLOAT",
            Token::True => "VALUE_TRUE",
            Token::False => "VALUE_FALSE",
            Token::Null => "VALUE_NULL",
        }
    }

    pub fn opens(self) -> bool {
        matches!(self, Token::StartObject | Token::StartArray)
    }
}

/// How a message gives a place in the input. Typed reading has its own way.
#[derive(Clone, Copy)]
pub enum Places {
    Bracketed,
    Labelled,
}

/// An open object or array.
#[derive(Clone)]
struct Level {
    is_object: bool,
    is_empty: bool,
    /// Where the text of the latest field's name starts.
    name: Option<usize>,
}

#[derive(Clone)]
pub struct Tokenizer {
    source: Str,
    places: Places,
    at: usize,
    levels: Vec<Level>,
    current: Option<Token>,
    /// The current token's text, unless it had escapes and so is in `unescaped`.
    span: Option<Range<usize>>,
    unescaped: String,
}

impl Tokenizer {
    pub fn new(source: Str, places: Places) -> Tokenizer {
        Tokenizer {
            source,
            places,
            at: 0,
            levels: Vec::new(),
            current: None,
            span: None,
            unescaped: String::new(),
        }
    }

    #[inline]
    pub fn current(&self) -> Option<Token> {
        self.current
    }

    #[inline]
    pub fn text(&self) -> &str {
        self.span.clone().map_or(&self.unescaped, |span| self.source.get(span).unwrap_or_default())
    }

    /// How many bytes have been read.
    pub fn position(&self) -> usize {
        self.at
    }

    /// The name of the field that the current token belongs to.
    pub fn field_name(&self) -> Option<Str> {
        let own_levels = usize::from(self.current.is_some_and(Token::opens));
        let at = self.levels.iter().rev().nth(own_levels)?.name?;
        let mut reader = Tokenizer { at, ..Tokenizer::new(self.source.clone(), self.places) };
        reader.string().ok().map(|()| reader.text().into())
    }

    /// `None` at the end of the input.
    pub fn next(&mut self) -> Result<Option<Token>> {
        self.current = match (self.significant(), self.levels.last()) {
            (None, None) => None,
            (None, Some(_)) => return Err(self.early_end()),
            (Some(first), None) => Some(self.value(first)?),
            (Some(b':'), _) if self.current == Some(Token::Name) => {
                Some(self.required().and_then(|first| self.value(first))?)
            }
            (Some(_), _) if self.current == Some(Token::Name) => {
                return Err(self.unexpected("was expecting a colon to separate field name and value"));
            }
            (Some(first), Some(&Level { is_object, is_empty, .. })) => {
                Some(self.member(first, is_object, is_empty)?)
            }
        };
        Ok(self.current)
    }

    /// Moves to the end of the object or array that starts at the current token, if one does.
    pub fn skip_children(&mut self) -> Result<()> {
        let outside = self.levels.len() - usize::from(self.current.is_some_and(Token::opens));
        while self.levels.len() > outside {
            self.next()?;
        }
        Ok(())
    }

    /// Whether the next token is a string, be it well formed or not.
    pub fn is_before_string(&self) -> bool {
        self.source.get(self.at..).is_some_and(|rest| rest.trim_start().starts_with('"'))
    }

    #[inline]
    fn peek(&self) -> Option<u8> {
        self.source.as_bytes().get(self.at).copied()
    }

    #[inline]
    fn significant(&mut self) -> Option<u8> {
        loop {
            let byte = self.peek()?;
            self.at += 1;
            if !matches!(byte, b' ' | b'\n' | b'\r' | b'\t') {
                return Some(byte);
            }
        }
    }

    #[inline]
    fn required(&mut self) -> Result<u8> {
        self.significant().ok_or_else(|| self.early_end())
    }

    /// The next name or item of the open object or array, or its end.
    #[inline]
    fn member(&mut self, first: u8, is_object: bool, is_empty: bool) -> Result<Token> {
        let first = match (first, is_object) {
            (b'}', true) | (b']', false) => {
                self.levels.pop();
                self.span = Some(self.at - 1..self.at);
                return Ok(if is_object { Token::EndObject } else { Token::EndArray });
            }
            (b'}' | b']', _) => {
                let expected = if is_object { '}' } else { ']' };
                return Err(self.error(format!(
                    "Unexpected close marker '{}': expected '{expected}'",
                    char::from(first)
                )));
            }
            _ if is_empty => first,
            (b',', _) => self.required()?,
            _ => {
                return Err(
                    self.unexpected(&format!("was expecting comma to separate {} entries", self.open_kind()))
                );
            }
        };
        if let Some(level) = self.levels.last_mut() {
            (level.is_empty, level.name) = (false, (is_object && first == b'"').then_some(self.at));
        }
        match first {
            _ if !is_object => self.value(first),
            b'"' => self.string().map(|()| Token::Name),
            _ => Err(self.unexpected("was expecting double-quote to start field name")),
        }
    }

    fn value(&mut self, first: u8) -> Result<Token> {
        let start = self.at - 1;
        let token = match first {
            b'"' => return self.string().map(|()| Token::String),
            b'{' | b'[' if self.levels.len() >= DEEPEST => {
                return Err(
                    self.error(format!("Nesting is deeper than the {DEEPEST} levels that apexbox reads"))
                );
            }
            b'{' | b'[' => {
                self.levels.push(Level { is_object: first == b'{', is_empty: true, name: None });
                if first == b'{' { Token::StartObject } else { Token::StartArray }
            }
            b'-' | b'0'..=b'9' => self.number(first)?,
            b't' => self.word("true", Token::True)?,
            b'f' => self.word("false", Token::False)?,
            b'n' => self.word("null", Token::Null)?,
            _ => {
                return Err(self.unexpected(
                    "expected a valid value (number, String, array, object, 'true', 'false' or 'null')",
                ));
            }
        };
        self.span = Some(start..self.at);
        Ok(token)
    }

    fn take_while(&mut self, accepts: impl Fn(u8) -> bool) -> usize {
        let length = self.source.as_bytes().iter().skip(self.at).take_while(|&&byte| accepts(byte)).count();
        self.at += length;
        length
    }

    fn eat(&mut self, choices: &[u8]) -> bool {
        let found = self.peek().is_some_and(|byte| choices.contains(&byte));
        self.at += usize::from(found);
        found
    }

    fn word(&mut self, expected: &str, token: Token) -> Result<Token> {
        let start = self.at - 1;
        self.take_while(|byte| byte.is_ascii_alphanumeric());
        match &self.source[start..self.at] {
            word if word == expected => Ok(token),
            word => Err(self
                .error(format!("Unrecognized token '{word}': was expecting 'null', 'true', 'false' or NaN"))),
        }
    }

    fn digits(&mut self, problem: &str) -> Result<usize> {
        match self.take_while(|byte| byte.is_ascii_digit()) {
            0 => self.required().and_then(|_| Err(self.unexpected(problem))),
            count => Ok(count),
        }
    }

    fn number(&mut self, first: u8) -> Result<Token> {
        self.at -= usize::from(first != b'-');
        let starts_with_zero = self.peek() == Some(b'0');
        if self.digits("expected digit (0-9) to follow minus sign, for valid numeric value")? > 1
            && starts_with_zero
        {
            return Err(self.error("Invalid numeric value: Leading zeroes not allowed"));
        }
        let whole_end = self.at;
        if self.eat(b".") {
            self.digits("Decimal point not followed by a digit")?;
        }
        if self.eat(b"eE") {
            self.eat(b"+-");
            self.digits("Exponent indicator not followed by a digit")?;
        }
        Ok(if self.at == whole_end { Token::Int } else { Token::Float })
    }

    /// What follows an opening quote.
    fn string(&mut self) -> Result<()> {
        self.unescaped.clear();
        loop {
            let start = self.at;
            self.take_while(|byte| byte >= b' ' && byte != b'"' && byte != b'\\');
            let (plain, stop) = (start..self.at, self.peek());
            self.at += usize::from(stop.is_some());
            if stop == Some(b'"') && self.unescaped.is_empty() {
                self.span = Some(plain);
                return Ok(());
            }
            self.span = None;
            self.unescaped.push_str(&self.source[plain]);
            match stop {
                Some(b'"') => return Ok(()),
                Some(b'\\') => self.escape().map(|character| self.unescaped.push(character))?,
                Some(control) => {
                    return Err(self.error(format!(
                        "Illegal unquoted character ((CTRL-CHAR, code {control})): has to be escaped using backslash \
                         to be included in string value"
                    )));
                }
                None => {
                    return Err(
                        self.error("Unexpected end-of-input: was expecting closing quote for a string value")
                    );
                }
            }
        }
    }

    /// What follows a backslash.
    fn escape(&mut self) -> Result<char> {
        let letter =
            self.peek().ok_or_else(|| self.error("Unexpected end-of-input in character escape sequence"))?;
        self.at += 1;
        Ok(match letter {
            b'"' | b'\\' | b'/' => letter.into(),
            b'b' => '\u{8}',
            b'f' => '\u{c}',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'u' => self.unicode_escape()?,
            _ => return Err(self.error(format!("Unrecognized character escape {}", self.last_character()))),
        })
    }

    /// Half of a surrogate pair becomes `?`.
    fn unicode_escape(&mut self) -> Result<char> {
        let unit_at = |at: usize| {
            u16::from_str_radix(self.source.get(at..at + 4).filter(|hex| !hex.starts_with('+'))?, 16).ok()
        };
        let first = unit_at(self.at)
            .ok_or_else(|| self.unexpected("expected a hex-digit for character escape sequence"))?;
        let second = unit_at(self.at + 6).filter(|_| self.source[self.at + 4..].starts_with(r"\u"));
        let character = char::decode_utf16([first].into_iter().chain(second))
            .next()
            .and_then(|read| read.ok())
            .unwrap_or('?');
        self.at += if character.len_utf16() == 2 { 10 } else { 4 };
        Ok(character)
    }

    fn open_kind(&self) -> &'static str {
        if self.levels.last().is_some_and(|level| level.is_object) { "OBJECT" } else { "ARRAY" }
    }

    fn read_so_far(&self) -> &str {
        &self.source[..self.source.ceil_char_boundary(self.at)]
    }

    fn last_character(&self) -> String {
        let character = self.read_so_far().chars().next_back().unwrap_or_default();
        format!("'{character}' (code {})", u32::from(character))
    }

    #[cold]
    fn unexpected(&self, expectation: &str) -> Fault {
        self.error(format!("Unexpected character ({}): {expectation}", self.last_character()))
    }

    #[cold]
    fn early_end(&self) -> Fault {
        self.error(format!("Unexpected end-of-input: expected close marker for {}", self.open_kind()))
    }

    /// A `JSONException` that says how far reading has come.
    #[cold]
    pub fn error(&self, problem: impl Display) -> Fault {
        let lines = || self.read_so_far().split('\n');
        let (line, column) =
            (lines().count(), lines().next_back().map_or(0, |line| line.chars().count()) + 1);
        Exc::JSON.throw(match self.places {
            Places::Bracketed => format!("{problem} at input location [{line},{column}]"),
            Places::Labelled => format!("{problem} at [line:{line}, column:{column}]"),
        })
    }
}
