//! Local variables and temporaries, and the slots that they take in a frame.

use super::Checker;
use crate::check::typed::{Expr, ExprKind, Local, Place, Slot};
use crate::check::validate::reserved_name;
use crate::check::{MAX_SIBLINGS, Type};
use crate::syntax::Span;

impl Checker {
    /// Checks a block that ends at offset `end`. Its slots are free for later use.
    pub(super) fn in_scope<T>(&mut self, end: u32, check: impl FnOnce(&mut Checker) -> T) -> T {
        let (count, next_slot) = (self.visible.len(), self.next_slot);
        let result = check(self);
        for local in self.visible.drain(count..) {
            // On the platform, a query built inside a block can bind the block's variable after the block.
            let outlives = self.bound_in_strings.get(local.name).is_some_and(|&at| at > local.visible.0);
            if outlives {
                self.kept_slots = self.kept_slots.max(local.slot + 1);
            }
            self.retired.push(Local {
                visible: Span(local.visible.0, if outlives { u32::MAX } else { end }),
                ..local
            });
        }
        self.next_slot = next_slot.max(self.kept_slots);
        result
    }

    /// Notes each `:name` in a string literal, which may be a part of a query.
    pub(super) fn note_binds(&mut self, literal: Span) {
        let text = self.text(literal);
        for colon in memchr::memchr_iter(b':', text.as_bytes()) {
            let mut words = text[colon + 1..].trim_start().split(|c: char| !c.is_alphanumeric() && c != '_');
            if let Some(name) = words.next().filter(|name| !name.is_empty()) {
                self.bound_in_strings.insert(name, literal.0);
            }
        }
    }

    pub(super) fn declare(&mut self, name: &'static str, span: Span, ty: Type) -> Slot {
        if self.visible.len() >= MAX_SIBLINGS {
            self.error(span, format!("More than {MAX_SIBLINGS} variables are in scope"));
            return self.temporary();
        }
        if self.find_local(name).is_some() {
            self.error(span, format!("Duplicate variable: {name}"));
        }
        if ty == Type::Void {
            self.error(span, "Variables cannot be of type void");
        }
        if !self.unit.is_builtin() {
            self.diagnostics.extend(reserved_name(name, span));
        }
        let slot = self.temporary();
        self.visible.push(Local { name, slot, ty, is_final: false, visible: span });
        slot
    }

    pub(super) fn find_local(&self, name: &str) -> Option<Local> {
        self.visible.iter().rev().find(|local| local.name.eq_ignore_ascii_case(name)).copied()
    }

    pub(super) fn temporary(&mut self) -> Slot {
        self.next_slot += 1;
        self.frame_size = self.frame_size.max(self.next_slot);
        self.next_slot - 1
    }

    /// An expression that gives the value of `expr` any number of times, once `prelude` has run.
    pub(super) fn evaluated_once(&mut self, expr: Expr, prelude: &mut Vec<Expr>) -> Expr {
        if matches!(expr.kind, ExprKind::Constant(_) | ExprKind::Read(Place::Local(_))) {
            return expr;
        }
        self.saved(expr, prelude)
    }

    /// The same for a local too, which later code may assign.
    pub(super) fn saved(&mut self, expr: Expr, prelude: &mut Vec<Expr>) -> Expr {
        let slot = self.temporary();
        let read = Expr::local(slot, expr.ty, expr.span);
        prelude.push(Expr::store(slot, expr));
        read
    }
}
