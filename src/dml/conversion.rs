//! Converting leads into accounts, contacts and opportunities. Each kind of record is saved in bulk.

use super::attempts::{Outcome, Statement};
use super::draft::Draft;
use super::operation::check_allowed;
use super::{Options, RowError, intake, save};
use crate::primitive::{Date, RecordId, Str};
use crate::runtime::{Machine, Result};
use crate::schema::{FieldRef, ObjectRef};
use crate::stock::Statuses;
use crate::store::{Cell, RowState};
use crate::syntax::ast::DmlOp;

/// One `Database.LeadConvert`. Converting fills in the Ids that it lacks.
#[derive(Clone)]
pub struct Conversion {
    pub lead: Option<RecordId>,
    pub status: Option<Str>,
    pub owner: Option<RecordId>,
    pub account: Option<RecordId>,
    pub contact: Option<RecordId>,
    pub opportunity: Option<RecordId>,
    pub opportunity_name: Option<Str>,
    pub creates_opportunity: bool,
    pub overwrites_lead_source: bool,
}

/// Fields of the lead, each with the field that takes its value where that has another name.
const TO_ACCOUNT: &str = "Company:Name Phone Fax Website Industry Rating AnnualRevenue NumberOfEmployees \
    LeadSource:AccountSource Street:BillingStreet City:BillingCity State:BillingState PostalCode:BillingPostalCode \
    Country:BillingCountry";
const TO_CONTACT: &str = "Salutation FirstName LastName Title Email Phone MobilePhone Fax Description LeadSource \
    DoNotCall HasOptedOutOfEmail HasOptedOutOfFax Street:MailingStreet City:MailingCity State:MailingState \
    PostalCode:MailingPostalCode Country:MailingCountry";
const TO_OPPORTUNITY: &str = "LeadSource";

/// The lookups that move from the lead to its contact.
const MOVED: [(&str, &str); 5] = [
    ("Task", "WhoId"),
    ("Event", "WhoId"),
    ("Note", "ParentId"),
    ("Attachment", "ParentId"),
    ("ContentDocumentLink", "LinkedEntityId"),
];

pub fn convert_leads(
    machine: &mut Machine,
    conversions: &mut Vec<Conversion>,
    options: &Options,
) -> Result<Vec<Outcome>> {
    let lead = machine.object("Lead")?;
    check_allowed(lead, DmlOp::Update, options)?;
    let asked = conversions.clone();
    let mut outcomes: Vec<_> =
        asked.iter().map(|conversion| Outcome::pending(lead, conversion.lead)).collect();
    let statement = Statement { verb: "ConvertLead", operation: DmlOp::Update, options };
    statement.run(machine, &mut outcomes, |machine, outcomes, attempt| {
        conversions.clone_from(&asked);
        attempt.is_entangled = true;
        Converter { machine, lead, conversions, outcomes }.run()
    })?;
    Ok(outcomes)
}

struct Converter<'a> {
    machine: &'a mut Machine,
    lead: ObjectRef,
    conversions: &'a mut [Conversion],
    outcomes: &'a mut [Outcome],
}

