//! `Math`.

use super::decimal::round_half_up;
use crate::primitive::{Decimal, Rounding, WholeOp};
use crate::runtime::{Args, Exc, Member, Result, Value, native, operator};
use rand::RngExt;

pub static EXACT: &[Member] = &[
    native("static Integer abs(Integer x)", "Without its sign.", |_, args| {
        Ok(args[0].int()?.wrapping_abs().into())
    }),
    native("static Long abs(Long x)", "Without its sign.", |_, args| {
        Ok(args[0].long()?.wrapping_abs().into())
    }),
    native("static Double abs(Double x)", "Without its sign.", |_, args| Ok(args[0].double()?.abs().into())),
    native("static Decimal abs(Decimal x)", "Without its sign.", |_, args| {
        Ok(args[0].decimal()?.abs().into())
    }),
    operator("static Integer max(Integer a, Integer b)", "The greater.", WholeOp::Max),
    operator("static Long max(Long a, Long b)", "The greater.", WholeOp::Max),
    native("static Double max(Double a, Double b)", "The greater.", |_, args| either(args, f64::max)),
    native(
        "static Decimal max(Decimal a, Decimal b)",
        "The greater, or the first of two equals.",
        |_, args| Ok(args[1].decimal()?.max(args[0].decimal()?).into()),
    ),
    operator("static Integer min(Integer a, Integer b)", "The lesser.", WholeOp::Min),
    operator("static Long min(Long a, Long b)", "The lesser.", WholeOp::Min),
    native("static Double min(Double a, Double b)", "The lesser.", |_, args| either(args, f64::min)),
    native(
        "static Decimal min(Decimal a, Decimal b)",
        "The lesser, or the first of two equals.",
        |_, args| Ok(args[0].decimal()?.min(args[1].decimal()?).into()),
    ),
    operator(
        "static Integer mod(Integer a, Integer b)",
        "The remainder, with the sign of `a`.",
        WholeOp::Remainder,
    ),
    operator("static Long mod(Long a, Long b)", "The remainder, with the sign of `a`.", WholeOp::Remainder),
    native("static Double ceil(Double x)", "Rounded up.", |_, args| Ok(args[0].double()?.ceil().into())),
    native("static Decimal ceil(Decimal x)", "Rounded up.", |_, args| {
        Ok(whole(args, Rounding::Ceiling)?.into())
    }),
    native("static Double floor(Double x)", "Rounded down.", |_, args| Ok(args[0].double()?.floor().into())),
    native("static Decimal floor(Decimal x)", "Rounded down.", |_, args| {
        Ok(whole(args, Rounding::Floor)?.into())
    }),
    native("static Double rint(Double x)", "Rounded half to even.", |_, args| {
        Ok(args[0].double()?.round_ties_even().into())
    }),
    native("static Decimal rint(Decimal x)", "Rounded half to even.", |_, args| {
        Ok(whole(args, Rounding::HalfEven)?.into())
    }),
    native("static Integer round(Double x)", "Rounded half up.", |_, args| {
        integer(round_half_up(args[0].double()?).into())
    }),
    native("static Integer round(Decimal x)", "Rounded half to even.", |_, args| {
        integer(whole(args, Rounding::HalfEven)?)
    }),
    native("static Long roundToLong(Double x)", "Rounded half up.", |_, args| {
        Ok(round_half_up(args[0].double()?).into())
    }),
    native("static Long roundToLong(Decimal x)", "Rounded half to even.", |_, args| {
        Ok(whole(args, Rounding::HalfEven)?.wrapping_i64().into())
    }),
    native("static Double signum(Double x)", "-1, 0 or 1.", |_, args| {
        let number = args[0].double()?;
        Ok(if number == 0.0 { number } else { number.signum() }.into())
    }),
    native("static Decimal signum(Decimal x)", "-1, 0 or 1.", |_, args| {
        Ok(Decimal::from(args[0].decimal()?.signum()).into())
    }),
    native("static Double pow(Double base, Double exponent)", "Raised to a power.", |_, args| {
        let (base, exponent) = (args[0].double()?, args[1].double()?);
        // Java differs from C here.
        Ok(if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { base.powf(exponent) }.into())
    }),
    native("static Double atan2(Double y, Double x)", "The angle of a point.", |_, args| {
        either(args, f64::atan2)
    }),
    native("static Decimal atan2(Decimal y, Decimal x)", "The angle of a point.", |_, args| {
        Ok(either(args, f64::atan2)?.decimal()?.into())
    }),
    native("static Double random()", "From 0 up to 1, drawn from the run's seed.", |m, _| {
        Ok(m.org.random.random::<f64>().into())
    }),
];

/// Declares each function for a Double, and for a Decimal by way of a Double.
macro_rules! floating {
    ($($name:ident $function:ident $doc:literal)*) => {&[$(
        native(concat!("static Double ", stringify!($name), "(Double x)"), $doc, |_, args| {
            Ok(args[0].double()?.$function().into())
        }),
        native(concat!("static Decimal ", stringify!($name), "(Decimal x)"), $doc, |_, args| {
            Ok(Value::from(args[0].double()?.$function()).decimal()?.into())
        }),
    )*]};
}

pub static FLOATING: &[Member] = floating! {
    acos acos "The arc cosine."
    asin asin "The arc sine."
    atan atan "The arc tangent."
    cbrt cbrt "The cube root."
    cos cos "The cosine."
    cosh cosh "The hyperbolic cosine."
    exp exp "e raised to a power."
    log ln "The natural logarithm."
    log10 log10 "The logarithm to base 10."
    sin sin "The sine."
    sinh sinh "The hyperbolic sine."
    sqrt sqrt "The square root."
    tan tan "The tangent."
    tanh tanh "The hyperbolic tangent."
};

/// As in Java, the result is NaN if either argument is.
fn either(args: Args, function: fn(f64, f64) -> f64) -> Result<Value> {
    let (a, b) = (args[0].double()?, args[1].double()?);
    Ok(if a.is_nan() || b.is_nan() { f64::NAN } else { function(a, b) }.into())
}

fn whole(args: Args, mode: Rounding) -> Result<Decimal> {
    Ok(args[0].decimal()?.with_scale(0, mode)?)
}

fn integer(whole: Decimal) -> Result<Value> {
    let fitting = whole.to_i64().and_then(|number| i32::try_from(number).ok());
    fitting.map(Value::from).ok_or_else(|| Exc::MATH.throw(format!("Integer overflow: {whole}")))
}
