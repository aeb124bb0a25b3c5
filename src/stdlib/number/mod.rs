//! The number types, `Math`, and the other small scalars: Boolean, Id and Blob.

mod decimal;
mod math;
mod scalar;
mod whole;

pub(super) use decimal::read_double;

use super::core::in_apex;
use crate::runtime::{Args, BuiltinClass, Exc, Fault, Machine, Result, Value};

pub static CLASSES: &[BuiltinClass] = &[
    BuiltinClass { name: "System.Integer", source: "class Integer {}", natives: &[whole::INTEGER] },
    BuiltinClass { name: "System.Long", source: "class Long {}", natives: &[whole::LONG] },
    BuiltinClass { name: "System.Double", source: "class Double {}", natives: &[decimal::DOUBLE] },
    BuiltinClass { name: "System.Decimal", source: "class Decimal {}", natives: &[decimal::DECIMAL] },
    BuiltinClass { name: "System.Boolean", source: "class Boolean {}", natives: &[scalar::BOOLEAN] },
    BuiltinClass { name: "System.Id", source: "class Id {}", natives: &[scalar::ID] },
    BuiltinClass {
        name: "System.Blob",
        source: "class Blob { static Blob toPdf(String html); }",
        natives: &[scalar::BLOB],
    },
    BuiltinClass {
        name: "System.Math",
        source: "class Math {
            static final Double E = 2.718281828459045d;
            static final Double PI = 3.141592653589793d;
        }",
        natives: &[math::EXACT, math::FLOATING],
    },
    in_apex(
        "System.RoundingMode",
        "enum RoundingMode { UP, DOWN, CEILING, FLOOR, HALF_UP, HALF_DOWN, HALF_EVEN, UNNECESSARY }",
    ),
];

/// The exception of a `valueOf` or `parse`: `Invalid integer: 12a`.
pub(super) fn invalid(machine: &mut Machine, what: &str, value: &Value) -> Fault {
    match machine.text(value) {
        Ok(text) => Exc::TYPE.throw(format!("Invalid {what}: {text}")),
        Err(fault) => fault,
    }
}

/// `valueOf(String)`, which refuses null.
pub(super) fn parse<T: Into<Value>>(
    machine: &mut Machine,
    args: Args,
    what: &str,
    read: impl FnOnce(&str) -> Option<T>,
) -> Result<Value> {
    let text = args.required(0)?.str()?;
    machine.work(text.len() / 16)?;
    let value = read(&text).map(Into::into).ok_or_else(|| invalid(machine, what, &args[0]))?;
    machine.work_on(&value)?;
    Ok(value)
}

fn format(_: &mut Machine, args: Args) -> Result<Value> {
    Ok(match args.this {
        Value::Double(number) if number.get().is_nan() => "NaN".into(),
        Value::Double(number) if number.get().is_infinite() => {
            if number.get() < 0.0 { "-∞" } else { "∞" }.into()
        }
        number => crate::primitive::locale::number(&number.decimal()?).into(),
    })
}
