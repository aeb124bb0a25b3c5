//! Email templates and their merge fields.

use crate::primitive::RecordId;
use crate::runtime::{Fault, Machine, Result, Value};
use crate::spelling::escape_html;
use crate::{formula, stock};

/// The two ways of writing a merge field.
const BRACKETS: [(&str, &str); 2] = [("{!", "}"), ("{{{", "}}}")];

/// A field of the record with an Id. Null if there is no such record or field.
pub(super) fn field_of(machine: &mut Machine, id: RecordId, name: &str) -> Result<Value> {
    let object = machine.program.schema.object_of(id);
    let place =
        object.and_then(|object| Some((machine.org.store.live_row(object, id)?, object.field(name)?)));
    Ok(match place {
        Some((row, field)) if field.formula.is_some() => formula::field_value(machine, row, field)?.into(),
        Some((row, field)) => machine.org.store.read(row, field)?.into(),
        None => Value::Null,
    })
}

pub(super) fn text(value: Value) -> Option<String> {
    value.str().ok().map(|text| text.to_string())
}

pub(super) struct Texts {
    pub subject: Option<String>,
    pub text: Option<String>,
    pub html: Option<String>,
}

impl Texts {
    /// `None` if there is no such template.
    pub fn of_template(machine: &mut Machine, id: RecordId) -> Result<Option<Texts>> {
        let Some(kind) = text(field_of(machine, id, "TemplateType")?) else { return Ok(None) };
        if kind == "visualforce" {
            return Err(Fault::unsupported("Visualforce email templates"));
        }
        let mut read = |name| field_of(machine, id, name).map(text);
        Ok(Some(Texts { subject: read("Subject")?, text: read("Body")?, html: read("HtmlValue")? }))
    }

    pub fn merged(self, machine: &mut Machine, merge: Merge) -> Result<Texts> {
        let mut fill =
            |text: Option<String>, is_html| text.map(|text| merge.fill(machine, &text, is_html)).transpose();
        Ok(Texts {
            subject: fill(self.subject, false)?,
            text: fill(self.text, false)?,
            html: fill(self.html, true)?,
        })
    }
}

/// The records that merge fields read.
#[derive(Clone, Copy)]
pub(super) struct Merge {
    pub who: Option<RecordId>,
    pub what: Option<RecordId>,
}

impl Merge {
    pub fn of(who: &Value, what: &Value) -> Merge {
        Merge { who: who.id().ok(), what: what.id().ok() }
    }

    pub fn fill(self, machine: &mut Machine, template: &str, is_html: bool) -> Result<String> {
        let (mut filled, mut rest) = (String::new(), template);
        while let Some(at) = rest.find('{') {
            let (before, from) = rest.split_at(at);
            filled += before;
            // A field that is never closed is searched to the end.
            machine.work(if BRACKETS.iter().any(|(open, _)| from.starts_with(open)) {
                4 + from.len() / 256
            } else {
                1
            })?;
            match BRACKETS.iter().find_map(|(open, close)| from.strip_prefix(open)?.split_once(close)) {
                Some((path, after)) => {
                    let value = self.value(machine, path.trim())?;
                    let value = if value.is_null() { "".into() } else { machine.text(&value)? };
                    machine.check_fits_heap(filled.len())?;
                    machine.work(value.len() / 16)?;
                    filled += &if is_html { escape_html(&value) } else { value.to_string() };
                    rest = after;
                }
                None => {
                    filled.push('{');
                    rest = &from[1..];
                }
            }
        }
        machine.allocate(filled.len() + rest.len())?;
        Ok(filled + rest)
    }

    fn value(self, machine: &mut Machine, path: &str) -> Result<Value> {
        let schema = machine.program.schema;
        let unknown = || Fault::unsupported(format!("the merge field {path}"));
        let (source, name) = path.split_once('.').ok_or_else(unknown)?;
        let id = match source.to_ascii_lowercase().as_str() {
            "user" | "sender" => Some(machine.org.user),
            "recipient" | "receiving_user" => self.who,
            "organization" => Some(stock::first_id(machine.object("Organization")?)),
            _ => {
                let object = schema.object(source).ok_or_else(unknown)?;
                [self.who, self.what].into_iter().flatten().find(|id| schema.object_of(*id) == Some(object))
            }
        };
        match id {
            Some(id) if schema.object_of(id).and_then(|object| object.field(name)).is_none() => {
                Err(unknown())
            }
            Some(id) => field_of(machine, id, name),
            None => Ok(Value::Null),
        }
    }
}
