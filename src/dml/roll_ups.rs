//! Roll-up summaries: the project's, and the totals that standard objects keep.

use super::draft::{Draft, sound};
use super::plan::Plan;
use super::{RowError, save, subtotals, values};
use crate::primitive::{Decimal, RecordId, compare_ignoring_case};
use crate::runtime::{Fault, Machine, Result};
use crate::schema::{FieldKind, FieldRef, FilterItem, ObjectRef, OnDelete, RollUp, RollUpOperation};
use crate::store::{Cell, Row, Store};
use crate::syntax::ast::DmlOp;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::cmp::Ordering;

/// The child and its lookup, the parent's field, the child's field to sum or none to count, and a field of
/// the child that must be set.
const STANDARD: [(&str, &str, &str, &str, &str); 14] = [
    ("OpportunityLineItem", "OpportunityId", "Amount", "TotalPrice", ""),
    ("OpportunityLineItem", "OpportunityId", "TotalOpportunityQuantity", "Quantity", ""),
    ("OpportunityLineItem", "OpportunityId", "HasOpportunityLineItem", "", ""),
    ("OrderItem", "OrderId", "TotalAmount", "TotalPrice", ""),
    ("QuoteLineItem", "QuoteId", "Subtotal", "Subtotal", ""),
    ("QuoteLineItem", "QuoteId", "TotalPrice", "TotalPrice", ""),
    ("QuoteLineItem", "QuoteId", "LineItemCount", "", ""),
    ("CampaignMember", "CampaignId", "NumberOfLeads", "", "LeadId"),
    ("CampaignMember", "CampaignId", "NumberOfContacts", "", "ContactId"),
    ("CampaignMember", "CampaignId", "NumberOfResponses", "", "HasResponded"),
    ("Opportunity", "CampaignId", "NumberOfOpportunities", "", ""),
    ("Opportunity", "CampaignId", "NumberOfWonOpportunities", "", "IsWon"),
    ("Opportunity", "CampaignId", "AmountAllOpportunities", "Amount", ""),
    ("Opportunity", "CampaignId", "AmountWonOpportunities", "Amount", "IsWon"),
];

/// All the totals that one parent keeps of the children that point at it through one lookup.
pub(super) struct Summary {
    pub lookup: FieldRef,
    parent: ObjectRef,
    totals: Vec<Total>,
    /// The child's fields that any of them depends on.
    pub inputs: Vec<FieldRef>,
}

struct Total {
    field: FieldRef,
    operation: RollUpOperation,
    summed: Option<FieldRef>,
    filters: Vec<Filter>,
}

type Test = fn(&Cell, &Cell) -> bool;

struct Filter {
    field: FieldRef,
    test: Test,
    /// Whether no value may pass the test, as opposed to some value having to.
    is_negated: bool,
    values: Vec<Cell>,
    other: Option<FieldRef>,
}

/// The summaries of an object's rows.
pub(super) fn over(child: ObjectRef) -> Result<Vec<Summary>> {
    let mut summaries = Vec::new();
    for lookup in child.fields() {
        let standard = || STANDARD.iter().filter(|known| known.0 == child.name && known.1 == lookup.name);
        let may_be_summed = lookup.on_delete == OnDelete::Cascade || standard().next().is_some();
        let Some(&[parent]) = may_be_summed.then(|| lookup.targets()) else { continue };
        let mut totals: Vec<Total> =
            standard().filter_map(|known| standard_total(parent, child, known)).collect();
        for field in parent.fields() {
            let is_ours = |roll_up: &&RollUp| {
                child.schema.object(&roll_up.child) == Some(child)
                    && child.field(&roll_up.foreign_key) == Some(lookup)
            };
            totals.extend(
                field
                    .roll_up
                    .as_ref()
                    .filter(is_ours)
                    .map(|roll_up| declared_total(field, child, roll_up))
                    .transpose()?,
            );
        }
        let filters = totals
            .iter()
            .flat_map(|total| &total.filters)
            .flat_map(|filter| [Some(filter.field), filter.other]);
        let inputs =
            filters.chain(totals.iter().map(|total| total.summed)).flatten().chain([lookup]).collect();
        if !totals.is_empty() {
            summaries.push(Summary { lookup, parent, totals, inputs });
        }
    }
    Ok(summaries)
}

