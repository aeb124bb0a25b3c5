//! Field history: a row for a record's creation, and one for each change of a tracked field.

use super::draft::{Draft, sound};
use crate::runtime::Machine;
use crate::schema::{FieldKind, FieldRef, ObjectRef, companion_name};
use crate::store::Cell;

pub(super) struct History {
    tracked: Vec<FieldRef>,
    /// The record, the field's name, the old and the new value, and when and by whom.
    columns: [FieldRef; 6],
}

impl History {
    pub fn of(object: ObjectRef) -> Option<History> {
        let tracked: Vec<_> = object.fields().iter().filter(|field| field.track_history).collect();
        tracked.first()?;
        let suffix = if object.name == "Opportunity" { "FieldHistory" } else { "History" };
        let table = object.schema.object(&companion_name(&object.name, suffix))?;
        let record = table.field("ParentId").or_else(|| table.field(&format!("{}Id", object.name)))?;
        let [name, old, new, date, user] =
            ["Field", "OldValue", "NewValue", "CreatedDate", "CreatedById"].map(|name| table.field(name));
        Some(History { tracked, columns: [record, name?, old?, new?, date?, user?] })
    }

    /// The platform writes history at the commit, which a test never reaches.
    pub fn record(&self, machine: &mut Machine, drafts: &mut [Draft]) {
        if machine.transaction.in_test {
            return;
        }
        let (now, user) = (machine.now().whole_seconds(), machine.org.user);
        let store = &mut machine.org.store;
        for draft in sound(drafts) {
            let change = |field: &FieldRef| match field.kind {
                FieldKind::TextArea if field.length > 255 => {
                    (field.name.as_str(), Some(Cell::Null), Cell::Null)
                }
                _ => {
                    let may_lack = store.has_gaps(field) && store.is_exported(field.object, draft.row);
                    let old = Some(draft.old(store, field))
                        .filter(|old| !may_lack || !old.is_null() && !old.is_false());
                    (field.name.as_str(), old, draft.get(store, field))
                }
            };
            let entries = match draft.is_new {
                true => vec![("created", Some(Cell::Null), Cell::Null)],
                false => self.tracked.iter().filter(|field| draft.touches(field)).map(change).collect(),
            };
            for (name, old, new) in entries {
                let is_known = old.is_some();
                let cells =
                    [draft.id.into(), name.into(), old.unwrap_or_default(), new, now.into(), user.into()];
                let (row, _) = store.insert(self.columns[0].object, self.columns.into_iter().zip(cells));
                if !is_known {
                    store.mark_unloaded(self.columns[2], row..row + 1);
                }
            }
        }
    }
}
