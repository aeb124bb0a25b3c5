//! The `Database` class, and what its DML methods take and give.

pub mod query;
pub mod results;
mod saving;

use super::core::in_apex;
use super::core::test::require_test;
use crate::runtime::{Args, BuiltinClass, Exc, Machine, Member, Result, Value, native};
use crate::stock;

pub static CLASSES: &[BuiltinClass] = &[
    BuiltinClass { name: "System.Database", source: include_str!("Database.cls"), natives: saving::MEMBERS },
    in_apex("System.Savepoint", "@NotSerializable class Savepoint {}"),
    in_apex("Database.DMLOptions", include_str!("DMLOptions.cls")),
    in_apex("Database.LeadConvert", include_str!("LeadConvert.cls")),
    in_apex(
        "Internal.InsertedEvents",
        "class InsertedEvents {
            static Database.SaveResult publishOne(SObject event) { return EventBus.publish(event); }
            static List<Database.SaveResult> publishAll(List<SObject> events) { return EventBus.publish(events); }
        }",
    ),
];

pub static TEST_MEMBERS: &[Member] = &[
    native(
        "static void setCreatedDate(Id record, Datetime created)",
        "Backdates a record.",
        set_created_date,
    ),
    native("static Id getStandardPricebookId()", "The Id of the standard price book.", |m, _| {
        require_test(m, "getStandardPricebookId")?;
        Ok(stock::first_id(m.object("Pricebook2")?).into())
    }),
];

fn set_created_date(machine: &mut Machine, args: Args) -> Result<Value> {
    require_test(machine, "setCreatedDate")?;
    let (id, created) = (args[0].id()?, args[1].datetime()?.whole_seconds());
    let field = machine.program.schema.object_of(id).and_then(|object| object.field("CreatedDate"));
    let row = field.and_then(|field| machine.org.store.live_row(field.object, id));
    let missing = || Exc::NO_DATA_FOUND.throw(format!("No data found for the id {id}"));
    let (field, row) = field.zip(row).ok_or_else(missing)?;
    machine.org.store.set(row, field, created.into());
    Ok(Value::Null)
}
