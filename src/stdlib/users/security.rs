//! `Security.stripInaccessible`.

use crate::access::{self, Action, Permissions};
use crate::check::Type;
use crate::runtime::{Args, BuiltinClass, Entry, Exc, Key, Machine, Record, Result, Table, Value, native};
use crate::schema::ObjectKind;
use std::rc::Rc;

const GATHERING_STEPS: usize = 500;
const DOC: &str = "Copies records without the fields that the running user may not use.";

pub const SECURITY: BuiltinClass = BuiltinClass {
    name: "System.Security",
    source: "class Security {}",
    natives: &[&[
        native(
            "static SObjectAccessDecision stripInaccessible(AccessType check, List<SObject> records)",
            DOC,
            strip,
        ),
        native(
            "static SObjectAccessDecision stripInaccessible(AccessType check, List<SObject> records, Boolean checkObject)",
            DOC,
            strip,
        ),
        native(
            "static SObjectAccessDecision stripInaccessible(AccessType check, List<SObject> records, Boolean checkObject, Id permissionSet)",
            DOC,
            strip,
        ),
    ]],
};

struct Stripper {
    permissions: Rc<Permissions>,
    actions: &'static [Action],
    /// The names of what was removed, by the name of its object.
    removed: Rc<Table>,
    removals: usize,
}

fn strip(machine: &mut Machine, args: Args) -> Result<Value> {
    let actions: &[Action] = match args.required(0)?.enum_value()?.name {
        "READABLE" => &[Action::Read],
        "CREATABLE" => &[Action::Create],
        "UPDATABLE" => &[Action::Edit],
        _ => &[Action::Create, Action::Edit],
    };
    let permissions = match args[3].present() {
        Some(set) => {
            machine.work(GATHERING_STEPS)?;
            Rc::new(Permissions::of(machine, machine.org.user, Some(set.id()?))?)
        }
        None => access::permissions(machine)?,
    };
    let mut stripper = Stripper {
        permissions,
        actions,
        removed: Table::new_map(Type::String, Type::set(Type::String)),
        removals: 0,
    };
    let (source, modified, mut records) =
        (args.required(1)?.list()?, Table::new_set(Type::Integer), Vec::new());
    for (index, value) in source.to_vec().iter().enumerate() {
        let object = value.record()?.object;
        if object.kind == ObjectKind::Aggregate {
            return Err(Exc::INVALID_PARAMETER.throw("AggregateResult is not supported"));
        }
        if (args[2].is_null() || args[2].is_true())
            && !actions.iter().all(|&action| stripper.permissions.allows(object, action))
        {
            return Err(
                Exc("System.NoAccessException").throw(format!("No access to entity: {}", object.name))
            );
        }
        let before = stripper.removals;
        records.push(stripper.copy(machine, value)?);
        if stripper.removals > before {
            machine.table_add(&modified, &index.into())?;
        }
    }
    let fields = [
        ("records", Value::new_list(source.element, records)),
        ("removedFields", stripper.removed.into()),
        ("modifiedIndexes", modified.into()),
    ];
    machine.instance("System.SObjectAccessDecision", fields)
}

impl Stripper {
    fn copy(&mut self, machine: &mut Machine, value: &Value) -> Result<Value> {
        machine.nested(|machine| match value {
            Value::Record(record) => self.copy_record(machine, record),
            Value::List(list) => {
                let items =
                    list.to_vec().iter().map(|item| self.copy(machine, item)).collect::<Result<_>>()?;
                Ok(Value::new_list(list.element, items))
            }
            other => Ok(other.clone()),
        })
    }

    fn copy_record(&mut self, machine: &mut Machine, record: &Record) -> Result<Value> {
        let (entries, mut kept) = (record.entries().to_vec(), Vec::new());
        machine.allocate(entries.len() * size_of::<Entry>())?;
        for entry in &entries {
            if self.allows(record, entry) {
                kept.push(Entry { value: self.copy(machine, &entry.value)?, ..*entry });
                continue;
            }
            let object = Value::from(record.object.name.as_str());
            let names = machine
                .table_get(&self.removed, &object)?
                .unwrap_or_else(|| Table::new_set(Type::String).into());
            machine.table_add(names.table()?, &record.key_name(entry.key).into())?;
            machine.table_put(&self.removed, &object, names)?;
            self.removals += 1;
        }
        // Reading a field that was removed fails as if it had not been queried.
        let is_closed = record.queried.get() || kept.len() < entries.len();
        let copy = Record::new(record.object, kept);
        copy.queried.set(is_closed);
        Ok(copy.into())
    }

    fn allows(&self, record: &Record, entry: &Entry) -> bool {
        let field = |index: u16| record.object.fields().get(usize::from(index));
        let is_open = |object| self.actions.iter().all(|&action| self.permissions.allows(object, action));
        match (entry.key, &entry.value) {
            (Key::Field(0) | Key::Alias(_), _) => true,
            (Key::Field(index), _) => field(index).is_none_or(|field| {
                self.actions.iter().all(|&action| self.permissions.allows_field(field, action))
            }),
            (Key::Parent(index), parent) => {
                field(index).is_none_or(|lookup| self.permissions.allows_field(lookup, Action::Read))
                    && parent
                        .record()
                        .map_or(true, |parent| self.permissions.allows(parent.object, Action::Read))
            }
            (Key::Children(index), _) => record
                .object
                .children()
                .get(usize::from(index))
                .is_none_or(|child| is_open(child.field.object)),
        }
    }
}
