//! The platform's own hierarchies, in which no record may be above itself.

use super::RowError;
use super::draft::{Draft, sound};
use crate::primitive::RecordId;
use crate::schema::{FieldRef, ObjectRef};
use crate::store::Store;
use rustc_hash::FxHashMap;

/// Loaded data may already hold a loop.
const MOST_LEVELS: usize = 1_000;

/// The lookup that leads up an object's hierarchy, if it has one.
pub(super) fn parent_field(object: ObjectRef) -> Option<FieldRef> {
    let fields = ["ParentId", "ReportsToId", "ManagerId", "ParentRoleId"].map(|name| object.field(name));
    fields.into_iter().flatten().find(|field| field.targets() == [object])
}

pub(super) fn circular(field: FieldRef) -> RowError {
    RowError::new("CIRCULAR_DEPENDENCY", "attempt to violate hierarchy constraints", &[field])
}

/// Goes by the links as they will be once all of these drafts are saved, so a parent and its child can swap.
pub(super) fn refuse_loops(store: &Store, field: FieldRef, drafts: &mut [Draft]) {
    let new_link = |draft: &Draft| Some((draft.id?, draft.change(field)?.cell.as_id()));
    let mut links: FxHashMap<_, _> = sound(drafts).filter_map(|draft| new_link(draft)).collect();
    if links.is_empty() {
        return;
    }
    for draft in sound(drafts) {
        let Some((own, parent)) = new_link(draft) else { continue };
        let above = |id: &RecordId| match links.get(id) {
            Some(&parent) => parent,
            None => store.get(store.live_row(field.object, *id)?, field).as_id(),
        };
        if std::iter::successors(parent, above).take(MOST_LEVELS).any(|ancestor| ancestor == own) {
            draft.errors.push(circular(field));
            links.remove(&own);
        }
    }
}
