//! The operations on two Integers or two Longs.

#[derive(Clone, Copy, Debug)]
pub enum WholeOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    And,
    Or,
    Xor,
}

pub trait Whole: Sized {
    /// Wraps on overflow, as Apex does. `None` for a division by zero.
    fn apply(op: WholeOp, a: Self, b: Self) -> Option<Self>;
}

macro_rules! wholes {
    ($($signed:ty, $unsigned:ty;)*) => {$(
        impl Whole for $signed {
            #[inline(always)]
            fn apply(op: WholeOp, a: $signed, b: $signed) -> Option<$signed> {
                Some(match op {
                    WholeOp::Add => a.wrapping_add(b),
                    WholeOp::Subtract => a.wrapping_sub(b),
                    WholeOp::Multiply => a.wrapping_mul(b),
                    WholeOp::Divide => (b != 0).then(|| a.wrapping_div(b))?,
                    WholeOp::Remainder => (b != 0).then(|| a.wrapping_rem(b))?,
                    WholeOp::Min => a.min(b),
                    WholeOp::Max => a.max(b),
                    WholeOp::ShiftLeft => a.wrapping_shl(b as u32),
                    WholeOp::ShiftRight => a.wrapping_shr(b as u32),
                    WholeOp::ShiftRightUnsigned => (a as $unsigned).wrapping_shr(b as u32) as $signed,
                    WholeOp::And => a & b,
                    WholeOp::Or => a | b,
                    WholeOp::Xor => a ^ b,
                })
            }
        }
    )*};
}

wholes! {
    i32, u32;
    i64, u64;
}
