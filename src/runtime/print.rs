//! Values as text, as `'' + value` and `System.debug` give them.

use super::{Key, Machine, Object, Record, Result, Value};
use crate::primitive::{Str, Text, format_double};
use std::fmt::Write;

/// The platform prints no more of a collection than this.
const MAX_ITEMS: usize = 10;

/// The containers being printed, outermost first.
type Open = Vec<usize>;

impl Machine {
    pub fn text(&mut self, value: &Value) -> Result<Str> {
        if let Value::Str(text) = value {
            return Ok(text.clone());
        }
        let mut text = Str::default();
        self.write_text(value, text.edit())?;
        Ok(text)
    }

    #[inline(always)]
    pub fn write_text(&mut self, value: &Value, out: &mut Text) -> Result<()> {
        match value {
            Value::Str(text) => out.push_text(text.as_text()),
            Value::Int(number) => out.push_integer(number.get()),
            other => self.write_outermost(other, out)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn write_outermost(&mut self, value: &Value, out: &mut Text) -> Result<()> {
        self.write_any(value, out, &mut Open::new())
    }

    /// The text of a value whose class does not define `toString`.
    pub fn default_text(&mut self, value: &Value) -> Result<Str> {
        let mut out = Text::default();
        self.write_default(value, &mut out, &mut Open::new())?;
        Ok(out.into())
    }

    fn write_any(&mut self, value: &Value, out: &mut Text, open: &mut Open) -> Result<()> {
        match self.layout_of_instance(value).and_then(|layout| layout.to_string) {
            Some(to_string) => {
                let text = self.call_routine(to_string, Some(value), &[])?;
                self.write_default(&text, out, open)
            }
            None => self.write_default(value, out, open),
        }
    }

    fn write_default(&mut self, value: &Value, out: &mut Text, open: &mut Open) -> Result<()> {
        self.work_on(value)?;
        // Writing to a string cannot fail.
        _ = match value {
            Value::Null => out.write_str("null"),
            Value::Bool(flag) => write!(out, "{}", flag.get()),
            Value::Int(number) => write!(out, "{}", number.get()),
            Value::Long(number) => write!(out, "{number}"),
            Value::Double(number) => out.write_str(&format_double(number.get())),
            Value::SmallDecimal(_) | Value::BigDecimal(_) => write!(out, "{}", value.decimal()?),
            Value::Str(text) => out.write_str(text),
            Value::MintedId(_) | Value::ForeignId(_) => write!(out, "{}", value.id()?),
            Value::Date(date) => write!(out, "{}", date.get().midnight_gmt()),
            Value::Datetime(instant) => write!(out, "{instant}"),
            Value::Time(time) => write!(out, "{}", time.get()),
            Value::Blob(bytes) => write!(out, "Blob[{}]", bytes.len()),
            Value::Enum(value) => out.write_str(value.name),
            Value::Type(ty) => write!(out, "{ty}"),
            Value::SObjectType(object) => out.write_str(&object.name),
            Value::SObjectField(field) => out.write_str(&field.name),
            Value::Native(native) => write!(out, "{}[]", native.class.qualified_name),
            _ if value.address().is_some_and(|address| open.contains(&address)) => {
                out.write_str("(already output)")
            }
            container => {
                open.extend(container.address());
                let before = out.len();
                self.nested(|machine| machine.write_container(container, out, open))?;
                open.pop();
                // Shared children can make the text exponentially longer than the value.
                self.work((out.len() - before) / 8 + 1)?;
                return self.check_fits_heap(out.len());
            }
        };
        Ok(())
    }

    fn write_container(&mut self, value: &Value, out: &mut Text, open: &mut Open) -> Result<()> {
        let (brackets, items, total): (_, Vec<(Option<Value>, Value)>, _) = match value {
            Value::List(list) => (
                "()",
                list.items().iter().take(MAX_ITEMS).map(|item| (None, item.clone())).collect(),
                list.len(),
            ),
            Value::Set(table) => {
                let items = table.leading_entries(MAX_ITEMS).into_iter();
                ("{}", items.map(|(item, _)| (None, item)).collect(), table.len())
            }
            Value::Map(table) => {
                let entries = table.leading_entries(MAX_ITEMS).into_iter();
                ("{}", entries.map(|(key, value)| (Some(key), value)).collect(), table.len())
            }
            Value::Record(record) => ("{}", record_items(record, out), 0),
            Value::Object(object) => ("[]", object_items(object, out), 0),
            _ => return Ok(()),
        };
        out.push_str(&brackets[..1]);
        for (index, (name, item)) in items.iter().enumerate() {
            out.push_str(if index == 0 { "" } else { ", " });
            if let Some(name) = name {
                self.write_any(name, out, open)?;
                out.push('=');
            }
            self.write_any(item, out, open)?;
        }
        out.push_str(if total > MAX_ITEMS { ", ..." } else { "" });
        if matches!(value, Value::Record(record) if !record.missing_fields().is_empty()) {
            out.push_str(", (other fields not loaded)");
        }
        out.push_str(&brackets[1..]);
        Ok(())
    }
}

/// Writes the label, and gives the populated fields. Related records are not shown.
fn record_items(record: &Record, out: &mut Text) -> Vec<(Option<Value>, Value)> {
    _ = write!(out, "{}:", record.object.name);
    let entries = record.entries();
    let shown = entries
        .iter()
        .filter(|entry| entry.is_populated() && matches!(entry.key, Key::Field(_) | Key::Alias(_)));
    shown.map(|entry| (Some(record.key_name(entry.key).into()), entry.value.clone())).collect()
}

/// Writes the label, and gives the fields by name: the class's own, then those that it inherits.
fn object_items(object: &Object, out: &mut Text) -> Vec<(Option<Value>, Value)> {
    let class = object.class();
    _ = write!(out, "{}{}:", class.name, if object.is_stub { "__sfdc_ApexStub" } else { "" });
    let named = class.members().instance_variables.iter().filter_map(|variable| match variable.owner {
        owner if owner == class => Some((variable.name.to_owned(), variable.slot)),
        owner if owner.is_builtin() => None,
        owner => Some((format!("{}.{}", owner.name, variable.name), variable.slot)),
    });
    let mut fields: Vec<_> = named.collect();
    fields.sort_by_cached_key(|(name, _)| (name.contains('.'), name.to_lowercase()));
    fields.into_iter().map(|(name, slot)| (Some(name.into()), object.get(slot))).collect()
}
