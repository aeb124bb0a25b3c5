//! Apex strings: UTF-8 behind a one-word handle, measured and indexed in UTF-16 units.

mod buffer;
mod case;
mod wide;

pub use buffer::Text;
pub use case::{compare_ignoring_case, equal_ignoring_case};

use super::Counted;
use compact_str::CompactString;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;
use wide::Position;

/// An immutable string that is cheap to clone. Short ASCII takes one allocation.
#[derive(Clone, Default)]
pub struct Str(Rc<Text>);

/// What half of a surrogate pair becomes, as when Java writes one out.
const LONE_SURROGATE: char = '?';

impl Str {
    /// The length that Apex reports.
    #[inline]
    pub fn utf16_len(&self) -> usize {
        self.0.utf16_len()
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    #[inline]
    pub fn as_text(&self) -> &Text {
        &self.0
    }

    /// Whether both handles share one allocation.
    #[inline]
    pub fn same(&self, other: &Str) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    /// As [`equal_ignoring_case`], which for ASCII need not look at text of another length.
    #[inline]
    pub fn equals_ignoring_case(&self, other: &Text) -> bool {
        if self.0.is_ascii() && other.is_ascii() {
            self.len() == other.len() && (self.as_str() == &**other || self.eq_ignore_ascii_case(other))
        } else {
            equal_ignoring_case(self, other)
        }
    }

    /// The text itself when no other handle sees it, so `s += x` in a loop is linear. Otherwise a copy.
    #[inline]
    pub fn edit(&mut self) -> &mut Text {
        Rc::make_mut(&mut self.0)
    }

    /// Gives how many bytes it had to copy first, which is none unless the text is shared.
    #[inline]
    pub fn append(&mut self, tail: &Text) -> usize {
        let copied = if self.sharers() > 1 { self.len() } else { 0 };
        self.edit().push_text(tail);
        copied
    }

    /// Writes a string straight into its place, which saves moving it there.
    #[inline(always)]
    pub fn build(write: impl FnOnce(&mut Text)) -> Str {
        let mut built = Str::default();
        write(built.edit());
        built
    }

    /// A copy of a part of this text.
    #[inline]
    pub fn part(&self, part: &str) -> Str {
        Str::build(|text| text.push_part(part, &self.0))
    }

    /// The UTF-16 unit at an index.
    pub fn unit_at(&self, unit: usize) -> Option<u16> {
        let at = self.locate(unit);
        let character = self.get(at.byte..)?.chars().next()?;
        character.encode_utf16(&mut [0; 2]).get(unit - at.unit).copied()
    }

    /// The byte offset of the character that holds `unit`, or the length if that is past the end.
    #[inline]
    pub fn byte_offset(&self, unit: usize) -> usize {
        if self.0.is_ascii() { unit.min(self.len()) } else { self.locate(unit).byte }
    }

    /// The UTF-16 index of the character boundary at `byte`.
    #[inline]
    pub fn unit_offset(&self, byte: usize) -> usize {
        self.0.wide_index().map_or(byte, |wide| wide.locate(self, byte, |at| at.byte).unit)
    }

    /// The units from `start` up to `end`, each cut to the length.
    pub fn slice(&self, start: usize, end: usize) -> Str {
        let end = end.min(self.utf16_len());
        if start >= end {
            return Str::default();
        }
        if self.0.is_ascii() {
            return self.part(&self[start..end]);
        }
        let (from, to) = (self.locate(start), self.locate(end));
        if from.unit == start && to.unit == end {
            return self.as_str()[from.byte..to.byte].into();
        }
        let mut text = Text::default();
        let mut first_whole = from.byte;
        if from.unit != start {
            text.push(LONE_SURROGATE);
            first_whole += 4;
        }
        text.push_str(self.get(first_whole..to.byte).unwrap_or(""));
        if to.unit != end {
            text.push(LONE_SURROGATE);
        }
        text.into()
    }

    /// Java's `String.hashCode`.
    pub fn hash_code(&self) -> i32 {
        self.encode_utf16().fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
    }

    /// The start of the character that holds `unit`.
    fn locate(&self, unit: usize) -> Position {
        match self.0.wide_index() {
            Some(wide) => wide.locate(self, unit, |at| at.unit),
            None => Position { unit: unit.min(self.len()), byte: unit.min(self.len()) },
        }
    }
}

impl Counted for Str {
    #[inline(always)]
    fn sharers(&self) -> usize {
        self.0.sharers()
    }
}

impl From<Text> for Str {
    #[inline]
    fn from(text: Text) -> Self {
        Str(Rc::new(text))
    }
}

impl From<&str> for Str {
    #[inline]
    fn from(text: &str) -> Self {
        Str::build(|built| built.push_str(text))
    }
}

impl From<String> for Str {
    fn from(text: String) -> Self {
        Text::from(text).into()
    }
}

impl From<CompactString> for Str {
    #[inline]
    fn from(text: CompactString) -> Self {
        if text.is_heap_allocated() { text.into_string().into() } else { text.as_str().into() }
    }
}

impl Deref for Str {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl std::borrow::Borrow<str> for Str {
    fn borrow(&self) -> &str {
        self
    }
}

impl PartialEq for Str {
    #[inline]
    fn eq(&self, other: &Str) -> bool {
        self.same(other) || are_same_bytes(self.as_bytes(), other.as_bytes())
    }
}

/// `a == b`, with no call for the short texts that most keys are.
#[inline(always)]
fn are_same_bytes(a: &[u8], b: &[u8]) -> bool {
    fn ends<const N: usize>(bytes: &[u8]) -> (Option<&[u8; N]>, Option<&[u8; N]>) {
        (bytes.first_chunk(), bytes.last_chunk())
    }
    match a.len() {
        length if length != b.len() => false,
        2..4 => ends::<2>(a) == ends::<2>(b),
        4..8 => ends::<4>(a) == ends::<4>(b),
        8..=16 => ends::<8>(a) == ends::<8>(b),
        _ => a == b,
    }
}

impl Eq for Str {}

impl Hash for Str {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl fmt::Display for Str {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indexes_like_utf16_in_any_order() {
        let text = Str::from("aé😀b漢😀");
        let units: Vec<u16> = text.encode_utf16().collect();
        assert_eq!(text.utf16_len(), 8);
        for index in [7, 0, 3, 2, 8, 6, 5, 1, 4, 9] {
            assert_eq!(text.unit_at(index), units.get(index).copied());
        }
        assert_eq!([7, 3, 11].map(|byte| text.unit_offset(byte)), [4, 2, 6]);
    }

