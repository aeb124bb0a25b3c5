//! The scalar values that the store and the interpreter share. Knows no classes and no records.

mod calendar;
mod counted;
mod decimal;
mod id;
pub mod locale;
mod text;
mod whole;
mod word;

pub use calendar::{Date, Datetime, MILLIS_PER_DAY, Time, leading_numbers, millis_of};
pub use counted::Counted;
pub(crate) use counted::counted_enum;
pub use decimal::{Decimal, DecimalError, Rounding, format_double};
pub use id::{KeyPrefix, RecordId};
pub use text::{Str, Text, compare_ignoring_case, equal_ignoring_case};
pub use whole::{Whole, WholeOp};
pub use word::{PushWith, Word};

/// Runs code out of line, so that the common path around it stays small and needs few registers.
#[cold]
#[inline(never)]
pub fn rarely<T>(run: impl FnOnce() -> T) -> T {
    run()
}
