//! One stored value.

use crate::primitive::{
    Date, Datetime, Decimal, RecordId, Str, Time, Word, counted_enum, equal_ignoring_case,
};
use rustc_hash::FxHasher;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::mem::discriminant;
use std::rc::Rc;

/// Two words, which travel in registers. A Decimal and an Id each have two forms, so make a cell with `into`,
/// and read those through the accessors.
///
/// `==` is exact for text and ignores the scale of a Decimal.
#[derive(Debug, Default)]
pub enum Cell {
    #[default]
    Null,
    Bool(Word<bool>),
    Int(Word<i32>),
    Long(i64),
    SmallDecimal(Word<Decimal>),
    MintedId(Word<RecordId>),
    Date(Word<Date>),
    Datetime(Datetime),
    Time(Word<Time>),
    /// Only one that does not fit a word.
    BigDecimal(Rc<Decimal>),
    /// Only one that does not fit a word, as an Id from a real org does not.
    ForeignId(Rc<RecordId>),
    Text(Str),
    Blob(Rc<Vec<u8>>),
}

counted_enum!(Cell {
    plain: Bool Int Long SmallDecimal MintedId Date Datetime Time;
    counted: BigDecimal ForeignId Text Blob;
});

impl Cell {
    #[inline]
    pub fn is_null(&self) -> bool {
        matches!(self, Cell::Null)
    }

    #[inline]
    pub fn as_id(&self) -> Option<RecordId> {
        match self {
            Cell::MintedId(id) => Some(id.get()),
            Cell::ForeignId(id) => Some(**id),
            _ => None,
        }
    }

