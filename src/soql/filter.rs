//! A condition with its binds filled in, ready to test rows or groups.

use super::calendar;
use super::cells::{Matching, order};
use super::like::Pattern;
use super::reader::{Reader, Subject};
use super::selector::Selector;
use crate::check::query::{Comparison, Condition, Operand};
use crate::primitive::equal_ignoring_case;
use crate::runtime::{Machine, Result};
use crate::schema::FieldRef;
use crate::store::Cell;
use crate::syntax::ast::BinOp;
use rustc_hash::FxHashSet;
use std::cell::OnceCell;
use std::cmp::Ordering;

/// With more keys than this, hashing is quicker than trying each.
const MAX_LISTED_KEYS: usize = 4;

pub(super) enum Filter<'q> {
    All(Vec<Filter<'q>>),
    Any(Vec<Filter<'q>>),
    Not(Box<Filter<'q>>),
    Test(&'q Operand, Test),
    /// Some row of the selector has in `inner` what this one has in `outer`.
    Joined {
        outer: FieldRef,
        inner: FieldRef,
        selector: Box<Selector<'q>>,
    },
}

pub(super) enum Test {
    OneOf(Keys),
    Ordered(BinOp, Cell),
    Like(Vec<Pattern>),
    /// Any of these, each of which lists values that must all be chosen.
    Includes(Vec<Cell>),
}

pub(super) struct Keys {
    pub cells: Vec<Cell>,
    case_sensitive: bool,
    /// Made when a row is first tested, which none is where an index gives the answer.
    set: OnceCell<KeySet>,
}

enum KeySet {
    Few,
    Many(FxHashSet<Matching>),
    CaseSensitive(FxHashSet<Cell>),
}

impl Keys {
    fn new(cells: Vec<Cell>, case_sensitive: bool) -> Keys {
        Keys { cells, case_sensitive, set: OnceCell::new() }
    }

    #[inline]
    fn contain(&self, cell: Cell) -> bool {
        let set = self.set.get_or_init(|| match self.cells.len() {
            _ if self.case_sensitive => KeySet::CaseSensitive(self.cells.iter().cloned().collect()),
            ..=MAX_LISTED_KEYS => KeySet::Few,
            _ => KeySet::Many(self.cells.iter().cloned().map(Matching).collect()),
        });
        match set {
            KeySet::Few => self.cells.iter().any(|key| key.matches(&cell)),
            KeySet::Many(set) => set.contains(&Matching(cell)),
            KeySet::CaseSensitive(set) => set.contains(&cell),
        }
    }
}

impl<'q> Filter<'q> {
    pub fn new(
        machine: &Machine,
        reader: &'q Reader,
        condition: Option<&'q Condition>,
    ) -> Result<Filter<'q>> {
        let each = |parts: &'q [Condition]| -> Result<Vec<_>> {
            parts.iter().map(|part| Filter::new(machine, reader, Some(part))).collect()
        };
        Ok(match condition {
            None => Filter::All(Vec::new()),
            Some(Condition::All(parts)) => Filter::All(each(parts)?),
            Some(Condition::Any(parts)) => Filter::Any(each(parts)?),
            Some(Condition::Not(inner)) => Filter::Not(Box::new(Filter::new(machine, reader, Some(inner))?)),
            Some(Condition::SemiJoin { outer, inner, rows }) => {
                for parent in inner
                    .targets()
                    .iter()
                    .filter(|parent| outer.object == **parent || outer.targets().contains(parent))
                {
                    machine.require_loaded_children(inner, parent, None)?;
                }
                Filter::Joined { outer, inner, selector: Box::new(Selector::new(machine, reader, rows)?) }
            }
            Some(Condition::Compare(operand, comparison)) => {
                Filter::comparison(machine, reader, operand, comparison)?
            }
        })
    }

    fn comparison(
        machine: &Machine,
        reader: &Reader,
        operand: &'q Operand,
        comparison: &Comparison,
    ) -> Result<Filter<'q>> {
        let (binds, kind) = (&reader.binds, operand.kind);
        let test = match comparison {
            Comparison::OneOf(values) => {
                Test::OneOf(Keys::new(binds.cells(values, kind)?, operand.field.case_sensitive))
            }
            Comparison::Ordered(operator, value) => Test::Ordered(*operator, binds.cell(value, kind)?),
            Comparison::Includes(values) => Test::Includes(binds.cells(values, kind)?),
            Comparison::Like(value) => {
                let cells = binds.cells(std::slice::from_ref(value), kind)?;
                if let [Cell::Null] = cells.as_slice() {
                    Test::OneOf(Keys::new(cells, false))
                } else {
                    Test::Like(
                        cells
                            .iter()
                            .filter_map(Cell::as_text)
                            .map(|text| Pattern::new(text, ['%', '_']))
                            .collect(),
                    )
                }
            }
            Comparison::Period(operator, period) => {
                match (operator, calendar::bounds(machine, *period, kind)) {
                    (BinOp::Lt | BinOp::Ge, [start, _]) => Test::Ordered(*operator, start),
                    (BinOp::Le, [_, after]) => Test::Ordered(BinOp::Lt, after),
                    (BinOp::Gt, [_, after]) => Test::Ordered(BinOp::Ge, after),
                    (_, [start, after]) => {
                        let ends = [Test::Ordered(BinOp::Ge, start), Test::Ordered(BinOp::Lt, after)];
                        return Ok(Filter::All(ends.map(|end| Filter::Test(operand, end)).into()));
                    }
                }
            }
        };
        Ok(Filter::Test(operand, test))
    }

    /// The filters that a row must all pass in order to pass this one.
    pub fn into_parts(self) -> Vec<Filter<'q>> {
        match self {
            Filter::All(parts) => parts.into_iter().flat_map(Filter::into_parts).collect(),
            other => vec![other],
        }
    }

    /// If it tests one field of the row itself: that, the test, and the verdict that it wants.
    pub fn as_field_test(&self) -> Option<(FieldRef, &Test, bool)> {
        match self {
            Filter::Test(operand, test) if operand.lookups()?.is_empty() => Some((operand.field, test, true)),
            Filter::Not(inner) => inner.as_field_test().map(|(field, test, wanted)| (field, test, !wanted)),
            _ => None,
        }
    }

    pub fn accepts(&self, machine: &Machine, reader: &Reader, subject: Subject) -> Result<bool> {
        match self {
            Filter::Test(operand, test) => Ok(test.accepts(reader.value(machine, operand, subject)?)),
            Filter::All(parts) | Filter::Any(parts) => {
                let deciding = matches!(self, Filter::Any(_));
                for part in parts {
                    if part.accepts(machine, reader, subject)? == deciding {
                        return Ok(deciding);
                    }
                }
                Ok(!deciding)
            }
            Filter::Not(inner) => Ok(!inner.accepts(machine, reader, subject)?),
            Filter::Joined { outer, inner, selector } => match subject {
                Subject::Row(at) => selector.has_row_with(machine, inner, &reader.cell(machine, at, outer)?),
                Subject::Group(_) => Ok(false),
            },
        }
    }
}

impl Test {
    #[inline]
    pub fn accepts(&self, cell: Cell) -> bool {
        match self {
            Test::OneOf(keys) => keys.contain(cell),
            Test::Ordered(_, bound) if cell.is_null() || bound.is_null() => false,
            Test::Ordered(operator, bound) => match order(&cell, bound) {
                Ordering::Less => matches!(operator, BinOp::Lt | BinOp::Le),
                Ordering::Equal => matches!(operator, BinOp::Le | BinOp::Ge),
                Ordering::Greater => matches!(operator, BinOp::Gt | BinOp::Ge),
            },
            Test::Like(patterns) => {
                cell.as_text().is_some_and(|text| patterns.iter().any(|pattern| pattern.matches(text)))
            }
            Test::Includes(choices) => cell.as_text().is_some_and(|chosen| {
                let is_chosen =
                    |value: &str| chosen.split(';').any(|one| equal_ignoring_case(one.trim(), value.trim()));
                choices.iter().filter_map(Cell::as_text).any(|choice| choice.split(';').all(is_chosen))
            }),
        }
    }
}
