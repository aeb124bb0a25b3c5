//! Works out a compiled formula for one record.

use super::Subject;
use super::functions::{self, Function, number};
use super::tree::{Node, Operator, Path, Start};
use crate::primitive::{Decimal, DecimalError, MILLIS_PER_DAY, RecordId, Rounding, Time};
use crate::runtime::{Fault, Machine};
use crate::schema::{FieldKind, FieldRef};
use crate::stock;
use crate::store::{Cell, Row};
use smallvec::SmallVec;
use std::cmp::Ordering;

/// The platform cuts a formula field's text to this many characters.
const MAX_RESULT_LENGTH: usize = 3900;
/// The database works to about this many digits.
const MAX_PRECISION: u32 = 38;
const MAX_MAGNITUDE: i32 = 125;

pub enum Halt {
    /// The formula has no value for this record.
    Failed(&'static str),
    Fault(Fault),
}

pub type Outcome<T = Cell> = Result<T, Halt>;

pub const OVERFLOW: Halt = Halt::Failed("Numeric overflow");

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Halt {
        Halt::Fault(fault)
    }
}

impl From<DecimalError> for Halt {
    fn from(error: DecimalError) -> Halt {
        if error == DecimalError::DivideByZero { Halt::Failed("Division by zero") } else { OVERFLOW }
    }
}

#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub machine: &'a Machine,
    pub subject: Subject<'a>,
}

impl<'a> Evaluator<'a> {
    pub fn evaluate(&self, node: &Node) -> Outcome {
        Ok(match node {
            Node::Constant(cell) => cell.clone(),
            Node::Field(path) => self.follow(path)?,
            Node::Input(place) => match self.subject {
                Subject::Inputs(inputs) => as_operand(inputs.get(*place).cloned().unwrap_or_default()),
                _ => Cell::Null,
            },
            Node::Permission(permission) => Cell::from(permission.held.get()),
            Node::OrElse(nodes) => match self.evaluate(&nodes[0])? {
                Cell::Null => self.evaluate(&nodes[1])?,
                present => present,
            },
            Node::Chain(first, steps) => self.chain(first, steps)?,
            Node::Call(function, nodes) => self.call(function, nodes)?,
            Node::If(nodes) => {
                self.evaluate(&nodes[if self.evaluate(&nodes[0])?.is_true() { 1 } else { 2 }])?
            }
            Node::Case(nodes) => self.case(nodes)?,
            Node::Prior(node) => self.before().evaluate(node)?,
            Node::Changed(node) => Cell::from(self.before().evaluate(node)? != self.evaluate(node)?),
            Node::IsNew => Cell::from(matches!(self.subject, Subject::Draft { prior: None, .. })),
        })
    }

