//! Apex's Decimal, which follows Java's `BigDecimal`: an unbounded integer and a visible scale.
//!
//! The integer is an `i64` until it overflows. Each operation tries `i128` and falls back to `BigInt`.

mod rounding;
#[cfg(test)]
mod tests;
mod text;

pub use rounding::Rounding;
pub use text::format_double;

use super::rarely;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// The most digits, and the largest scale, of a result. Keeps every operation quick.
pub const MAX_DIGITS: u32 = 100_000;
/// The significant digits that `/` keeps of a quotient that never ends.
const QUOTIENT_DIGITS: u32 = 33;
const COMPACT_SCALE_BITS: u32 = 5;

/// Equality, order and hash go by value, so `2.50` equals `2.5`.
#[derive(Clone)]
pub struct Decimal(Repr);

#[derive(Clone)]
enum Repr {
    Small {
        scale: i32,
        unscaled: i64,
    },
    /// Never holds an integer that fits `Small`.
    Big {
        scale: i32,
        unscaled: Rc<BigInt>,
    },
}

/// Worded as the platform's `MathException` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecimalError {
    #[error("Divide by 0")]
    DivideByZero,
    #[error("Rounding necessary")]
    RoundingNecessary,
    #[error("a Decimal of more than {MAX_DIGITS} digits")]
    TooLarge,
}

type Result<T> = std::result::Result<T, DecimalError>;

impl Decimal {
    pub const ZERO: Decimal = Decimal::new(0, 0);

    /// `unscaled` × 10^-`scale`.
    #[inline]
    pub const fn new(unscaled: i64, scale: i32) -> Decimal {
        Decimal(Repr::Small { scale, unscaled })
    }

    #[inline(always)]
    fn from_wide(unscaled: i128, scale: i32) -> Decimal {
        match i64::try_from(unscaled) {
            Ok(unscaled) => Decimal::new(unscaled, scale),
            Err(_) => rarely(|| Decimal(Repr::Big { scale, unscaled: Rc::new(unscaled.into()) })),
        }
    }

    fn from_big(unscaled: BigInt, scale: i64) -> Result<Decimal> {
        // A digit takes a little under 10/3 bits.
        if unscaled.bits() > u64::from(MAX_DIGITS) * 10 / 3 || scale.unsigned_abs() > MAX_DIGITS.into() {
            return Err(DecimalError::TooLarge);
        }
        Ok(Decimal::normalised(unscaled, scale as i32))
    }

    /// The integer and the scale, when the integer fits 64 bits.
    #[inline]
    pub fn small_parts(&self) -> Option<(i64, i32)> {
        match self.0 {
            Repr::Small { scale, unscaled } => Some((unscaled, scale)),
            Repr::Big { .. } => None,
        }
    }

    /// Both parts in one number, for all but very long Decimals and unusual scales.
    #[inline]
    pub fn to_compact(&self) -> Option<i64> {
        let (unscaled, scale) =
            self.small_parts().filter(|(_, scale)| (0..1 << COMPACT_SCALE_BITS).contains(scale))?;
        Some(unscaled.checked_mul(1 << COMPACT_SCALE_BITS)? | i64::from(scale))
    }

    #[inline]
    pub fn from_compact(bits: i64) -> Decimal {
        Decimal::new(bits >> COMPACT_SCALE_BITS, bits as i32 & ((1 << COMPACT_SCALE_BITS) - 1))
    }

    #[inline]
    pub fn scale(&self) -> i32 {
        match self.0 {
            Repr::Small { scale, .. } | Repr::Big { scale, .. } => scale,
        }
    }

    /// The count of significant digits.
    pub fn precision(&self) -> u32 {
        match &self.0 {
            Repr::Small { unscaled, .. } => unscaled.unsigned_abs().checked_ilog10().map_or(1, |log| log + 1),
            Repr::Big { unscaled, .. } if let Some(wide) = unscaled.magnitude().to_u128() => {
                wide.ilog10() + 1
            }
            Repr::Big { unscaled, .. } => unscaled.magnitude().to_string().len() as u32,
        }
    }

    /// About how many digits it has when written out in full. Takes no time, unlike `precision`.
    pub fn rough_length(&self) -> usize {
        let digits = match &self.0 {
            Repr::Small { .. } => 0,
            Repr::Big { unscaled, .. } => unscaled.bits() as usize * 3 / 10,
        };
        digits + self.scale().unsigned_abs() as usize
    }

    pub fn signum(&self) -> i32 {
        match &self.0 {
            Repr::Small { unscaled, .. } => unscaled.signum() as i32,
            Repr::Big { unscaled, .. } if unscaled.is_negative() => -1,
            Repr::Big { .. } => 1,
        }
    }

    fn big(&self) -> BigInt {
        match &self.0 {
            Repr::Small { unscaled, .. } => (*unscaled).into(),
            Repr::Big { unscaled, .. } => BigInt::clone(unscaled),
        }
    }

