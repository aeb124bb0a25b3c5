//! Deleting and undeleting, with all that goes and comes back with a record.

use super::draft::{Draft, Edit, sound};
use super::plan::Plan;
use super::save::{self, Attempt};
use super::snapshot::{self, Of};
use super::{RowError, automation, roll_ups, writing};
use crate::primitive::RecordId;
use crate::runtime::{Machine, Result};
use crate::schema::{FieldRef, ObjectKind, ObjectRef, OnDelete};
use crate::store::{Cell, Row, RowState, Store};
use crate::syntax::ast::DmlOp;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::rc::Rc;

/// What a delete did besides deleting its own row.
#[derive(Clone, Default)]
struct Fallout {
    cascaded: Vec<(ObjectRef, Row)>,
    /// Each lookup that was cleared, with the value that it had.
    cleared: Vec<(FieldRef, Row, Cell)>,
}

/// The fallout of each record's latest delete. A rollback leaves it be, since only a deleted row's is read.
#[derive(Clone, Default)]
struct Bin(FxHashMap<RecordId, Rc<Fallout>>);

/// The lookups that point at each object, among the objects that have rows.
#[derive(Default)]
struct Lookups(FxHashMap<ObjectRef, Rc<[FieldRef]>>);

impl Lookups {
    fn to(&mut self, store: &Store, object: ObjectRef) -> Rc<[FieldRef]> {
        let find = || {
            let children = object.children_in(|child| store.table(child).is_some()).map(|child| child.field);
            children
                .filter(|&field| store.table(field.object).is_some_and(|table| table.is_used(field)))
                .collect()
        };
        self.0.entry(object).or_insert_with(find).clone()
    }
}

/// Deletes the sound drafts. In a merge their children move to `master`, and the Ids of those are given.
pub(super) fn delete(
    machine: &mut Machine,
    plan: &Plan,
    drafts: &mut [Draft],
    master: Option<RecordId>,
    attempt: &mut Attempt,
) -> Result<Vec<RecordId>> {
    if !drafts.iter().any(Draft::is_sound) {
        return Ok(Vec::new());
    }
    automation::check(machine, plan, DmlOp::Delete)?;
    let before = plan.triggers.before(DmlOp::Delete);
    if !before.is_empty() {
        attempt.is_entangled = true;
        let old = snapshot::take(machine, plan, drafts, Of::Stored)?;
        before.run(machine, drafts, None, Some(&old))?;
    }
    if let Some(rules) = &plan.rules {
        sound(drafts).for_each(|draft| rules.check_delete(&mut Edit { machine, draft }));
    }
    require_known_children(&machine.org.store, plan.object, drafts)?;
    let (mut lookups, mut moved) = (Lookups::default(), Vec::new());
    if let Some(master) = master {
        sound(drafts).for_each(|draft| {
            moved.extend(reparent(&mut machine.org.store, &mut lookups, plan.object, draft, master))
        });
    }
    let has_after = !plan.triggers.after(DmlOp::Delete).is_empty();
    let old = if has_after { Some(snapshot::take(machine, plan, drafts, Of::Stored)?) } else { None };
    let has_children = !lookups.to(&machine.org.store, plan.object).is_empty();
    let has_history = !machine.org.extensions.get_mut::<Bin>().0.is_empty();
    let state = if plan.has_recycle_bin { RowState::Deleted } else { RowState::Gone };
    let (mut fallouts, mut doomed) = (Vec::new(), FxHashSet::default());
    for draft in sound(drafts) {
        let (Some(row), Some(id)) = (draft.row, draft.id) else { continue };
        if has_children || has_history {
            match fallout_of(&machine.org.store, &mut lookups, &mut doomed, plan.object, row) {
                Ok(fallout) => {
                    fallouts.extend(apply(machine, id, fallout).map(|fallout| (draft.index, fallout)))
                }
                Err(error) => {
                    draft.errors.push(error);
                    continue;
                }
            }
        }
        machine.org.store.set_state(plan.object, row, state);
    }
    conclude(machine, plan, DmlOp::Delete, drafts, &fallouts, old.as_ref(), attempt)?;
    Ok(moved)
}

/// Fails if the data has records that may go with an exported one, or keep it, but no column that tells which.
fn require_known_children(store: &Store, object: ObjectRef, drafts: &[Draft]) -> Result<()> {
    if store.is_partial()
        && drafts.iter().any(|draft| draft.row.is_some() && store.is_exported(object, draft.row))
    {
        for child in object.children_in(|child| child != object && !store.lacks(child)) {
            if child.field.on_delete != OnDelete::SetNull {
                store.require_column(child.field)?;
            }
        }
    }
    Ok(())
}

