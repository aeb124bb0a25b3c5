//! Numbers, lists and users' text as they are shown to a person.

use serde::{Serialize, Serializer};
use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

/// Whether a terminal would act on a character, or reorder the line for it, in place of showing it.
pub(super) fn is_command(character: char) -> bool {
    let is_bidirectional = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    is_bidirectional || character.is_control() && !matches!(character, '\n' | '\t')
}

/// Text from records or code, with each command to the terminal spelt out as an escape.
pub fn inert(text: &str) -> Cow<'_, str> {
    if is_printable_ascii(text.as_bytes()) || !text.contains(is_command) {
        return text.into();
    }
    spell_out(&text.replace("\r\n", "\n")).into()
}

#[inline]
fn is_printable_ascii(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n'))
}

/// Writes the commands as escapes that Apex and JSON both read.
fn spell_out(text: &str) -> String {
    let mut spelt = String::with_capacity(text.len());
    for character in text.chars() {
        match is_command(character) {
            true => spelt.push_str(&format!("\\u{:04x}", u32::from(character))),
            false => spelt.push(character),
        }
    }
    spelt
}

/// Indented JSON that is safe to print on a terminal.
pub fn json(value: &serde_json::Value) -> String {
    spell_out(&format!("{value:#}"))
}

/// The same for a document that may be too large to hold.
pub fn write_json(out: impl Write, document: &impl Serialize) -> io::Result<()> {
    Ok(serde_json::to_writer_pretty(Inert(out), document)?)
}

/// Spells out the commands in JSON, which its writer hands over in whole characters.
pub struct Inert<W>(pub W);

impl<W: Write> Write for Inert<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match is_printable_ascii(bytes) {
            true => self.0.write_all(bytes),
            false => self.0.write_all(spell_out(&String::from_utf8_lossy(bytes)).as_bytes()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A JSON list whose items are made as they are written.
pub struct LazyList<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for LazyList<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Inert text on one line of at most `width` characters.
pub fn brief(text: &str, width: usize) -> String {
    if text.len() <= width && is_printable_ascii(text.as_bytes()) {
        return text.trim().replace('\n', " ");
    }
    let mut characters =
        text.trim().chars().map(|character| if character.is_whitespace() { ' ' } else { character });
    let kept: String = characters.by_ref().take(width).collect();
    format!("{}{}", inert(&kept), if characters.next().is_some() { "…" } else { "" })
}

/// At most so many bytes of a text, with `…` if there were more.
pub fn clipped(text: &str, bytes: usize) -> Cow<'_, str> {
    if text.len() <= bytes {
        text.into()
    } else {
        format!("{}…", &text[..text.floor_char_boundary(bytes)]).into()
    }
}

/// `1,234,567`.
pub fn number(count: usize) -> impl Display {
    indicatif::HumanCount(count as u64)
}

/// `1 chunk`, `2,500 chunks`.
pub fn count(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

/// `1, 2 and 3`, or of a longer list whose length is `total`, `1, 2, 3 and 20 more`.
pub fn list(items: impl IntoIterator<Item = impl Display>, total: usize) -> String {
    let mut words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if total > words.len() {
        words.push(format!("{} more", number(total - words.len())));
    }
    match words.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}
