//! Insert, update, upsert, delete and undelete, from a list of records down to slices of drafts.

use super::attempts::{Outcome, Statement, settle};
use super::draft::{Draft, sound};
use super::plan::Plan;
use super::save::{self, Attempt, SLICE};
use super::{Options, RowError, intake, lookups, mixing, removal, triggers};
use crate::access::{self, Action, Level};
use crate::runtime::{Entry, Exc, Fault, Key, Limit, Machine, Record, Result, Value};
use crate::schema::{FieldRef, ObjectKind, ObjectRef};
use crate::store::Cell;
use crate::syntax::ast::DmlOp;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::iter::once_with;
use std::rc::Rc;

/// How often the type of record may change along one list.
const MAX_RUNS: usize = 10;

/// Objects that the API can save, but Apex cannot.
const CLOSED_TO_APEX: [&str; 9] = [
    "ApexClass",
    "ApexTrigger",
    "ApexPage",
    "BusinessHours",
    "BusinessProcess",
    "Organization",
    "Profile",
    "RecordType",
    "StaticResource",
];

/// The records in a statement's operand, which is one record or Id or a list of them.
pub(super) fn records_of(machine: &Machine, operand: &Value) -> Result<Vec<Rc<Record>>> {
    let record = |value: &Value| match value {
        Value::MintedId(_) | Value::ForeignId(_) | Value::Str(_) => {
            let id = value.id()?;
            let object = machine.program.schema.object_of(id);
            let object = object
                .ok_or_else(|| Exc::TYPE.throw(format!("Invalid id value for this SObject type: {id}")))?;
            Ok(Record::new(object, vec![Entry::loaded(Key::Field(0), id.into())]))
        }
        other => other.record().cloned(),
    };
    let Value::List(list) = operand else { return Ok(vec![record(operand)?]) };
    let mut records = Vec::with_capacity(list.len());
    for (place, item) in list.items().iter().enumerate() {
        let missing = || Exc::LIST.throw(format!("DML statement found null SObject at position {place}"));
        records.push(record(item.present().ok_or_else(missing)?)?);
    }
    Ok(records)
}

/// Runs one operation on an operand. If `options` asks for all or none, a refused row is a `DmlException`.
pub fn perform(
    machine: &mut Machine,
    operation: DmlOp,
    operand: &Value,
    options: &Options,
) -> Result<Vec<Outcome>> {
    let records = records_of(machine, operand)?;
    triggers::check_not_given(machine, &records)?;
    if operation == DmlOp::Delete
        && options.all_or_none
        && let Some(place) = records.iter().position(|record| record.id().is_none())
    {
        return Err(Exc::LIST.throw(format!("Missing id at index: {place}")));
    }
    check_distinct(operation, &records)?;
    let runs: Vec<&[Rc<Record>]> = records.chunk_by(|a, b| a.object == b.object).collect();
    if runs.len() > MAX_RUNS {
        return Err(Exc::TYPE.throw(
            "Cannot have more than 10 chunks in a single operation. Please rearrange the data to reduce chunking.",
        ));
    }
    runs.iter().try_for_each(|run| check_allowed(run[0].object, operation, options))?;
    let mut outcomes: Vec<_> =
        records.iter().map(|record| Outcome::pending(record.object, record.id())).collect();
    if let Some(key) = options.key.filter(|key| key.index != 0) {
        check_keys(machine, key, &records, &mut outcomes)?;
    }
    let statement = Statement { verb: verb(operation), operation, options };
    statement.run(machine, &mut outcomes, |machine, outcomes, attempt| {
        let mut start = 0;
        for slice in runs.iter().flat_map(|run| run.chunks(SLICE)) {
            let mut drafts = draft(machine, operation, options, slice, start, outcomes)?;
            save_slice(machine, operation, slice[0].object, &mut drafts, attempt)?;
            if settle(&mut drafts, outcomes) && attempt.all_or_none {
                break;
            }
            start += slice.len();
        }
        Ok(())
    })?;
    if matches!(operation, DmlOp::Insert | DmlOp::Upsert) {
        for (record, outcome) in
            records.iter().zip(&outcomes).filter(|(_, outcome)| outcome.errors.is_empty())
        {
            record.put(&mut machine.heap, Key::Field(0), outcome.id.into());
        }
    }
    Ok(outcomes)
}

