//! The arithmetic and bitwise operators. Each one's meaning for a type is written once.

use super::Builder;
use super::node::{Node, OrRaise, Output, Scalar, node};
use super::operands::{Pair, Read, by_shape};
use crate::check::Type;
use crate::check::typed::{Expr, ExprKind};
use crate::primitive::{Decimal, DecimalError, MILLIS_PER_DAY, Time, Whole, WholeOp};
use crate::runtime::{Fault, Implementation, Machine, Result, Routine, Value};
use crate::syntax::ast::BinOp;

/// An operator or a method such as `Math.mod`, on two Integers or two Longs.
#[derive(Clone, Copy)]
pub(super) struct WholeOperation {
    op: WholeOp,
    left: &'static Expr,
    right: &'static Expr,
    is_long: bool,
    site: u32,
}

/// What a node does with the number that it has worked out. Doing it in the same node saves a call.
pub(super) trait Sink<T>: Copy + Send + Sync + 'static {
    fn take(self, machine: &mut Machine, number: Value) -> T;
}

#[derive(Clone, Copy)]
pub(super) struct ToParent;

impl<T: Output> Sink<T> for ToParent {
    #[inline(always)]
    fn take(self, _: &mut Machine, number: Value) -> T {
        T::from_value(number)
    }
}

impl Builder {
    pub(super) fn whole_operation(self, expr: &'static Expr) -> Option<WholeOperation> {
        let (op, left, right) = match &expr.kind {
            _ if !matches!(expr.ty, Type::Integer | Type::Long) => return None,
            ExprKind::Arithmetic(op, left, right) => (whole_op(*op), &**left, &**right),
            ExprKind::Call(method, _, arguments)
                if let [left, right] = &arguments[..]
                    && let Some(Implementation::Operator(op)) =
                        Routine::of(method, self.interpreter).native =>
            {
                (op, left, right)
            }
            _ => return None,
        };
        Some(WholeOperation { op, left, right, is_long: expr.ty == Type::Long, site: expr.span.0 })
    }

    pub(super) fn whole_arithmetic<T>(self, operation: WholeOperation, sink: impl Sink<T>) -> Node<T> {
        if operation.is_long {
            self.in_width::<i64, T>(operation, sink)
        } else {
            self.in_width::<i32, T>(operation, sink)
        }
    }

    fn in_width<N: Whole + Scalar, T>(self, operation: WholeOperation, sink: impl Sink<T>) -> Node<T> {
        use WholeOp::{Add, Multiply, Remainder, Subtract};
        let WholeOperation { op, left, right, site, .. } = operation;
        // The common operators get a node each, in which `apply` is one instruction.
        by_shape!((self.operand::<N>(left), self.operand::<N>(right)), |left, right| match op {
            Add => binary(left, right, site, |a, b| N::apply(Add, a, b), sink),
            Subtract => binary(left, right, site, |a, b| N::apply(Subtract, a, b), sink),
            Multiply => binary(left, right, site, |a, b| N::apply(Multiply, a, b), sink),
            Remainder => binary(left, right, site, |a, b| N::apply(Remainder, a, b), sink),
            _ => binary(left, right, site, move |a, b| N::apply(op, a, b), sink),
        })
    }

    /// For the types other than Integer and Long.
    pub(super) fn other_arithmetic(
        self,
        op: BinOp,
        left: &'static Expr,
        right: &'static Expr,
        site: u32,
    ) -> Node<Value> {
        let operands = self.pair(left, right);
        match left.ty {
            Type::Decimal => calculation(operands, op, site, decimals, move |a, b| match (a, b) {
                (Value::SmallDecimal(a), Value::SmallDecimal(b)) => {
                    calculate_decimals(op, &a.get(), &b.get()).ok().map(Value::from)
                }
                _ => None,
            }),
            Type::Double => calculation(operands, op, site, doubles, move |a, b| match (a, b) {
                (Value::Double(a), Value::Double(b)) => {
                    calculate_doubles(op, a.get(), b.get()).map(Value::from)
                }
                _ => None,
            }),
            ty => calculation(
                operands,
                op,
                site,
                if ty == Type::Boolean { booleans } else { moments },
                |_, _| None,
            ),
        }
    }
}

