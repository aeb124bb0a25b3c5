//! Numbers with signs, currencies, grouped thousands and either decimal mark.

use super::{DecimalMark, Misspelt, Speller, choose};
use crate::primitive::Decimal;
use crate::schema::FieldKind;
use crate::store::Cell;
use compact_str::CompactString;

/// Past that of any Double.
const MAX_SCALE: u32 = 400;
/// These look like currency codes, but multiply the number.
const MAGNITUDES: [&str; 8] = ["TSD", "MIL", "MIO", "MLN", "MLD", "MRD", "BIL", "BLN"];

impl Speller {
    #[inline]
    pub(super) fn number(&mut self, kind: FieldKind, text: &str) -> Result<Cell, Misspelt> {
        let is_plain = self.decimal_mark == Some(DecimalMark::Point) || !text.contains('.');
        match is_plain.then(|| Decimal::parse(text)).flatten().and_then(|number| fit(kind, number)) {
            Some(cell) => Ok(cell),
            None => self.formatted_number(kind, text),
        }
    }

    fn formatted_number(&mut self, kind: FieldKind, text: &str) -> Result<Cell, Misspelt> {
        let (negative, digits) = undecorated(kind, text);
        let read = |mark| {
            let number = with_mark(digits, mark)?;
            fit(kind, if negative { number.negate() } else { number })
        };
        let invalid = match kind {
            FieldKind::Integer | FieldKind::Long => "is not a whole number that the field can hold",
            _ => "is not a number",
        };
        let contrary = "does not have the decimal mark of the other numbers";
        choose(
            &mut self.decimal_mark,
            [(DecimalMark::Point, read('.')), (DecimalMark::Comma, read(','))],
            [Misspelt::DecimalMark, Misspelt::Invalid(contrary), Misspelt::Invalid(invalid)],
        )
    }
}

#[inline]
fn fit(kind: FieldKind, number: Decimal) -> Option<Cell> {
    let whole = || number.to_i64().filter(|&whole| number.scale() == 0 || Decimal::from(whole) == number);
    match kind {
        _ if number.scale().unsigned_abs() > MAX_SCALE => None,
        FieldKind::Integer => i32::try_from(whole()?).ok().map(Cell::from),
        FieldKind::Long => whole().map(Cell::Long),
        // `3.75E7` is how the API spells 37500000.
        _ if number.scale() < 0 => Decimal::parse(&number.to_plain_string()).map(Cell::from),
        _ => Some(Cell::from(number)),
    }
}

/// Whether the number is negative, and its digits and marks without sign, currency or percent sign.
fn undecorated(kind: FieldKind, text: &str) -> (bool, &str) {
    const MINUS: [char; 3] = ['-', '−', '–'];
    fn bare(kind: FieldKind, text: &str) -> &str {
        let is_code = |code: &str| {
            kind.is_decimal()
                && code.bytes().all(|letter| letter.is_ascii_uppercase())
                && !MAGNITUDES.contains(&code)
        };
        let text = text.split_at_checked(3).filter(|(code, _)| is_code(code)).map_or(text, |(_, rest)| rest);
        let split = text.split_at_checked(text.len().saturating_sub(3));
        let text = split.filter(|(_, code)| is_code(code)).map_or(text, |(rest, _)| rest);
        text.trim_matches(|letter: char| {
            letter.is_whitespace()
                || "$€£¥₹₩₪₺₽".contains(letter)
                || letter == '%' && kind == FieldKind::Percent
        })
    }
    let text = bare(kind, text);
    let bracketed = || text.strip_prefix('(')?.strip_suffix(')');
    match text.strip_prefix(MINUS).or_else(|| text.strip_suffix(MINUS)).or_else(bracketed) {
        Some(rest) => (true, bare(kind, rest)),
        None => (false, bare(kind, text.strip_prefix('+').unwrap_or(text))),
    }
}

fn with_mark(digits: &str, mark: char) -> Option<Decimal> {
    let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
    let groups: Vec<&str> =
        whole.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’']).collect();
    if let [first, middle @ .., last] = groups.as_slice() {
        // India groups by two above the thousands.
        let is_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && middle.iter().all(|group| matches!(group.len(), 2 | 3))
            && last.len() == 3;
        if !is_grouped || whole.contains(['e', 'E']) {
            return None;
        }
    }
    let mut plain: CompactString = groups.into_iter().collect();
    if !fraction.is_empty() {
        plain.push('.');
        plain.push_str(fraction);
    }
    Decimal::parse(&plain).filter(|_| !plain.starts_with(['-', '+']))
}
