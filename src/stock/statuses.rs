//! What the values of a status or stage picklist mean, and the tables that list them.

use crate::primitive::Decimal;
use crate::runtime::{Machine, Result};
use crate::schema::{FieldRef, ObjectRef, PicklistValue, StandardValue};
use crate::store::Cell;

/// The name of each value set, which is also that of its table, and the field that uses it.
const SETS: [(&str, &str, &str); 7] = [
    ("OpportunityStage", "Opportunity", "StageName"),
    ("LeadStatus", "Lead", "Status"),
    ("CaseStatus", "Case", "Status"),
    ("TaskStatus", "Task", "Status"),
    ("TaskPriority", "Task", "Priority"),
    ("ContractStatus", "Contract", "Status"),
    ("OrderStatus", "Order", "Status"),
];

const PROBABILITIES: [(&str, u32); 10] = [
    ("Prospecting", 10),
    ("Qualification", 10),
    ("Needs Analysis", 20),
    ("Value Proposition", 50),
    ("Id. Decision Makers", 60),
    ("Perception Analysis", 70),
    ("Proposal/Price Quote", 75),
    ("Negotiation/Review", 90),
    ("Closed Won", 100),
    ("Closed Lost", 0),
];

/// Each `ForecastCategory` with its `ForecastCategoryName`.
pub const FORECAST_CATEGORIES: [(&str, &str); 6] = [
    ("Omitted", "Omitted"),
    ("Pipeline", "Pipeline"),
    ("BestCase", "Best Case"),
    ("MostLikely", "Most Likely"),
    ("Forecast", "Commit"),
    ("Closed", "Closed"),
];

/// The values of one status field.
pub struct Statuses(Vec<StandardValue>);

impl Statuses {
    /// As the project declares them, or else as a new org has them.
    pub fn of(field: FieldRef) -> Statuses {
        let set = SETS.iter().find(|(_, object, name)| field.object.name == *object && field.name == *name);
        let declared = set.and_then(|(name, ..)| field.object.schema.metadata.standard_value_sets.get(name));
        Statuses(declared.cloned().unwrap_or_else(|| field.picklist.iter().map(stock_meaning).collect()))
    }

    pub fn get(&self, value: &Cell) -> Option<&StandardValue> {
        self.0.get(self.place(value)?)
    }

    #[inline]
    pub fn place(&self, value: &Cell) -> Option<usize> {
        let text = value.as_text()?.as_str();
        self.0.iter().position(|known| names(&known.entry, text))
    }

    pub fn all(&self) -> &[StandardValue] {
        &self.0
    }
}

/// Whether a text is a picklist's value, in any letter case. It is mostly exact, which is quicker to see.
#[inline(always)]
pub fn names(entry: &PicklistValue, text: &str) -> bool {
    entry.value.len() == text.len() && (entry.value == text || entry.value.eq_ignore_ascii_case(text))
}

fn stock_meaning(entry: &PicklistValue) -> StandardValue {
    let value = entry.value.as_str();
    let forecast = match value {
        "Closed Won" => "Closed",
        "Closed Lost" => "Omitted",
        _ => "Pipeline",
    };
    StandardValue {
        entry: PicklistValue { default: entry.default || value == "Draft", ..entry.clone() },
        closed: matches!(value, "Closed" | "Completed" | "Closed Won" | "Closed Lost"),
        won: value == "Closed Won",
        converted: value == "Closed - Converted",
        high_priority: value == "High",
        probability: PROBABILITIES.iter().find(|(stage, _)| *stage == value).map(|stage| stage.1),
        forecast_category: Some(forecast.into()),
        category: Some(if value == "In Approval Process" { "InApproval" } else { value }.into()),
    }
}

pub(super) fn load(machine: &mut Machine, table: ObjectRef) -> Result<()> {
    let Some((_, object, field)) = SETS.iter().find(|(name, ..)| table.name == *name) else { return Ok(()) };
    for (order, status) in (1..).zip(Statuses::of(machine.field(object, field)?).0) {
        let forecast = status.forecast_category.as_deref();
        let cells: [(&str, Cell); 13] = [
            ("ApiName", status.entry.value.into()),
            ("MasterLabel", status.entry.label.into()),
            ("SortOrder", Cell::from(order)),
            ("IsActive", status.entry.active.into()),
            ("IsDefault", status.entry.default.into()),
            ("IsClosed", status.closed.into()),
            ("IsWon", status.won.into()),
            ("IsConverted", status.converted.into()),
            ("IsHighPriority", status.high_priority.into()),
            ("StatusCode", status.category.into()),
            ("DefaultProbability", status.probability.map(|percent| Decimal::new(percent.into(), 0)).into()),
            ("ForecastCategory", forecast.into()),
            (
                "ForecastCategoryName",
                FORECAST_CATEGORIES.iter().find(|pair| Some(pair.0) == forecast).map(|pair| pair.1).into(),
            ),
        ];
        super::load(machine, &table.name, cells)?;
    }
    Ok(())
}