    /// The integer that stands for this value at a scale no lower than its own.
    #[inline]
    fn wide_at(&self, scale: i32) -> Option<i128> {
        let (unscaled, own) = self.small_parts()?;
        Some(i128::from(unscaled) * i128::from(small_power_of_ten(scale - own)?))
    }

    /// The same, for any value and scale at which that integer fits.
    fn widest_at(&self, scale: i32) -> Option<i128> {
        let unscaled = match &self.0 {
            Repr::Small { unscaled, .. } => (*unscaled).into(),
            Repr::Big { unscaled, .. } => unscaled.to_i128()?,
        };
        let scaled = unscaled.checked_mul(10_i128.checked_pow(scale.abs_diff(self.scale()))?)?;
        // The least `i128` cannot be negated.
        (scaled != i128::MIN).then_some(scaled)
    }

    fn big_at(&self, scale: i32) -> BigInt {
        self.big() * power_of_ten(scale.abs_diff(self.scale()))
    }

    #[inline(always)]
    pub fn add(&self, other: &Decimal) -> Result<Decimal> {
        let scale = self.scale().max(other.scale());
        match (self.wide_at(scale), other.wide_at(scale)) {
            (Some(a), Some(b)) => Ok(Decimal::from_wide(a + b, scale)),
            _ => rarely(|| Decimal::from_big(self.big_at(scale) + other.big_at(scale), scale.into())),
        }
    }

    #[inline(always)]
    pub fn subtract(&self, other: &Decimal) -> Result<Decimal> {
        self.add(&other.negate())
    }

    #[inline(always)]
    pub fn multiply(&self, other: &Decimal) -> Result<Decimal> {
        let scale = self.scale() + other.scale();
        match (self.small_parts(), other.small_parts()) {
            (Some((a, _)), Some((b, _))) if scale.unsigned_abs() <= MAX_DIGITS => {
                Ok(Decimal::from_wide(i128::from(a) * i128::from(b), scale))
            }
            _ => rarely(|| Decimal::from_big(self.big() * other.big(), scale.into())),
        }
    }

    /// The `/` operator: exact where the quotient ends, at the scale that Java prefers.
    pub fn divide(&self, other: &Decimal) -> Result<Decimal> {
        let preferred = self.scale() - other.scale();
        let magnitude = self.precision() as i32 - other.precision() as i32;
        // Comparing the digits alone tells whether the quotient has one more digit before its point.
        let leading = |decimal: &Decimal| decimal.abs().with_raw_scale(decimal.precision() as i32);
        let carry = i32::from(leading(self) >= leading(other));
        let scale = preferred + QUOTIENT_DIGITS as i32 - magnitude - carry;
        // Most exact quotients end within a few places, which the small path reaches.
        let exact = self
            .divide_to(other, scale.min(preferred + 6), Rounding::Unnecessary)
            .or_else(|_| self.divide_to(other, scale, Rounding::Unnecessary));
        match exact {
            Ok(exact) => Ok(exact.without_zeros_down_to(preferred)),
            Err(_) => self.divide_to(other, scale, Rounding::HalfEven),
        }
    }

    /// The quotient at a given scale.
    pub fn divide_to(&self, other: &Decimal, scale: i32, mode: Rounding) -> Result<Decimal> {
        if other.signum() == 0 {
            return Err(DecimalError::DivideByZero);
        }
        if scale.unsigned_abs() > MAX_DIGITS {
            return Err(DecimalError::TooLarge);
        }
        // Whichever side needs it is scaled up, so that a division of integers gives the digits wanted.
        let top = self.scale().max(scale + other.scale());
        let bottom = top - scale;
        match (self.wide_at(top), other.wide_at(bottom)) {
            // A 64-bit division is several times quicker than a 128-bit one.
            (Some(a), Some(b)) if (a.unsigned_abs() | b.unsigned_abs()) < 1 << 62 => {
                Ok(Decimal::new(mode.divide(a as i64, b as i64)?, scale))
            }
            _ => rarely(|| match (self.widest_at(top), other.widest_at(bottom)) {
                (Some(a), Some(b)) => Ok(Decimal::from_wide(mode.divide(a, b)?, scale)),
                _ => Decimal::from_big(mode.divide(self.big_at(top), other.big_at(bottom))?, scale.into()),
            }),
        }
    }

    /// What is left after dividing to a whole number. Has the sign of `self`.
    pub fn remainder(&self, other: &Decimal) -> Result<Decimal> {
        self.subtract(&self.divide_to(other, 0, Rounding::Down)?.multiply(other)?)
    }

    pub fn with_scale(&self, scale: i32, mode: Rounding) -> Result<Decimal> {
        if scale == self.scale() {
            Ok(self.clone())
        } else {
            self.divide_to(&Decimal::new(1, 0), scale, mode)
        }
    }

    pub fn pow(&self, exponent: u32) -> Result<Decimal> {
        let base = self.big();
        if base.bits().saturating_sub(1) * u64::from(exponent) > u64::from(MAX_DIGITS) * 4 {
            return Err(DecimalError::TooLarge);
        }
        Decimal::from_big(base.pow(exponent), i64::from(self.scale()) * i64::from(exponent))
    }

