//! Conditions: the comparison and logical operators.

use super::Builder;
use super::node::{Node, OrRaise, Outcome, Scalar, node};
use super::operands::{Read, by_shape};
use crate::check::Type;
use crate::check::typed::{Constant, Expr, ExprKind, deeper};
use crate::primitive::{compare_ignoring_case, equal_ignoring_case, rarely};
use crate::runtime::{Machine, Value};
use crate::syntax::ast::BinOp;
use std::cmp::Ordering;

/// The outcomes for which an operator is true, so that one node serves them all with no branch.
#[derive(Clone, Copy)]
struct Accepted(u8);

const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const BOTH_NULL: u8 = 8;
/// One is null, or the two cannot be ordered.
const UNRELATED: u8 = 16;

impl Accepted {
    fn of(op: BinOp) -> Accepted {
        Accepted(match op {
            BinOp::Lt => LESS,
            BinOp::Le => LESS | EQUAL,
            BinOp::Gt => GREATER,
            BinOp::Ge => GREATER | EQUAL,
            BinOp::Eq | BinOp::Same => EQUAL | BOTH_NULL,
            _ => LESS | GREATER | UNRELATED,
        })
    }

    #[inline(always)]
    fn has(self, outcome: u8) -> bool {
        self.0 & outcome != 0
    }

    #[inline(always)]
    fn has_order(self, order: Option<Ordering>) -> bool {
        self.has(order.map_or(UNRELATED, |order| 1 << (order as i8 + 1)))
    }
}

/// A Boolean that must not be null. It takes no node of its own, and nor does `!`.
pub(super) struct Condition {
    operand: Node<Option<bool>>,
    is_negated: bool,
    site: u32,
}

impl Condition {
    pub fn always() -> Condition {
        Condition { operand: test(|_| Ok(true)), is_negated: false, site: 0 }
    }

    #[inline(always)]
    pub fn holds(&self, machine: &mut Machine) -> Outcome<bool> {
        Ok(self.operand.require(machine, self.site)? != self.is_negated)
    }
}

/// A node that is never null.
fn test(holds: impl Fn(&mut Machine) -> Outcome<bool> + Send + Sync + 'static) -> Node<Option<bool>> {
    node(move |m| holds(m).map(Some))
}

impl Builder {
    pub(super) fn condition(self, expr: &'static Expr) -> Condition {
        let site = expr.span.0;
        deeper(|| {
            let operand = match &expr.kind {
                ExprKind::Not(operand) => {
                    let condition = self.condition(operand);
                    return Condition { is_negated: !condition.is_negated, ..condition };
                }
                ExprKind::Compare(op, left, right) => self.comparison(*op, left, right, site),
                ExprKind::And(left, right) => {
                    let (left, right) = (self.condition(left), self.condition(right));
                    test(move |m| Ok(left.holds(m)? && right.holds(m)?))
                }
                ExprKind::Or(left, right) => {
                    let (left, right) = (self.condition(left), self.condition(right));
                    test(move |m| Ok(left.holds(m)? || right.holds(m)?))
                }
                ExprKind::InstanceOf(operand, ty) => {
                    let operand = self.source(operand);
                    test(move |m| operand.peek(m, |value| value.is_instance_of(*ty)))
                }
                _ => self.node(expr),
            };
            Condition { operand, is_negated: false, site }
        })
    }

