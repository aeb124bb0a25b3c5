//! Checking a message as the platform does, and making the emails that it stands for.

use super::template::{Merge, Texts, field_of, text};
use crate::dml::is_email_address;
use crate::primitive::RecordId;
use crate::runtime::{Attachment, Email, Fault, Machine, Object, Result, Value};

const MAX_RECIPIENTS: usize = 150;
/// Each email holds its own copy of what the messages may share, and the heap limit sees none of them.
const MAX_TRANSACTION_BYTES: usize = 512 << 20;
/// What an email takes apart from its texts and attachments.
const ENVELOPE_BYTES: usize = 1024;

#[derive(Clone, Default)]
struct BytesDrafted(usize);

/// Why the platform would not send a message.
pub(super) struct Refusal {
    pub code: &'static str,
    pub message: String,
    pub fields: Vec<String>,
    pub target: Option<RecordId>,
}

enum Problem {
    Refused(Refusal),
    Fault(Fault),
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Problem {
        Problem::Fault(fault)
    }
}

type Checked<T> = std::result::Result<T, Problem>;

fn refusal(code: &'static str, message: impl Into<String>, fields: &[&str]) -> Problem {
    let fields = fields.iter().map(|field| field.to_string()).collect();
    Problem::Refused(Refusal { code, message: message.into(), fields, target: None })
}

pub(super) fn emails(
    machine: &mut Machine,
    message: &Object,
) -> Result<std::result::Result<Vec<Email>, Refusal>> {
    let mut draft = Draft { machine, message };
    let is_mass = message.class().name == "MassEmailMessage";
    match if is_mass { draft.mass() } else { draft.single().map(|email| vec![email]) } {
        Ok(emails) => Ok(Ok(emails)),
        Err(Problem::Fault(fault)) => Err(fault),
        Err(Problem::Refused(refusal)) => {
            let target = message.field("targetObjectId").and_then(|target| target.id()).ok();
            Ok(Err(Refusal { target, ..refusal }))
        }
    }
}

struct Draft<'a> {
    machine: &'a mut Machine,
    message: &'a Object,
}

