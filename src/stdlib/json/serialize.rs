//! Apex values to JSON.

use super::unsupported_type;
use super::writer::{Scope, Writer};
use crate::check::Type;
use crate::check::{ClassRef, VariableRef};
use crate::primitive::format_double;
use crate::runtime::{Entry, Exc, Fault, Key, Machine, Object, Record, Result, Table, Value};
use crate::stdlib::core::caller_version;
use crate::syntax::CodeFile;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// From this version on, exceptions cannot be serialised.
const REFUSES_EXCEPTIONS: u32 = 63;

/// By class number, the variables that are written, in their order.
#[derive(Clone, Default)]
struct Plans(FxHashMap<usize, Rc<[VariableRef]>>);

struct Serializer<'a> {
    writer: &'a mut Writer,
    suppress_nulls: bool,
    /// The addresses of the containers that are being written.
    open: Vec<Option<usize>>,
}

pub fn write(machine: &mut Machine, writer: &mut Writer, value: &Value, suppress_nulls: bool) -> Result<()> {
    let before = writer.text().len();
    let outcome = Serializer { writer, suppress_nulls, open: Vec::new() }.value(machine, value);
    outcome.and(machine.allocate(writer.text().len() - before))
}

/// The platform writes fields from Z to A, the inherited ones first.
fn plan(class: ClassRef) -> Rc<[VariableRef]> {
    let is_written = |variable: &VariableRef| {
        let is_bookkeeping =
            class.is_exception() && variable.owner.is_builtin() && variable.name != "message";
        !variable.modifiers.is_transient() && variable.read_access.is_some() && !is_bookkeeping
    };
    let mut variables: Vec<_> =
        class.members().instance_variables.iter().copied().filter(is_written).collect();
    variables.sort_by_cached_key(|variable| (variable.owner != class, variable.name.to_lowercase()));
    variables.into_iter().rev().collect()
}

