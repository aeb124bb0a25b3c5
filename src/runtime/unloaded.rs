//! Refusing to read what a partial export left out.

use super::{Fault, Machine, Result};
use crate::primitive::RecordId;
use crate::schema::{FieldRef, ObjectRef};
use crate::store::Row;

impl Machine {
    /// Refuses to read through a lookup to a record that exists in the user's org, but was not exported.
    #[inline]
    pub fn require_loaded_parent(&self, lookup: FieldRef, id: Option<RecordId>) -> Result<()> {
        let store = &self.org.store;
        let is_loaded = |id| {
            lookup
                .targets()
                .iter()
                .any(|parent| store.table(parent).is_some_and(|table| table.row_of(id).is_some()))
        };
        match id.filter(|&id| store.is_partial() && !is_loaded(id)) {
            Some(id) => Err(Fault::refused(
                format!("{lookup:?} points at {id}, which is not in the data, so its fields are not known"),
                "add that record or its columns to the export, or pass --assume-blank to read them as null",
            )),
            None => Ok(()),
        }
    }

    /// Refuses to read the children of an exported record, or of any, if their object was not exported.
    #[inline]
    pub fn require_loaded_children(
        &self,
        lookup: FieldRef,
        parent: ObjectRef,
        row: Option<Row>,
    ) -> Result<()> {
        if !(self.org.store.lacks(lookup.object) && self.org.store.is_exported(parent, row)) {
            return Ok(());
        }
        let (parent, child) = (&parent.name, &lookup.object.name);
        Err(Fault::refused(
            format!("the data has no file of {child}, so the {child} records of each {parent} are not known"),
            format!(
                "add an export of {child} with {}, or pass --assume-blank if there are none",
                lookup.name
            ),
        ))
    }
}
