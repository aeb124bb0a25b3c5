//! Loops, which also count the CPU time that their bodies stand for.

use super::Builder;
use super::comparison::Condition;
use super::node::{Node, OrRaise, Outcome, node};
use super::statements::{in_turn, run_all};
use crate::check::Type;
use crate::check::typed::{Constant, Expr, ExprKind, ForEach, Loop, Place, Slot, Stmt, StmtKind};
use crate::runtime::{Exc, Flow, List, Machine, Value};
use crate::syntax::ast::BinOp;

/// The records in each list of `for (List<Account> some : [SELECT …])`.
const BATCH_SIZE: usize = 200;

struct LoopBody {
    statements: Vec<Node<Flow>>,
    steps: usize,
    site: u32,
}

impl LoopBody {
    /// Runs one turn. Gives how the loop ends, if it does.
    #[inline(always)]
    fn turn(&self, machine: &mut Machine) -> Outcome<Option<Flow>> {
        machine.work(self.steps).or_raise(machine, self.site)?;
        Ok(match run_all(&self.statements, machine)? {
            Flow::Next | Flow::Continue => None,
            Flow::Break => Some(Flow::Next),
            Flow::Return => Some(Flow::Return),
        })
    }

    #[inline(always)]
    fn for_each(
        &self,
        machine: &mut Machine,
        variable: Slot,
        items: impl Iterator<Item = Value>,
    ) -> Outcome<Flow> {
        for item in items {
            machine.stack.set_local(variable, item);
            if let Some(end) = self.turn(machine)? {
                return Ok(end);
            }
        }
        Ok(Flow::Next)
    }
}

impl Builder {
    fn loop_body(self, body: &'static Stmt, site: u32) -> LoopBody {
        let statements = if let StmtKind::Block(statements) = &body.kind { statements.len() } else { 1 };
        LoopBody { statements: self.unblocked(body), steps: statements + 1, site }
    }

    pub(super) fn repeat(self, repeat: &'static Loop, site: u32) -> Node<Flow> {
        let test = repeat.condition.as_ref().map_or_else(Condition::always, |test| self.condition(test));
        let step = in_turn(repeat.step.iter().map(|step| self.effect(step)).collect());
        let counter = counter(&repeat.step);
        let (body, tests_first) = (self.loop_body(&repeat.body, site), repeat.tests_first);
        node(move |m| {
            let mut goes_on = !tests_first || test.holds(m)?;
            while goes_on {
                if let Some(end) = body.turn(m)? {
                    return Ok(end);
                }
                if !counter.is_some_and(|(slot, by)| m.stack.advance(slot, by)) {
                    step(m)?;
                }
                goes_on = test.holds(m)?;
            }
            Ok(Flow::Next)
        })
    }

    pub(super) fn for_each(self, each: &'static ForEach, site: u32) -> Node<Flow> {
        let (items, body, variable) =
            (self.source(&each.items), self.loop_body(&each.body, site), each.variable);
        node(move |m| match items.get(m)? {
            Value::List(list) if each.in_batches => body.for_each(m, variable, batches(&list).into_iter()),
            Value::List(list) => {
                // A change is noticed at the next turn, so a loop may make one and then leave.
                let (resizes, mut is_intact) = (list.resizes(), true);
                let items = (0..).map_while(|at| {
                    is_intact = list.resizes() == resizes;
                    if is_intact { list.get(at) } else { None }
                });
                let flow = body.for_each(m, variable, items)?;
                if is_intact {
                    return Ok(flow);
                }
                Err(Exc::FINAL.fatal("Cannot modify a collection while it is being iterated."))
                    .or_raise(m, site)
            }
            other => {
                let set = other.table().or_raise(m, site)?;
                m.work(set.len() / 16).or_raise(m, site)?;
                body.for_each(m, variable, set.keys().into_iter())
            }
        })
    }
}

/// The local and the amount, if all that the step does is to add a constant to an Integer, as `i++` does.
fn counter(step: &[Expr]) -> Option<(Slot, i32)> {
    let [Expr { kind: ExprKind::Assign(Place::Local(slot), value), ty: Type::Integer, .. }] = step else {
        return None;
    };
    let ExprKind::Arithmetic(op @ (BinOp::Add | BinOp::Sub), left, right) = &value.kind else { return None };
    match (&left.kind, &right.kind) {
        (ExprKind::Read(Place::Local(read)), ExprKind::Constant(Constant::Int(by))) if read == slot => {
            Some((*slot, if *op == BinOp::Add { *by } else { by.wrapping_neg() }))
        }
        _ => None,
    }
}

/// A query that finds nothing still gives one list, which is empty.
fn batches(rows: &List) -> Vec<Value> {
    let list = |some: &[Value]| Value::new_list(rows.element, some.to_vec());
    if rows.is_empty() { vec![list(&[])] } else { rows.items().chunks(BATCH_SIZE).map(list).collect() }
}
