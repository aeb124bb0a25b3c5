//! Comparing text in any letter case.

use std::cmp::Ordering;

fn folded(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

/// The meaning of `==` on strings, in Apex and in SOQL.
pub fn equal_ignoring_case(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || !overlap_in_ascii(a, b) && folded(a).eq(folded(b))
}

/// The meaning of `<` on strings.
pub fn compare_ignoring_case(a: &str, b: &str) -> Ordering {
    if overlap_in_ascii(a, b) {
        let lower = |byte: u8| byte.to_ascii_lowercase();
        return a.bytes().map(lower).cmp(b.bytes().map(lower));
    }
    folded(a).cmp(folded(b))
}

/// Whether both are ASCII as far as the shorter one goes. The rest of the longer one changes no comparison.
#[inline]
fn overlap_in_ascii(a: &str, b: &str) -> bool {
    let shared = a.len().min(b.len());
    a.as_bytes()[..shared].is_ascii() && b.as_bytes()[..shared].is_ascii()
}
