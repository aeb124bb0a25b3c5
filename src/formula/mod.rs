//! The formula language of fields, defaults and validation rules.

mod evaluate;
mod functions;
mod lexer;
mod names;
mod parse;
mod tree;

pub use functions::distance_between;
pub use tree::Kind;

use crate::runtime::{Fault, Machine, Result};
use crate::schema::{FieldRef, ObjectRef};
use crate::store::{Cell, Row};
use crate::{access, stock};
use evaluate::{Evaluator, Halt};
use parse::Parser;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use tree::{Needs, Typed};

/// A formula with its names resolved. Ask for it anew for each statement: that is a look-up, which also
/// readies the rows and the permissions that it reads.
pub struct Formula {
    root: Typed,
    needs: Needs,
    /// The field whose type and scale the result takes.
    field: Option<FieldRef>,
}

/// Reads the stored fields of a record that is in memory.
pub type Fields<'a> = &'a dyn Fn(FieldRef) -> Cell;

/// The record that a formula is about.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Row(Row),
    /// A record being saved. A new one has no prior values.
    Draft {
        current: Fields<'a>,
        prior: Option<Fields<'a>>,
    },
    /// The values of the names that [`Scope::Inputs`] accepted, in that order.
    Inputs(&'a [Cell]),
}

/// What the names in a formula stand for.
pub enum Scope<'a> {
    Object(ObjectRef),
    /// Gives the place among the inputs, and the kind, of a path such as `record.Account.Name`.
    Inputs(&'a mut dyn FnMut(&str) -> Option<(usize, Kind)>),
}

/// Why a formula has no value for one record, as with `Division by zero`.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Failed(pub String);

/// Why a formula does not compile.
pub enum Refusal {
    Invalid(String),
    Fault(Fault),
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Refusal {
        Refusal::Fault(fault)
    }
}

type Compiled<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Default)]
struct Cache {
    fields: FxHashMap<FieldRef, Rc<Formula>>,
    defaults: FxHashMap<FieldRef, Rc<Formula>>,
    texts: FxHashMap<ObjectRef, FxHashMap<String, Rc<Formula>>>,
    /// The formula fields being compiled, outermost first.
    open: Vec<FieldRef>,
}

/// The most formula fields that can lead one to the next.
const MAX_CHAIN: usize = 40;

impl Formula {
    pub fn compile(
        machine: &mut Machine,
        scope: Scope,
        text: &str,
        blanks_as_zero: bool,
    ) -> Compiled<Formula> {
        let (root, needs) = Parser::parse(machine, scope, text, blanks_as_zero)?;
        Ok(Formula { root, needs, field: None })
    }

    /// A validation rule or any other formula on an object, compiled once.
    pub fn of_text(machine: &mut Machine, object: ObjectRef, text: &str) -> Result<Rc<Formula>> {
        let known = machine.cache.get_mut::<Cache>().texts.get(&object).and_then(|texts| texts.get(text));
        if let Some(known) = known.cloned() {
            return known.readied(machine);
        }
        let formula = Formula::compile(machine, Scope::Object(object), text, false)
            .map_err(|refusal| refusal.of(&format!("the formula `{}` on {object:?}", text.trim())))?;
        let texts = machine.cache.get_mut::<Cache>().texts.entry(object).or_default();
        texts.entry(text.into()).or_insert(Rc::new(formula)).clone().readied(machine)
    }

    /// A field's default value, compiled once. Its result has the field's type and scale.
    pub fn of_default(machine: &mut Machine, field: FieldRef, text: &str) -> Result<Rc<Formula>> {
        if let Some(known) = machine.cache.get_mut::<Cache>().defaults.get(field).cloned() {
            return known.readied(machine);
        }
        let formula = Formula::compile(machine, Scope::Object(field.object), text, false)
            .map_err(|refusal| refusal.of(&format!("the default value of {field:?}")))?;
        let formula = Rc::new(Formula { field: Some(field), ..formula });
        machine.cache.get_mut::<Cache>().defaults.insert(field, formula.clone());
        formula.readied(machine)
    }

    /// A formula field, compiled once. Its result has the field's type and scale.
    pub fn of_field(machine: &mut Machine, field: FieldRef) -> Result<Rc<Formula>> {
        let formula = Formula::cached(machine, field);
        formula.map_err(|refusal| refusal.of(&format!("the formula of {field:?}")))?.readied(machine)
    }

    fn cached(machine: &mut Machine, field: FieldRef) -> Compiled<Rc<Formula>> {
        let cache = machine.cache.get_mut::<Cache>();
        if let Some(known) = cache.fields.get(field) {
            return Ok(known.clone());
        }
        if cache.open.contains(&field) || cache.open.len() >= MAX_CHAIN {
            let chain: Vec<&str> =
                cache.open.iter().chain([&field]).map(|field| field.name.as_str()).collect();
            let fault = if cache.open.contains(&field) { "form a cycle" } else { "are nested too deeply" };
            return Err(Refusal::Invalid(format!("formula fields {fault}: {}", chain.join(" -> "))));
        }
        let source =
            field.formula.as_ref().ok_or_else(|| Fault::internal(format!("{field:?} has no formula")))?;
        cache.open.push(field);
        let formula = stacker::maybe_grow(2 << 20, 8 << 20, || {
            Formula::compile(machine, Scope::Object(field.object), &source.text, source.blanks_as_zero)
        });
        let cache = machine.cache.get_mut::<Cache>();
        cache.open.pop();
        let formula = Rc::new(Formula { field: Some(field), ..formula? });
        cache.fields.insert(field, formula.clone());
        Ok(formula)
    }

    /// Loads the stock rows that it reads, and looks up the running user's custom permissions.
    pub fn readied(self: Rc<Self>, machine: &mut Machine) -> Result<Rc<Formula>> {
        for object in &self.needs.objects {
            stock::prepare(machine, object)?;
        }
        for permission in &self.needs.permissions {
            permission.held.set(access::permissions(machine)?.has_custom(machine, &permission.name)?);
        }
        Ok(self)
    }

    /// A measure of the work that it takes.
    pub fn size(&self) -> usize {
        self.needs.size
    }

    /// The kind of its result.
    pub fn kind(&self) -> Kind {
        self.root.kind
    }

    pub fn evaluate(&self, machine: &Machine, subject: Subject) -> Result<std::result::Result<Cell, Failed>> {
        let result =
            Evaluator { machine, subject }.evaluate(&self.root.node).and_then(|cell| match self.field {
                Some(field) => evaluate::as_stored(cell, field),
                None => Ok(cell),
            });
        match result {
            Ok(cell) => Ok(Ok(cell)),
            Err(Halt::Failed(reason)) => Ok(Err(Failed(reason.into()))),
            Err(Halt::Fault(fault)) => Err(fault),
        }
    }

    /// As a field shows it: null where the formula fails.
    pub fn value(&self, machine: &Machine, subject: Subject) -> Result<Cell> {
        Ok(self.evaluate(machine, subject)?.unwrap_or_default())
    }
}

impl Refusal {
    fn of(self, what: &str) -> Fault {
        match self {
            Refusal::Invalid(reason) => Fault::refused(
                format!("{what} does not compile: {reason}"),
                "correct the formula in the project's metadata, or add the metadata that it names",
            ),
            Refusal::Fault(fault) => fault,
        }
    }
}

/// A formula field's value for a stored row.
pub fn field_value(machine: &mut Machine, row: Row, field: FieldRef) -> Result<Cell> {
    Formula::of_field(machine, field)?.value(machine, Subject::Row(row))
}
