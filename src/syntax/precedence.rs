//! Groups a run of binary operators by how tightly they bind, as the parser reads it from left to right.

use super::ast::{BinOp, Expr, ExprId, Tree, Type};

/// Left operands that wait for their right ones. Each operator binds more tightly than the one before it.
#[derive(Default)]
pub struct Unfinished(Vec<(ExprId, BinOp)>);

/// A run that could end here.
pub struct Operation {
    waiting: Unfinished,
    last: ExprId,
}

/// Higher binds more tightly. Operators of one rank group from the left.
fn rank(op: BinOp) -> u8 {
    use BinOp::*;
    match op {
        Coalesce => 0,
        Or => 1,
        And => 2,
        BitOr => 3,
        BitXor => 4,
        BitAnd => 5,
        Eq | Ne | Same | NotSame => 6,
        Lt | Le | Gt | Ge => 7,
        Shl | Shr | Ushr => 8,
        Add | Sub => 9,
        Mul | Div => 10,
    }
}

impl Unfinished {
    pub fn with_operand(self, last: ExprId) -> Operation {
        Operation { waiting: self, last }
    }
}

impl Operation {
    pub fn of(operand: ExprId) -> Operation {
        Unfinished::default().with_operand(operand)
    }

    pub fn with_operator(mut self, tree: &mut Tree, op: BinOp) -> Unfinished {
        if let (span, Expr::Instanceof(..)) = tree[self.last]
            && rank(op) > rank(BinOp::Lt)
        {
            tree.report(span, "this needs parentheses before the operator that follows it");
        }
        self.group_down_to(tree, rank(op));
        self.waiting.0.push((self.last, op));
        self.waiting
    }

    /// `instanceof` ranks with `<`. The type ends at the offset `end`.
    pub fn instance_of(mut self, tree: &mut Tree, ty: Box<Type>, end: u32) -> Operation {
        self.group_down_to(tree, rank(BinOp::Lt));
        self.last = tree.expr(tree[self.last].0.0, end, Expr::Instanceof(self.last, ty));
        self
    }

    pub fn finish(mut self, tree: &mut Tree) -> ExprId {
        self.group_down_to(tree, 0);
        self.last
    }

    fn group_down_to(&mut self, tree: &mut Tree, lowest: u8) {
        while let Some((left, op)) = self.waiting.0.pop_if(|(_, op)| rank(*op) >= lowest) {
            self.last = tree.expr(tree[left].0.0, tree[self.last].0.1, Expr::Binary(op, left, self.last));
        }
    }
}