fn verb(operation: DmlOp) -> &'static str {
    match operation {
        DmlOp::Insert => "Insert",
        DmlOp::Update => "Update",
        DmlOp::Upsert => "Upsert",
        DmlOp::Delete => "Delete",
        DmlOp::Undelete => "Undelete",
    }
}

pub(super) fn check_distinct(operation: DmlOp, records: &[Rc<Record>]) -> Result<()> {
    // Records from a query come in the order of their Ids, which spares a set.
    if operation != DmlOp::Insert && !records.iter().map(|record| record.id()).is_sorted_by(|a, b| a < b) {
        let mut seen = FxHashSet::with_capacity_and_hasher(records.len(), FxBuildHasher);
        if let Some(id) = records.iter().filter_map(|record| record.id()).find(|&id| !seen.insert(id)) {
            return Err(Exc::LIST.throw(format!("Duplicate id in list: {id}")));
        }
    }
    if matches!(operation, DmlOp::Insert | DmlOp::Upsert) {
        // Held only by the list and by `records`, a record cannot be in the list twice.
        let (mut seen, mut shared) =
            (FxHashSet::default(), records.iter().filter(|record| Rc::strong_count(record) > 2));
        if shared.any(|record| !seen.insert(Rc::as_ptr(record))) {
            return Err(
                Exc::LIST.throw("Before Insert or Upsert list must not have two identically equal elements")
            );
        }
    }
    Ok(())
}

pub(super) fn check_allowed(object: ObjectRef, operation: DmlOp, options: &Options) -> Result<()> {
    if matches!(object.kind, ObjectKind::Big | ObjectKind::External) {
        return Err(Fault::unsupported(format!("saving big or external objects such as {}", object.name)));
    }
    let (is_possible, actions): (bool, &[Action]) = match operation {
        DmlOp::Insert => (object.createable, &[Action::Create]),
        DmlOp::Update => (object.updateable, &[Action::Edit]),
        DmlOp::Upsert => (object.createable && object.updateable, &[Action::Create, Action::Edit]),
        DmlOp::Delete | DmlOp::Undelete => (object.deletable, &[Action::Delete]),
    };
    if !is_possible
        || matches!(object.kind, ObjectKind::Metadata | ObjectKind::Event)
        || CLOSED_TO_APEX.contains(&object.name.as_str())
    {
        let verb = verb(operation).to_uppercase();
        return Err(Exc::TYPE.throw(format!("DML operation {verb} not allowed on {}", object.name)));
    }
    match &options.permissions {
        Some(user) if !actions.iter().all(|&action| user.allows(object, action)) => {
            Err(Exc::SECURITY.throw(format!("Access to entity '{}' denied", object.name)))
        }
        _ => Ok(()),
    }
}

/// Refuses an upsert key that is none, and the records that share a value of it.
fn check_keys(
    machine: &mut Machine,
    key: FieldRef,
    records: &[Rc<Record>],
    outcomes: &mut [Outcome],
) -> Result<()> {
    if !(lookups::is_key(key) || key.name_field && key.object.custom)
        || records.iter().any(|record| record.object != key.object)
    {
        let message = format!(
            "Invalid field for upsert, must be an External Id custom or standard indexed field: {}",
            key.name
        );
        return Err(Exc::SOBJECT.throw(message));
    }
    machine.org.store.require_column(key)?;
    let folded = |record: &Rc<Record>| match intake::key_of(record, key) {
        Cell::Text(text) if !key.case_sensitive => text.to_lowercase().into(),
        other => other,
    };
    let keys: Vec<Cell> = records.iter().map(folded).collect();
    #[expect(
        clippy::mutable_key_type,
        reason = "a string's only mutable part is a cursor, which is not hashed"
    )]
    let mut counts = FxHashMap::<&Cell, usize>::default();
    keys.iter().for_each(|cell| *counts.entry(cell).or_default() += 1);
    for (cell, outcome) in keys.iter().zip(outcomes).filter(|(cell, _)| !cell.is_null() && counts[cell] > 1) {
        let message = format!("Duplicate external id specified: {}", machine.text(&cell.clone().into())?);
        outcome.errors.push(RowError::new("DUPLICATE_VALUE", message, &[key]));
    }
    Ok(())
}

