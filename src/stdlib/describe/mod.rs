//! Describe: the schema as Apex sees it.

mod field;
mod label;
mod object;
mod tokens;

use super::core::in_apex;
use crate::runtime::{BuiltinClass, Machine, Result, Value};

pub static CLASSES: &[BuiltinClass] = &[
    BuiltinClass {
        name: "System.Schema",
        source: "class Schema {
            static List<Schema.DescribeTabSetResult> describeTabs();
            static List<Schema.DescribeDataCategoryGroupResult> describeDataCategoryGroups(List<String> objects);
            static List<Schema.DescribeDataCategoryGroupStructureResult> describeDataCategoryGroupStructures(
                List<Schema.DataCategoryGroupSobjectTypePair> pairs, Boolean topCategoriesOnly);
        }",
        natives: &[tokens::SCHEMA],
    },
    BuiltinClass { name: "Schema.SObjectType", source: "class SObjectType {}", natives: &[tokens::OBJECT] },
    BuiltinClass { name: "Schema.SObjectField", source: "class SObjectField {}", natives: &[tokens::FIELD] },
    BuiltinClass {
        name: "Schema.DescribeSObjectResult",
        source: include_str!("DescribeSObjectResult.cls"),
        natives: &[object::MEMBERS],
    },
    BuiltinClass { name: "Schema.SObjectTypeFields", source: "class SObjectTypeFields {}", natives: &[object::FIELDS] },
    BuiltinClass { name: "Schema.SObjectTypeFieldSets", source: "class SObjectTypeFieldSets {}", natives: &[object::FIELD_SETS] },
    BuiltinClass {
        name: "Schema.DescribeFieldResult",
        source: include_str!("DescribeFieldResult.cls"),
        natives: &[field::MEMBERS],
    },
    BuiltinClass { name: "System.Label", source: "class Label {}", natives: &[label::MEMBERS] },
    in_apex("Schema.ChildRelationship", include_str!("ChildRelationship.cls")),
    in_apex("Schema.FieldSet", include_str!("FieldSet.cls")),
    in_apex("Schema.FieldSetMember", include_str!("FieldSetMember.cls")),
    in_apex("Schema.PicklistEntry", include_str!("PicklistEntry.cls")),
    in_apex("Schema.RecordTypeInfo", include_str!("RecordTypeInfo.cls")),
    in_apex("Schema.SObjectDescribeOptions", "enum SObjectDescribeOptions { DEFAULT, FULL, DEFERRED }"),
    in_apex("Schema.FieldDescribeOptions", "enum FieldDescribeOptions { DEFAULT, FULL_DESCRIBE }"),
    in_apex(
        "Schema.DisplayType",
        "enum DisplayType {
            STRING, BOOLEAN, DOUBLE, INTEGER, PERCENT, CURRENCY, DATE, DATETIME, TIME, PICKLIST, MULTIPICKLIST,
            DATACATEGORYGROUPREFERENCE, BASE64, ID, REFERENCE, TEXTAREA, PHONE, COMBOBOX, URL, EMAIL, ANYTYPE,
            LOCATION, ENCRYPTEDSTRING, COMPLEXVALUE, ADDRESS, SOBJECT, LONG, JSON, FLOATARRAY, TEXTARRAY
        }",
    ),
    in_apex(
        "Schema.SoapType",
        "enum SoapType {
            ID, BASE64BINARY, BOOLEAN, DOUBLE, INTEGER, LONG, STRING, DATE, DATETIME, TIME, LOCATION, ADDRESS, ANYTYPE,
            ARRAY, BASE64, DECIMAL, FLOAT, JSON
        }",
    ),
];

const STEPS_PER_ITEM: usize = 4;

/// A list of instances of a built-in class, one for each item.
fn list_of<T>(
    machine: &mut Machine,
    class: &str,
    items: impl IntoIterator<Item = T>,
    mut make: impl FnMut(&mut Machine, T) -> Result<Value>,
) -> Result<Value> {
    let values =
        items.into_iter().map(|item| machine.work(STEPS_PER_ITEM).and_then(|()| make(machine, item)));
    let values = values.collect::<Result<_>>()?;
    Ok(Value::new_list(machine.program.builtin_type(class), values))
}
