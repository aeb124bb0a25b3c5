//! All that saving an object involves, worked out once.

use super::defaults::Defaults;
use super::history::History;
use super::objects::{self, Rules};
use super::roll_ups::{self, Summary};
use super::triggers::Triggers;
use crate::access::{self, Shares};
use crate::runtime::{Machine, Result};
use crate::schema::{Automation, FieldRef, ObjectRef, SharingModel};
use crate::stock;
use crate::store::Cell;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A record's audit fields, as far as its object has them.
pub(super) struct Stamps {
    dates: Vec<FieldRef>,
    user: Option<FieldRef>,
}

impl Stamps {
    /// Each with the value that it gets now.
    pub fn cells<'s>(&'s self, machine: &Machine) -> impl Iterator<Item = (FieldRef, Cell)> + use<'s> {
        let (now, user) = (machine.now().whole_seconds(), machine.org.user);
        self.dates
            .iter()
            .map(move |&field| (field, now.into()))
            .chain(self.user.map(|field| (field, user.into())))
    }
}

pub(super) struct Plan {
    pub object: ObjectRef,
    pub triggers: Triggers,
    pub automations: Vec<&'static Automation>,
    pub defaults: Defaults,
    pub required: Vec<FieldRef>,
    pub unique: Vec<FieldRef>,
    /// Restricted picklists whose values depend on another field or on the record type.
    pub narrowed: Vec<FieldRef>,
    pub formulas: Vec<FieldRef>,
    pub owner: Option<FieldRef>,
    pub record_type: Option<FieldRef>,
    pub created: Stamps,
    pub modified: Stamps,
    pub rules: Option<Box<dyn Rules>>,
    /// Whether those may look at the rows that the same statement has just inserted.
    pub compares_rows: bool,
    /// The fields of other objects that sum up rows of this one.
    pub summaries: Vec<Summary>,
    pub history: Option<History>,
    /// The lookup to the record above, if the object has a standard one.
    pub hierarchy: Option<FieldRef>,
    /// Present where records are not open to all, so that each has a share row for its owner.
    pub shares: Option<Shares>,
    pub is_setup: bool,
    pub has_recycle_bin: bool,
}

#[derive(Clone, Default)]
struct Plans(FxHashMap<ObjectRef, Rc<Plan>>);

impl Plan {
    /// Also sees that the object's stock rows are there, so that they come before any saved one.
    pub fn of(machine: &mut Machine, object: ObjectRef) -> Result<Rc<Plan>> {
        stock::prepare(machine, object)?;
        if let Some(plan) = machine.cache.get_mut::<Plans>().0.get(object) {
            return Ok(plan.clone());
        }
        let plan = Rc::new(Plan::new(machine, object)?);
        machine.cache.get_mut::<Plans>().0.insert(object, plan.clone());
        Ok(plan)
    }

    fn new(machine: &Machine, object: ObjectRef) -> Result<Plan> {
        let those =
            |test: &dyn Fn(FieldRef) -> bool| object.fields().iter().filter(|&field| test(field)).collect();
        let stamps = |dates: &[&str], user| Stamps {
            dates: dates.iter().filter_map(|name| object.field(name)).collect(),
            user: object.field(user),
        };
        let is_narrowed = |field: FieldRef| {
            field.controller.is_some()
                || object.record_types.iter().any(|kind| kind.picklists.contains(&field.name))
        };
        let automations = object.schema.metadata.automations.iter();
        let is_closed = matches!(object.sharing_model, Some(SharingModel::Private | SharingModel::Read));
        let rules = objects::rules(machine, object)?;
        Ok(Plan {
            object,
            triggers: Triggers::on(machine, object),
            automations: automations
                .filter(|found| object.schema.object(&found.object) == Some(object))
                .collect(),
            defaults: Defaults::of(object),
            required: those(&|field| field.needs_value() && !objects::is_filled_later(field)),
            unique: those(&|field| field.unique),
            narrowed: those(&|field| field.restricted && is_narrowed(field)),
            formulas: those(&|field| field.formula.is_some()),
            owner: object.field("OwnerId"),
            record_type: object.field("RecordTypeId"),
            created: stamps(&["CreatedDate"], "CreatedById"),
            modified: stamps(&["LastModifiedDate", "SystemModstamp"], "LastModifiedById"),
            compares_rows: rules.is_some() && !objects::takes_rows_singly(object),
            rules,
            summaries: roll_ups::over(object)?,
            history: History::of(object),
            hierarchy: super::hierarchy::parent_field(object),
            shares: is_closed.then(|| Shares::of(object)).flatten(),
            is_setup: access::is_setup(object),
            has_recycle_bin: object.field("IsDeleted").is_some() && !object.kind.is_setting(),
        })
    }
}

/// Whether any of the user's code has this name in it, in any letter case.
pub(super) fn is_mentioned(machine: &Machine, name: &str) -> bool {
    let Some(initial) = name.bytes().next() else { return false };
    let is_in = |code: &[u8]| {
        let mut starts =
            memchr::memchr2_iter(initial.to_ascii_lowercase(), initial.to_ascii_uppercase(), code);
        starts.any(|start| {
            code.get(start..start + name.len()).is_some_and(|part| part.eq_ignore_ascii_case(name.as_bytes()))
        })
    };
    let files = machine.program.units().iter().map(|unit| unit.file.source);
    files.chain(machine.frames().map(|frame| frame.source())).any(|source| is_in(source.text.as_bytes()))
}
