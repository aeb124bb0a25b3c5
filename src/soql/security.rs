//! User mode and `WITH SECURITY_ENFORCED`.

use super::binds::Binds;
use crate::access::{self, Action, Permissions};
use crate::check::Type;
use crate::check::query::{Comparison, Condition, Plan, Security, Statement, no_such_column, no_such_object};
use crate::primitive::RecordId;
use crate::runtime::{Cause, Exc, Machine, Result, Table, Value};
use crate::schema::{FieldKind, FieldRef};
use crate::store::Cell;

/// Refuses a query that reads what the user may not. Gives whether it runs in user mode.
pub(super) fn authorise(machine: &mut Machine, plan: &Plan, level: Option<&Value>) -> Result<bool> {
    let mut enforced = level.map(|level| access::enforced_by(machine, level)).transpose()?.flatten();
    match plan.security {
        Security::SystemMode | Security::UserMode if level.is_some() => {
            let message = "Cannot use the WITH AccessLevel clause in dynamic queries that also specify an access level.";
            return Err(Exc::SECURITY.throw(message));
        }
        Security::Enforced if enforced.is_some() => {
            let message =
                "Cannot use the WITH SECURITY_ENFORCED clause in queries using USER_MODE access level.";
            return Err(Exc::SECURITY.throw(message));
        }
        Security::Enforced => check_selected(&*access::permissions(machine)?, plan)?,
        Security::UserMode => enforced = Some(access::permissions(machine)?),
        Security::SystemMode | Security::Unstated => {}
    }
    let Some(permissions) = enforced else { return Ok(false) };
    check_everything(machine, &permissions, plan)?;
    Ok(true)
}

/// `SECURITY_ENFORCED` looks only at what is returned.
fn check_selected(permissions: &Permissions, plan: &Plan) -> Result<()> {
    let readable = plan.objects.iter().take(1).all(|object| permissions.allows(object, Action::Read))
        && plan.selected.iter().all(|field| permissions.allows_field(field, Action::Read));
    if readable {
        Ok(())
    } else {
        Err(Exc::QUERY.throw("Insufficient permissions: secure query included inaccessible field"))
    }
}

/// In user mode, what the user may not read does not seem to exist.
pub(super) fn check_everything(machine: &mut Machine, permissions: &Permissions, plan: &Plan) -> Result<()> {
    let hidden_object = plan.objects.iter().find(|object| !permissions.allows(object, Action::Read));
    let fields = plan.selected.iter().chain(&plan.tested);
    let hidden: Vec<FieldRef> =
        fields.copied().filter(|field| !permissions.allows_field(field, Action::Read)).collect();
    let message = match (hidden_object, hidden.first()) {
        (Some(object), _) => no_such_object(&object.name),
        (_, Some(field)) => no_such_column(&field.name, field.object),
        _ => return Ok(()),
    };
    let by_object = Table::new_map(Type::String, Type::set(Type::String));
    for field in hidden {
        let object = Value::from(field.object.name.as_str());
        let names =
            machine.table_get(&by_object, &object)?.unwrap_or_else(|| Table::new_set(Type::String).into());
        machine.table_add(names.table()?, &field.name.as_str().into())?;
        machine.table_put(&by_object, &object, names)?;
    }
    let exception = machine.new_exception(Exc::QUERY, message)?;
    exception.set_field(&mut machine.heap, "inaccessibleFields", by_object)?;
    Err(Cause::Throw(exception).into())
}

/// `UserRecordAccess` has rows only for the user and the records that a query names.
pub(super) fn answer_record_access(machine: &mut Machine, plan: &Plan, binds: &Binds) -> Result<()> {
    let Statement::Records(select) = &plan.statement else { return Ok(()) };
    if select.rows.object.name != "UserRecordAccess" {
        return Ok(());
    }
    let parts = if let Some(Condition::All(parts)) = &select.rows.filter { parts.as_slice() } else { &[] };
    let ids_for = |name: &str| -> Result<Vec<RecordId>> {
        let found = parts.iter().find_map(|part| match part {
            Condition::Compare(operand, Comparison::OneOf(values)) if operand.field.name == name => {
                Some(values)
            }
            _ => None,
        });
        let message = "Where clauses must contain UserId = [single ID] and either RecordId = [single ID] or RecordId IN [list of IDs]";
        let cells = binds.cells(found.ok_or_else(|| Exc::QUERY.throw(message))?, FieldKind::Id)?;
        Ok(cells.iter().filter_map(Cell::as_id).collect())
    };
    let records = ids_for("RecordId")?;
    ids_for("UserId")?
        .first()
        .map_or(Ok(()), |&user| access::fill_user_record_access(machine, user, &records))
}
