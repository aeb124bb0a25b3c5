//! An email as an `.eml` file. Nothing that Apex wrote can add a header, a recipient or a part.

use crate::runtime::{Attachment, Email};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use mail_builder::MessageBuilder;
use mail_builder::headers::HeaderType;
use mail_builder::headers::address::Address;
use mail_builder::headers::content_type::ContentType;
use mail_builder::headers::raw::Raw;
use mail_builder::headers::text::Text;
use mail_builder::mime::MimePart;
use sha2::{Digest, Sha256};
use std::io::{self, Write};

pub(super) fn write(email: &Email, number: usize, file: impl Write) -> io::Result<()> {
    // The library's own marks are random. This one is the same in every run, and no text can hold its own digest.
    let texts = [&email.subject].into_iter().chain(&email.text).chain(&email.html).map(String::as_bytes);
    let contents = texts.chain(email.attachments.iter().map(|attachment| &attachment.body[..]));
    let start = Sha256::new_with_prefix(format!("{number} {}", email.sent_at.0));
    let digest = contents.fold(start, Digest::chain_update).finalize();
    let mark: String = digest[..16].iter().map(|byte| format!("{byte:02x}")).collect();
    let mut message = MessageBuilder::new()
        .message_id(format!("{mark}@apexbox.invalid"))
        .date(email.sent_at.0.div_euclid(1000))
        .header("From", sender(email))
        .header("Subject", verbatim(&email.subject).map_or_else(|| Text::new(&email.subject).into(), raw));
    let lists =
        [("Reply-To", email.reply_to.as_slice()), ("To", &email.to), ("Cc", &email.cc), ("Bcc", &email.bcc)];
    for (header, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        message = message.header(
            header,
            Address::new_list(list.iter().map(|text| Address::from(address(text))).collect()),
        );
    }
    let text =
        (email.text.is_some() || email.html.is_none()).then(|| MimePart::new("text/plain", email.body()));
    let html = email.html.as_deref().map(|html| MimePart::new("text/html", html));
    let body = multipart("alternative", &mark, text.into_iter().chain(html).collect());
    let parts = [body].into_iter().chain(email.attachments.iter().map(attached)).collect();
    message.body(multipart("mixed", &mark, parts)).write_to(file)
}

fn sender(email: &Email) -> HeaderType<'_> {
    let (name, address) = (email.sender_name.as_deref(), address(&email.from));
    match name.and_then(verbatim) {
        Some(name) => raw(format!("{name} <{address}>")),
        None => Address::new_address(name, address).into(),
    }
}

fn address(text: &str) -> String {
    text.replace(|sign: char| sign.is_control() || "<>(),;:\"\\ ".contains(sign), "")
}

/// Text that looks like an encoded word of RFC 2047, in such words. The library would leave it for readers to decode.
fn verbatim(text: &str) -> Option<String> {
    let signs: Vec<char> = text.contains("=?").then(|| text.chars().collect())?;
    let word = |signs: &[char]| format!("=?utf-8?B?{}?=", STANDARD.encode(String::from_iter(signs)));
    Some(signs.chunks(9).map(word).collect::<Vec<_>>().join(" "))
}

fn raw<'e>(header: String) -> HeaderType<'e> {
    Raw::new(header).into()
}

fn multipart<'e>(kind: &str, mark: &str, parts: Vec<MimePart<'e>>) -> MimePart<'e> {
    match <[_; 1]>::try_from(parts) {
        Ok([only]) => only,
        Err(parts) => {
            let media_type = ContentType::new(format!("multipart/{kind}"));
            MimePart::new(media_type.attribute("boundary", format!("{kind}-{mark}")), parts)
        }
    }
}

fn attached(attachment: &Attachment) -> MimePart<'_> {
    let is_token = |text: &str| {
        (1..128).contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    };
    // RFC 2045 bars base64 from the composite types.
    let is_composite = |kind: &str| ["multipart", "message"].iter().any(|it| it.eq_ignore_ascii_case(kind));
    let is_media_type = |text: &&str| {
        text.split_once('/')
            .is_some_and(|(kind, rest)| is_token(kind) && is_token(rest) && !is_composite(kind))
    };
    let media_type = attachment.content_type.as_deref().and_then(|text| text.split(';').next());
    let media_type = media_type.map(str::trim).filter(is_media_type);
    MimePart::new(media_type.unwrap_or("application/octet-stream"), &attachment.body[..])
        .attachment(&attachment.name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::primitive::Datetime;

    fn written(text: &str) -> String {
        let email = Email {
            sent_at: Datetime(0),
            from: text.into(),
            sender_name: Some(text.into()),
            reply_to: Some(text.into()),
            to: vec!["a@example.com".into(), text.into()],
            cc: Vec::new(),
            bcc: Vec::new(),
            subject: text.into(),
            text: Some("Hello".into()),
            html: Some("<p>Hello</p>".into()),
            attachments: vec![Attachment {
                name: text.into(),
                content_type: Some(text.into()),
                body: text.into(),
            }],
        };
        let mut file = Vec::new();
        write(&email, 1, &mut file).unwrap();
        String::from_utf8(file).unwrap()
    }

    #[test]
    fn text_from_apex_adds_no_header() {
        let eml = written("x\r\nX-Forged: 1");
        for expected in
            ["Date: Thu, 1 Jan 1970 00:00:00 +0000\r\n", "\r\nTo: <a@example.com>,", "\r\n\r\nHello\r\n"]
        {
            assert!(eml.contains(expected), "{eml}");
        }
        assert!(!eml.contains("\nX-Forged") && eml.contains("Type: application/octet-stream"), "{eml}");
    }

    #[test]
    fn an_attachment_keeps_a_type_that_has_parameters() {
        assert!(written("text/csv; charset=UTF-8").contains("Content-Type: text/csv\r\n"));
    }

    #[test]
    fn text_that_looks_encoded_is_not_decoded() {
        let eml = written("=?x?q?y?=");
        assert!(eml.contains("\r\nSubject: =?utf-8?B?PT94P3E/eT89?=\r\n"), "{eml}");
        assert!(eml.contains("\r\nFrom: =?utf-8?B?PT94P3E/eT89?= <"), "{eml}");
    }

    #[test]
    fn long_text_keeps_to_the_lines_of_mime_and_is_the_same_in_every_run() {
        let long = "😀".repeat(200);
        assert!(written(&long).lines().all(|line| line.len() <= 998));
        assert_eq!(written(&long), written(&long));
    }
}