    #[inline(always)]
    pub fn negate(&self) -> Decimal {
        match &self.0 {
            Repr::Small { scale, unscaled } => Decimal::from_wide(-i128::from(*unscaled), *scale),
            Repr::Big { scale, unscaled } => rarely(|| Decimal::normalised(-BigInt::clone(unscaled), *scale)),
        }
    }

    pub fn abs(&self) -> Decimal {
        if self.signum() < 0 { self.negate() } else { self.clone() }
    }

    /// As `stripTrailingZeros`: `1200` becomes `1.2E+3`.
    pub fn without_trailing_zeros(&self) -> Decimal {
        if self.signum() == 0 { Decimal::ZERO } else { self.without_zeros_down_to(-(MAX_DIGITS as i32)) }
    }

    /// Drops zeros at the end for as long as the scale stays at `least` or more.
    pub fn without_zeros_down_to(&self, least: i32) -> Decimal {
        if let Some((mut unscaled, mut scale)) = self.small_parts() {
            while scale > least && unscaled % 10 == 0 {
                (unscaled, scale) = (unscaled / 10, scale - 1);
            }
            return Decimal::new(unscaled, scale);
        }
        // One zero at a time would be quadratic. There are no more of them than there are in binary.
        let (mut unscaled, mut scale) = (self.big(), self.scale());
        let most = unscaled.trailing_zeros().unwrap_or(0).checked_ilog2();
        for zeros in most.into_iter().flat_map(|most| (0..=most).rev()).map(|bit| 1_i32 << bit) {
            if scale - zeros >= least
                && let (shorter, rest) = unscaled.div_rem(&power_of_ten(zeros.unsigned_abs()))
                && rest.is_zero()
            {
                (unscaled, scale) = (shorter, scale - zeros);
            }
        }
        Decimal::normalised(unscaled, scale)
    }

    /// For a result known to be no larger than its operand.
    fn normalised(unscaled: BigInt, scale: i32) -> Decimal {
        match unscaled.to_i64() {
            Some(unscaled) => Decimal::new(unscaled, scale),
            None => Decimal(Repr::Big { scale, unscaled: Rc::new(unscaled) }),
        }
    }

    fn with_raw_scale(mut self, raw: i32) -> Decimal {
        let (Repr::Small { scale, .. } | Repr::Big { scale, .. }) = &mut self.0;
        *scale = raw;
        self
    }

    /// The whole part, or `None` if it does not fit.
    pub fn to_i64(&self) -> Option<i64> {
        self.with_scale(0, Rounding::Down).ok()?.small_parts().map(|(whole, _)| whole)
    }

    /// The low 64 bits of the whole part, as `longValue` gives.
    pub fn wrapping_i64(&self) -> i64 {
        self.to_i64().unwrap_or_else(|| {
            let whole = self.with_scale(0, Rounding::Down).map_or(BigInt::zero(), |whole| whole.big());
            (whole & BigInt::from(u64::MAX)).to_u64().unwrap_or(0) as i64
        })
    }

    /// The nearest Double.
    pub fn to_f64(&self) -> f64 {
        match self.small_parts() {
            // Both operands are exact, so one division rounds correctly.
            Some((unscaled, scale @ 0..=18)) if unscaled.unsigned_abs() < 1 << 53 => {
                unscaled as f64 / 10_i64.pow(scale as u32) as f64
            }
            _ => self.to_string().parse().unwrap_or(f64::NAN),
        }
    }

    /// The digits that the Double prints. `None` for an infinity or NaN.
    pub fn from_f64(number: f64) -> Option<Decimal> {
        Decimal::parse(&format_double(number))
    }
}

#[inline]
fn small_power_of_ten(exponent: i32) -> Option<i64> {
    const POWERS: [i64; 19] = {
        let mut powers = [1; 19];
        let mut at = 1;
        while at < powers.len() {
            powers[at] = powers[at - 1] * 10;
            at += 1;
        }
        powers
    };
    POWERS.get(exponent as usize).copied()
}

fn power_of_ten(exponent: u32) -> BigInt {
    10_i128.checked_pow(exponent).map_or_else(|| BigInt::from(10).pow(exponent), BigInt::from)
}

impl From<i64> for Decimal {
    fn from(whole: i64) -> Decimal {
        Decimal::new(whole, 0)
    }
}

impl From<i32> for Decimal {
    fn from(whole: i32) -> Decimal {
        Decimal::new(whole.into(), 0)
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Decimal) -> Ordering {
        let scale = self.scale().max(other.scale());
        match (self.wide_at(scale), other.wide_at(scale)) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => rarely(|| self.big_at(scale).cmp(&other.big_at(scale))),
        }
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Decimal) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Decimal {
    fn eq(&self, other: &Decimal) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Decimal {}

impl Hash for Decimal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.without_trailing_zeros().0 {
            Repr::Small { scale, unscaled } => (unscaled, scale).hash(state),
            Repr::Big { scale, unscaled } => (unscaled, scale).hash(state),
        }
    }
}
