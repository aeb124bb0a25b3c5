//! Merging up to two duplicates into a master record.

use super::attempts::{Outcome, Statement, settle};
use super::operation::{check_allowed, check_distinct, draft, records_of};
use super::plan::Plan;
use super::{Options, RowError, mixing, removal, save};
use crate::primitive::RecordId;
use crate::runtime::{Exc, Limit, Machine, Result, Value};
use crate::syntax::ast::DmlOp;

const MAX_DUPLICATES: usize = 2;

pub struct Merged {
    pub outcome: Outcome,
    pub duplicates: Vec<RecordId>,
    /// The children that now point at the master.
    pub moved: Vec<RecordId>,
}

pub fn merge(machine: &mut Machine, master: &Value, duplicates: &Value, options: &Options) -> Result<Merged> {
    let (master, duplicates) = ([master.record()?.clone()], records_of(machine, duplicates)?);
    let (object, master_id) = (master[0].object, master[0].id());
    if !matches!(object.name.as_str(), "Account" | "Contact" | "Lead" | "Case") {
        return Err(Exc::TYPE.throw(format!("Specified type {} cannot be merged", object.name)));
    }
    [DmlOp::Update, DmlOp::Delete]
        .into_iter()
        .try_for_each(|operation| check_allowed(object, operation, options))?;
    check_distinct(DmlOp::Delete, &duplicates)?;
    let ids: Vec<RecordId> = duplicates.iter().filter_map(|record| record.id()).collect();
    let mut outcomes = [Outcome::pending(object, master_id)];
    outcomes[0].errors.extend(
        match duplicates.len() {
            0 => Some(("MISSING_ARGUMENT", "No records to merge were specified")),
            count if count > MAX_DUPLICATES => {
                Some(("INVALID_FIELD", "Too many records specified for merge, limit is 2"))
            }
            _ if duplicates.iter().any(|record| record.object != object) => {
                Some(("INVALID_ID_FIELD", "Records to merge must be of one type"))
            }
            _ if master_id.is_some_and(|id| ids.contains(&id)) => {
                Some(("INVALID_FIELD_FOR_INSERT_UPDATE", "A record can't be merged with itself"))
            }
            _ => None,
        }
        .map(|(code, message)| RowError::new(code, message, &[])),
    );
    machine.spend(Limit::DmlRows, duplicates.len())?;
    let (plan, mut moved) = (Plan::of(machine, object)?, Vec::new());
    let statement = Statement { verb: "Merge", operation: DmlOp::Update, options };
    statement.run(machine, &mut outcomes, |machine, outcomes, attempt| {
        let mut winner = draft(machine, DmlOp::Update, options, &master, 0, outcomes)?;
        mixing::check(machine, &plan, DmlOp::Update, &mut winner);
        if settle(&mut winner, outcomes) || winner.is_empty() {
            return Ok(());
        }
        attempt.is_entangled = true;
        let mut losers = Vec::new();
        for duplicate in duplicates.chunks(1) {
            losers.extend(draft(machine, DmlOp::Delete, options, duplicate, 0, outcomes)?);
        }
        moved = removal::delete(machine, &plan, &mut losers, master_id, attempt)?;
        if !settle(&mut losers, outcomes) {
            save::write(machine, &plan, DmlOp::Update, &mut winner, attempt)?;
            settle(&mut winner, outcomes);
        }
        Ok(())
    })?;
    let [outcome] = outcomes;
    let (duplicates, moved) = if outcome.errors.is_empty() { (ids, moved) } else { Default::default() };
    Ok(Merged { outcome, duplicates, moved })
}