fn standard_total(
    parent: ObjectRef,
    child: ObjectRef,
    &(_, _, field, summed, set): &(&str, &str, &str, &str, &str),
) -> Option<Total> {
    let summed = child.field(summed);
    let is_set = |field| Filter {
        field,
        test: Cell::matches,
        is_negated: true,
        values: vec![Cell::Null, false.into()],
        other: None,
    };
    Some(Total {
        field: parent.field(field)?,
        operation: if summed.is_some() { RollUpOperation::Sum } else { RollUpOperation::Count },
        summed,
        filters: child.field(set).map(is_set).into_iter().collect(),
    })
}

fn declared_total(field: FieldRef, child: ObjectRef, roll_up: &RollUp) -> Result<Total> {
    let unsupported = |what: &str| Fault::unsupported(format!("the roll-up {field:?}, which uses {what}"));
    let find =
        |name: &str| child.field(name).ok_or_else(|| unsupported(&format!("the unknown field {name}")));
    let filter = |item: &FilterItem| {
        let field = find(&item.field)?;
        let (test, is_negated) = test_named(&item.operation).ok_or_else(|| unsupported(&item.operation))?;
        let value = |text: &str| {
            let kinds = &mut child.record_types.iter().filter(|_| field.name == "RecordTypeId");
            let kind = kinds
                .find(|kind| kind.label == text || kind.developer_name == text)
                .map(|kind| kind.id.into());
            let cell = if text.is_empty() {
                Some(Cell::Null)
            } else {
                kind.or_else(|| values::constant(field, text))
            };
            cell.ok_or_else(|| unsupported(&format!("the value {text}")))
        };
        let values = listed(&item.value).map(value).collect::<Result<_>>()?;
        Ok(Filter {
            field,
            test,
            is_negated,
            values,
            other: item.value_field.as_deref().map(find).transpose()?,
        })
    };
    Ok(Total {
        field,
        operation: roll_up.operation,
        summed: roll_up.summarized.as_deref().map(find).transpose()?,
        filters: roll_up.filters.iter().map(filter).collect::<Result<_>>()?,
    })
}

/// The values of a filter, between commas. One that has a comma of its own is in quotes.
fn listed(values: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let is_separator = move |letter| {
        is_quoted ^= letter == '"';
        letter == ',' && !is_quoted
    };
    values.split(is_separator).map(|text| text.trim().trim_matches('"'))
}

fn test_named(operation: &str) -> Option<(Test, bool)> {
    fn on_text(a: &Cell, b: &Cell, test: fn(&str, &str) -> bool) -> bool {
        a.as_text().zip(b.as_text()).is_some_and(|(a, b)| test(&a.to_lowercase(), &b.to_lowercase()))
    }
    let test: Test = match operation {
        "equals" | "notEqual" => Cell::matches,
        "lessThan" => |a, b| order(a, b).is_some_and(Ordering::is_lt),
        "lessOrEqual" => |a, b| order(a, b).is_some_and(Ordering::is_le),
        "greaterThan" => |a, b| order(a, b).is_some_and(Ordering::is_gt),
        "greaterOrEqual" => |a, b| order(a, b).is_some_and(Ordering::is_ge),
        "contains" | "notContain" => |a, b| on_text(a, b, |a, b| a.contains(b)),
        "startsWith" => |a, b| on_text(a, b, |a, b| a.starts_with(b)),
        "includes" | "excludes" => {
            |a, b| on_text(a, b, |a, b| b.split(';').all(|wanted| a.split(';').any(|held| held == wanted)))
        }
        _ => return None,
    };
    Some((test, matches!(operation, "notEqual" | "notContain" | "excludes")))
}

