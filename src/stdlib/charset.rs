//! Character sets, by the names that Java gives them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, WINDOWS_1252};
use std::borrow::Cow;

/// encoding_rs follows browsers, which take ASCII and Latin-1 for Windows-1252. Java keeps the three apart.
#[derive(Clone, Copy)]
pub enum Charset {
    /// Each byte up to this one is the code point of the same number.
    UpTo(u8),
    /// Big-endian, unless a byte-order mark says otherwise.
    Utf16,
    Other(&'static Encoding),
}

impl Charset {
    pub const UTF_8: Charset = Charset::Other(UTF_8);

    pub fn named(name: &str) -> Option<Charset> {
        let name = name.to_ascii_lowercase();
        Some(match Encoding::for_label_no_replacement(name.as_bytes())? {
            encoding if encoding == WINDOWS_1252 && !name.contains("1252") => {
                Charset::UpTo(if name.contains("ascii") { 0x7F } else { 0xFF })
            }
            _ if name == "utf-16" => Charset::Utf16,
            encoding => Charset::Other(encoding),
        })
    }

    pub fn is_ascii_compatible(self) -> bool {
        match self {
            Charset::UpTo(_) => true,
            Charset::Utf16 => false,
            Charset::Other(encoding) => encoding.is_ascii_compatible(),
        }
    }

    /// Java writes a question mark for a character that the set lacks.
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Charset::UpTo(last) => text
                .chars()
                .map(|letter| u8::try_from(letter).ok().filter(|&byte| byte <= last).unwrap_or(b'?'))
                .collect(),
            Charset::Utf16 => {
                [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_be_bytes).collect()
            }
            Charset::Other(encoding) => {
                let is_lacking =
                    |letter: char| encoding != UTF_8 && encoding.encode(letter.encode_utf8(&mut [0; 4])).2;
                encoding.encode(&text.replace(is_lacking, "?")).0.into()
            }
        }
    }

    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self {
            Charset::UpTo(last) => bytes
                .iter()
                .map(|&byte| if byte <= last { byte.into() } else { char::REPLACEMENT_CHARACTER })
                .collect(),
            Charset::Utf16 => UTF_16BE.decode(bytes).0,
            Charset::Other(encoding) => encoding.decode_without_bom_handling(bytes).0,
        }
    }
}
