//! What particular objects do when they are saved, a file for each family.

mod activities;
mod attachments;
mod campaigns;
mod cases;
mod custom;
mod files;
mod lines;
mod opportunities;
mod orders;
mod people;
mod price_books;
mod setup;

use super::draft::{Draft, Edit};
use crate::runtime::{Machine, Result};
use crate::schema::{FieldRef, ObjectKind, ObjectRef};
use crate::syntax::ast::DmlOp;

pub(super) trait Rules {
    /// Sets the fields that `before` triggers already see. Runs again after them.
    fn derive(&self, _: &mut Edit) {}

    /// Sets the other fields and makes the object's own checks, just before validation.
    fn complete(&self, _: &mut Edit) -> Result<()> {
        Ok(())
    }

    fn check_delete(&self, _: &mut Edit) {}

    /// Does what follows from the sound drafts having been written, before the `after` triggers.
    fn follow(&self, _: &mut Machine, _: DmlOp, _: &mut [Draft]) -> Result<()> {
        Ok(())
    }
}

pub(super) fn rules(machine: &Machine, object: ObjectRef) -> Result<Option<Box<dyn Rules>>> {
    Ok(Some(match object.name.as_str() {
        "Contact" => Box::new(people::FullName::of(machine, "Contact")?),
        "Lead" => Box::new(people::Leads::new(machine)?),
        "User" => Box::new(people::Users::new(machine)?),
        "UserRole" => Box::new(setup::Roles::find(machine)?),
        "Opportunity" => Box::new(opportunities::Opportunities::new(machine)?),
        "OpportunityContactRole" => Box::new(opportunities::ContactRoles::find(machine)?),
        "OpportunityLineItem" => Box::new(lines::Lines::new(machine, "OpportunityLineItem", "Opportunity")?),
        "OrderItem" => Box::new(lines::Lines::new(machine, "OrderItem", "Order")?),
        "QuoteLineItem" => Box::new(lines::Lines::new(machine, "QuoteLineItem", "Quote")?),
        "Order" => Box::new(orders::Orders::new(machine)?),
        "Contract" => Box::new(orders::Contracts::new(machine)?),
        "Quote" => Box::new(orders::Quotes::find(machine)?),
        "PricebookEntry" => Box::new(price_books::Entries::find(machine)?),
        "Product2" => Box::new(price_books::Products(price_books::Entries::find(machine)?)),
        "Asset" => Box::new(cases::Assets::find(machine)?),
        "Case" => Box::new(cases::Cases::new(machine)?),
        "Task" => Box::new(activities::Tasks::new(machine)?),
        "Event" => Box::new(activities::Events::new(machine)?),
        "Campaign" => Box::new(campaigns::MemberStatuses::find(machine)?),
        "CampaignMember" => Box::new(campaigns::Members::new(machine)?),
        "ContentVersion" => Box::new(files::Versions::find(machine)?),
        "ContentDocument" => Box::new(files::Documents(machine.object("ContentNote")?)),
        "ContentDocumentLink" => Box::new(files::Links::find(machine)?),
        "ContentNote" => Box::new(files::Notes::new(machine)?),
        "ContentDistribution" => Box::new(files::Distributions::find(machine)?),
        "Attachment" | "Document" => Box::new(attachments::Bodies::of(machine, object)?),
        "EmailMessage" => Box::new(attachments::Emails::find(machine)?),
        _ if object.kind.is_setting() || object.kind == ObjectKind::Custom => {
            return Ok(custom::rules(object));
        }
        _ => return Ok(setup::rules(object)),
    }))
}

/// Whether an object's [`Rules::derive`] and [`Rules::complete`] are known to read no other row of its table.
pub(super) fn takes_rows_singly(object: ObjectRef) -> bool {
    object.kind == ObjectKind::Custom
        || matches!(
            object.name.as_str(),
            "Contact"
                | "Lead"
                | "Opportunity"
                | "OpportunityLineItem"
                | "Order"
                | "OrderItem"
                | "Case"
                | "Task"
                | "Event"
        )
}

/// Whether a field that is marked as required gets its value only once the row is written.
pub(super) fn is_filled_later(field: FieldRef) -> bool {
    field.object.name == "ContentVersion" && field.name == "ContentDocumentId"
}