fn order(a: &Cell, b: &Cell) -> Option<Ordering> {
    match (a, b) {
        (Cell::Text(a), Cell::Text(b)) => Some(compare_ignoring_case(a, b)),
        _ => a.order(b),
    }
}

/// For each of a plan's summaries, the parents to sum up again, each with the index of a draft that is why.
pub(super) type Stale = Vec<IndexMap<RecordId, usize, FxBuildHasher>>;

pub(super) fn stale(store: &Store, plan: &Plan, operation: DmlOp, drafts: &mut [Draft]) -> Result<Stale> {
    let parents = |summary: &Summary| {
        let mut parents = IndexMap::default();
        if !store.has_gaps(summary.lookup)
            && !store.table(plan.object).is_some_and(|table| table.is_used(summary.lookup))
        {
            return Ok(parents);
        }
        let is_exported = store.is_exported(summary.parent, None)
            && summary.totals.iter().any(|total| !store.has_gaps(total.field));
        for draft in sound(drafts) {
            if operation != DmlOp::Update
                || summary.inputs.iter().any(|field| field.formula.is_some() || draft.touches(field))
            {
                if let Some(row) = draft.row.filter(|_| is_exported) {
                    store.read(row, summary.lookup)?;
                }
                let ids = [draft.get(store, summary.lookup), draft.old(store, summary.lookup)];
                parents.extend(ids.iter().filter_map(Cell::as_id).map(|id| (id, draft.index)));
            }
        }
        Ok(parents)
    };
    plan.summaries.iter().map(parents).collect()
}

/// Saves each parent whose totals have changed.
pub(super) fn refresh(machine: &mut Machine, plan: &Plan, stale: Stale) -> Result<Vec<(usize, RowError)>> {
    let mut errors = Vec::new();
    for (summary, parents) in plan.summaries.iter().zip(stale) {
        let mut drafts = Vec::new();
        for (id, index) in parents {
            let Some(row) = machine.org.store.live_row(summary.parent, id) else { continue };
            let mut draft = Draft::of_row(index, row, id);
            if let Err(gap) = summary.require_children(machine, row) {
                // Totals that were not known stay so.
                if !summary.totals.iter().all(|total| machine.org.store.is_unloaded(row, total.field)) {
                    return Err(gap);
                }
                drafts.push(draft);
                continue;
            }
            for (total, tally) in summary.totals.iter().zip(subtotals::tally(machine, summary, id)?) {
                draft.set(&machine.org.store, total.field, total.cell(tally), false);
            }
            if !draft.changes.is_empty() {
                drafts.push(draft);
            }
        }
        errors.extend(save::nested(machine, summary.parent, DmlOp::Update, &mut drafts)?);
    }
    Ok(errors)
}

/// Brings the parents' totals up to date with rows that came without a save, and saves nothing.
pub fn total_up(machine: &mut Machine, child: ObjectRef) -> Result<()> {
    for Summary { lookup, parent, totals, .. } in over(child)? {
        let store = &machine.org.store;
        let is_linked = store.table(child).is_some_and(|table| table.is_used(lookup));
        for row in 0..store.table(parent).filter(|_| is_linked).map_or(0, |table| table.row_count()) {
            let children =
                machine.org.store.rows_with(lookup, &machine.org.store.get(row, parent.id_field()));
            for total in totals.iter().filter(|_| !children.is_empty()) {
                let cell = total.cell(total.tally(machine, &children)?);
                machine.org.store.set(row, total.field, cell);
            }
            machine.org.store.commit();
        }
    }
    Ok(())
}