    fn comparison(
        self,
        op: BinOp,
        left: &'static Expr,
        right: &'static Expr,
        site: u32,
    ) -> Node<Option<bool>> {
        let accepted = Accepted::of(op);
        let is_equality = matches!(op, BinOp::Eq | BinOp::Ne | BinOp::Same | BinOp::NotSame);
        let is_null = |expr: &Expr| matches!(expr.kind, ExprKind::Constant(Constant::Null));
        match (left.ty, right.ty) {
            _ if is_equality && (is_null(left) || is_null(right)) => {
                let (operand, wants_null) =
                    (self.source(if is_null(left) { right } else { left }), accepted.has(BOTH_NULL));
                test(move |m| operand.peek(m, |value| value.is_null() == wants_null))
            }
            (Type::Integer, Type::Integer) => self.scalar_comparison::<i32>(op, left, right),
            (Type::Integer | Type::Long, Type::Integer | Type::Long) => {
                self.scalar_comparison::<i64>(op, left, right)
            }
            (Type::Boolean, Type::Boolean) => self.scalar_comparison::<bool>(op, left, right),
            (Type::String, _)
                if matches!(op, BinOp::Eq | BinOp::Ne)
                    && let ExprKind::Constant(Constant::Str(literal)) = &right.kind
                    && literal.is_ascii() =>
            {
                let (operand, wants_equal) = (self.source(left), accepted.has(EQUAL));
                let is_equal = |value: &Value| match value {
                    Value::Str(text) if text.as_text().is_ascii() => text.eq_ignore_ascii_case(literal),
                    Value::Str(text) => equal_ignoring_case(text, literal),
                    other => !other.is_null() && rarely(|| other.is_identical_to(&literal.as_str().into())),
                };
                test(move |m| Ok(operand.peek(m, is_equal)? == wants_equal))
            }
            _ if is_equality => {
                let (operands, wants_equal) = (self.pair(left, right), accepted.has(EQUAL));
                let by_identity = matches!(op, BinOp::Same | BinOp::NotSame);
                let are_same = move |a: &Value, b: &Value| match (a, b) {
                    (Value::Str(a), Value::Str(b)) if !by_identity => {
                        a.same(b) || a.equals_ignoring_case(b.as_text())
                    }
                    _ => a.is_identical_to(b),
                };
                let quick =
                    move |a: &Value, b: &Value| (a.is_small() && b.is_small()).then(|| are_same(a, b));
                let general = move |m: &mut Machine, a: Value, b: Value| {
                    m.site = site;
                    m.work_on_both(&a, &b).or_raise(m, site)?;
                    let has_equals = !by_identity && (a.is_container() || matches!(a, Value::Native(_)));
                    if has_equals { m.equals(&a, &b).or_raise(m, site) } else { Ok(are_same(&a, &b)) }
                };
                test(move |m| Ok(operands.evaluate(m, quick, general)? == wants_equal))
            }
            _ => {
                let (operands, has_text) =
                    (self.pair(left, right), left.ty.is_textual() || right.ty.is_textual());
                let holds = move |a: &Value, b: &Value| accepted.has_order(order(a, b, has_text));
                let quick = move |a: &Value, b: &Value| (a.is_small() && b.is_small()).then(|| holds(a, b));
                let general = move |m: &mut Machine, a: Value, b: Value| {
                    m.work_on_both(&a, &b).map(|()| holds(&a, &b)).or_raise(m, site)
                };
                test(move |m| operands.evaluate(m, quick, general))
            }
        }
    }

    fn scalar_comparison<N: Scalar>(
        self,
        op: BinOp,
        left: &'static Expr,
        right: &'static Expr,
    ) -> Node<Option<bool>> {
        let (accepted, operands) = (Accepted::of(op), (self.operand::<N>(left), self.operand::<N>(right)));
        by_shape!(operands, |left, right| match op {
            BinOp::Lt | BinOp::Ge => compare(left, right, accepted, LESS, |a: N, b| a < b),
            BinOp::Gt | BinOp::Le => compare(left, right, accepted, GREATER, |a: N, b| a > b),
            _ => compare(left, right, accepted, EQUAL, |a: N, b| a == b),
        })
    }
}

/// For an operator that is true either for just the `outcome` that `is_outcome` detects, or for just the others.
fn compare<N: Scalar>(
    left: impl Read<N>,
    right: impl Read<N>,
    accepted: Accepted,
    outcome: u8,
    is_outcome: impl Fn(N, N) -> bool + Send + Sync + 'static,
) -> Node<Option<bool>> {
    let is_wanted = accepted.has(outcome);
    test(move |m| {
        Ok(match (left.get(m)?, right.get(m)?) {
            (Some(a), Some(b)) => is_outcome(a, b) == is_wanted,
            (None, None) => accepted.has(BOTH_NULL),
            _ => accepted.has(UNRELATED),
        })
    })
}

/// Among strings null comes first. Among other values it has no place.
fn order(a: &Value, b: &Value, is_text: bool) -> Option<Ordering> {
    match (a, b) {
        (Value::Null, Value::Null) => None,
        (Value::Null, _) => is_text.then_some(Ordering::Less),
        (_, Value::Null) => is_text.then_some(Ordering::Greater),
        (Value::Str(a), Value::Str(b)) => Some(compare_ignoring_case(a, b)),
        (Value::Str(_), _) | (_, Value::Str(_)) => Some(a.id().ok()?.cmp(&b.id().ok()?)),
        _ => a.scalar_order(b),
    }
}
