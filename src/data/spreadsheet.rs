//! Keeps text from being taken for a formula or a marker in a CSV file, in a way that can be undone.

use std::borrow::Cow;

/// Bulk API's null.
pub const NULL: &str = "#N/A";
/// Stands where a column has values, but this record's was never loaded.
pub const UNKNOWN: &str = "#UNKNOWN";

fn needs_escape(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    bare.starts_with(['=', '+', '-', '@', '\t', '\r', '\n', '＝', '＋', '－', '＠'])
        || bare == NULL
        || bare == UNKNOWN
}

pub fn escape(text: &str) -> Cow<'_, str> {
    if needs_escape(text) { format!("'{text}").into() } else { text.into() }
}

/// The text that a cell stands for, or `None` for an unknown value.
#[inline]
pub fn unescape(cell: &str) -> Option<&str> {
    // Most cells are empty, or plain at both ends.
    if matches!(cell.as_bytes(), [] | [b'0'..=b'9' | b'A'..=b'z', .., b'!'..=b'~']) {
        return Some(cell);
    }
    let cell = cell.trim();
    match cell.as_bytes().first() {
        Some(b'\'') if needs_escape(cell) => cell.get(1..),
        Some(b'#') if cell == NULL => Some(""),
        Some(b'#') if cell == UNKNOWN => None,
        // How people keep Excel from dropping leading zeros.
        Some(b'=') => {
            let literal = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
            literal.filter(|text| !text.contains('"')).or(Some(cell))
        }
        _ => Some(cell),
    }
}