    #[inline]
    pub fn as_text(&self) -> Option<&Str> {
        if let Cell::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_int(&self) -> Option<i32> {
        if let Cell::Int(number) = self { Some(number.get()) } else { None }
    }

    #[inline]
    pub fn as_date(&self) -> Option<Date> {
        if let Cell::Date(date) = self { Some(date.get()) } else { None }
    }

    pub fn as_time(&self) -> Option<Time> {
        if let Cell::Time(time) = self { Some(time.get()) } else { None }
    }

    #[inline]
    pub fn is_true(&self) -> bool {
        matches!(self, Cell::Bool(flag) if flag.get())
    }

    #[inline]
    pub fn is_false(&self) -> bool {
        matches!(self, Cell::Bool(flag) if !flag.get())
    }

    /// Whether it is this text, in any letter case.
    pub fn is_text(&self, text: &str) -> bool {
        self.as_text().is_some_and(|own| equal_ignoring_case(own, text))
    }

    #[inline]
    fn is_decimal(&self) -> bool {
        matches!(self, Cell::SmallDecimal(_) | Cell::BigDecimal(_))
    }

    #[inline]
    pub fn is_number(&self) -> bool {
        self.is_decimal() || matches!(self, Cell::Int(_) | Cell::Long(_))
    }

    /// Any kind of number.
    #[inline(always)]
    pub fn as_decimal(&self) -> Option<Decimal> {
        match self {
            Cell::SmallDecimal(number) => Some(number.get()),
            Cell::BigDecimal(number) => Some(Decimal::clone(number)),
            Cell::Int(number) => Some(number.get().into()),
            Cell::Long(number) => Some((*number).into()),
            _ => None,
        }
    }

    /// The payload of a cell that owns nothing.
    #[inline(always)]
    pub(super) fn bits(&self) -> Option<u64> {
        Some(match self {
            Cell::Null => 0,
            Cell::Bool(word) => word.bits(),
            Cell::Int(word) => word.bits(),
            Cell::Long(number) => *number as u64,
            Cell::SmallDecimal(word) => word.bits(),
            Cell::MintedId(word) => word.bits(),
            Cell::Date(word) => word.bits(),
            Cell::Datetime(instant) => instant.0 as u64,
            Cell::Time(word) => word.bits(),
            Cell::BigDecimal(_) | Cell::ForeignId(_) | Cell::Text(_) | Cell::Blob(_) => return None,
        })
    }

    /// Whether one could stand for the other with no visible change.
    #[inline(always)]
    pub fn identical(&self, other: &Cell) -> bool {
        match (self, other) {
            _ if discriminant(self) != discriminant(other) => false,
            (Cell::Text(a), Cell::Text(b)) => a == b,
            (Cell::BigDecimal(a), Cell::BigDecimal(b)) => a.scale() == b.scale() && a == b,
            (Cell::ForeignId(a), Cell::ForeignId(b)) => a == b,
            (Cell::Blob(a), Cell::Blob(b)) => a == b,
            _ => self.bits() == other.bits(),
        }
    }

    /// Whether they are [identical](Cell::identical), as far as that shows without reading any text.
    #[inline(always)]
    pub(super) fn is_plainly(&self, other: &Cell) -> bool {
        match (self, other) {
            (Cell::Text(a), Cell::Text(b)) => a.same(b),
            _ => {
                discriminant(self) == discriminant(other)
                    && self.bits().is_some_and(|bits| Some(bits) == other.bits())
            }
        }
    }

    /// Equality as a query sees it, which ignores letter case.
    #[inline]
    pub fn matches(&self, other: &Cell) -> bool {
        match (self, other) {
            (Cell::Text(a), Cell::Text(b)) => a == b || equal_ignoring_case(a, b),
            (Cell::MintedId(a), Cell::MintedId(b)) => a.bits() == b.bits(),
            _ => self == other,
        }
    }

    /// Equal for cells that [match](Cell::matches).
    #[inline]
    pub fn match_hash(&self) -> u64 {
        let mut hasher = FxHasher::default();
        match self {
            Cell::Text(text) if text.is_ascii() => hash_ignoring_case(text, &mut hasher),
            Cell::Text(text) => hash_ignoring_case(
                &text.chars().flat_map(char::to_lowercase).collect::<String>(),
                &mut hasher,
            ),
            other => other.hash(&mut hasher),
        }
        hasher.finish()
    }

    /// `None` unless both are of one kind. Also for texts, which each user orders in a way of its own.
    #[inline]
    pub fn order(&self, other: &Cell) -> Option<Ordering> {
        Some(match (self, other) {
            (Cell::Int(a), Cell::Int(b)) => a.get().cmp(&b.get()),
            (Cell::MintedId(_) | Cell::ForeignId(_), _) => self.as_id()?.cmp(&other.as_id()?),
            (Cell::Date(a), Cell::Date(b)) => a.get().cmp(&b.get()),
            (Cell::Datetime(a), Cell::Datetime(b)) => a.cmp(b),
            (Cell::Time(a), Cell::Time(b)) => a.get().cmp(&b.get()),
            (Cell::Bool(a), Cell::Bool(b)) => a.get().cmp(&b.get()),
            _ => self.as_decimal()?.cmp(&other.as_decimal()?),
        })
    }
}

/// Sets the bit that tells small ASCII letters from capitals, in eight bytes at a time.
fn hash_ignoring_case(text: &str, hasher: &mut FxHasher) {
    let (words, rest) = text.as_bytes().as_chunks();
    for &word in words {
        // A product's low bits know nothing of the high ones, so those are folded down.
        let small = u64::from_le_bytes(word) | 0x2020_2020_2020_2020;
        hasher.write_u64(small ^ small >> 32);
    }
    rest.iter().for_each(|byte| hasher.write_u8(byte | 0x20));
}

impl PartialEq for Cell {
    #[inline]
    fn eq(&self, other: &Cell) -> bool {
        if self.is_decimal() && other.is_decimal() {
            self.as_decimal() == other.as_decimal()
        } else {
            self.identical(other)
        }
    }
}

impl Eq for Cell {}

impl Hash for Cell {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Cell::SmallDecimal(_) | Cell::BigDecimal(_) => self.as_decimal().hash(state),
            Cell::ForeignId(id) => id.hash(state),
            Cell::Text(text) => text.hash(state),
            Cell::Blob(bytes) => bytes.hash(state),
            plain => plain.bits().hash(state),
        }
    }
}

macro_rules! conversions {
    ($($from:ty: $name:ident => $cell:expr,)*) => {$(
        impl From<$from> for Cell {
            #[inline(always)]
            fn from($name: $from) -> Cell {
                $cell
            }
        }
    )*};
}

conversions! {
    &str: text => Cell::Text(text.into()),
    String: text => Cell::Text(text.into()),
    Str: text => Cell::Text(text),
    bool: flag => Cell::Bool(flag.into()),
    i32: number => Cell::Int(number.into()),
    Decimal: number => Word::<Decimal>::packing(&number).map_or_else(|| Cell::BigDecimal(Rc::new(number)), Cell::SmallDecimal),
    RecordId: id => Word::<RecordId>::packing(id).map_or_else(|| Cell::ForeignId(Rc::new(id)), Cell::MintedId),
    Date: date => Cell::Date(date.into()),
    Datetime: instant => Cell::Datetime(instant),
    Time: time => Cell::Time(time.into()),
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    #[inline]
    fn from(value: Option<T>) -> Cell {
        value.map_or(Cell::Null, Into::into)
    }
}