    #[test]
    fn jumps_about_in_a_long_text_that_grows() {
        let mut text = Str::default();
        for _ in 0..3 {
            text.edit().push_str(&"aé😀b漢".repeat(150));
            let units: Vec<u16> = text.encode_utf16().collect();
            for index in (0..500).map(|turn| turn * 397 % (units.len() + 2)) {
                assert_eq!(text.unit_at(index), units.get(index).copied());
                let byte = text.floor_char_boundary(index * 2);
                assert_eq!(text.unit_offset(byte), text[..byte].encode_utf16().count());
            }
        }
    }

    #[test]
    fn texts_that_differ_in_any_one_place_are_unequal() {
        for length in 0..20 {
            let text = "a".repeat(length);
            assert_eq!(Str::from(&*text), Str::from(&*text));
            for at in 0..length {
                assert_ne!(Str::from(&*text), Str::from(format!("{}b{}", &text[..at], &text[at + 1..])));
            }
        }
    }

    #[test]
    fn a_slice_through_a_pair_keeps_its_length() {
        let text = Str::from("😀a😀");
        assert_eq!(text.slice(1, 4).as_str(), "?a?");
        assert_eq!(text.slice(2, 5).as_str(), "a😀");
    }

    #[test]
    fn counts_units_as_it_outgrows_its_first_allocation() {
        for tail in ["x", "é", "😀"] {
            let (mut text, mut expected) = (Text::default(), String::new());
            for piece in ["0123456789"; 5].into_iter().chain([tail, "z"]) {
                let mut ended = text.clone();
                ended.push_str(tail);
                assert_eq!(ended.utf16_len(), expected.encode_utf16().chain(tail.encode_utf16()).count());
                text.push_str(piece);
                expected.push_str(piece);
                assert_eq!((&*text, text.is_ascii()), (&*expected, expected.is_ascii()));
            }
        }
    }

    #[test]
    fn appending_leaves_other_handles_alone() {
        let original = Str::from("ab");
        let mut longer = original.clone();
        longer.edit().push_str("é");
        longer.edit().push('😀');
        assert_eq!((original.as_str(), longer.as_str(), longer.utf16_len()), ("ab", "abé😀", 5));
    }
}
