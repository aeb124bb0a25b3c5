//! How a node gets at its operands.

use super::Builder;
use super::node::{Node, OrRaise, Outcome, Scalar};
use crate::check::Type;
use crate::check::typed::{Expr, ExprKind, Place, Slot, deeper};
use crate::primitive::rarely;
use crate::runtime::{Machine, Value};
use std::mem::ManuallyDrop;

/// A scalar operand. All but a node are read in place, with no call.
pub enum Operand<N> {
    Constant(Fixed<N>),
    Local(InSlot),
    Field(InField),
    Node(Node<Option<N>>),
}

/// One shape of operand. A node that is generic over it has no branch on the shape, and if it reads only
/// constants and locals, no call either.
pub trait Read<N>: Send + Sync + 'static {
    fn get(&self, machine: &mut Machine) -> Outcome<Option<N>>;

    /// Null is an exception at `site`.
    #[inline(always)]
    fn require(&self, machine: &mut Machine, site: u32) -> Outcome<N> {
        self.get(machine)?.or_raise(machine, site)
    }
}

pub struct Fixed<N>(pub N);

pub struct InSlot(pub Slot);

/// A field of the object in a local, which is most often `this`.
#[derive(Clone, Copy)]
pub struct InField {
    pub holder: Slot,
    pub field: usize,
    pub site: u32,
}

impl InField {
    #[inline(always)]
    pub fn peek<T>(&self, machine: &mut Machine, look: impl FnOnce(&Value) -> T) -> Outcome<T> {
        machine.stack.local(self.holder).peek_field(self.field, look).or_raise(machine, self.site)
    }
}

impl<N: Scalar> Read<N> for Fixed<N> {
    #[inline(always)]
    fn get(&self, _: &mut Machine) -> Outcome<Option<N>> {
        Ok(Some(self.0))
    }
}

impl<N: Scalar> Read<N> for InSlot {
    #[inline(always)]
    fn get(&self, machine: &mut Machine) -> Outcome<Option<N>> {
        Ok(N::of(machine.stack.local(self.0)))
    }
}

impl<N: Scalar> Read<N> for Node<Option<N>> {
    #[inline(always)]
    fn get(&self, machine: &mut Machine) -> Outcome<Option<N>> {
        self(machine)
    }
}

impl<N: Scalar> Read<N> for Operand<N> {
    #[inline(always)]
    fn get(&self, machine: &mut Machine) -> Outcome<Option<N>> {
        match self {
            Operand::Constant(constant) => constant.get(machine),
            Operand::Local(local) => local.get(machine),
            Operand::Field(field) => field.peek(machine, N::of),
            Operand::Node(node) => node.get(machine),
        }
    }
}

/// Builds a node once for each common pair of shapes, and once for all the rest.
macro_rules! by_shape {
    ($operands:expr, |$left:ident, $right:ident| $build:expr) => {{
        use $crate::interp::operands::Operand;
        match $operands {
            (Operand::Local($left), Operand::Constant($right)) => $build,
            (Operand::Local($left), Operand::Local($right)) => $build,
            (Operand::Local($left), Operand::Node($right)) => $build,
            (Operand::Node($left), Operand::Constant($right)) => $build,
            (Operand::Node($left), Operand::Local($right)) => $build,
            (Operand::Node($left), Operand::Node($right)) => $build,
            ($left, $right) => $build,
        }
    }};
}
pub(super) use by_shape;

/// An operand of any type.
pub enum Source {
    Local(Slot),
    Node(Node<Value>),
}

impl Source {
    #[inline(always)]
    pub fn get(&self, machine: &mut Machine) -> Outcome<Value> {
        match self {
            Source::Local(slot) => Ok(machine.stack.local(*slot).clone()),
            Source::Node(node) => node(machine),
        }
    }

    /// Looks at the value without copying a local.
    #[inline(always)]
    pub fn peek<T>(&self, machine: &mut Machine, look: impl FnOnce(&Value) -> T) -> Outcome<T> {
        let mut computed = Held::<1>::nulls();
        self.compute(machine, &mut computed.0[0])?;
        let seen = look(self.view(machine, &computed.0[0]));
        computed.release();
        Ok(seen)
    }

    /// Leaves a local where it is.
    #[inline(always)]
    fn compute(&self, machine: &mut Machine, null: &mut Value) -> Outcome<()> {
        if let Source::Node(node) = self {
            fill(null, node(machine)?);
        }
        Ok(())
    }

    #[inline(always)]
    fn view<'v>(&self, machine: &'v Machine, computed: &'v Value) -> &'v Value {
        if let Source::Local(slot) = self { machine.stack.local(*slot) } else { computed }
    }
}

/// Two operands that most often need only be looked at.
pub struct Pair(Source, Source);

