//! Contacts, leads and users.

use super::Rules;
use crate::dml::draft::{Draft, Edit, sound};
use crate::dml::values::is_email_address;
use crate::runtime::{Machine, Result};
use crate::schema::FieldRef;
use crate::stock::{assign_profile, standard_fields};
use crate::store::Cell;
use crate::syntax::ast::DmlOp;

pub struct FullName {
    first: FieldRef,
    last: FieldRef,
    name: FieldRef,
}

impl FullName {
    pub fn of(machine: &Machine, object: &str) -> Result<FullName> {
        let field = |name| machine.field(object, name);
        Ok(FullName { first: field("FirstName")?, last: field("LastName")?, name: field("Name")? })
    }
}

impl Rules for FullName {
    fn complete(&self, edit: &mut Edit) -> Result<()> {
        let parts = [self.first, self.last];
        if edit.must_derive(self.name, &parts)? {
            let name = match parts.map(|part| edit.get(part)) {
                [Cell::Text(first), Cell::Text(last)] => format!("{first} {last}").into(),
                [_, last] => last,
            };
            edit.set(self.name, name);
        }
        Ok(())
    }
}

pub struct Leads {
    name: FullName,
    converted: FieldRef,
}

impl Leads {
    pub fn new(machine: &Machine) -> Result<Leads> {
        Ok(Leads { name: FullName::of(machine, "Lead")?, converted: machine.field("Lead", "IsConverted")? })
    }
}

impl Rules for Leads {
    fn complete(&self, edit: &mut Edit) -> Result<()> {
        edit.note_if_unknown(self.converted);
        if !edit.is_new() && edit.old(self.converted).is_true() {
            edit.reject("CANNOT_UPDATE_CONVERTED_LEAD", "cannot reference converted lead", &[]);
        }
        self.name.complete(edit)
    }
}

standard_fields! {
    struct UserFields {
        username: User.Username,
        nickname: User.CommunityNickname,
        profile: User.ProfileId,
        kind: User.UserType,
        contact: User.ContactId,
        account: User.AccountId,
        profile_kind: Profile.UserType,
        contact_account: Contact.AccountId,
    }
}

pub struct Users {
    name: FullName,
    fields: UserFields,
}

impl Users {
    pub fn new(machine: &Machine) -> Result<Users> {
        Ok(Users { name: FullName::of(machine, "User")?, fields: UserFields::find(machine)? })
    }
}

impl Rules for Users {
    fn complete(&self, edit: &mut Edit) -> Result<()> {
        let UserFields { username, nickname, profile, kind, contact, account, profile_kind, contact_account } =
            self.fields;
        if let (true, Cell::Text(name)) = (edit.touches(&[username]), edit.get(username)) {
            edit.set(username, name.to_lowercase());
            if !is_email_address(&name) {
                let message = format!(
                    "Username must be in the form of an email address (for example, john@acme.com): {name}"
                );
                edit.reject("INVALID_EMAIL_ADDRESS", message, &[username]);
            } else if edit.twin(&[username]).is_some() {
                let message = "Duplicate Username.<br>The username already exists in this or another Salesforce organization.";
                edit.reject("DUPLICATE_USERNAME", message, &[username]);
            }
        }
        let count = edit.store().table(username.object).map_or(0, |table| table.row_count());
        edit.fill(nickname, format!("User{:020}", count + 1));
        if edit.twin(&[nickname]).is_some() {
            let message = "Duplicate Nickname.<br>Another user has already selected this nickname.<br>Please select another.";
            edit.reject("DUPLICATE_COMM_NICKNAME", message, &[nickname]);
        }
        if edit.touches(&[profile]) {
            edit.copy(kind, profile, profile_kind);
        }
        if edit.touches(&[contact]) {
            edit.copy(account, contact, contact_account);
        }
        self.name.complete(edit)
    }

    fn follow(&self, machine: &mut Machine, operation: DmlOp, drafts: &mut [Draft]) -> Result<()> {
        for draft in sound(drafts).filter(|_| operation == DmlOp::Insert) {
            let profile = draft.get(&machine.org.store, self.fields.profile);
            assign_profile(machine, draft.id.into(), &profile)?;
        }
        Ok(())
    }
}
