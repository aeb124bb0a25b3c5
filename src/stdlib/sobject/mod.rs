//! What every record can do, and the methods of custom settings and custom metadata types.

mod copy;
mod fields;
mod statics;

pub use copy::{Keep, clone_record};

use super::core::in_apex;
use crate::dml::RowError;
use crate::runtime::{Args, BuiltinClass, Machine, Member, RecordError, Result, Value, native};
use crate::schema::FieldRef;

pub static CLASSES: &[BuiltinClass] = &[
    BuiltinClass {
        name: "System.SObject<T>",
        source: include_str!("SObject.cls"),
        natives: &[fields::MEMBERS, copy::MEMBERS, MEMBERS],
    },
    BuiltinClass {
        name: "Internal.RecordStatics<T>",
        source: "class RecordStatics {}",
        natives: &[statics::MEMBERS],
    },
    in_apex("System.Address", include_str!("Address.cls")),
    in_apex("System.Location", include_str!("Location.cls")),
    in_apex("EventBus.ChangeEventHeader", include_str!("ChangeEventHeader.cls")),
];

static MEMBERS: &[Member] = &[
    native("Schema.SObjectType getSObjectType()", "The token of the record's object.", |_, args| {
        Ok(args.this.record()?.object.into())
    }),
    native("void addError(String message)", "Stops the record from being saved.", add_error),
    native("void addError(String message, Boolean escape)", "The same. Nothing here shows HTML.", add_error),
    native("void addError(Exception error)", "The same, with an exception's message.", add_error),
    native("void addError(Exception error, Boolean escape)", "The same.", add_error),
    native("void addError(String field, String message)", "The same, blaming a field.", add_field_error),
    native("void addError(String field, String message, Boolean escape)", "The same.", add_field_error),
    native(
        "void addError(Schema.SObjectField field, String message)",
        "The same, by token.",
        add_field_error,
    ),
    native(
        "void addError(Schema.SObjectField field, String message, Boolean escape)",
        "The same.",
        add_field_error,
    ),
    native("void addError(Schema.SObjectField field, Exception error)", "The same.", add_field_error),
    native("Boolean hasErrors()", "Whether an error has been added.", |_, args| {
        Ok(args.this.record()?.extras().is_some_and(|extras| !extras.errors.is_empty()).into())
    }),
    native("List<Database.Error> getErrors()", "The errors that have been added.", errors),
    native("void setOptions(Database.DMLOptions options)", "Sets how the record is saved.", |_, args| {
        args.this.record()?.extras_mut().options = args[0].clone();
        Ok(Value::Null)
    }),
    native("Database.DMLOptions getOptions()", "What `setOptions` set, or null.", |_, args| {
        Ok(args.this.record()?.extras().map(|extras| extras.options.clone()).into())
    }),
];

fn add_error(machine: &mut Machine, args: Args) -> Result<Value> {
    blame(machine, args.this, None, &args[0])
}

fn add_field_error(machine: &mut Machine, args: Args) -> Result<Value> {
    let record = args.this.record()?;
    let field = args[0].present().map(|field| fields::field_of(record.object, field)).transpose()?;
    blame(machine, args.this, field, &args[1])
}

fn blame(machine: &mut Machine, record: &Value, field: Option<FieldRef>, error: &Value) -> Result<Value> {
    let message = match error {
        Value::Object(_) => machine.call_named(error, "getMessage", &[])?,
        text => text.clone(),
    };
    let message = message.present().map_or_else(|| Ok("".into()), Value::str)?;
    machine.allocate(size_of::<RecordError>() + message.len())?;
    record.record()?.extras_mut().errors.push(RecordError { field, message });
    Ok(Value::Null)
}

fn errors(machine: &mut Machine, args: Args) -> Result<Value> {
    let added = args.this.record()?.extras().map(|extras| extras.errors.clone()).unwrap_or_default();
    machine.work(4 * added.len())?;
    let errors = added.iter().map(|error| {
        RowError::new("FIELD_CUSTOM_VALIDATION_EXCEPTION", &*error.message, error.field.as_slice())
            .to_value(machine)
    });
    let errors = errors.collect::<Result<_>>()?;
    Ok(Value::new_list(machine.program.builtin_type("Database.Error"), errors))
}
