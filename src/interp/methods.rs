//! The body of a method, as a node that gives its result.

use super::Builder;
use super::comparison::Condition;
use super::node::{Node, node};
use super::operands::Source;
use crate::check::typed::{Expr, ExprKind, Place, Stmt, StmtKind, deeper};
use crate::runtime::{Code, Flow, Shortcut, Value};

enum Step {
    Run(Node<Flow>),
    /// `if (test) { …; return result; }`, whose result need not pass through the machine.
    ReturnIf(Condition, Source),
}

impl Builder {
    pub(super) fn code(self) -> Code {
        let body = self.method.body();
        let (frame_size, statements) = (body.frame_size, &body.statements[..]);
        if self.may_be_watched() {
            return Code { frame_size, run: self.watchable_body(statements), shortcut: None };
        }
        let shortcut = only_result(statements).and_then(|result| self.shortcut(result));
        Code { frame_size, run: self.body(statements), shortcut }
    }

    fn shortcut(self, result: &'static Expr) -> Option<Shortcut> {
        match &result.kind {
            _ if self.reports_statements() || self.method.is_static() => None,
            ExprKind::Constant(constant) => Some(Shortcut::Constant(self.constant(constant))),
            ExprKind::Read(Place::Instance(holder, variable)) => {
                matches!(holder.kind, ExprKind::Read(Place::Local(0)))
                    .then_some(Shortcut::Field(variable.slot))
            }
            _ => None,
        }
    }

    pub(super) fn body(self, statements: &'static [Stmt]) -> Node<Value> {
        match self.result(statements) {
            Source::Node(run) => run,
            local => node(move |m| local.get(m)),
        }
    }

    /// What the method returns if it goes on with these statements and has no others.
    fn result(self, statements: &'static [Stmt]) -> Source {
        let (mut steps, mut last) = (Vec::new(), None);
        let mut pending: Vec<_> = statements.iter().rev().collect();
        while let Some(statement) = pending.pop() {
            match &statement.kind {
                _ if self.reports_statements() => steps.push(Step::Run(self.statement(statement))),
                StmtKind::Block(inner) => pending.extend(inner.iter().rev()),
                StmtKind::If(test, then, otherwise) if ends_in_return(then) => {
                    let result = deeper(|| self.result(std::slice::from_ref(then)));
                    steps.push(Step::ReturnIf(self.condition(test), result));
                    pending.extend(otherwise.as_deref());
                }
                StmtKind::Return(result) => {
                    last = result.as_ref();
                    break;
                }
                _ => steps.push(Step::Run(self.statement(statement))),
            }
        }
        let last = last.map_or_else(|| Source::Node(node(|_| Ok(Value::Null))), |last| self.source(last));
        in_steps(steps, last)
    }
}

fn in_steps(steps: Vec<Step>, last: Source) -> Source {
    let steps = match <[_; 1]>::try_from(steps) {
        Ok([Step::ReturnIf(test, result)]) => {
            return Source::Node(node(move |m| if test.holds(m)? { result.get(m) } else { last.get(m) }));
        }
        Ok(only) => only.into(),
        Err(steps) if steps.is_empty() => return last,
        Err(steps) => steps,
    };
    Source::Node(node(move |m| {
        for step in &steps {
            match step {
                Step::Run(statement) if statement(m)? == Flow::Return => {
                    return Ok(std::mem::take(&mut m.returned));
                }
                Step::ReturnIf(test, result) if test.holds(m)? => return result.get(m),
                _ => {}
            }
        }
        last.get(m)
    }))
}

fn ends_in_return(mut statement: &Stmt) -> bool {
    while let StmtKind::Block(inner) = &statement.kind
        && let Some(last) = inner.last()
    {
        statement = last;
    }
    matches!(statement.kind, StmtKind::Return(_))
}

/// The expression of a method that does nothing but return it.
pub(super) fn only_result(statements: &[Stmt]) -> Option<&Expr> {
    match statements {
        [Stmt { kind: StmtKind::Block(inner), .. }] => only_result(inner),
        [Stmt { kind: StmtKind::Return(result), .. }] => result.as_ref(),
        _ => None,
    }
}