    /// A new record's prior values are its current ones.
    fn before(&self) -> Evaluator<'a> {
        match self.subject {
            Subject::Draft { prior: Some(prior), .. } => {
                self.about(Subject::Draft { current: prior, prior: Some(prior) })
            }
            _ => *self,
        }
    }

    fn about(&self, subject: Subject<'a>) -> Evaluator<'a> {
        Evaluator { machine: self.machine, subject }
    }

    #[inline(never)]
    fn call(&self, function: &Function, nodes: &[Node]) -> Outcome {
        let mut arguments = SmallVec::<[Cell; 3]>::new();
        for node in nodes {
            arguments.push(self.evaluate(node)?);
        }
        function.call(self.machine, &arguments)
    }

    #[inline(never)]
    fn chain(&self, first: &Node, steps: &[(Operator, Node, bool)]) -> Outcome {
        let mut left = self.evaluate(first)?;
        for (operator, right, sees_blanks) in steps {
            let is_settled =
                *operator == Operator::And && left.is_false() || *operator == Operator::Or && left.is_true();
            if !is_settled {
                left = operate(*operator, &left, &self.evaluate(right)?, *sees_blanks)?;
            }
        }
        Ok(left)
    }

    fn case(&self, nodes: &[Node]) -> Outcome {
        let [subject, pairs @ .., otherwise] = nodes else { return Ok(Cell::Null) };
        let subject = self.evaluate(subject)?;
        for [value, result] in pairs.as_chunks().0 {
            if self.evaluate(value)? == subject {
                return self.evaluate(result);
            }
        }
        self.evaluate(otherwise)
    }

    fn follow(&self, path: &Path) -> Outcome {
        if matches!(path.start, Start::Subject) && path.hops.is_empty() {
            return self.field(path);
        }
        self.holder(path)?.map_or(Ok(Cell::Null), |holder| holder.field(path))
    }

    /// The record at the end of a path, if there is one.
    #[inline(never)]
    fn holder(&self, path: &Path) -> Outcome<Option<Evaluator<'a>>> {
        let store = &self.machine.org.store;
        let at = |row: Option<Row>| row.map(|row| self.about(Subject::Row(row)));
        let mut record = match &path.start {
            Start::Subject => Some(*self),
            Start::User(user) => at(store.live_row(user, self.machine.org.user)),
            Start::Organization(object) => at(store.live_row(object, stock::first_id(object))),
            Start::Named(key, name) => at(store.rows_with(key, name).first().copied()),
            Start::Setting { owner, profile, organization } => {
                let user = Cell::from(self.machine.org.user);
                let profile = store.field_of(&user, profile);
                let owners = [user, profile, Cell::from(stock::first_id(organization))];
                let mut rows = owners.iter().flat_map(|id| store.rows_with(owner, id));
                at(rows.find(|&row| !store.get(row, path.field).is_null()))
            }
        };
        for (lookup, target) in &path.hops {
            let Some(child) = record else { break };
            let parent = child.stored(lookup)?.as_id();
            self.machine.require_loaded_parent(lookup, parent)?;
            record = at(parent.and_then(|id| store.live_row(target, id)));
        }
        Ok(record)
    }

    /// The field that a path ends in, on this record.
    fn field(&self, path: &Path) -> Outcome {
        if let Some(formula) = &path.formula {
            return self.evaluate(&formula.root.node);
        }
        let operand = as_operand(self.stored(path.field)?);
        if path.field.kind == FieldKind::Percent
            && let Some(percent) = operand.as_decimal()
        {
            return Ok(percent.multiply(&Decimal::new(1, 2))?.into());
        }
        Ok(operand)
    }

    fn stored(&self, field: FieldRef) -> Outcome {
        match self.subject {
            Subject::Row(row) => Ok(self.machine.org.store.read(row, field).map_err(Fault::from)?),
            Subject::Draft { current, .. } => Ok(current(field)),
            Subject::Inputs(_) => Ok(Cell::Null),
        }
    }
}

fn as_operand(cell: Cell) -> Cell {
    match cell {
        Cell::Int(_) | Cell::Long(_) => cell.as_decimal().into(),
        _ if let Some(id) = cell.as_id() => id.to_15().into(),
        Cell::Text(text) if text.is_empty() => Cell::Null,
        other => other,
    }
}

/// A result, as a field of this type holds it.
pub fn as_stored(cell: Cell, field: FieldRef) -> Outcome {
    Ok(match (cell, field.kind) {
        (Cell::Null, FieldKind::Boolean) => Cell::from(false),
        (cell, FieldKind::Integer) if let Some(number) = cell.as_decimal() => {
            number.to_i64().and_then(|whole| i32::try_from(whole).ok()).ok_or(OVERFLOW)?.into()
        }
        (cell, kind)
            if kind.is_decimal()
                && let Some(number) = cell.as_decimal() =>
        {
            let number = if kind == FieldKind::Percent { number.multiply(&100.into())? } else { number };
            Cell::from(number.with_scale(field.scale as i32, Rounding::HalfUp)?)
        }
        (Cell::Text(text), FieldKind::Reference) => RecordId::parse(&text).into(),
        (Cell::Text(text), _) if text.utf16_len() > MAX_RESULT_LENGTH => {
            Cell::Text(text.slice(0, MAX_RESULT_LENGTH))
        }
        (Cell::Text(text), _) if text.trim().len() < text.len() => functions::text(text.trim()),
        (Cell::Datetime(instant), FieldKind::Datetime) => Cell::Datetime(instant.whole_seconds()),
        (other, _) => other,
    })
}

