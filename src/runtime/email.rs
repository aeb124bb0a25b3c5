//! A captured email, which is never sent.

use crate::primitive::Datetime;

#[derive(Clone, Debug)]
pub struct Email {
    pub sent_at: Datetime,
    pub from: String,
    pub sender_name: Option<String>,
    pub reply_to: Option<String>,
    pub to: Vec<String>,
    pub cc: Vec<String>,
    pub bcc: Vec<String>,
    pub subject: String,
    pub text: Option<String>,
    pub html: Option<String>,
    pub attachments: Vec<Attachment>,
}

#[derive(Clone, Debug)]
pub struct Attachment {
    pub name: String,
    pub content_type: Option<String>,
    pub body: Vec<u8>,
}

impl Email {
    /// Its plain text, or else its HTML.
    pub fn body(&self) -> &str {
        self.text.as_deref().or(self.html.as_deref()).unwrap_or_default()
    }
}