fn conclude(
    machine: &mut Machine,
    plan: &Plan,
    operation: DmlOp,
    drafts: &mut [Draft],
    fallouts: &[(usize, Rc<Fallout>)],
    old: Option<&snapshot::Snapshots>,
    attempt: &mut Attempt,
) -> Result<()> {
    if attempt.is_lost(drafts) {
        return Ok(());
    }
    writing::stamp(machine, plan, drafts);
    // A junction record that goes with one master changes the roll-ups of the other.
    let mut details = IndexMap::<ObjectRef, Vec<(usize, Row)>, FxBuildHasher>::default();
    for (index, fallout) in fallouts {
        for &(object, row) in &fallout.cascaded {
            details.entry(object).or_default().push((*index, row));
        }
    }
    for (object, rows) in details {
        let plan = Plan::of(machine, object)?;
        if plan.summaries.is_empty() {
            continue;
        }
        let draft = |(index, row)| Draft { row: Some(row), is_new: false, ..Draft::new(index) };
        let mut details: Vec<Draft> = rows.into_iter().map(draft).collect();
        let stale = roll_ups::stale(&machine.org.store, &plan, operation, &mut details)?;
        let errors = roll_ups::refresh(machine, &plan, stale)?;
        attempt.is_entangled |= !errors.is_empty();
        save::blame(drafts, errors);
    }
    save::follow_up(machine, plan, operation, drafts, old, attempt)
}

fn reparent(
    store: &mut Store,
    lookups: &mut Lookups,
    object: ObjectRef,
    draft: &Draft,
    master: RecordId,
) -> Vec<RecordId> {
    let mut moved = Vec::new();
    let is_bookkeeping = |child: ObjectRef| child.name.ends_with("History") || child.name.ends_with("Share");
    for &lookup in lookups.to(store, object).iter().filter(|lookup| !is_bookkeeping(lookup.object)) {
        for row in store.rows_with(lookup, &draft.id.into()) {
            let child = store.get(row, lookup.object.id_field()).as_id();
            store.set(row, lookup, Some(master).filter(|_| child != Some(master)).into());
            store.set_state(lookup.object, row, RowState::Saved);
            moved.extend(child);
        }
    }
    if let (Some(row), Some(field)) = (draft.row, object.field("MasterRecordId")) {
        store.set(row, field, master.into());
    }
    moved
}

fn on_delete(store: &Store, lookup: FieldRef, row: Row) -> OnDelete {
    let is_activated =
        || lookup.object.field("StatusCode").is_some_and(|code| store.get(row, code).is_text("Activated"));
    match (lookup.object.name.as_str(), lookup.name.as_str()) {
        ("Contract" | "Order", "AccountId") if !is_activated() => OnDelete::Cascade,
        ("PricebookEntry", "Product2Id") | ("Entitlement", "AccountId") => OnDelete::Cascade,
        _ if matches!(lookup.object.kind, ObjectKind::Share | ObjectKind::History)
            && lookup.name == "ParentId" =>
        {
            OnDelete::Cascade
        }
        _ => lookup.on_delete,
    }
}

/// `doomed` is room to work in, which one record hands on to the next.
fn fallout_of(
    store: &Store,
    lookups: &mut Lookups,
    doomed: &mut FxHashSet<(ObjectRef, Row)>,
    object: ObjectRef,
    row: Row,
) -> std::result::Result<Fallout, RowError> {
    let (mut fallout, mut blockers) = (Fallout::default(), Vec::new());
    let (root, mut next) = ((object, row), 0);
    let mut parent = Some(root);
    doomed.clear();
    while let Some((object, row)) = parent {
        let id = store.get(row, object.id_field());
        for &lookup in lookups.to(store, object).iter() {
            for child in
                store.rows_with(lookup, &id).into_iter().filter(|&child| (lookup.object, child) != root)
            {
                match on_delete(store, lookup, child) {
                    OnDelete::Cascade if doomed.insert((lookup.object, child)) => {
                        fallout.cascaded.push((lookup.object, child))
                    }
                    OnDelete::Cascade => {}
                    OnDelete::SetNull => fallout.cleared.push((lookup, child, id.clone())),
                    OnDelete::Restrict => blockers.push((lookup.object, child)),
                }
            }
        }
        parent = fallout.cascaded.get(next).copied();
        next += 1;
    }
    blockers.retain(|blocker| !doomed.contains(blocker));
    fallout.cleared.retain(|(lookup, child, _)| !doomed.contains(&(lookup.object, *child)));
    let Some(&(kind, _)) = blockers.first() else { return Ok(fallout) };
    let name =
        |&(object, row): &(ObjectRef, Row)| match object.name_field().map(|field| store.get(row, field)) {
            Some(Cell::Text(name)) => name.to_string(),
            _ => store.get(row, object.id_field()).as_id().map(RecordId::to_15).unwrap_or_default(),
        };
    let names: Vec<String> = blockers.iter().filter(|blocker| blocker.0 == kind).map(name).collect();
    let message = format!(
        "Your attempt to delete {} could not be completed because it is associated with the following {}.: {}\n",
        name(&root),
        kind.plural_label.to_lowercase(),
        names.join(", ")
    );
    Err(RowError::new("DELETE_FAILED", message, &[]))
}

