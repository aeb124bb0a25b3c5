//! Opportunities, their stage history and their contact roles.

use super::Rules;
use crate::dml::draft::{Draft, Edit, sound};
use crate::dml::plan::is_mentioned;
use crate::dml::values::normalise;
use crate::primitive::{Decimal, Rounding};
use crate::runtime::{Machine, Result};
use crate::schema::FieldRef;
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

pub struct Opportunities {
    fields: Fields,
    stages: Statuses,
    /// Each category with its name.
    categories: [(Cell, Cell); 6],
    /// Present if the code reads the history, which would otherwise double the cost of each record for nothing.
    history: Option<StageHistory>,
}

impl Opportunities {
    pub fn new(machine: &Machine) -> Result<Opportunities> {
        let fields = Fields::find(machine)?;
        Ok(Opportunities {
            fields,
            stages: Statuses::of(fields.stage),
            categories: FORECAST_CATEGORIES.map(|(category, name)| (category.into(), name.into())),
            history: is_mentioned(machine, "OpportunityHistor")
                .then(|| StageHistory::find(machine))
                .transpose()?,
        })
    }

    fn follow_stage(&self, edit: &mut Edit) {
        let fields = &self.fields;
        let stage = self.stages.get(&edit.get(fields.stage));
        edit.set(fields.closed, stage.is_some_and(|stage| stage.closed));
        edit.set(fields.won, stage.is_some_and(|stage| stage.won));
        if !edit.is_given(fields.probability) {
            let percent = stage.and_then(|stage| stage.probability).unwrap_or(0);
            edit.set(fields.probability, Decimal::new(percent.into(), 0));
        }
        if !edit.is_given(fields.category_name) {
            let category = stage.and_then(|stage| stage.forecast_category.as_deref()).unwrap_or("Pipeline");
            let known = self
                .categories
                .iter()
                .find(|known| known.0.as_text().is_some_and(|known| known.as_str() == category));
            edit.set(fields.category_name, known.map_or(Cell::Null, |known| known.1.clone()));
        }
    }
}

impl Rules for Opportunities {
    fn derive(&self, edit: &mut Edit) {
        let fields = &self.fields;
        if edit.touches(&[fields.stage]) {
            self.follow_stage(edit);
        }
        if edit.touches(&[fields.category_name]) {
            let name = edit.get(fields.category_name);
            let known = self.categories.iter().find(|known| known.1.identical(&name));
            edit.set(fields.category, known.map_or(Cell::Null, |known| known.0.clone()));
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
                        .multiply(&Decimal::new(1, 2))?
                        .with_scale(2, Rounding::HalfUp)?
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
