//! `+` on strings.

use super::Builder;
use super::node::{Node, OrRaise, Outcome, Output, node};
use super::operands::{Operand, Read, Source};
use crate::check::Type;
use crate::check::typed::{Constant, Expr, ExprKind};
use crate::primitive::{Str, Text};
use crate::runtime::{Machine, Value};

enum Piece {
    /// With its UTF-16 length.
    Text(&'static str, usize),
    Integer(Operand<i32>),
    Value(Source),
}

/// The operands of a chain of `+`, which are written into one buffer.
pub(super) struct Pieces {
    pieces: Box<[Piece]>,
    site: u32,
}

impl Pieces {
    #[inline(always)]
    fn write(&self, machine: &mut Machine, text: &mut Text) -> Outcome<()> {
        for piece in &self.pieces {
            match piece {
                Piece::Text(literal, units) => text.push_counted(literal, *units),
                Piece::Integer(operand) => match operand.get(machine)? {
                    Some(number) => text.push_integer(number),
                    None => text.push_str("null"),
                },
                Piece::Value(source) => {
                    let value = source.get(machine)?;
                    machine.site = self.site;
                    let written = machine.write_text(&value, text);
                    value.discard();
                    written
                        .and_then(|()| machine.check_fits_heap(text.len()))
                        .or_raise(machine, self.site)?;
                }
            }
        }
        machine.allocate(text.len()).or_raise(machine, self.site)
    }
}

/// `head + …` that is about to replace the variable that `head` probably came from.
pub(super) struct Append {
    head: Source,
    tail: Pieces,
}

impl Append {
    /// `store` appends the tail to the head and stores that. If it first empties the variable, the head is
    /// unshared and can grow in place. It gives the bytes that it had to copy.
    #[inline]
    pub fn evaluate<T: Output>(
        &self,
        machine: &mut Machine,
        store: impl FnOnce(&mut Machine, &mut Str, &Text) -> usize,
    ) -> Outcome<T> {
        let site = self.tail.site;
        let mut head = match self.head.get(machine)? {
            Value::Str(text) => text,
            other => machine.text(&other).or_raise(machine, site)?,
        };
        let mut tail = Text::default();
        self.tail.write(machine, &mut tail)?;
        machine.check_fits_heap(head.len() + tail.len()).or_raise(machine, site)?;
        let copied = store(machine, &mut head, &tail);
        machine.allocate_copy(copied).or_raise(machine, site)?;
        Ok(T::from_value(head.into()))
    }
}

impl Builder {
    fn pieces(self, parts: &'static [Expr], site: u32) -> Pieces {
        let piece = |part: &'static Expr| match &part.kind {
            ExprKind::Constant(Constant::Str(text)) => Piece::Text(text, text.encode_utf16().count()),
            _ if part.ty == Type::Integer => Piece::Integer(self.operand(part)),
            _ => Piece::Value(self.source(part)),
        };
        Pieces { pieces: parts.iter().map(piece).collect(), site }
    }

    pub(super) fn concatenation(self, parts: &'static [Expr], site: u32) -> Node<Value> {
        let pieces = self.pieces(parts, site);
        node(move |m| {
            let mut text = Str::default();
            pieces.write(m, text.edit())?;
            Ok(text.into())
        })
    }

    /// `None` unless the value is a concatenation that starts with a variable.
    pub(super) fn append(self, value: &'static Expr) -> Option<Append> {
        let ExprKind::Concat(parts) = &value.kind else { return None };
        let (head, tail) = parts.split_first().filter(|(head, _)| matches!(head.kind, ExprKind::Read(_)))?;
        Some(Append { head: self.source(head), tail: self.pieces(tail, value.span.0) })
    }
}
