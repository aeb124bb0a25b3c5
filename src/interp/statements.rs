//! Statements other than loops.

use super::Builder;
use super::node::{Node, OrRaise, Outcome, Scalar, node};
use crate::check::Type;
use crate::check::typed::{Arm, Constant, Expr, Pattern, Slot, Stmt, StmtKind, Try, deeper};
use crate::dml;
use crate::primitive::rarely;
use crate::runtime::{Cause, Event, Flow, Machine, Unwinding, Value};

/// Runs statements until one of them jumps.
pub(super) fn in_turn(statements: Vec<Node<Flow>>) -> Node<Flow> {
    let statements = match <[_; 1]>::try_from(statements) {
        Ok([only]) => return only,
        Err(statements) => statements,
    };
    match <[_; 2]>::try_from(statements) {
        Ok([first, second]) => node(move |m| match first(m)? {
            Flow::Next => second(m),
            jump => Ok(jump),
        }),
        Err(statements) => node(move |m| run_all(&statements, m)),
    }
}

#[inline(always)]
pub(super) fn run_all(statements: &[Node<Flow>], machine: &mut Machine) -> Outcome<Flow> {
    for statement in statements {
        match statement(machine)? {
            Flow::Next => {}
            jump => return Ok(jump),
        }
    }
    Ok(Flow::Next)
}

/// Whether a `when` takes the subject of its switch.
fn accepts(pattern: &Pattern, machine: &mut Machine, subject: &Value) -> bool {
    match (pattern, subject) {
        (Pattern::Values(values), _) => values.iter().any(|value| is_case(value, subject)),
        (Pattern::Record(object, slot), Value::Record(record)) if record.stands_for(object) => {
            machine.stack.set_local(*slot, subject.clone());
            true
        }
        _ => matches!(pattern, Pattern::Else),
    }
}

/// Unlike in `==`, letter case counts.
#[inline(always)]
fn is_case(value: &Constant, subject: &Value) -> bool {
    match (value, subject) {
        (Constant::Null, _) | (_, Value::Null) => matches!(value, Constant::Null) && subject.is_null(),
        (Constant::Str(value), Value::Str(subject)) => value == subject.as_str(),
        (Constant::Str(value), id) => rarely(|| id.is_identical_to(&value.as_str().into())),
        (Constant::Enum(value), Value::Enum(subject)) => value == subject,
        _ => i64::of_constant(value).is_some_and(|value| i64::of(subject) == Some(value)),
    }
}

impl Builder {
    pub(super) fn reports_statements(self) -> bool {
        self.interpreter.probes.statements && !self.method.owner.is_builtin()
    }

    /// A statement as a run of nodes. A block, unless it is reported, is the nodes of its parts.
    pub(super) fn unblocked(self, statement: &'static Stmt) -> Vec<Node<Flow>> {
        match &statement.kind {
            StmtKind::Block(parts) if !self.reports_statements() || statement.span.is_none() => {
                self.block(parts)
            }
            _ => vec![self.statement(statement)],
        }
    }

    fn block(self, statements: &'static [Stmt]) -> Vec<Node<Flow>> {
        deeper(|| statements.iter().flat_map(|statement| self.unblocked(statement)).collect())
    }

    pub(super) fn statement(self, statement: &'static Stmt) -> Node<Flow> {
        let (method, site) = (self.method, statement.span.unwrap_or(self.method.span).0);
        let run = deeper(|| self.unprobed(&statement.kind, site));
        if !self.reports_statements() || statement.span.is_none() {
            return run;
        }
        node(move |m| {
            m.site = site;
            m.emit(Event::Statement { method });
            run(m)
        })
    }