impl Pair {
    /// `quick` sees locals where they are. If it gives `None`, `general` gets copies, and the machine.
    #[inline(always)]
    pub fn evaluate<T>(
        &self,
        machine: &mut Machine,
        quick: impl FnOnce(&Value, &Value) -> Option<T>,
        general: impl FnOnce(&mut Machine, Value, Value) -> Outcome<T>,
    ) -> Outcome<T> {
        let mut computed = Held::<2>::nulls();
        let [first, second] = &mut *computed.0;
        if let Err(unwinding) = self.0.compute(machine, first).and_then(|()| self.1.compute(machine, second))
        {
            computed.release();
            return Err(unwinding);
        }
        let (a, b) = (self.0.view(machine, first), self.1.view(machine, second));
        // With nothing to drop if there is a panic, the result can stay in registers.
        if let Some(result) = quick(a, b).map(ManuallyDrop::new) {
            computed.release();
            return Ok(ManuallyDrop::into_inner(result));
        }
        let (a, b) = (a.clone(), b.clone());
        computed.release();
        rarely(|| general(machine, a, b))
    }
}

/// Values on the native stack. Dropping them would cost a call each, and `release` costs none.
struct Held<const N: usize>(ManuallyDrop<[Value; N]>);

impl<const N: usize> Held<N> {
    #[inline(always)]
    fn nulls() -> Self {
        Held(ManuallyDrop::new([const { Value::Null }; N]))
    }

    #[inline(always)]
    fn release(&mut self) {
        self.0.iter_mut().for_each(|value| value.assign(Value::Null));
    }
}

#[inline(always)]
fn fill(null: &mut Value, value: Value) {
    std::mem::forget(std::mem::replace(null, value));
}

#[inline(always)]
pub fn get_all(sources: &[Source], machine: &mut Machine) -> Outcome<Vec<Value>> {
    let mut values = Vec::with_capacity(sources.len());
    for source in sources {
        values.push(source.get(machine)?);
    }
    Ok(values)
}

/// Evaluates operands onto the native stack, for code that takes them by reference.
#[inline(always)]
pub fn with_values<const N: usize, T>(
    sources: &[Source; N],
    machine: &mut Machine,
    run: impl FnOnce(&mut Machine, &[Value; N]) -> Outcome<T>,
) -> Outcome<T> {
    let mut values = Held::nulls();
    let outcome = 'evaluation: {
        for (null, source) in values.0.iter_mut().zip(sources) {
            match source.get(machine) {
                Ok(value) => fill(null, value),
                Err(unwinding) => break 'evaluation Err(unwinding),
            }
        }
        run(machine, &values.0)
    };
    values.release();
    outcome
}

impl Builder {
    pub(super) fn source(self, expr: &'static Expr) -> Source {
        match expr.kind {
            ExprKind::Read(Place::Local(slot)) => Source::Local(slot),
            _ => Source::Node(self.node(expr)),
        }
    }

    pub(super) fn sources(self, exprs: impl IntoIterator<Item = &'static Expr>) -> Box<[Source]> {
        exprs.into_iter().map(|expr| self.source(expr)).collect()
    }

    /// A source that, if it is a local, may just as well be read after `later` has been evaluated.
    pub(super) fn source_before(self, expr: &'static Expr, later: &[&Expr]) -> Source {
        match expr.kind {
            ExprKind::Read(Place::Local(slot)) if later.iter().copied().all(assigns_no_local) => {
                Source::Local(slot)
            }
            _ => Source::Node(self.node(expr)),
        }
    }

    pub(super) fn pair(self, first: &'static Expr, second: &'static Expr) -> Pair {
        Pair(self.source_before(first, &[second]), self.source(second))
    }

    pub(super) fn operand<N: Scalar>(self, expr: &'static Expr) -> Operand<N> {
        match &expr.kind {
            ExprKind::Constant(constant) if let Some(scalar) = N::of_constant(constant) => {
                Operand::Constant(Fixed(scalar))
            }
            ExprKind::Read(Place::Local(slot)) => Operand::Local(InSlot(*slot)),
            ExprKind::Read(Place::Instance(holder, variable))
                if let ExprKind::Read(Place::Local(holder)) = holder.kind
                    && !self.watches =>
            {
                Operand::Field(InField { holder, field: variable.slot, site: expr.span.0 })
            }
            // An Integer reads as a Long as it is.
            ExprKind::Cast(narrow) if (narrow.ty, expr.ty) == (Type::Integer, Type::Long) => {
                self.operand(narrow)
            }
            _ => Operand::Node(self.node(expr)),
        }
    }
}

/// Errs towards false.
fn assigns_no_local(expr: &Expr) -> bool {
    use ExprKind::*;
    deeper(|| match &expr.kind {
        Constant(_) | Read(Place::Local(_) | Place::Static(_)) => true,
        Read(
            Place::Instance(only, _) | Place::Field(only, _) | Place::Parent(only, _) | Place::RecordId(only),
        )
        | Cast(only)
        | Negate(only)
        | Not(only) => assigns_no_local(only),
        Conditional(test, then, otherwise) => {
            [test, then, otherwise].iter().all(|part| assigns_no_local(part))
        }
        NewRecord(_, members) => members.iter().all(|(_, value)| assigns_no_local(value)),
        Read(Place::Element(a, b)) | Arithmetic(_, a, b) | Compare(_, a, b) | And(a, b) | Or(a, b) => {
            assigns_no_local(a) && assigns_no_local(b)
        }
        Call(_, _, all) | New(_, all) | Concat(all) | NewCollection(all) => all.iter().all(assigns_no_local),
        _ => false,
    })
}
