//! Opportunities, their stage history and their contact roles.

use super::Rules;
use crate::dml::draft::{Draft, Edit, sound};
use crate::dml::plan::is_mentioned;
use crate::dml::values::normalise;
use crate::primitive::{Decimal, Rounding};
use crate::runtime::{Machine, Result};
use crate::schema::{FieldRef, StandardValue};
use crate::stock::{FORECAST_CATEGORIES, Statuses, standard_fields};
use crate::store::Cell;
use crate::syntax::ast::DmlOp;

standard_fields! {
    struct Fields {
        stage: Opportunity.StageName,
        closed: Opportunity.IsClosed,
        won: Opportunity.IsWon,
        probability: Opportunity.Probability,
        category: Opportunity.ForecastCategory,
        category_name: Opportunity.ForecastCategoryName,
        amount: Opportunity.Amount,
        quantity: Opportunity.TotalOpportunityQuantity,
        expected: Opportunity.ExpectedRevenue,
        has_lines: Opportunity.HasOpportunityLineItem,
        close_date: Opportunity.CloseDate,
        year: Opportunity.FiscalYear,
        quarter: Opportunity.FiscalQuarter,
        stage_changed: Opportunity.LastStageChangeDate,
    }
}

/// The values that follow from a stage.
struct Stage {
    closed: bool,
    won: bool,
    probability: Cell,
    category: Cell,
    category_name: Cell,
}

impl Stage {
    fn of(stage: Option<&StandardValue>) -> Stage {
        let category = stage.and_then(|stage| stage.forecast_category.as_deref()).unwrap_or("Pipeline");
        let (category, name) = FORECAST_CATEGORIES.into_iter().find(|known| known.0 == category).unzip();
        Stage {
            closed: stage.is_some_and(|stage| stage.closed),
            won: stage.is_some_and(|stage| stage.won),
            probability: Decimal::new(stage.and_then(|stage| stage.probability).unwrap_or(0).into(), 0)
                .into(),
            category: category.into(),
            category_name: name.into(),
        }
    }
}

pub struct Opportunities {
    fields: Fields,
    statuses: Statuses,
    /// In step with the statuses.
    stages: Vec<Stage>,
    unlisted_stage: Stage,
    /// Present if the code reads the history, which would otherwise double the cost of each record for nothing.
    history: Option<StageHistory>,
}

impl Opportunities {
    pub fn new(machine: &Machine) -> Result<Opportunities> {
        let fields = Fields::find(machine)?;
        let statuses = Statuses::of(fields.stage);
        Ok(Opportunities {
            fields,
            stages: statuses.all().iter().map(Some).map(Stage::of).collect(),
            statuses,
            unlisted_stage: Stage::of(None),
            history: is_mentioned(machine, "OpportunityHistor")
                .then(|| StageHistory::find(machine))
                .transpose()?,
        })
    }
}

impl Rules for Opportunities {
    fn derive(&self, edit: &mut Edit) {
        let fields = &self.fields;
        if edit.touches(&[fields.stage]) {
            let place = self.statuses.place(&edit.get(fields.stage));
            let stage = place.map_or(&self.unlisted_stage, |place| &self.stages[place]);
            edit.set(fields.closed, stage.closed);
            edit.set(fields.won, stage.won);
            if !edit.is_given(fields.probability) {
                edit.set(fields.probability, stage.probability.clone());
            }
            if !edit.is_given(fields.category_name) {
                edit.set(fields.category_name, stage.category_name.clone());
                return edit.set(fields.category, stage.category.clone());
            }
        }
        if edit.touches(&[fields.category_name]) {
            let name = edit.get(fields.category_name);
            let known = FORECAST_CATEGORIES.iter().find(|known| name.is_text(known.1));
            edit.set(fields.category, known.map(|known| known.0));
        }
    }