    fn unprobed(self, kind: &'static StmtKind, site: u32) -> Node<Flow> {
        match kind {
            StmtKind::Block(statements) => in_turn(self.block(statements)),
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::If(test, then, None) => {
                let (test, then) = (self.condition(test), self.statement(then));
                node(move |m| if test.holds(m)? { then(m) } else { Ok(Flow::Next) })
            }
            StmtKind::If(test, then, Some(otherwise)) => {
                let (test, then, otherwise) =
                    (self.condition(test), self.statement(then), self.statement(otherwise));
                node(move |m| if test.holds(m)? { then(m) } else { otherwise(m) })
            }
            StmtKind::Loop(repeat) => self.repeat(repeat, site),
            StmtKind::ForEach(each) => self.for_each(each, site),
            StmtKind::Switch(subject, arms) => self.switch(subject, arms),
            StmtKind::Try(attempt) => self.attempt(attempt),
            StmtKind::Return(value) => self.return_statement(value.as_ref()),
            StmtKind::Throw(exception) => {
                let exception = self.source(exception);
                node(move |m| {
                    let exception = exception.get(m)?.object().cloned().or_raise(m, site)?;
                    Err(m.raise(Cause::Throw(exception).into(), site))
                })
            }
            StmtKind::Break => node(|_| Ok(Flow::Break)),
            StmtKind::Continue => node(|_| Ok(Flow::Continue)),
            StmtKind::RunAs(user, block) => self.run_as(user, block, site),
        }
    }

    fn return_statement(self, value: Option<&'static Expr>) -> Node<Flow> {
        let Some(value) = value.map(|value| self.source(value)) else { return node(|_| Ok(Flow::Return)) };
        node(move |m| {
            let value = value.get(m)?;
            m.returned.assign(value);
            Ok(Flow::Return)
        })
    }

    fn switch(self, subject: &'static Expr, arms: &'static [Arm]) -> Node<Flow> {
        let subject = self.source(subject);
        let arms: Vec<_> = arms.iter().map(|arm| (&arm.pattern, self.statement(&arm.body))).collect();
        node(move |m| {
            let subject = subject.get(m)?;
            let chosen = arms.iter().find(|(pattern, _)| accepts(pattern, m, &subject));
            subject.discard();
            chosen.map_or(Ok(Flow::Next), |(_, body)| body(m))
        })
    }

    fn attempt(self, attempt: &'static Try) -> Node<Flow> {
        let body = self.statement(&attempt.body);
        let handlers: Vec<_> =
            attempt.catches.iter().map(|(ty, slot, handler)| (*ty, *slot, self.statement(handler))).collect();
        let guarded = node(move |m| {
            let height = m.stack.height();
            body(m).or_else(|unwinding| handle(m, unwinding, height, &handlers))
        });
        let Some(finally) = attempt.finally.as_ref().map(|block| self.statement(block)) else {
            return guarded;
        };
        node(move |m| {
            let outcome = match guarded(m).map_err(|unwinding| m.take_fault(unwinding)) {
                Err(fatal) if !fatal.is_catchable() => return Err(m.raise(fatal, m.site)),
                outcome => outcome,
            };
            let returned = std::mem::take(&mut m.returned);
            match finally(m)? {
                Flow::Next => {
                    m.returned = returned;
                    outcome.or_raise(m, m.site)
                }
                jump => Ok(jump),
            }
        })
    }

    fn run_as(self, user: &'static Expr, block: &'static Stmt, site: u32) -> Node<Flow> {
        let (user, block) = (self.source(user), self.statement(block));
        node(move |m| {
            let (user, mut flow) = (user.get(m)?, Flow::Next);
            m.site = site;
            let outcome = dml::run_as(m, &user, &mut |m| {
                flow = block(m).map_err(|unwinding| m.take_fault(unwinding))?;
                Ok(())
            });
            outcome.map(|()| flow).or_raise(m, site)
        })
    }
}

/// `height` is that of the stack before the `try`, above which lie the arguments of calls never made.
fn handle(
    machine: &mut Machine,
    unwinding: Unwinding,
    height: usize,
    handlers: &[(Type, Slot, Node<Flow>)],
) -> Outcome<Flow> {
    machine.stack.pop_to(height);
    let (fault, site) = (machine.take_fault(unwinding), machine.site);
    let exception = machine.catch(fault).or_raise(machine, site)?;
    let caught = Value::Object(exception.clone());
    match handlers.iter().find(|(ty, ..)| caught.is_instance_of(*ty)) {
        Some((_, slot, handler)) => {
            machine.emit(Event::Caught { exception: &exception });
            machine.stack.set_local(*slot, caught);
            handler(machine)
        }
        None => Err(machine.raise(Cause::Throw(exception).into(), site)),
    }
}
