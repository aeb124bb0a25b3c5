//! How a query compares stored values.

use crate::check::query::Operand;
use crate::primitive::Decimal;
use crate::schema::FieldKind;
use crate::store::Cell;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

/// A cell as the key of a set or a group, where letter case does not count.
#[derive(Clone)]
pub(super) struct Matching(pub Cell);

impl PartialEq for Matching {
    #[inline]
    fn eq(&self, other: &Matching) -> bool {
        self.0.matches(&other.0)
    }
}

impl Eq for Matching {}

impl Hash for Matching {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.match_hash());
    }
}

/// A number in the form that a field of this kind holds, if it has that form.
pub(super) fn number_as(kind: FieldKind, number: Decimal) -> Cell {
    let whole = number.to_i64().filter(|&whole| !kind.is_decimal() && Decimal::from(whole) == number);
    match whole {
        Some(whole) => i32::try_from(whole)
            .ok()
            .filter(|_| kind != FieldKind::Long)
            .map_or(Cell::Long(whole), Cell::from),
        None => Cell::from(number),
    }
}

/// The order of two values of one column, neither of them null. Text goes by its capitals.
#[inline]
pub(super) fn order(a: &Cell, b: &Cell) -> Ordering {
    match (a, b) {
        (Cell::Text(a), Cell::Text(b)) => order_by_capitals(a, b),
        _ => a.order(b).unwrap_or_else(|| rank(a).cmp(&rank(b))),
    }
}

/// The order of the kinds in a column that has several, as the values of a history do. Text comes last, so a
/// picklist's own values, which sort by their places, come before any other.
pub(super) fn rank(cell: &Cell) -> u8 {
    match cell {
        Cell::Int(_) | Cell::Long(_) | Cell::SmallDecimal(_) | Cell::BigDecimal(_) => 0,
        Cell::Bool(_) => 1,
        Cell::Date(_) => 2,
        Cell::Datetime(_) => 3,
        Cell::Time(_) => 4,
        Cell::MintedId(_) | Cell::ForeignId(_) => 5,
        Cell::Null | Cell::Blob(_) => 6,
        Cell::Text(_) => 7,
    }
}

fn order_by_capitals(a: &str, b: &str) -> Ordering {
    let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[a.floor_char_boundary(shared)..], &b[b.floor_char_boundary(shared)..]);
    let initial = |text: &str| text.bytes().next().filter(u8::is_ascii).map(|byte| byte.to_ascii_uppercase());
    match initial(a).zip(initial(b)) {
        Some((a, b)) if a != b => a.cmp(&b),
        _ => a.chars().flat_map(char::to_uppercase).cmp(b.chars().flat_map(char::to_uppercase)),
    }
}

/// What a value sorts by: for a picklist, its place in the list.
#[inline]
pub(super) fn sort_value(operand: &Operand, cell: Cell) -> Cell {
    match &cell {
        Cell::Text(text) if operand.kind == FieldKind::Picklist => {
            let place =
                operand.field.picklist.iter().position(|entry| entry.value.eq_ignore_ascii_case(text));
            place.map_or(cell, |place| Cell::from(place as i32))
        }
        _ => cell,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primitive::{Date, Datetime, RecordId};

    /// A sort may panic on an order that is not total.
    #[test]
    fn values_of_different_kinds_have_one_order() {
        let id = RecordId::parse("001000000000001");
        let rising: [Cell; 7] = [
            2.into(),
            Decimal::new(25, 1).into(),
            false.into(),
            Date(9).into(),
            Datetime(1).into(),
            id.into(),
            "a".into(),
        ];
        for (place, a) in rising.iter().enumerate() {
            for (other, b) in rising.iter().enumerate() {
                assert_eq!(order(a, b), place.cmp(&other), "{a:?} and {b:?}");
            }
        }
    }
}
