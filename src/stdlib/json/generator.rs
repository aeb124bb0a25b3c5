//! `JSONGenerator`.

use super::serialize;
use super::tokenizer::DEEPEST;
use super::writer::{Scope, Writer};
use crate::runtime::{Args, Exc, Machine, Member, Result, Value, native};
use crate::stdlib::text::required;
use std::cell::{Cell, RefCell, RefMut};

pub const CLASS: &str = "System.JSONGenerator";

pub static MEMBERS: &[Member] = &[
    native("void writeStartObject()", "Opens an object.", |_, args| {
        start(args, Scope::Object, "start an object")
    }),
    native("void writeStartArray()", "Opens an array.", |_, args| {
        start(args, Scope::Array, "start an array")
    }),
    native("void writeEndObject()", "Closes an object.", |m, args| end(m, args, Scope::Object, "an object")),
    native("void writeEndArray()", "Closes an array.", |m, args| end(m, args, Scope::Array, "an ARRAY")),
    native("void writeFieldName(String name)", "Writes a field's name.", |m, args| Ok(name(m, args)?.into())),
    native("void writeNull()", "Writes null.", |m, args| value(m, args, &Value::Null)),
    native("void writeNullField(String name)", "Writes a field that is null.", |m, args| {
        name(m, args).and_then(|()| value(m, args, &Value::Null))
    }),
    native("void close()", "Closes whatever is open. Nothing more can be written.", |_, args| {
        Ok(close(args)?.into())
    }),
    native("Boolean isClosed()", "Whether it has been closed.", |_, args| {
        Ok(generator(args)?.is_closed.get().into())
    }),
    native("String getAsString()", "Closes it, and gives the JSON.", |m, args| {
        close(args)?;
        let writer = writer(args)?;
        m.allocate(writer.text().len())?;
        Ok(writer.text().into())
    }),
];

/// For each kind of value, a method that writes one and a method that writes a field that holds one.
macro_rules! value_members {
    ($($kind:literal $ty:literal,)*) => {&[$(
        native(concat!("void write", $kind, "(", $ty, " value)"), "Writes a value.", |m, args| {
            value(m, args, present(&args[0], $kind)?)
        }),
        native(concat!("void write", $kind, "Field(String name, ", $ty, " value)"), "Writes a field.", |m, args| {
            let given = present(&args[1], concat!($kind, "Field"))?;
            name(m, args).and_then(|()| value(m, args, given))
        }),
    )*]};
}

pub static VALUE_MEMBERS: &[Member] = value_members! {
    "Blob" "Blob", "Boolean" "Boolean", "Date" "Date", "DateTime" "Datetime", "Id" "Id", "Number" "Decimal",
    "Number" "Double", "Number" "Integer", "Number" "Long", "Object" "Object", "String" "String", "Time" "Time",
};

struct Generator {
    writer: RefCell<Writer>,
    is_closed: Cell<bool>,
}

pub fn new(machine: &Machine, pretty: bool) -> Result<Value> {
    let generator = Generator { writer: RefCell::new(Writer::new(pretty)), is_closed: Cell::new(false) };
    Ok(Value::new_native(machine.class(CLASS)?, generator))
}

fn generator(args: Args<'_>) -> Result<&Generator> {
    args.this.native()
}

/// Fails only for a getter that uses the generator that is calling it.
fn writer(args: Args<'_>) -> Result<RefMut<'_, Writer>> {
    generator(args)?
        .writer
        .try_borrow_mut()
        .map_err(|_| Exc::JSON.throw("The generator is in the middle of writing a value"))
}

fn open_writer(args: Args<'_>) -> Result<RefMut<'_, Writer>> {
    if generator(args)?.is_closed.get() {
        Err(Exc::JSON.throw("Cannot write to a closed JSONGenerator"))
    } else {
        writer(args)
    }
}

fn before_value<'a>(args: Args<'a>, action: &str) -> Result<RefMut<'a, Writer>> {
    let writer = open_writer(args)?;
    if writer.expects_name() {
        Err(Exc::JSON.throw(format!("Can not {action}, expecting field name")))
    } else {
        Ok(writer)
    }
}

fn present<'v>(value: &'v Value, method: &str) -> Result<&'v Value> {
    value
        .present()
        .ok_or_else(|| Exc::NULL_POINTER.throw(format!("null argument for JSONGenerator.write{method}()")))
}

fn value(machine: &mut Machine, args: Args, value: &Value) -> Result<Value> {
    Ok(serialize::write(machine, &mut *before_value(args, "write a value")?, value, false)?.into())
}

/// Counts what a name or an end adds, with its indentation.
fn counted(machine: &mut Machine, writer: &mut Writer, write: impl FnOnce(&mut Writer)) -> Result<()> {
    let before = writer.text().len();
    write(writer);
    machine.check_fits_heap(writer.text().len())?;
    machine.allocate(writer.text().len() - before)
}

fn start(args: Args, scope: Scope, action: &str) -> Result<Value> {
    let mut writer = before_value(args, action)?;
    if writer.depth() >= DEEPEST {
        return Err(
            Exc::JSON.throw(format!("Nesting is deeper than the {DEEPEST} levels that apexbox writes"))
        );
    }
    writer.start(scope);
    Ok(Value::Null)
}

fn name(machine: &mut Machine, args: Args) -> Result<()> {
    let mut writer = open_writer(args)?;
    if !writer.expects_name() {
        return Err(Exc::JSON.throw("Can not write a field name, expecting a value"));
    }
    let name = required(&args[0])?.str()?;
    counted(machine, &mut writer, |writer| writer.name(&name))
}

fn end(machine: &mut Machine, args: Args, scope: Scope, wanted: &str) -> Result<Value> {
    let mut writer = open_writer(args)?;
    let open = match writer.scope() {
        Some(open) if open == scope => return counted(machine, &mut writer, Writer::end).map(Value::from),
        Some(Scope::Object) => "OBJECT",
        Some(Scope::Array) => "ARRAY",
        None => "ROOT",
    };
    Err(Exc::JSON.throw(format!("Current context not {wanted} but {open}")))
}

fn close(args: Args) -> Result<()> {
    let mut writer = writer(args)?;
    while writer.scope().is_some() {
        writer.end();
    }
    generator(args)?.is_closed.set(true);
    Ok(())
}