impl Draft<'_> {
    /// Counts what has just been copied.
    fn count(&mut self, bytes: usize) -> Result<()> {
        let BytesDrafted(total) = self.machine.transaction.extensions.get_mut();
        *total += bytes;
        if *total > MAX_TRANSACTION_BYTES {
            return Err(Fault::refused(
                format!("The emails of one transaction take more than {} MiB", MAX_TRANSACTION_BYTES >> 20),
                "Send fewer or smaller emails in each transaction.",
            ));
        }
        self.machine.work(bytes / 16)
    }

    fn text(&mut self, name: &str) -> Result<Option<String>> {
        let text = text(self.message.field(name)?);
        self.count(text.as_ref().map_or(0, String::len))?;
        Ok(text)
    }

    fn id(&self, name: &str) -> Result<Option<RecordId>> {
        Ok(self.message.field(name)?.id().ok())
    }

    fn is_on(&self, name: &str) -> Result<bool> {
        Ok(self.message.field(name)?.bool().unwrap_or(false))
    }

    fn items(&mut self, name: &str) -> Result<Vec<Value>> {
        self.message.field(name)?.present().map_or(Ok(Vec::new()), |list| self.machine.drain(list))
    }

    fn stored(&mut self, id: RecordId, name: &str) -> Result<Option<String>> {
        field_of(self.machine, id, name).map(text)
    }

    fn single(&mut self) -> Checked<Email> {
        let merge = Merge { who: self.id("targetObjectId")?, what: self.id("whatId")? };
        let mut to = self.addresses("toAddresses")?;
        let (cc, bcc) = (self.addresses("ccAddresses")?, self.addresses("bccAddresses")?);
        if merge.who.is_some() && self.is_on("treatTargetObjectAsRecipient")? {
            to.insert(0, self.target_address(merge)?);
        }
        match to.len() + cc.len() + bcc.len() {
            0 => {
                return Err(refusal(
                    "REQUIRED_FIELD_MISSING",
                    "Missing target address (target, to, cc, bcc)",
                    &[],
                ));
            }
            1..=MAX_RECIPIENTS => {}
            _ => return Err(refusal("LIMIT_EXCEEDED", "Too many recipients.", &[])),
        }
        let own = Texts {
            subject: self.text("subject")?,
            text: self.text("plainTextBody")?,
            html: self.text("htmlBody")?,
        };
        let texts = match self.id("templateId")? {
            Some(_) if merge.who.is_none() => {
                return Err(refusal("REQUIRED_FIELD_MISSING", "Missing targetObjectId with template", &[]));
            }
            Some(template) => self.template(template, merge)?,
            None if own.text.is_none() && own.html.is_none() => {
                return Err(refusal("REQUIRED_FIELD_MISSING", "Email body is required.", &[]));
            }
            None if self.is_on("treatBodiesAsTemplate")? => self.merged(own, merge)?,
            None => own,
        };
        let mut email = self.email(to, texts)?;
        email.bcc.extend(bcc);
        if let Some(sender) = self.id("orgWideEmailAddressId")? {
            let address = self.stored(sender, "Address")?;
            email.from = address
                .ok_or_else(|| refusal("INVALID_ID_FIELD", "Org-Wide Email provided is not valid.", &[]))?;
            email.sender_name = self.stored(sender, "DisplayName")?;
        }
        Ok(Email { cc, attachments: self.attachments()?, ..email })
    }

    fn mass(&mut self) -> Checked<Vec<Email>> {
        let (targets, subjects) = (self.items("targetObjectIds")?, self.items("whatIds")?);
        if targets.is_empty() {
            return Err(refusal(
                "REQUIRED_FIELD_MISSING",
                "Missing target object ids (contact, lead or user)",
                &[],
            ));
        }
        let template = self.id("templateId")?;
        let template =
            template.ok_or_else(|| refusal("REQUIRED_FIELD_MISSING", "Missing template ID", &[]))?;
        let one = |(at, target)| {
            let merge = Merge::of(target, subjects.get(at).unwrap_or(&Value::Null));
            let (to, texts) = (self.target_address(merge)?, self.template(template, merge)?);
            Ok(self.email(vec![to], texts)?)
        };
        targets.iter().enumerate().map(one).collect()
    }

    fn template(&mut self, id: RecordId, merge: Merge) -> Checked<Texts> {
        let texts = Texts::of_template(self.machine, id)?;
        let texts =
            texts.ok_or_else(|| refusal("INVALID_ID_FIELD", "Invalid templateId", &["templateId"]))?;
        Ok(self.merged(texts, merge)?)
    }

    fn merged(&mut self, texts: Texts, merge: Merge) -> Result<Texts> {
        let texts = texts.merged(self.machine, merge)?;
        self.count([&texts.subject, &texts.text, &texts.html].into_iter().flatten().map(String::len).sum())?;
        Ok(texts)
    }

    fn email(&mut self, to: Vec<String>, Texts { subject, text, html }: Texts) -> Result<Email> {
        self.count(ENVELOPE_BYTES)?;
        let from = self.stored(self.machine.org.user, "Email")?.unwrap_or_default();
        Ok(Email {
            sent_at: self.machine.now(),
            sender_name: self.text("senderDisplayName")?,
            reply_to: self.text("replyTo")?,
            to,
            cc: Vec::new(),
            bcc: self.is_on("bccSender")?.then(|| from.clone()).into_iter().collect(),
            from,
            subject: subject.unwrap_or_default(),
            text,
            html,
            attachments: Vec::new(),
        })
    }

    /// An entry of a list is an address, or the Id of someone who has one.
    fn addresses(&mut self, list: &str) -> Checked<Vec<String>> {
        let entries = self.items(list)?;
        let resolve = |entry: Value| {
            let written = text(entry).unwrap_or_else(|| "null".into());
            self.count(written.len())?;
            let address = match RecordId::parse(&written) {
                Some(id) => self.stored(id, "Email")?,
                None => Some(written.trim().to_owned()),
            };
            let invalid = || format!("Email address is invalid: {written}");
            address
                .filter(|address| is_email_address(address))
                .ok_or_else(|| refusal("INVALID_EMAIL_ADDRESS", invalid(), &[list, &written]))
        };
        entries.into_iter().map(resolve).collect()
    }

    fn target_address(&mut self, merge: Merge) -> Checked<String> {
        let object = merge.who.and_then(|id| self.machine.program.schema.object_of(id));
        let (Some(target), Some(kind @ ("Contact" | "Lead" | "User"))) =
            (merge.who, object.map(|object| object.name.as_str()))
        else {
            let message = "Only User, Contact, Lead, or Person objects are allowed for targetObjectId.";
            return Err(refusal("INVALID_TYPE_FOR_OPERATION", message, &["targetObjectId"]));
        };
        if kind == "User" && self.is_on("saveAsActivity")? {
            let message = "saveAsActivity must be false when sending mail to users.";
            return Err(refusal("INVALID_SAVE_AS_ACTIVITY_FLAG", message, &["saveAsActivity", "true"]));
        }
        if kind == "User" && merge.what.is_some() {
            return Err(refusal(
                "INVALID_ID_FIELD",
                "WhatId is not available for sending emails to UserIds.",
                &[],
            ));
        }
        let message = "The target object's email address \"null\" is not valid";
        self.stored(target, "Email")?.ok_or_else(|| refusal("INVALID_EMAIL_ADDRESS", message, &[]))
    }

    fn attachments(&mut self) -> Checked<Vec<Attachment>> {
        let mut attachments = Vec::new();
        for file in self.items("fileAttachments")? {
            let field = |name| file.object()?.field(name);
            let name = text(field("fileName")?);
            attachments.push(self.attachment(name, text(field("contentType")?), &field("body")?)?);
        }
        for id in [self.items("entityAttachments")?, self.items("documentAttachments")?].concat() {
            let id = id.id()?;
            let body = field_of(self.machine, id, "VersionData")?;
            let body = if body.is_null() { field_of(self.machine, id, "Body")? } else { body };
            let name = self.stored(id, "PathOnClient")?.or(self.stored(id, "Name")?);
            let content_type = self.stored(id, "ContentType")?;
            attachments.push(self.attachment(name, content_type, &body)?);
        }
        Ok(attachments)
    }

    fn attachment(
        &mut self,
        name: Option<String>,
        content_type: Option<String>,
        body: &Value,
    ) -> Checked<Attachment> {
        let missing = |what| {
            refusal(
                "REQUIRED_FIELD_MISSING",
                format!("No {what} supplied for the file attachment."),
                &["fileAttachments"],
            )
        };
        let body = body.blob().map_err(|_| missing("body"))?;
        let name = name.ok_or_else(|| missing("file name"))?;
        self.count(body.len() + name.len() + content_type.as_ref().map_or(0, String::len))?;
        Ok(Attachment { name, content_type, body: body.to_vec() })
    }
}
