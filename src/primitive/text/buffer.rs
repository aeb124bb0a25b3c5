//! Text that can grow, and that knows its length in UTF-16 units.

use super::wide::{WideIndex, utf16_len};
use arrayvec::ArrayString;
use std::fmt;
use std::ops::Deref;

/// As many as leave a [`Str`](super::Str), with its counts, in one cache line.
const SHORT_BYTES: usize = 36;

#[derive(Clone)]
pub struct Text(Repr);

#[derive(Clone)]
enum Repr {
    /// Always ASCII.
    Short(ArrayString<SHORT_BYTES>),
    /// The index is absent for ASCII, where bytes and units are the same.
    Long(String, Option<Box<WideIndex>>),
}

impl Text {
    #[inline]
    pub fn utf16_len(&self) -> usize {
        self.wide_index().map_or(self.len(), |wide| wide.units)
    }

    /// Without reading the text.
    #[inline]
    pub fn is_ascii(&self) -> bool {
        self.wide_index().is_none()
    }

    #[inline]
    pub(super) fn wide_index(&self) -> Option<&WideIndex> {
        match &self.0 {
            Repr::Short(_) => None,
            Repr::Long(_, wide) => wide.as_deref(),
        }
    }

    pub fn push(&mut self, character: char) {
        self.push_counted(character.encode_utf8(&mut [0; 4]), character.len_utf16());
    }

    #[inline]
    pub fn push_str(&mut self, tail: &str) {
        self.push_counted(tail, utf16_len(tail));
    }

    #[inline]
    pub fn push_text(&mut self, tail: &Text) {
        self.push_counted(tail, tail.utf16_len());
    }

    /// Pushes a part of `whole`, which need not be read if the whole is ASCII.
    #[inline]
    pub fn push_part(&mut self, part: &str, whole: &Text) {
        self.push_counted(part, if whole.is_ascii() { part.len() } else { utf16_len(part) });
    }

    #[inline]
    pub fn push_integer(&mut self, number: impl itoa::Integer) {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number);
        self.push_counted(digits, digits.len());
    }

    /// Pushes text whose UTF-16 length the caller knows.
    #[inline]
    pub fn push_counted(&mut self, tail: &str, units: usize) {
        match &mut self.0 {
            Repr::Short(short) if units == tail.len() && units <= short.remaining_capacity() => {
                short.push_str(tail)
            }
            _ => self.push_long(tail, units),
        }
    }

    #[inline(never)]
    fn push_long(&mut self, tail: &str, units: usize) {
        match &mut self.0 {
            Repr::Short(short) => {
                let wide = WideIndex::unless_ascii(short.len() + tail.len(), short.len() + units);
                self.0 = Repr::Long([short.as_str(), tail].concat(), wide);
            }
            Repr::Long(text, wide) => {
                text.push_str(tail);
                match wide {
                    Some(wide) => wide.units += units,
                    None if units == tail.len() => {}
                    None => *wide = WideIndex::unless_ascii(text.len(), text.len() - tail.len() + units),
                }
            }
        }
    }

    /// Changes ASCII letters in place, with `str::make_ascii_uppercase` or its like.
    #[inline]
    pub fn recase_ascii(&mut self, change: impl FnOnce(&mut str)) {
        change(match &mut self.0 {
            Repr::Short(short) => short,
            Repr::Long(text, _) => text,
        });
    }
}

impl Default for Text {
    #[inline]
    fn default() -> Text {
        Text(Repr::Short(ArrayString::new()))
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        let wide = WideIndex::unless_ascii(text.len(), utf16_len(&text));
        Text(match ArrayString::from(&text) {
            Ok(short) if wide.is_none() => Repr::Short(short),
            _ => Repr::Long(text, wide),
        })
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match &self.0 {
            Repr::Short(short) => short,
            Repr::Long(text, _) => text,
        }
    }
}

impl fmt::Write for Text {
    fn write_str(&mut self, tail: &str) -> fmt::Result {
        self.push_str(tail);
        Ok(())
    }
}