impl Serializer<'_> {
    fn value(&mut self, machine: &mut Machine, value: &Value) -> Result<()> {
        let writer = &mut *self.writer;
        match value {
            Value::Null => writer.bare("null"),
            Value::Bool(flag) => writer.bare(if flag.get() { "true" } else { "false" }),
            Value::Int(number) => writer.bare(itoa::Buffer::new().format(number.get())),
            Value::Long(number) => writer.bare(itoa::Buffer::new().format(*number)),
            Value::Double(number) if number.get().is_finite() => writer.bare(&format_double(number.get())),
            Value::Double(number) => writer.string(&format_double(number.get())),
            Value::SmallDecimal(_) | Value::BigDecimal(_) => {
                machine.work_on(value)?;
                writer.display(value.decimal()?);
            }
            Value::Str(text) => writer.string(text),
            Value::MintedId(_) | Value::ForeignId(_) => writer.display(format_args!("\"{}\"", value.id()?)),
            Value::Date(date) => writer.display(format_args!("\"{}\"", date.get())),
            Value::Datetime(instant) => writer.display(format_args!("\"{}Z\"", instant.iso())),
            Value::Time(time) => writer.display(format_args!("\"{}\"", time.get())),
            Value::Blob(bytes) => writer.string(&STANDARD.encode(&**bytes)),
            Value::Enum(value) => writer.string(value.name),
            Value::Native(native) if !native.class.modifiers.is_annotated("NotSerializable") => {
                return Err(Fault::unsupported(format!("writing a {} as JSON", value.type_label())));
            }
            Value::Native(_) | Value::Type(_) | Value::SObjectType(_) | Value::SObjectField(_) => {
                return Err(unsupported_type(value.type_label()));
            }
            Value::Object(object) if Type::Class(object.class()).is_builtin("System.UUID") => {
                writer.string(&machine.text(value)?);
            }
            Value::Object(_) | Value::List(_) | Value::Set(_) | Value::Map(_) | Value::Record(_) => {
                machine.nested(|machine| self.container(machine, value))?;
            }
        }
        // Shared values can make the text far longer than they are.
        machine.check_fits_heap(self.writer.text().len())
    }

    fn container(&mut self, machine: &mut Machine, value: &Value) -> Result<()> {
        if self.open.contains(&value.address()) {
            return Err(Exc::JSON.throw("Cycle detected"));
        }
        self.open.push(value.address());
        self.writer.start(if matches!(value, Value::List(_) | Value::Set(_)) {
            Scope::Array
        } else {
            Scope::Object
        });
        match value {
            // A getter may change the list, so it is not borrowed.
            Value::List(list) => (0..list.len())
                .map_while(|index| list.get(index))
                .try_for_each(|item| self.value(machine, &item)),
            Value::Set(table) => table.keys().iter().rev().try_for_each(|item| self.value(machine, item)),
            Value::Map(table) => self.entries(machine, table),
            Value::Record(record) => self.record(machine, record),
            object => self.fields(machine, object, object.object()?),
        }?;
        self.writer.end();
        self.open.pop();
        Ok(())
    }

    /// The platform writes the latest key first.
    fn entries(&mut self, machine: &mut Machine, table: &Table) -> Result<()> {
        for (key, value) in table.entries().iter().rev() {
            match key {
                Value::Null => return Err(Exc::JSON.throw("Can not serialize a Map with a null key")),
                Value::Date(date) => self.writer.name(&date.get().to_string()),
                Value::Datetime(instant) => self.writer.name(&format!("{}Z", instant.iso())),
                other => self.writer.name(&machine.text(other)?),
            }
            self.value(machine, value)?;
        }
        Ok(())
    }

    fn fields(&mut self, machine: &mut Machine, this: &Value, object: &Object) -> Result<()> {
        let class = object.class();
        if object.layout.is_exception && caller_version(machine) >= REFUSES_EXCEPTIONS {
            return Err(Exc::JSON.throw(format!("Type unsupported in JSON: {}", class.qualified_name)));
        }
        let variables =
            machine.cache.get_mut::<Plans>().0.entry(class.number).or_insert_with(|| plan(class)).clone();
        for &variable in variables.iter() {
            let value = if variable.getter.is_some() {
                machine.read_variable(variable, this)?
            } else {
                object.get(variable.slot)
            };
            if !(self.suppress_nulls && value.is_null()) {
                self.writer.name(variable.name);
                self.value(machine, &value)?;
            }
        }
        Ok(())
    }

    fn record(&mut self, machine: &mut Machine, record: &Record) -> Result<()> {
        record.require_whole()?;
        self.attributes(record);
        let entries = record.entries().to_vec();
        for Entry { key, value, assigned } in entries.iter().filter(|entry| entry.is_populated()) {
            if !assigned && matches!(value, Value::List(children) if children.is_empty()) {
                continue;
            }
            self.writer.name(&record.key_name(*key));
            match (key, value) {
                (Key::Children(_), Value::List(children)) => {
                    self.writer.start(Scope::Object);
                    let parts = [
                        ("totalSize", children.len().into()),
                        ("done", true.into()),
                        ("records", value.clone()),
                    ];
                    for (name, part) in parts {
                        self.writer.name(name);
                        self.value(machine, &part)?;
                    }
                    self.writer.end();
                }
                (_, Value::Datetime(instant)) => {
                    self.writer.display(format_args!("\"{}+0000\"", instant.iso()))
                }
                _ => self.value(machine, value)?,
            }
        }
        Ok(())
    }

    fn attributes(&mut self, record: &Record) {
        let (writer, object) = (&mut *self.writer, &record.object.name);
        writer.name("attributes");
        writer.start(Scope::Object);
        writer.name("type");
        writer.string(object);
        if let Some(id) = record.id() {
            writer.name("url");
            writer.string(&format!(
                "/services/data/v{}.0/sobjects/{object}/{id}",
                CodeFile::DEFAULT_API_VERSION
            ));
        }
        writer.end();
    }
}
