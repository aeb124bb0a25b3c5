//! A formula that Apex builds, and evaluates on a record or an object in memory.

use crate::check::{Type, VariableRef, Visibility};
use crate::formula::{Formula, Kind, Refusal, Scope, Subject};
use crate::primitive::Decimal;
use crate::runtime::{Args, Exc, Key, Machine, Member, Result, Table, Value, native};
use crate::schema::{FieldKind, FieldRef};
use crate::store::Cell;
use std::rc::Rc;

const INVALID: Exc = Exc("System.FormulaValidationException");
const FAILED: Exc = Exc("System.FormulaEvaluationException");

pub static BUILDER: &[Member] =
    &[native("FormulaEval.FormulaInstance build()", "Compiles the formula.", build)];

pub static INSTANCE: &[Member] = &[
    native("Object evaluate(Object context)", "The formula's value for a record or an object.", evaluate),
    native("Set<String> getReferencedFields()", "The fields and paths that it names.", |m, args| {
        let names = Table::new_set(Type::String);
        for input in &args.this.native::<Instance>()?.inputs {
            m.table_add(&names, &input.path.as_str().into())?;
        }
        Ok(names.into())
    }),
];

struct Instance {
    formula: Rc<Formula>,
    context: Type,
    returns: Type,
    inputs: Vec<Input>,
}

struct Input {
    path: String,
    steps: Vec<Step>,
}

enum Step {
    Variable(VariableRef),
    Parent(FieldRef),
    Field(FieldRef),
}

fn build(machine: &mut Machine, args: Args) -> Result<Value> {
    let builder = args.this.object()?;
    let setting = |field, method| match builder.field(field)? {
        Value::Null => Err(INVALID.throw(format!("{method}() must be called before build()"))),
        value => Ok(value),
    };
    let context = match setting("contextType", "withType")? {
        Value::SObjectType(object) => Type::Record(object),
        other => other.ty()?,
    };
    if context.class().is_some_and(|class| class.modifiers.visibility() != Visibility::Global) {
        return Err(INVALID.throw(format!("The context type must be global: {context}")));
    }
    let returns = setting("returnType", "withReturnType")?.enum_value()?.name;
    let returns = machine.program.type_named(returns, None).unwrap_or(Type::Object);
    let text = setting("text", "withFormula")?.str()?;
    machine.work(text.len())?;
    let text =
        if builder.field("isTemplate")?.bool()? { template_as_formula(&text) } else { text.to_string() };
    let mut inputs = Vec::new();
    let mut accept = |path: &str| {
        let (steps, kind) = resolve(context, path)?;
        inputs.push(Input { path: path.into(), steps });
        Some((inputs.len() - 1, kind))
    };
    let formula = match Formula::compile(
        machine,
        Scope::Inputs(&mut accept),
        &text,
        builder.field("blanksAsZero")?.bool()?,
    ) {
        Ok(formula) => Rc::new(formula),
        Err(Refusal::Invalid(reason)) => return Err(INVALID.throw(reason)),
        Err(Refusal::Fault(fault)) => return Err(fault),
    };
    if kind_of(returns).and_then(|kind| kind.common(formula.kind())).is_none() {
        let found = formula.kind();
        return Err(INVALID.throw(format!(
            "Formula result is data type ({found:?}), incompatible with expected data type ({returns})."
        )));
    }
    Ok(Value::new_native(
        machine.class("FormulaEval.FormulaInstance")?,
        Instance { formula, context, returns, inputs },
    ))
}

/// `Hi {!Name}` becomes `"Hi " & TEXT({!Name}) & ""`.
fn template_as_formula(template: &str) -> String {
    let quoted = |text: &str| format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
    let mut pieces = template.split("{!");
    let mut formula = quoted(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (merged, plain) = piece.split_at(piece.find('}').map_or(piece.len(), |brace| brace + 1));
        formula += &format!(" & TEXT({{!{merged}) & {}", quoted(plain));
    }
    formula
}

fn kind_of(ty: Type) -> Option<Kind> {
    Some(match ty {
        Type::Boolean => Kind::Boolean,
        Type::Integer | Type::Long | Type::Double | Type::Decimal => Kind::Number,
        Type::String | Type::Id => Kind::Text,
        Type::Date => Kind::Date,
        Type::Datetime => Kind::DateTime,
        Type::Time => Kind::Time,
        _ => return None,
    })
}

fn resolve(mut ty: Type, path: &str) -> Option<(Vec<Step>, Kind)> {
    let (mut steps, mut names) = (Vec::new(), path.split('.').peekable());
    while let Some(name) = names.next() {
        match ty {
            Type::Record(object) if names.peek().is_none() => {
                let field = object.field(name)?;
                steps.push(Step::Field(field));
                return Some((steps, Kind::of(field)));
            }
            Type::Record(object) => {
                let lookup = object.parent(name)?;
                steps.push(Step::Parent(lookup));
                ty = Type::Record(lookup.targets().last()?);
            }
            _ => {
                let variable = ty
                    .class()?
                    .variable(name)
                    .filter(|variable| variable.read_access == Some(Visibility::Global))?;
                steps.push(Step::Variable(variable));
                ty = variable.ty;
            }
        }
    }
    Some((steps, kind_of(ty)?))
}

fn read(machine: &mut Machine, context: &Value, input: &Input) -> Result<Cell> {
    let mut value = context.clone();
    for step in &input.steps {
        value = match step {
            _ if value.is_null() => break,
            Step::Variable(variable) => machine.read_variable(variable, &value)?,
            Step::Parent(lookup) => value.record()?.get(Key::Parent(lookup.index)).unwrap_or_default(),
            Step::Field(field) => match value.record()?.read(field)? {
                percent if percent.is_decimal() && field.kind == FieldKind::Percent => {
                    percent.decimal()?.multiply(&Decimal::new(1, 2))?.into()
                }
                other => other,
            },
        };
    }
    Ok(value.to_cell().unwrap_or_default())
}

fn evaluate(machine: &mut Machine, args: Args) -> Result<Value> {
    let (instance, context) = (args.this.native::<Instance>()?, args.required(0)?);
    if !context.is_instance_of(instance.context) {
        return Err(FAILED.throw(format!(
            "Expected a {} as the context, but got a {}",
            instance.context,
            context.type_label()
        )));
    }
    let formula = instance.formula.clone().readied(machine)?;
    let inputs =
        instance.inputs.iter().map(|input| read(machine, context, input)).collect::<Result<Vec<Cell>>>()?;
    machine.work(formula.size())?;
    let result =
        formula.evaluate(machine, Subject::Inputs(&inputs))?.map_err(|failed| FAILED.throw(failed.0))?;
    Ok(match (Value::from(result), instance.returns) {
        (Value::Null, Type::Boolean) => false.into(),
        (number, ty) if number.is_decimal() && ty.is_numeric() => number.narrow_to(ty)?,
        (text @ Value::Str(_), Type::Id) => text.id()?.into(),
        (other, _) => other,
    })
}
