//! `System.Formula` and the `FormulaEval` namespace.

mod instance;

use super::core::in_apex;
use crate::formula::{Formula, Subject};
use crate::runtime::{Args, BuiltinClass, Key, Machine, Result, Value, native};
use crate::schema::FieldRef;
use crate::store::Cell;

pub static CLASSES: &[BuiltinClass] = &[
    BuiltinClass {
        name: "System.Formula",
        source: include_str!("Formula.cls"),
        natives: &[&[native(
            "private static List<FormulaRecalcFieldError> recalculate(SObject record)",
            "",
            recalculate,
        )]],
    },
    in_apex(
        "System.FormulaRecalcResult",
        "class FormulaRecalcResult {
            private SObject record;
            private List<FormulaRecalcFieldError> errors;
            private FormulaRecalcResult() {}
            /** The record. */
            SObject getSObject() { return record; }
            /** One for each formula that failed. */
            List<FormulaRecalcFieldError> getErrors() { return errors; }
            /** Whether no formula failed. */
            Boolean isSuccess() { return errors.isEmpty(); }
        }",
    ),
    in_apex(
        "System.FormulaRecalcFieldError",
        "class FormulaRecalcFieldError {
            private String fieldName, fieldError;
            /** The formula field. */
            String getFieldName() { return fieldName; }
            /** Why it failed. */
            String getFieldError() { return fieldError; }
        }",
    ),
    BuiltinClass {
        name: "FormulaEval.FormulaBuilder",
        source: include_str!("FormulaBuilder.cls"),
        natives: &[instance::BUILDER],
    },
    BuiltinClass {
        name: "FormulaEval.FormulaInstance",
        source: "@NotSerializable class FormulaInstance {}",
        natives: &[instance::INSTANCE],
    },
    in_apex(
        "FormulaEval.FormulaReturnType",
        "enum FormulaReturnType { BOOLEAN, DATE, DATETIME, DECIMAL, DOUBLE, ID, INTEGER, LONG, STRING, TIME }",
    ),
    in_apex(
        "FormulaEval.FormulaGlobal",
        "enum FormulaGlobal { CUSTOMMETADATA, LABEL, ORGANIZATION, PERMISSION, PROFILE, SETUP, SYSTEM, USER, USERROLE }",
    ),
];

/// Sets every formula field. A field that the record lacks comes from its stored row, if it has one.
fn recalculate(machine: &mut Machine, args: Args) -> Result<Value> {
    let record = args[0].record()?;
    let row = record.id().and_then(|id| machine.org.store.live_row(record.object, id));
    let mut errors = Vec::new();
    for field in record.object.fields().iter().filter(|field| field.formula.is_some()) {
        let formula = Formula::of_field(machine, field)?;
        machine.work(formula.size())?;
        let current = |field: FieldRef| match record.get(Key::Field(field.index)) {
            Some(value) => value.to_cell().unwrap_or_default(),
            None => row.map_or(Cell::Null, |row| machine.org.store.get(row, field)),
        };
        match formula.evaluate(machine, Subject::Draft { current: &current, prior: None })? {
            Ok(cell) => record.put(&mut machine.heap, Key::Field(field.index), cell.into()),
            Err(failed) => {
                let fields = [("fieldName", field.name.as_str().into()), ("fieldError", failed.0.into())];
                errors.push(machine.instance("System.FormulaRecalcFieldError", fields)?);
            }
        }
    }
    Ok(Value::new_list(machine.program.builtin_type("System.FormulaRecalcFieldError"), errors))
}