/// A blank operand makes the result blank, except in text and where the other operand settles it.
fn operate(operator: Operator, left: &Cell, right: &Cell, sees_blanks: bool) -> Outcome {
    use Operator::*;
    let ordered = |test: fn(Ordering) -> bool| order(left, right).map(test).into();
    Ok(match (operator, right) {
        (And | Or, Cell::Bool(flag)) if flag.get() == (operator == And) => left.clone(),
        (And | Or, _) => right.clone(),
        (Join, _) => functions::join(&[functions::str(left), functions::str(right)])?,
        (Equal | NotEqual, _) if sees_blanks || !left.is_null() && !right.is_null() => {
            Cell::from((left == right) == (operator == Equal))
        }
        _ if left.is_null() || right.is_null() => Cell::Null,
        (Less, _) => ordered(Ordering::is_lt),
        (AtMost, _) => ordered(Ordering::is_le),
        (Greater, _) => ordered(Ordering::is_gt),
        (AtLeast, _) => ordered(Ordering::is_ge),
        _ => calculate(operator, left, right)?,
    })
}

fn order(left: &Cell, right: &Cell) -> Option<Ordering> {
    match (left, right) {
        (Cell::Text(left), Cell::Text(right)) => Some(left.as_str().cmp(right)),
        _ => left.order(right),
    }
}

fn calculate(operator: Operator, left: &Cell, right: &Cell) -> Outcome {
    let days = |millis: i64| Decimal::from(millis).divide(&MILLIS_PER_DAY.into());
    Ok(match (&left.as_decimal(), &right.as_decimal()) {
        (Some(a), Some(b)) => bounded(match operator {
            Operator::Add => a.add(b)?,
            Operator::Subtract => a.subtract(b)?,
            Operator::Multiply => a.multiply(b)?,
            Operator::Divide => a.divide(b)?,
            _ => power(a, b)?,
        })?,
        (Some(_), None) => calculate(operator, right, left)?,
        (None, Some(amount)) if operator == Operator::Add => shift(left, amount)?,
        (None, Some(amount)) => shift(left, &amount.negate())?,
        (None, None) => match (left, right) {
            (Cell::Date(a), Cell::Date(b)) => number(i64::from(a.get().0) - i64::from(b.get().0)),
            (Cell::Datetime(a), Cell::Datetime(b)) => days(a.0.saturating_sub(b.0))?.into(),
            (Cell::Time(a), Cell::Time(b)) => {
                number(Time::from_millis(i64::from(a.get().0) - i64::from(b.get().0)).0)
            }
            _ => Cell::Null,
        },
    })
}

/// Adds days to a date or an instant, or milliseconds to a time.
fn shift(moment: &Cell, amount: &Decimal) -> Outcome {
    let whole = |amount: &Decimal| amount.to_i64().ok_or(OVERFLOW);
    Ok(match moment {
        Cell::Date(date) => {
            Cell::from(date.get().plus_days(whole(amount)?.try_into().map_err(|_| OVERFLOW)?))
        }
        Cell::Datetime(instant) => {
            let seconds =
                amount.multiply(&(MILLIS_PER_DAY / 1000).into())?.with_scale(0, Rounding::HalfUp)?;
            Cell::Datetime(instant.plus_millis(whole(&seconds)?.saturating_mul(1000)))
        }
        Cell::Time(time) => {
            Cell::from(Time::from_millis(i64::from(time.get().0) + whole(amount)? % MILLIS_PER_DAY))
        }
        _ => Cell::Null,
    })
}

fn power(base: &Decimal, exponent: &Decimal) -> Outcome<Decimal> {
    match exponent.to_i64().filter(|&whole| Decimal::from(whole) == *exponent) {
        Some(whole @ 0..=1000) => Ok(base.pow(whole as u32)?),
        Some(whole @ -1000..0) => Ok(Decimal::from(1).divide(&base.pow(-whole as u32)?)?),
        _ => Decimal::from_f64(base.to_f64().powf(exponent.to_f64())).ok_or(OVERFLOW),
    }
}

/// Holds a result to the range and the precision of the platform's numbers.
fn bounded(number: Decimal) -> Outcome {
    let precision = number.precision();
    let excess = precision.saturating_sub(MAX_PRECISION) as i32;
    Ok(Cell::from(match precision as i32 - number.scale() {
        magnitude if magnitude > MAX_MAGNITUDE => return Err(OVERFLOW),
        magnitude if magnitude < -MAX_MAGNITUDE => Decimal::ZERO,
        _ => number.with_scale(number.scale() - excess, Rounding::HalfUp)?,
    }))
}