/// Carries out a delete's fallout and remembers it, if there is any.
fn apply(machine: &mut Machine, id: RecordId, fallout: Fallout) -> Option<Rc<Fallout>> {
    let (store, bin) = (&mut machine.org.store, machine.org.extensions.get_mut::<Bin>());
    if fallout.cascaded.is_empty() && fallout.cleared.is_empty() {
        bin.0.remove(&id);
        return None;
    }
    fallout.cascaded.iter().for_each(|&(object, row)| store.set_state(object, row, RowState::Deleted));
    for &(lookup, row, _) in &fallout.cleared {
        store.set(row, lookup, Cell::Null);
        store.set_state(lookup.object, row, RowState::Saved);
    }
    let fallout = Rc::new(fallout);
    bin.0.insert(id, fallout.clone());
    Some(fallout)
}

pub(super) fn undelete(
    machine: &mut Machine,
    plan: &Plan,
    drafts: &mut [Draft],
    attempt: &mut Attempt,
) -> Result<()> {
    let masters: Vec<FieldRef> =
        plan.object.fields().iter().filter(|field| field.on_delete == OnDelete::Cascade).collect();
    let merged_into = plan.object.field("MasterRecordId");
    let mut fallouts = Vec::new();
    for draft in sound(drafts) {
        let (Some(row), Some(id)) = (draft.row, draft.id) else { continue };
        let store = &mut machine.org.store;
        if masters.iter().any(|lookup| is_deleted(store, lookup, store.get(row, lookup))) {
            draft.reject("ENTITY_IS_DELETED", "entity is deleted", &[]);
            continue;
        }
        store.set_state(plan.object, row, RowState::Saved);
        if let Some(field) = merged_into.filter(|field| !store.get(row, field).is_null()) {
            store.set(row, field, Cell::Null);
        }
        let Some(fallout) = machine.org.extensions.get_mut::<Bin>().0.get(&id).cloned() else { continue };
        for &(object, row) in &fallout.cascaded {
            if store.table(object).is_some_and(|table| table.state(row) == RowState::Deleted) {
                store.set_state(object, row, RowState::Saved);
            }
        }
        for (lookup, row, parent) in &fallout.cleared {
            if store.get(*row, lookup).is_null() {
                store.set(*row, lookup, parent.clone());
            }
        }
        fallouts.push((draft.index, fallout));
    }
    conclude(machine, plan, DmlOp::Undelete, drafts, &fallouts, None, attempt)
}

fn is_deleted(store: &Store, lookup: FieldRef, parent: Cell) -> bool {
    let mut tables = lookup.targets().iter().filter_map(|target| store.table(target));
    tables.any(|table| {
        parent.as_id().and_then(|id| table.row_of(id)).is_some_and(|row| !table.state(row).is_live())
    })
}

/// Takes a deleted record, and what was deleted with it, out of the recycle bin for good.
pub(super) fn purge(machine: &mut Machine, object: ObjectRef, id: Option<RecordId>) -> Option<RowError> {
    let store = &mut machine.org.store;
    let is_in_bin = |store: &Store, object, row| {
        store.table(object).is_some_and(|table| table.state(row) == RowState::Deleted)
    };
    let found = id
        .and_then(|id| Some((id, store.table(object)?.row_of(id)?)))
        .filter(|&(_, row)| is_in_bin(store, object, row));
    let Some((id, row)) = found else {
        return Some(RowError::new("INVALID_ID_FIELD", "invalid record id; no recycle bin entry found", &[]));
    };
    let fallout = machine.org.extensions.get_mut::<Bin>().0.get(&id);
    for &(object, row) in fallout.iter().flat_map(|fallout| &fallout.cascaded).chain([&(object, row)]) {
        if is_in_bin(store, object, row) {
            store.set_state(object, row, RowState::Purged);
        }
    }
    None
}