    fn complete(&self, edit: &mut Edit) -> Result<()> {
        let fields = &self.fields;
        if edit.is_given(fields.amount) {
            edit.note_if_unknown(fields.has_lines);
        }
        if !edit.is_new() && edit.get(fields.has_lines).is_true() {
            // The line items decide these.
            for field in [fields.amount, fields.quantity] {
                if edit.draft.change(field).is_some_and(|change| change.is_given) {
                    edit.draft.changes.remove(field);
                }
            }
        }
        if edit.must_derive(fields.expected, &[fields.amount, fields.probability])? {
            let expected =
                match (edit.get(fields.amount).as_decimal(), edit.get(fields.probability).as_decimal()) {
                    (Some(amount), Some(percent)) => amount
                        .multiply(&percent)?
                        .divide_to(&Decimal::new(100, 0), 2, Rounding::HalfUp)?
                        .into(),
                    _ => Cell::Null,
                };
            edit.set(fields.expected, normalise(fields.expected, expected));
        }
        if edit.touches(&[fields.close_date])
            && let Some(date) = edit.get(fields.close_date).as_date()
        {
            let date = date.civil();
            edit.set(fields.year, i32::from(date.year()));
            edit.set(fields.quarter, (i32::from(date.month()) + 2) / 3);
        }
        if !edit.is_new() && edit.touches(&[fields.stage]) {
            edit.set(fields.stage_changed, edit.now());
        }
        Ok(())
    }

    fn follow(&self, machine: &mut Machine, operation: DmlOp, drafts: &mut [Draft]) -> Result<()> {
        let (Some(history), DmlOp::Insert | DmlOp::Update) = (&self.history, operation) else {
            return Ok(());
        };
        let fields = &self.fields;
        let copied: [(FieldRef, FieldRef); 6] = [
            (history.stage, fields.stage),
            (history.amount, fields.amount),
            (history.expected, fields.expected),
            (history.close_date, fields.close_date),
            (history.probability, fields.probability),
            (history.category, fields.category),
        ];
        let (now, user) = (machine.now().whole_seconds(), machine.org.user);
        for draft in sound(drafts).filter(|draft| copied.iter().any(|(_, from)| draft.touches(from))) {
            let store = &mut machine.org.store;
            let others = [
                (history.opportunity, draft.id.into()),
                (history.previous_amount, draft.old(store, fields.amount)),
                (history.previous_close_date, draft.old(store, fields.close_date)),
                (history.date, now.into()),
                (history.user, user.into()),
            ];
            let cells = copied.map(|(to, from)| (to, draft.get(store, from)));
            store.insert(history.stage.object, cells.into_iter().chain(others));
        }
        Ok(())
    }
}

standard_fields! {
    struct StageHistory {
        opportunity: OpportunityHistory.OpportunityId,
        stage: OpportunityHistory.StageName,
        amount: OpportunityHistory.Amount,
        expected: OpportunityHistory.ExpectedRevenue,
        close_date: OpportunityHistory.CloseDate,
        probability: OpportunityHistory.Probability,
        category: OpportunityHistory.ForecastCategory,
        previous_amount: OpportunityHistory.PrevAmount,
        previous_close_date: OpportunityHistory.PrevCloseDate,
        date: OpportunityHistory.CreatedDate,
        user: OpportunityHistory.CreatedById,
    }
}

standard_fields! {
    pub struct ContactRoles {
        opportunity: OpportunityContactRole.OpportunityId,
        contact: OpportunityContactRole.ContactId,
        primary: OpportunityContactRole.IsPrimary,
        primary_contact: Opportunity.ContactId,
    }
}

impl Rules for ContactRoles {
    /// An opportunity has one primary contact: the latest.
    fn follow(&self, machine: &mut Machine, operation: DmlOp, drafts: &mut [Draft]) -> Result<()> {
        let store = &mut machine.org.store;
        for draft in sound(drafts) {
            if !draft.get(store, self.primary).is_true() {
                continue;
            }
            let opportunity = draft.get(store, self.opportunity);
            for row in store.rows_with(self.opportunity, &opportunity) {
                // A new row that comes later has yet to have its turn.
                if Some(row) < draft.row || Some(row) > draft.row && !draft.is_new {
                    store.set(row, self.primary, false.into());
                }
            }
            if let Some(row) =
                opportunity.as_id().and_then(|id| store.live_row(self.primary_contact.object, id))
            {
                let contact =
                    if operation == DmlOp::Delete { Cell::Null } else { draft.get(store, self.contact) };
                store.set(row, self.primary_contact, contact);
            }
        }
        Ok(())
    }
}