/// The drafts of the records in a slice that have not been refused yet.
pub(super) fn draft(
    machine: &mut Machine,
    operation: DmlOp,
    options: &Options,
    slice: &[Rc<Record>],
    start: usize,
    outcomes: &[Outcome],
) -> Result<Vec<Draft>> {
    let Some(object) = slice.first().map(|record| record.object) else { return Ok(Vec::new()) };
    crate::stock::prepare(machine, object)?;
    let has_values = !matches!(operation, DmlOp::Delete | DmlOp::Undelete);
    let needed = if has_values { Level::Edit } else { Level::All };
    let is_shared =
        operation != DmlOp::Insert && (options.permissions.is_some() || machine.enforces_sharing());
    let access = if is_shared { access::row_test(machine, object, needed)? } else { None };
    let key = options.key.filter(|key| key.index != 0);
    let mut drafts = Vec::with_capacity(slice.len());
    for (index, record) in (start..).zip(slice).filter(|&(index, _)| outcomes[index].errors.is_empty()) {
        let store = &machine.org.store;
        // `extend` makes a draft in its place, where `push` would move it there.
        match (operation, key, record.id()) {
            (DmlOp::Upsert, Some(key), _) => drafts.push(intake::matched(store, record, index, key)),
            (DmlOp::Insert, ..) | (DmlOp::Upsert, _, None) => {
                drafts.extend(once_with(|| intake::fresh(record, index)))
            }
            (.., id) => drafts.extend(once_with(|| intake::locate(store, object, index, id, operation))),
        }
        let Some(draft) = drafts.last_mut() else { continue };
        if let Some(access) = &access {
            intake::check_sharing(machine, object, access, needed, draft)?;
        }
        if has_values && draft.is_sound() {
            if draft.is_new && store.is_partial() {
                draft.unknown = record.missing_fields();
                draft.unknown.retain(|field| field.createable);
            }
            if let Some(permissions) = &options.permissions {
                intake::check_permissions(permissions, record, draft);
            }
            intake::take(machine, record, draft, false, options.truncate)?;
        }
    }
    Ok(drafts)
}

fn save_slice(
    machine: &mut Machine,
    operation: DmlOp,
    object: ObjectRef,
    drafts: &mut [Draft],
    attempt: &mut Attempt,
) -> Result<()> {
    if operation == DmlOp::Upsert {
        drafts.sort_by_key(|draft| !draft.is_new);
        let (new, known) = drafts.split_at_mut(drafts.partition_point(|draft| draft.is_new));
        save_slice(machine, DmlOp::Insert, object, new, attempt)?;
        if attempt.all_or_none && sound(new).count() < new.len() {
            return Ok(());
        }
        return save_slice(machine, DmlOp::Update, object, known, attempt);
    }
    let plan = Plan::of(machine, object)?;
    mixing::check(machine, &plan, operation, drafts);
    if operation != DmlOp::Insert {
        triggers::check_not_in_trigger(machine, operation, drafts)?;
    }
    match operation {
        DmlOp::Delete => removal::delete(machine, &plan, drafts, None, attempt).map(drop),
        DmlOp::Undelete => removal::undelete(machine, &plan, drafts, attempt),
        _ => save::write(machine, &plan, operation, drafts, attempt),
    }
}

/// `Database.emptyRecycleBin`.
pub fn empty_recycle_bin(machine: &mut Machine, operand: &Value) -> Result<Vec<Outcome>> {
    let records = records_of(machine, operand)?;
    if records.is_empty() {
        return Err(Exc::INVALID_PARAMETER.throw("emptyRecycleBin called with empty list"));
    }
    machine.spend(Limit::DmlStatements, 1)?;
    machine.spend(Limit::DmlRows, records.len())?;
    machine.transaction.has_uncommitted_work = true;
    let purge = |record: &Rc<Record>| Outcome {
        errors: removal::purge(machine, record.object, record.id()).into_iter().collect(),
        ..Outcome::pending(record.object, record.id())
    };
    Ok(records.iter().map(purge).collect())
}
