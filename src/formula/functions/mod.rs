//! The functions that take the values of all their arguments.

mod dates;
mod numbers;
mod texts;

pub use numbers::distance_between;

use super::evaluate::{Halt, OVERFLOW, Outcome};
use super::tree::Kind;
use crate::primitive::Decimal;
use crate::runtime::Machine;
use crate::store::Cell;
use std::ops::RangeInclusive;

/// Far more than any field holds, so that text cannot grow without end.
const MAX_TEXT_BYTES: usize = 1 << 20;

type Code = fn(&Machine, &[Cell]) -> Outcome;

pub struct Function {
    name: &'static str,
    /// The last stands for any further arguments.
    parameters: &'static [Kind],
    pub arity: RangeInclusive<usize>,
    /// `Any` for the kind of the first argument.
    returns: Kind,
    /// If not, a blank argument makes the result blank.
    takes_blanks: bool,
    code: Code,
}

const fn function(name: &'static str, parameters: &'static [Kind], returns: Kind, code: Code) -> Function {
    Function {
        name,
        parameters,
        arity: parameters.len()..=parameters.len(),
        returns,
        takes_blanks: false,
        code,
    }
}

static LOGICAL: &[Function] = &[
    function("NOT", &[Kind::Boolean], Kind::Boolean, |_, args| Ok((!args[0].is_true()).into())),
    function("ISBLANK", &[Kind::Any], Kind::Boolean, |_, args| Ok(args[0].is_null().into())).taking_blanks(),
    function("ISNULL", &[Kind::Any], Kind::Boolean, |_, args| Ok(args[0].is_null().into())).taking_blanks(),
];

impl Function {
    const fn taking_blanks(self) -> Function {
        Function { takes_blanks: true, ..self }
    }

    const fn with_arity(self, arity: RangeInclusive<usize>) -> Function {
        Function { arity, ..self }
    }

    /// `name` is in capitals.
    pub fn named(name: &str) -> Option<&'static Function> {
        [LOGICAL, numbers::FUNCTIONS, texts::FUNCTIONS, dates::FUNCTIONS]
            .into_iter()
            .flatten()
            .find(|function| function.name == name)
    }

    pub fn parameter(&self, index: usize) -> Kind {
        *self.parameters.get(index).or(self.parameters.last()).unwrap_or(&Kind::Any)
    }

    pub fn result(&self, arguments: &[Kind]) -> Kind {
        if self.returns == Kind::Any { *arguments.first().unwrap_or(&Kind::Any) } else { self.returns }
    }

    /// The parser has checked the count of the arguments, so the code may index them.
    pub fn call(&self, machine: &Machine, arguments: &[Cell]) -> Outcome {
        if !self.takes_blanks && arguments.iter().any(Cell::is_null) {
            return Ok(Cell::Null);
        }
        (self.code)(machine, arguments)
    }
}

/// Empty text and a blank are one thing.
pub fn text(text: &str) -> Cell {
    if text.is_empty() { Cell::Null } else { text.into() }
}

pub fn join(parts: &[&str]) -> Outcome {
    check_length(parts.iter().map(|part| part.len()).sum())?;
    Ok(text(&parts.concat()))
}

fn check_length(bytes: usize) -> Outcome<()> {
    if bytes > MAX_TEXT_BYTES { Err(Halt::Failed("Text is too long")) } else { Ok(()) }
}

pub fn number(whole: impl Into<i64>) -> Cell {
    Decimal::from(whole.into()).into()
}

pub fn str(cell: &Cell) -> &str {
    cell.as_text().map_or("", |text| text)
}

fn decimal(cell: &Cell) -> Decimal {
    cell.as_decimal().unwrap_or(Decimal::ZERO)
}

/// The whole part.
fn whole(cell: &Cell) -> Outcome<i32> {
    decimal(cell).to_i64().and_then(|whole| whole.try_into().ok()).ok_or(OVERFLOW)
}
