//! Why records could not be read, made or written.

use crate::name::closest;
use crate::runtime::{Failure, Fault, Stop};
use crate::schema::{ObjectRef, Schema};
use std::fmt::Display;
use std::path::Path;

pub type Result<T> = std::result::Result<T, DataError>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct DataError {
    pub message: String,
    pub help: Option<String>,
}

impl DataError {
    #[cold]
    pub fn new(message: impl Into<String>) -> DataError {
        DataError { message: message.into(), help: None }
    }

    pub fn with_help(self, help: impl Into<String>) -> DataError {
        DataError { help: Some(help.into()), ..self }
    }

    /// Puts where it happened before the message.
    pub fn at(self, place: impl Display) -> DataError {
        DataError { message: format!("{place}: {}", self.message), ..self }
    }

    pub(super) fn of_file(path: &Path, cause: impl Display) -> DataError {
        DataError::new(cause.to_string()).at(path.display())
    }
}

/// No Apex runs here, so it is a gap in the data or in apexbox.
impl From<Fault> for DataError {
    fn from(fault: Fault) -> DataError {
        let Failure { message, stop, .. } = Failure::outside_apex(&fault);
        DataError {
            message,
            help: if let Some(Stop::Refused { help, .. }) = stop { Some(help) } else { None },
        }
    }
}

/// A user's text for a message: short, and with no control characters.
pub(super) fn quoted(text: &str) -> String {
    const MOST: usize = 60;
    let shown: String = text.chars().take(MOST).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

pub(super) fn object_named(schema: &'static Schema, name: &str) -> Result<ObjectRef> {
    schema.object(name).ok_or_else(|| {
        let help = match closest(name, schema.objects().map(|object| object.name.as_str())) {
            Some(known) if !name.contains("__") || known.contains("__") => format!("did you mean {known}?"),
            _ => "a custom object comes from the project's metadata, --schema or --infer-schema".into(),
        };
        DataError::new(format!("there is no object named {}", quoted(name))).with_help(help)
    })
}

/// The field that `name` may be a misspelling of. Custom fields often differ by a letter, so none is one.
pub(super) fn similar_field(object: ObjectRef, name: &str) -> Option<&'static str> {
    closest(name, object.fields().iter().map(|field| field.name.as_str())).filter(|_| !name.ends_with("__c"))
}

pub(super) fn no_such_field(object: ObjectRef, name: &str) -> DataError {
    let help = match similar_field(object, name) {
        Some(known) => format!("did you mean {known}?"),
        None => "a custom field comes from the project's metadata or --schema".into(),
    };
    DataError::new(format!("{} has no field {}", object.name, quoted(name))).with_help(help)
}