/// The loaded totals that the loaded children do not add up to, each with the number of such parents.
/// One that cannot be worked out is not judged.
pub fn totals_at_odds(machine: &mut Machine, child: ObjectRef) -> Vec<(FieldRef, usize)> {
    let store = machine.org.store.clone();
    let mut found = Vec::new();
    for Summary { lookup, parent, totals, .. } in over(child).unwrap_or_default() {
        let is_judged = !store.lacks(child) && store.require_column(lookup).is_ok();
        let Some(parents) = store.table(parent).filter(|_| is_judged) else { continue };
        for total in totals.iter().filter(|total| parents.is_used(total.field)) {
            let is_at_odds = |&row: &Row| {
                let loaded = store.read(row, total.field).unwrap_or_default();
                let children = store.rows_with(lookup, &parents.id(row).into());
                // An opportunity with no line items has an amount of its own.
                let is_total = !(loaded.is_null() || children.is_empty() && total.field.updateable);
                is_total
                    && total.tally(machine, &children).is_ok_and(|tally| !total.cell(tally).matches(&loaded))
            };
            found.push((total.field, parents.live_rows().filter(is_at_odds).count()));
        }
    }
    found.retain(|&(_, parents)| parents > 0);
    found
}

fn read(machine: &mut Machine, row: Row, field: FieldRef) -> Result<Cell> {
    match field.formula {
        Some(_) => crate::formula::field_value(machine, row, field),
        None => Ok(machine.org.store.read(row, field)?),
    }
}

impl Summary {
    pub fn tally(&self, machine: &mut Machine, children: &[Row]) -> Result<Vec<Tally>> {
        self.totals.iter().map(|total| total.tally(machine, children)).collect()
    }

    /// Fails unless the store shows which children a parent has.
    #[inline]
    fn require_children(&self, machine: &Machine, row: Row) -> Result<()> {
        if machine.org.store.is_exported(self.parent, Some(row)) {
            machine.require_loaded_children(self.lookup, self.parent, Some(row))?;
            machine.org.store.require_column(self.lookup)?;
        }
        Ok(())
    }
}

/// What one total has made of some children.
#[derive(Clone)]
pub(super) struct Tally {
    operation: RollUpOperation,
    pub count: i32,
    /// Their sum, or the least or greatest value.
    pub value: Cell,
}

impl Tally {
    pub fn include(&mut self, count: i32, value: &Cell) -> Result<()> {
        self.count += count;
        let wanted = if self.operation == RollUpOperation::Min { Ordering::Less } else { Ordering::Greater };
        if self.operation == RollUpOperation::Sum {
            if let (Some(sum), Some(addend)) = (self.value.as_decimal(), value.as_decimal()) {
                self.value = sum.add(&addend)?.into();
            }
        } else if self.value.is_null() || order(value, &self.value) == Some(wanted) {
            self.value = value.clone();
        }
        Ok(())
    }
}

impl Total {
    fn tally(&self, machine: &mut Machine, children: &[Row]) -> Result<Tally> {
        let value = (self.operation == RollUpOperation::Sum).then_some(Decimal::ZERO).into();
        let mut tally = Tally { operation: self.operation, count: 0, value };
        for &row in children {
            if self.admits(machine, row)? {
                let cell = self.summed.map(|field| read(machine, row, field)).transpose()?;
                tally.include(1, &cell.unwrap_or_default())?;
            }
        }
        Ok(tally)
    }

    fn cell(&self, Tally { count, value, .. }: Tally) -> Cell {
        let cell = match self.operation {
            RollUpOperation::Count if self.field.kind == FieldKind::Boolean => (count > 0).into(),
            RollUpOperation::Count => count.into(),
            RollUpOperation::Sum | RollUpOperation::Min | RollUpOperation::Max => value,
        };
        values::normalise(self.field, cell)
    }

    fn admits(&self, machine: &mut Machine, row: Row) -> Result<bool> {
        for filter in &self.filters {
            let cell = read(machine, row, filter.field)?;
            let passes = match filter.other {
                Some(other) => (filter.test)(&cell, &read(machine, row, other)?),
                None => filter.values.iter().any(|value| (filter.test)(&cell, value)),
            };
            if passes == filter.is_negated {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_quoted_filter_value_keeps_its_comma() {
        let values: Vec<_> = super::listed(r#"Open, "Won, paid",,Lost"#).collect();
        assert_eq!(values, ["Open", "Won, paid", "", "Lost"]);
    }
}
