//! `Decimal` and `Double`.

use super::{format, invalid, parse};
use crate::primitive::{Decimal, Rounding};
use crate::runtime::{Args, Exc, Machine, Member, Result, Value, native};

const MAX_EXPONENT: i32 = 32_767;

pub static DECIMAL: &[Member] = &[
    native("Decimal abs()", "Without its sign.", |_, args| Ok(args.this.decimal()?.abs().into())),
    native("Decimal divide(Decimal divisor, Integer scale)", "The quotient, rounded half to even.", divide),
    native(
        "Decimal divide(Decimal divisor, Integer scale, System.RoundingMode mode)",
        "The quotient, rounded by `mode`.",
        divide,
    ),
    native("Double doubleValue()", "The nearest Double.", |_, args| Ok(args.this.double()?.into())),
    native("String format()", "With commas between thousands, and at most three places.", format),
    native("Integer intValue()", "The whole part.", |_, args| {
        Ok((args.this.decimal()?.wrapping_i64() as i32).into())
    }),
    native("Long longValue()", "The whole part.", |_, args| Ok(args.this.decimal()?.wrapping_i64().into())),
    native("Decimal pow(Integer exponent)", "Raised to a power from 0 to 32,767.", pow),
    native("Integer precision()", "The number of significant digits.", |_, args| {
        Ok((args.this.decimal()?.precision() as i32).into())
    }),
    native("Long round()", "The nearest whole number, or the even one of two.", round),
    native("Long round(System.RoundingMode mode)", "A whole number, rounded by `mode`.", round),
    native("Integer scale()", "The number of decimal places.", |_, args| {
        Ok(args.this.decimal()?.scale().into())
    }),
    native("Decimal setScale(Integer scale)", "With this many places, rounded half to even.", set_scale),
    native(
        "Decimal setScale(Integer scale, System.RoundingMode mode)",
        "With this many places, rounded by `mode`.",
        set_scale,
    ),
    native("Decimal stripTrailingZeros()", "With no zeros at the end.", |m, args| {
        let number = args.this.decimal()?;
        m.work((number.precision() as usize / 16).pow(2))?;
        Ok(number.without_trailing_zeros().into())
    }),
    native("String toPlainString()", "As text with no exponent.", |_, args| {
        Ok(args.this.decimal()?.to_plain_string().into())
    }),
    native("static Decimal valueOf(Double value)", "The digits that the Double prints.", widen),
    native("static Decimal valueOf(Long value)", "The same number.", widen),
    native("static Decimal valueOf(String text)", "Reads a number, keeping its scale.", |m, args| {
        parse(m, args, "decimal", Decimal::parse)
    }),
];

pub static DOUBLE: &[Member] = &[
    native("String format()", "With commas between thousands, and at most three places.", format),
    native("Integer intValue()", "The whole part.", |_, args| Ok((args.this.double()? as i32).into())),
    native("Long longValue()", "The whole part.", |_, args| Ok((args.this.double()? as i64).into())),
    native("Long round()", "The nearest whole number, or the greater of two.", |_, args| {
        Ok(round_half_up(args.this.double()?).into())
    }),
    native("static Double valueOf(String text)", "Reads a number.", parse_double),
    native("static Double valueOf(Object value)", "Reads text, or converts a number.", |m, args| match &args
        [0]
    {
        Value::Null => Ok(Value::Null),
        Value::Str(_) => parse_double(m, args),
        other => other.double().map(Value::from).map_err(|_| invalid(m, "double", other)),
    }),
];

/// Java's `Math.round`.
pub(super) fn round_half_up(number: f64) -> i64 {
    let floor = number.floor();
    (if number - floor >= 0.5 { floor + 1.0 } else { floor }) as i64
}

/// The mode at `index`, in the overloads that have one.
#[inline]
fn mode(args: Args, index: usize) -> Result<Rounding> {
    if args.values.len() <= index {
        return Ok(Rounding::HalfEven);
    }
    Ok(Rounding::ALL[args.required(index)?.enum_value()?.ordinal])
}

/// Counts the time that a very long result took.
#[inline]
fn charged(machine: &mut Machine, result: Decimal) -> Result<Value> {
    let result = Value::from(result);
    machine.work_on(&result)?;
    Ok(result)
}

fn divide(machine: &mut Machine, args: Args) -> Result<Value> {
    let (divisor, scale) = (args.required(0)?.decimal()?, args.required(1)?.int()?);
    charged(machine, args.this.decimal()?.divide_to(&divisor, scale, mode(args, 2)?)?)
}

fn set_scale(machine: &mut Machine, args: Args) -> Result<Value> {
    charged(machine, args.this.decimal()?.with_scale(args.required(0)?.int()?, mode(args, 1)?)?)
}

fn round(_: &mut Machine, args: Args) -> Result<Value> {
    Ok(args.this.decimal()?.with_scale(0, mode(args, 0)?)?.wrapping_i64().into())
}

fn pow(machine: &mut Machine, args: Args) -> Result<Value> {
    match args.required(0)?.int()? {
        exponent @ 0..=MAX_EXPONENT => charged(machine, args.this.decimal()?.pow(exponent as u32)?),
        exponent => Err(Exc::MATH.throw(format!("Invalid exponent: {exponent}"))),
    }
}

fn widen(_: &mut Machine, args: Args) -> Result<Value> {
    Ok(args.required(0)?.decimal()?.into())
}

fn parse_double(machine: &mut Machine, args: Args) -> Result<Value> {
    parse(machine, args, "double", read_double)
}

/// As Java does, which allows spaces around the number and a type letter after it.
pub fn read_double(text: &str) -> Option<f64> {
    let text = text.trim_matches(|character| character <= ' ');
    let number = text.strip_suffix(['d', 'D', 'f', 'F']).unwrap_or(text);
    let unsigned = number.trim_start_matches(['+', '-']);
    let is_java = matches!(unsigned, "NaN" | "Infinity") || !unsigned.starts_with(char::is_alphabetic);
    number.parse::<f64>().ok().filter(|_| is_java)
}