type Values = Vec<(&'static str, Cell)>;

impl Converter<'_> {
    fn run(&mut self) -> Result<()> {
        self.check()?;
        self.save("Account", TO_ACCOUNT, |c| &mut c.account, |_| Some(Vec::new()))?;
        self.save(
            "Contact",
            TO_CONTACT,
            |c| &mut c.contact,
            |c| Some(vec![("AccountId", c.account.into())]),
        )?;
        let had_opportunity: Vec<bool> = self.conversions.iter().map(|c| c.opportunity.is_some()).collect();
        let stage = self
            .machine
            .field("Opportunity", "StageName")?
            .picklist
            .first()
            .map(|entry| entry.value.as_str());
        let close = end_of_quarter(self.machine.today());
        self.save(
            "Opportunity",
            TO_OPPORTUNITY,
            |c| &mut c.opportunity,
            |c| {
                let name = c.opportunity_name.clone().into();
                let values = [
                    ("Name", name),
                    ("AccountId", c.account.into()),
                    ("StageName", stage.into()),
                    ("CloseDate", close.into()),
                ];
                c.creates_opportunity.then(|| values.into())
            },
        )?;
        self.add_contact_roles(&had_opportunity)?;
        self.move_related()?;
        self.mark_converted()
    }

    fn pending(&self) -> Vec<usize> {
        (0..self.conversions.len()).filter(|&index| self.outcomes[index].errors.is_empty()).collect()
    }

    fn of_lead(&self, index: usize, name: &str) -> Cell {
        let lead = self.conversions[index].lead.into();
        self.lead.field(name).map_or(Cell::Null, |field| self.machine.org.store.field_of(&lead, field))
    }

    fn check(&mut self) -> Result<()> {
        let (status, employer) =
            (self.machine.field("Lead", "Status")?, self.machine.field("Contact", "AccountId")?);
        let (statuses, users) = (Statuses::of(status), self.machine.object("User")?.id_prefix);
        for index in self.pending() {
            let (owner, company) = (self.of_lead(index, "OwnerId").as_id(), self.of_lead(index, "Company"));
            let row =
                self.conversions[index].lead.and_then(|id| self.machine.org.store.live_row(self.lead, id));
            if let Some(row) = row.filter(|_| self.conversions[index].owner.is_none()) {
                self.machine.org.store.read(row, self.machine.field("Lead", "OwnerId")?)?;
            }
            let is_converted = self.of_lead(index, "IsConverted").is_true();
            let (store, conversion) = (&self.machine.org.store, &mut self.conversions[index]);
            conversion.owner = conversion.owner.or(owner);
            conversion
                .opportunity_name
                .get_or_insert_with(|| format!("{}-", company.as_text().map_or("", |name| name)).into());
            let mut draft = intake::locate(store, self.lead, index, conversion.lead, DmlOp::Update);
            if is_converted {
                draft.reject("CANNOT_UPDATE_CONVERTED_LEAD", "cannot reference converted lead", &[]);
            } else if !statuses.get(&conversion.status.clone().into()).is_some_and(|status| status.converted)
            {
                let given = conversion.status.as_deref().unwrap_or("null");
                draft.reject("INVALID_STATUS", format!("invalid convertedStatus: {given}"), &[status]);
            } else if conversion.owner.is_some_and(|owner| owner.prefix() != users) {
                draft.reject(
                    "INVALID_CROSS_REFERENCE_KEY",
                    "Converted objects can only be owned by users.",
                    &[],
                );
            } else if conversion.contact.is_some()
                && store.field_of(&conversion.contact.into(), employer) != conversion.account.into()
            {
                draft.reject(
                    "INVALID_CROSS_REFERENCE_KEY",
                    "Specified Contact must be parented by specified Account",
                    &[],
                );
            }
            self.outcomes[index].errors = draft.errors;
        }
        Ok(())
    }

    /// Creates the records of one object, or fills the blanks in those that were named.
    fn save(
        &mut self,
        object: &str,
        mapping: &str,
        target: fn(&mut Conversion) -> &mut Option<RecordId>,
        values_if_new: impl Fn(&Conversion) -> Option<Values>,
    ) -> Result<()> {
        let object = self.machine.object(object)?;
        let pairs = mapping.split_whitespace().map(|pair| pair.split_once(':').unwrap_or((pair, pair)));
        let mapping: Vec<(&str, FieldRef)> =
            pairs.filter_map(|(from, to)| Some((from, object.field(to)?))).collect();
        let (mut new, mut known) = (Vec::new(), Vec::new());
        for index in self.pending() {
            let id = *target(&mut self.conversions[index]);
            let (store, conversion) = (&self.machine.org.store, &self.conversions[index]);
            let mapped = mapping.iter().map(|&(from, to)| (to, self.of_lead(index, from)));
            let is_unknown = |from| {
                let row = conversion.lead.and_then(|id| store.live_row(self.lead, id));
                row.zip(self.lead.field(from)).is_some_and(|(row, from)| store.is_unloaded(row, from))
            };
            let unknown: Vec<FieldRef> =
                mapping.iter().filter(|(from, _)| is_unknown(from)).map(|(_, to)| *to).collect();
            if id.is_some() {
                let mut draft = intake::locate(store, object, index, id, DmlOp::Update);
                for (field, cell) in mapped {
                    let is_blank =
                        draft.row.is_some_and(|row| store.read(row, field).is_ok_and(|old| old.is_null()));
                    if is_blank || field.name == "LeadSource" && conversion.overwrites_lead_source {
                        draft.set(store, field, cell, false);
                        draft.unknown.extend(unknown.iter().filter(|other| **other == field));
                    }
                }
                known.push(draft);
            } else if let Some(values) = values_if_new(conversion) {
                let values = values.into_iter().chain([("OwnerId", conversion.owner.into())]);
                new.push(Draft { unknown, ..Draft::with(index, mapped.chain(named(object, values))) });
            }
        }
        self.write(object, DmlOp::Insert, &mut new)?;
        new.iter().for_each(|draft| *target(&mut self.conversions[draft.index]) = draft.id);
        self.write(object, DmlOp::Update, &mut known)
    }

    fn write(&mut self, object: ObjectRef, operation: DmlOp, drafts: &mut [Draft]) -> Result<()> {
        let errors: Vec<(usize, RowError)> = save::nested(self.machine, object, operation, drafts)?;
        errors.into_iter().for_each(|(index, error)| self.outcomes[index].errors.push(error));
        Ok(())
    }

    fn add_contact_roles(&mut self, had_opportunity: &[bool]) -> Result<()> {
        let roles = self.machine.object("OpportunityContactRole")?;
        let role = |index: usize| {
            let Conversion { opportunity, contact, .. } = self.conversions[index];
            let values = [
                ("OpportunityId", opportunity?.into()),
                ("ContactId", contact.into()),
                ("IsPrimary", (!had_opportunity[index]).into()),
            ];
            Some(Draft::with(index, named(roles, values)))
        };
        let mut drafts: Vec<Draft> = self.pending().into_iter().filter_map(role).collect();
        self.write(roles, DmlOp::Insert, &mut drafts)
    }

    fn move_related(&mut self) -> Result<()> {
        let member = (
            self.machine.field("CampaignMember", "LeadId")?,
            self.machine.field("CampaignMember", "ContactId")?,
        );
        let moved =
            MOVED.iter().map(|(object, name)| self.machine.field(object, name).map(|field| (field, field)));
        for (from, to) in moved.collect::<Result<Vec<_>>>()?.into_iter().chain([member]) {
            let what = from.object.field("WhatId");
            for index in self.pending() {
                let (store, conversion) = (&mut self.machine.org.store, &self.conversions[index]);
                for row in store.rows_with(from, &conversion.lead.into()) {
                    store.set(row, to, conversion.contact.into());
                    store.set_state(to.object, row, RowState::Saved);
                    if let Some(what) = what {
                        store.set(row, what, conversion.opportunity.or(conversion.account).into());
                    }
                }
            }
        }
        Ok(())
    }

    fn mark_converted(&mut self) -> Result<()> {
        let (store, today) = (&self.machine.org.store, self.machine.today());
        let convert = |index: usize| {
            let conversion = &self.conversions[index];
            let mut draft = intake::locate(store, self.lead, index, conversion.lead, DmlOp::Update);
            let values = [
                ("IsConverted", true.into()),
                ("Status", conversion.status.clone().into()),
                ("ConvertedDate", today.into()),
                ("ConvertedAccountId", conversion.account.into()),
                ("ConvertedContactId", conversion.contact.into()),
                ("ConvertedOpportunityId", conversion.opportunity.into()),
            ];
            named(self.lead, values).for_each(|(field, cell)| draft.set(store, field, cell, false));
            draft
        };
        let mut drafts: Vec<Draft> = self.pending().into_iter().map(convert).collect();
        self.write(self.lead, DmlOp::Update, &mut drafts)
    }
}

fn named(
    object: ObjectRef,
    values: impl IntoIterator<Item = (&'static str, Cell)>,
) -> impl Iterator<Item = (FieldRef, Cell)> {
    values.into_iter().filter_map(move |(name, cell)| Some((object.field(name)?, cell)))
}

fn end_of_quarter(today: Date) -> Option<Date> {
    let today = today.civil();
    let first = Date::from_ymd(today.year().into(), (i32::from(today.month()) + 2) / 3 * 3, 1)?;
    Some(first.civil().last_of_month().into())
}
