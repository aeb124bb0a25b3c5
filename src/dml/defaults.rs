//! The values that a new record gets without being given them.

use super::draft::{Draft, Edit};
use super::values;
use crate::access;
use crate::formula::Formula;
use crate::primitive::Date;
use crate::runtime::{Machine, Result};
use crate::schema::{AutoNumber, FieldKind, FieldRef, ObjectRef, RollUpOperation};
use crate::store::{Cell, Generator, Row, Store};
use std::rc::Rc;

enum Source {
    Constant(Cell),
    Formula(&'static str),
    RunningUser,
    RecordType,
}

pub(super) struct Defaults {
    sources: Vec<(FieldRef, Source)>,
    numbered: Vec<(FieldRef, AutoNumber)>,
    record_type: Option<FieldRef>,
}

impl Defaults {
    pub fn of(object: ObjectRef) -> Defaults {
        let fields = || object.fields().iter().skip(1);
        Defaults {
            sources: fields().filter_map(|field| Some((field, source(field)?))).collect(),
            numbered: fields().filter_map(|field| Some((field, numbering(field)?))).collect(),
            record_type: object.field("RecordTypeId").filter(|_| !object.record_types.is_empty()),
        }
    }

    /// Fills the fields that were left out, and those that were given a null which they cannot hold.
    pub fn apply(&self, machine: &mut Machine, drafts: &mut [Draft]) -> Result<()> {
        for &(field, ref source) in &self.sources {
            let (constant, formula) = match source {
                Source::Constant(cell) => (cell.clone(), None),
                Source::RunningUser => (machine.org.user.into(), None),
                Source::RecordType => (access::default_record_type(machine, field.object)?.into(), None),
                Source::Formula(text) => (Cell::Null, Some(Formula::of_default(machine, field, text)?)),
            };
            for draft in drafts.iter_mut() {
                if draft.change(field).is_some_and(|change| field.nillable || !change.cell.is_null()) {
                    continue;
                }
                let cell = match &formula {
                    Some(formula) => {
                        draft.as_subject(&machine.org.store, |subject| formula.value(machine, subject))??
                    }
                    None => constant.clone(),
                };
                draft.changes.put(field, cell, false);
            }
        }
        if let Some(lookup) = self.record_type {
            drafts.iter_mut().for_each(|draft| follow_record_type(&machine.org.store, lookup, draft));
        }
        Ok(())
    }

    /// Gives the next row its auto-numbers. Rows are never used twice, and so neither are numbers.
    #[inline]
    pub fn number(&self, edit: &mut Edit) {
        for (field, numbering) in &self.numbered {
            let row = edit.store().table(field.object).map_or(0, |table| table.row_count());
            let number = format_number(numbering, row, edit.machine.today());
            edit.set(field, number);
        }
    }
}

/// What rows would hold in a field that was left out, where that depends only on the row's number.
pub fn default_column(field: FieldRef, today: Date) -> Option<Generator> {
    match (numbering(field), source(field)) {
        (Some(numbering), _) => Some(Rc::new(move |row| format_number(&numbering, row, today).into())),
        (None, Some(Source::Constant(cell))) => Some(Rc::new(move |_| cell.clone())),
        _ => None,
    }
}

/// A record type has its own default, or none, for each picklist that it lists.
fn follow_record_type(store: &Store, lookup: FieldRef, draft: &mut Draft) {
    let id = draft.get(store, lookup).as_id();
    let Some(kind) = lookup.object.record_types.iter().find(|kind| Some(kind.id) == id) else { return };
    for (name, offered) in kind.picklists.iter() {
        let Some(field) = lookup.object.field(name).filter(|field| field.default_formula.is_none()) else {
            continue;
        };
        let chosen = offered.iter().find(|entry| entry.default).map(|entry| entry.value.as_str());
        if draft.change(field).is_none_or(|change| !change.is_given) && (chosen.is_some() || field.nillable) {
            draft.set(store, field, chosen.into(), false);
        }
    }
}

fn source(field: FieldRef) -> Option<Source> {
    let is_total = match &field.roll_up {
        Some(roll_up) => matches!(roll_up.operation, RollUpOperation::Count | RollUpOperation::Sum),
        None => {
            !field.nillable
                && !field.createable
                && (field.kind.is_decimal() || field.kind == FieldKind::Integer)
        }
    };
    let chosen = || field.picklist.iter().find(|entry| entry.default).map(|entry| entry.value.as_str());
    let text = match (field.object.name.as_str(), field.name.as_str()) {
        _ if field.formula.is_some() => return None,
        _ if is_total => "0",
        (_, "OwnerId" | "AuthorId" | "InsertedById") => return Some(Source::RunningUser),
        (_, "RecordTypeId") => return (!field.object.record_types.is_empty()).then_some(Source::RecordType),
        ("User" | "PermissionSetAssignment", "IsActive") | ("PermissionSet", "IsCustom") => "true",
        ("Group", "Type") => "Regular",
        ("UserRole", "OpportunityAccessForAccountOwner") => "Edit",
        ("UserRole", "PortalType") => "None",
        ("Task", "TaskSubtype") => "Task",
        ("Event", "EventSubtype") => "Event",
        ("EmailMessage", "Status") => "0",
        ("FeedItem", "Type") => "TextPost",
        ("ContentDocumentLink", "ShareType") => "V",
        ("ContentDocumentLink", "Visibility") => "AllUsers",
        (_, "RowCause") => "Manual",
        ("Contract" | "Quote", "Status") => chosen().unwrap_or("Draft"),
        _ => match &field.default_formula {
            Some(formula) => return Some(Source::Formula(formula)),
            None => field.default_value.as_deref().or_else(chosen)?,
        },
    };
    values::constant(field, text).filter(|cell| !cell.is_false()).map(Source::Constant)
}

fn numbering(field: FieldRef) -> Option<AutoNumber> {
    let (format, start) = match (field.object.name.as_str(), field.name.as_str()) {
        ("Case", "CaseNumber") => ("{00000000}", 1001),
        ("Contract", "ContractNumber") | ("Order", "OrderNumber") => ("{00000000}", 100),
        ("OrderItem", "OrderItemNumber") => ("{0000000000}", 1),
        ("Quote", "QuoteNumber")
        | ("QuoteLineItem", "LineNumber")
        | ("Solution", "SolutionNumber")
        | ("WorkOrder", "WorkOrderNumber")
        | ("WorkOrderLineItem", "LineItemNumber") => ("{00000000}", 1),
        _ => return field.auto_number.clone(),
    };
    Some(AutoNumber { format: format.into(), start })
}

fn format_number(numbering: &AutoNumber, row: Row, today: Date) -> String {
    let (number, today) = (numbering.start.saturating_add(row.into()), today.civil());
    let mut parts = numbering.format.split(['{', '}']);
    let mut text = String::from(parts.next().unwrap_or_default());
    while let (Some(placeholder), after) = (parts.next(), parts.next()) {
        text += &match placeholder.to_ascii_uppercase().as_str() {
            "YYYY" => today.strftime("%Y").to_string(),
            "YY" => today.strftime("%y").to_string(),
            "MM" => today.strftime("%m").to_string(),
            "DD" => today.strftime("%d").to_string(),
            zeros => format!("{number:0width$}", width = zeros.len().min(30)),
        };
        text += after.unwrap_or_default();
    }
    text
}
