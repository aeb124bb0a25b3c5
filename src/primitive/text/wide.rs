//! Finding UTF-16 indexes in text that is not ASCII, in a time that does not grow with its length.

use std::cell::{Cell, RefCell};

/// A look-up reads about this many bytes at most.
const STRETCH: usize = 128;

#[derive(Clone)]
pub(super) struct WideIndex {
    pub units: usize,
    /// The last boundary looked up, from which a scan by index goes on.
    cursor: Cell<Position>,
    /// A boundary for each stretch, as far as any look-up that jumped has reached.
    milestones: RefCell<Vec<Position>>,
}

/// A boundary between two characters.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    pub unit: usize,
    pub byte: usize,
}

impl WideIndex {
    pub fn unless_ascii(bytes: usize, units: usize) -> Option<Box<WideIndex>> {
        let (cursor, milestones) = Default::default();
        (units != bytes).then(|| Box::new(WideIndex { units, cursor, milestones }))
    }

    /// The last boundary whose `measure`, which is its unit or its byte, is at most `target`.
    #[inline]
    pub fn locate(&self, text: &str, target: usize, measure: impl Fn(&Position) -> usize) -> Position {
        let mut at = self.cursor.get();
        if measure(&at).abs_diff(target) > STRETCH {
            at = self.milestone(text, |milestone| measure(milestone) <= target);
        }
        let mut before = text[..at.byte].chars();
        while measure(&at) > target
            && let Some(character) = before.next_back()
        {
            at = Position { unit: at.unit - character.len_utf16(), byte: at.byte - character.len_utf8() };
        }
        for character in text[at.byte..].chars() {
            let next =
                Position { unit: at.unit + character.len_utf16(), byte: at.byte + character.len_utf8() };
            if measure(&next) > target {
                break;
            }
            at = next;
        }
        self.cursor.set(at);
        at
    }

    /// The last that `is_before` accepts.
    fn milestone(&self, text: &str, is_before: impl Fn(&Position) -> bool) -> Position {
        let mut milestones = self.milestones.borrow_mut();
        let mut last = milestones.last().copied().unwrap_or_default();
        while is_before(&last) && last.byte + STRETCH <= text.len() {
            let byte = text.floor_char_boundary(last.byte + STRETCH);
            last = Position { unit: last.unit + utf16_len(&text[last.byte..byte]), byte };
            milestones.push(last);
        }
        milestones[..milestones.partition_point(is_before)].last().copied().unwrap_or_default()
    }
}

#[inline]
pub(super) fn utf16_len(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() }
}
