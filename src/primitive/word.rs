//! Scalars packed into one machine word.
//!
//! Rust keeps an enum in two registers only if every payload is a whole word. Any other enum is written to
//! memory in pieces and read back whole, which stalls the processor on each move.

use super::{Date, Decimal, RecordId, Time};
use std::marker::PhantomData;

#[derive(Debug)]
pub struct Word<T>(u64, PhantomData<fn() -> T>);

impl<T> Clone for Word<T> {
    #[inline(always)]
    fn clone(&self) -> Word<T> {
        *self
    }
}

impl<T> Copy for Word<T> {}

impl<T> Word<T> {
    #[inline(always)]
    pub fn from_bits(bits: u64) -> Word<T> {
        Word(bits, PhantomData)
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }
}

macro_rules! words {
    ($($scalar:ty: $pack:expr, $unpack:expr;)*) => {$(
        impl From<$scalar> for Word<$scalar> {
            #[inline(always)]
            fn from(scalar: $scalar) -> Self {
                Word::from_bits($pack(scalar))
            }
        }

        impl Word<$scalar> {
            #[inline(always)]
            pub fn get(self) -> $scalar {
                $unpack(self.0)
            }
        }
    )*};
}

words! {
    bool: u64::from, |bits| bits != 0;
    i32: |number| u64::from(number as u32), |bits| bits as i32;
    f64: f64::to_bits, f64::from_bits;
    Date: |date: Date| u64::from(date.0 as u32), |bits| Date(bits as i32);
    Time: |time: Time| u64::from(time.0), |bits| Time(bits as u32);
}

impl Word<RecordId> {
    #[inline(always)]
    pub fn packing(id: RecordId) -> Option<Self> {
        id.to_compact().map(Word::from_bits)
    }

    #[inline(always)]
    pub fn get(self) -> RecordId {
        RecordId::from_compact(self.0)
    }
}

impl Word<Decimal> {
    #[inline(always)]
    pub fn packing(number: &Decimal) -> Option<Self> {
        number.to_compact().map(|bits| Word::from_bits(bits as u64))
    }

    #[inline(always)]
    pub fn get(self) -> Decimal {
        Decimal::from_compact(self.0 as i64)
    }
}

pub trait PushWith<T> {
    /// `push`, but the item is made in its place. `push` makes it on the stack, in case growing fails, and stalls
    /// on moving it. `make` should only put together what is at hand.
    fn push_with(&mut self, make: impl FnOnce() -> T);
}

impl<T> PushWith<T> for Vec<T> {
    #[inline(always)]
    fn push_with(&mut self, make: impl FnOnce() -> T) {
        if self.len() < self.capacity() { self.push(make()) } else { self.extend(std::iter::once_with(make)) }
    }
}
