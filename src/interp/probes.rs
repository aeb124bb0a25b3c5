//! A second build of a method, which tells the machine's watch of each variable that it reads or overwrites.

use super::Builder;
use super::methods::only_result;
use super::node::{Node, OrRaise, Outcome, Output, node};
use super::operands::Source;
use crate::check::typed::{Expr, ExprKind, Place, Stmt};
use crate::check::{ClassRef, MethodKind, Type, VariableRef};
use crate::runtime::{Frame, Machine, Object, Value};
use crate::syntax::ast::Modifier;
use std::rc::Rc;
use std::sync::OnceLock;

/// A use of a field or a static.
struct Access {
    receiver: Option<Source>,
    variable: VariableRef,
    frame: Frame,
}

impl Access {
    /// The object that holds the variable, unless it is a static.
    fn holder(&self, machine: &mut Machine) -> Outcome<Option<Rc<Object>>> {
        let site = self.frame.offset;
        let Some(receiver) = &self.receiver else {
            machine.site = site;
            machine.initialise(self.variable.owner).or_raise(machine, site)?;
            machine.track_static(self.variable);
            return Ok(None);
        };
        receiver.get(machine)?.object().cloned().map(Some).or_raise(machine, site)
    }
}

impl Builder {
    pub(super) fn may_be_watched(self) -> bool {
        let (owner, kind) = (self.method.owner, self.method.kind);
        let is_wanted = self.interpreter.probes.state || kind == MethodKind::Entry || is_of_batch(owner);
        is_wanted && !owner.is_builtin() && kind != MethodKind::Initialiser
    }

    /// Chooses between the method's two builds at each call.
    pub(super) fn watchable_body(self, statements: &'static [Stmt]) -> Node<Value> {
        let builds: [OnceLock<Node<Value>>; 2] = Default::default();
        node(move |m| {
            let watches = m.watch.is_on();
            builds[usize::from(watches)].get_or_init(|| Builder { watches, ..self }.body(statements))(m)
        })
    }

    /// `None` for an expression that needs no probe.
    pub(super) fn probed<T: Output>(self, expr: &'static Expr) -> Option<Node<T>> {
        let site = expr.span.0;
        match &expr.kind {
            _ if !self.watches => None,
            ExprKind::Read(place) => Some(self.probed_read(self.access(place, site)?)),
            ExprKind::Assign(place, value) if is_path(place) => {
                Some(overwriting(self.access(place, site)?, self.assignment(place, value, site)))
            }
            ExprKind::Call(method, dispatch, arguments)
                if method.name == "clear"
                    && method.owner.is_builtin()
                    && let [Expr { kind: ExprKind::Read(place), .. }] = &arguments[..]
                    && is_path(place) =>
            {
                let clear = Builder { watches: false, ..self }.call(method, *dispatch, arguments, site);
                Some(overwriting(self.access(place, site)?, clear))
            }
            _ => None,
        }
    }

    fn access(self, place: &'static Place, offset: u32) -> Option<Access> {
        let (receiver, variable) = match place {
            Place::Instance(receiver, variable) => (Some(&**receiver), *variable),
            Place::Static(variable) => (None, *variable),
            _ => return None,
        };
        let is_constant = variable.modifiers.has(Modifier::Final)
            && !variable.modifiers.is_transient()
            && (variable.ty.is_numeric() || variable.ty == Type::String);
        let is_wanted =
            self.interpreter.probes.state || is_of_batch(self.method.owner) || is_of_batch(variable.owner);
        (is_wanted && !is_constant && !variable.owner.is_builtin()).then(|| Access {
            receiver: receiver.map(|receiver| self.source(receiver)),
            variable,
            frame: Frame { method: self.method, offset },
        })
    }

    fn probed_read<T: Output>(self, access: Access) -> Node<T> {
        let in_getter = only_result(&self.method.body().statements)
            .is_some_and(|result| matches!(result.kind, ExprKind::Read(_)));
        node(move |m| {
            let (holder, slot) = (access.holder(m)?, access.variable.slot);
            m.note_read(holder.as_ref(), access.variable, access.frame, in_getter);
            Ok(match holder {
                Some(object) => object.peek(slot, T::from_ref),
                None => T::from_ref(m.statics.get(slot)),
            })
        })
    }
}

fn overwriting<T: Output>(access: Access, write: Node<T>) -> Node<T> {
    node(move |m| {
        let holder = access.holder(m)?;
        let output = write(m)?;
        m.watch.note_write(holder.as_ref(), access.variable, access.frame);
        Ok(output)
    })
}

/// Whether it is a chain of variables, which can be worked out twice with no harm.
fn is_path(place: &Place) -> bool {
    match place {
        Place::Instance(receiver, _) => matches!(&receiver.kind, ExprKind::Read(inner) if is_path(inner)),
        other => matches!(other, Place::Local(_) | Place::Static(_)),
    }
}

fn is_of_batch(class: ClassRef) -> bool {
    let is_batch = |class: ClassRef| !class.supertypes().is_empty() && class.implements("Database.Batchable");
    is_batch(class) || class.outer.is_some_and(is_batch)
}
