//! Records in, out and generated. What arrives here is the org as it already stands, so nothing is saved.

mod changes;
mod derived;
mod error;
mod generate;
mod load;
mod out;
mod spreadsheet;
mod user;

pub use changes::{Change, Changes, FieldChange, changed_fields, changed_rows, changes, is_bookkeeping};
pub use error::DataError;
pub use load::{ReadOptions, key_prefixes};
pub use out::{JsonCell, Out, OutFormat, csv_text};

use crate::dml;
use crate::runtime::Machine;
use crate::schema::{FieldRef, ObjectRef};
use crate::store::Row;
use indexmap::{IndexMap, IndexSet};
use std::path::PathBuf;

/// The most records of one object: twice what a batch job can be given.
const MAX_ROWS: Row = 100_000_000;

/// The records to start with.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// Files and folders, each perhaps after `Object=`.
    pub paths: Vec<PathBuf>,
    pub options: ReadOptions,
    /// As `--generate` takes them: `Account=5000`.
    pub generate: Vec<String>,
    /// The username, name, email, alias or Id of the User who runs.
    pub user: Option<String>,
}

/// What a user should know of the records that a run starts with.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// The objects that were read or generated.
    pub objects: IndexSet<ObjectRef>,
    /// The canonical paths of the files and folders that were read.
    pub inputs: IndexSet<PathBuf>,
    /// Each thing that was passed over or taken for granted, as a sentence.
    pub notes: Vec<String>,
    /// How many values of each lookup field point at a record that is not in the data.
    pub dangling: Vec<(FieldRef, usize)>,
    /// The quoted headers of the columns that name no field of an object.
    pub unread: IndexMap<ObjectRef, IndexSet<String>>,
}

/// Adds the records to an org that has its built-in rows.
pub fn populate(machine: &mut Machine, sources: &Sources) -> Result<Loaded, DataError> {
    let mut loaded = Loaded::default();
    machine.org.store.commit();
    load::load(machine, sources, &mut loaded)?;
    note_missing_children(machine, &mut loaded);
    let mut generated = IndexSet::new();
    generate::generate(machine, &sources.generate, &mut generated)?;
    generated.iter().for_each(|object| machine.org.store.mark_supplied(object));
    loaded.objects.extend(generated);
    if let Some(name) = &sources.user {
        user::become_named(machine, name, &mut loaded).map_err(|error| error.at("--user"))?;
    }
    Ok(loaded)
}

/// A file may hold only some of the children, which shows only where their parents' roll-ups were exported.
fn note_missing_children(machine: &mut Machine, loaded: &mut Loaded) {
    for &child in &loaded.objects {
        for (total, parents) in dml::totals_at_odds(machine, child) {
            let (parent, child) = (&total.object.name, &child.name);
            loaded.notes.push(format!(
                "{total:?} does not add up from the {child} records in the data, for {parents} of the {parent} \
                 records; subqueries, roll-ups and cascades will see only the {child} records that were exported"
            ));
        }
    }
}

/// Whether a field has a column of its own, and is not worked out when it is read.
fn is_stored(field: FieldRef) -> bool {
    field.index != 0 && field.formula.is_none() && !field.kind.is_compound() && field.name != "IsDeleted"
}