/// `quick` takes the commonest operands. It leaves the rest, and every failure, to `apply`.
fn calculation(
    operands: Pair,
    op: BinOp,
    site: u32,
    apply: fn(BinOp, &Value, &Value) -> Result<Value>,
    quick: impl Fn(&Value, &Value) -> Option<Value> + Copy + Send + Sync + 'static,
) -> Node<Value> {
    let general = move |m: &mut Machine, a: Value, b: Value| {
        m.work_on_both(&a, &b).and_then(|()| apply(op, &a, &b)).or_raise(m, site)
    };
    node(move |m| operands.evaluate(m, quick, general))
}

fn whole_op(op: BinOp) -> WholeOp {
    match op {
        BinOp::Add => WholeOp::Add,
        BinOp::Sub => WholeOp::Subtract,
        BinOp::Mul => WholeOp::Multiply,
        BinOp::Div => WholeOp::Divide,
        BinOp::Shl => WholeOp::ShiftLeft,
        BinOp::Shr => WholeOp::ShiftRight,
        BinOp::Ushr => WholeOp::ShiftRightUnsigned,
        BinOp::BitAnd => WholeOp::And,
        BinOp::BitOr => WholeOp::Or,
        _ => WholeOp::Xor,
    }
}

fn binary<N: Scalar, T>(
    left: impl Read<N>,
    right: impl Read<N>,
    site: u32,
    apply: impl Fn(N, N) -> Option<N> + Send + Sync + 'static,
    sink: impl Sink<T>,
) -> Node<T> {
    node(move |m| {
        let (a, b) = left.get(m)?.zip(right.get(m)?).or_raise(m, site)?;
        let result = apply(a, b).ok_or_else(divide_by_zero).or_raise(m, site)?;
        Ok(sink.take(m, result.into()))
    })
}

#[cold]
fn divide_by_zero() -> Fault {
    DecimalError::DivideByZero.into()
}

fn doubles(op: BinOp, a: &Value, b: &Value) -> Result<Value> {
    calculate_doubles(op, a.double()?, b.double()?).map(Value::from).ok_or_else(divide_by_zero)
}

/// `None` for a division by zero.
#[inline(always)]
fn calculate_doubles(op: BinOp, a: f64, b: f64) -> Option<f64> {
    match op {
        BinOp::Add => Some(a + b),
        BinOp::Sub => Some(a - b),
        BinOp::Mul => Some(a * b),
        _ => (b != 0.0).then(|| a / b),
    }
}

fn decimals(op: BinOp, a: &Value, b: &Value) -> Result<Value> {
    Ok(calculate_decimals(op, &a.decimal()?, &b.decimal()?)?.into())
}

#[inline(always)]
fn calculate_decimals(op: BinOp, a: &Decimal, b: &Decimal) -> std::result::Result<Decimal, DecimalError> {
    match op {
        BinOp::Add => a.add(b),
        BinOp::Sub => a.subtract(b),
        BinOp::Mul => a.multiply(b),
        _ => a.divide(b),
    }
}

fn booleans(op: BinOp, a: &Value, b: &Value) -> Result<Value> {
    Ok((i32::apply(whole_op(op), a.bool()?.into(), b.bool()?.into()) == Some(1)).into())
}

/// A Date or a Datetime moves by days, and a Time by milliseconds.
fn moments(op: BinOp, moment: &Value, amount: &Value) -> Result<Value> {
    let amount = if op == BinOp::Sub { -amount.double()? } else { amount.double()? };
    Ok(match moment {
        Value::Date(date) => date.get().plus_days(amount as i32).into(),
        Value::Time(time) => Time::from_millis(i64::from(time.get().0).wrapping_add(amount as i64)).into(),
        _ => moment.datetime()?.plus_millis((amount * MILLIS_PER_DAY as f64).round() as i64).into(),
    })
}

pub(super) fn negate(value: Value) -> Result<Value> {
    Ok(match value {
        Value::Int(number) => number.get().wrapping_neg().into(),
        Value::Long(number) => number.wrapping_neg().into(),
        Value::Double(number) => (-number.get()).into(),
        other => other.decimal()?.negate().into(),
    })
}
