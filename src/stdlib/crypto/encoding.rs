//! `EncodingUtil`.

use crate::primitive::Str;
use crate::runtime::{Args, Exc, Fault, Machine, Member, Result, Value, native};
use crate::stdlib::charset::Charset;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

/// The platform reads Base64 with or without its padding.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

pub static MEMBERS: &[Member] = &[
    native("static String base64Encode(Blob bytes)", "As Base64.", |m, args| {
        let bytes = args.required(0)?.blob()?;
        m.allocate(bytes.len() / 3 * 4)?;
        Ok(BASE64.encode(bytes).into())
    }),
    native("static Blob base64Decode(String text)", "Reads Base64, ignoring white space.", base64_decode),
    native("static String convertToHex(Blob bytes)", "As hexadecimal, in small letters.", |m, args| {
        let bytes = args.required(0)?.blob()?;
        m.allocate(bytes.len() * 2)?;
        let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        Ok(digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect::<String>().into())
    }),
    native("static Blob convertFromHex(String text)", "Reads hexadecimal.", |m, args| {
        let text = text(m, args)?;
        let (pairs, []) = text.as_bytes().as_chunks() else {
            return Err(
                Exc::INVALID_PARAMETER.throw("input string must be an even number of characters long")
            );
        };
        let bytes: Option<Vec<u8>> = pairs.iter().map(hex_byte).collect();
        Ok(bytes
            .ok_or_else(|| Exc::INVALID_PARAMETER.throw("input string contains a non-hexadecimal character"))?
            .into())
    }),
    native(
        "static String urlEncode(String text, String charset)",
        "As a form value, with `+` for a space.",
        url_encode,
    ),
    native("static String urlDecode(String text, String charset)", "The inverse of `urlEncode`.", url_decode),
];

fn text(machine: &mut Machine, args: Args) -> Result<Str> {
    let text = args.required(0)?.str()?;
    machine.allocate(text.len())?;
    Ok(text)
}

fn base64_decode(machine: &mut Machine, args: Args) -> Result<Value> {
    let text: String = text(machine, args)?.split_ascii_whitespace().collect();
    let digits = text.trim_end_matches('=');
    // A last digit by itself holds no whole byte, and the platform drops it.
    let is_spare = |last: char| digits.len() % 4 == 1 && last.is_ascii_alphanumeric();
    BASE64.decode(digits.strip_suffix(is_spare).unwrap_or(digits)).map(Value::from).map_err(|_| {
        let stray =
            digits.chars().find(|&digit| !digit.is_ascii_alphanumeric() && !matches!(digit, '+' | '/'));
        Exc::STRING.throw(stray.map_or("Invalid base64 length".into(), |digit| {
            format!("Unrecognized base64 character: {digit}")
        }))
    })
}

fn hex_byte(pair: &[u8; 2]) -> Option<u8> {
    let [high, low] = pair.map(|digit| char::from(digit).to_digit(16));
    Some((high? * 16 + low?) as u8)
}

fn charset(args: Args) -> Result<Charset> {
    let name = args.required(1)?.str()?;
    match Charset::named(&name) {
        Some(charset) if charset.is_ascii_compatible() => Ok(charset),
        Some(_) => Err(Fault::unsupported(format!("URL encoding in {name}"))),
        None => Err(Exc::STRING.throw(format!("Encoding {name} is not supported"))),
    }
}

fn url_encode(machine: &mut Machine, args: Args) -> Result<Value> {
    let (text, charset) = (text(machine, args)?, charset(args)?);
    let encoded: String = form_urlencoded::byte_serialize(&charset.encode(&text)).collect();
    machine.allocate(encoded.len())?;
    Ok(encoded.into())
}

fn url_decode(machine: &mut Machine, args: Args) -> Result<Value> {
    let (text, charset) = (text(machine, args)?.replace('+', " "), charset(args)?);
    let mut pieces = text.split('%');
    let (mut decoded, mut escaped) = (pieces.next().unwrap_or_default().to_owned(), Vec::new());
    let mut pieces = pieces.peekable();
    while let Some(piece) = pieces.next() {
        let malformed = || Exc::STRING.throw("URLDecoder: Illegal hex characters in escape (%) pattern");
        escaped.push(piece.as_bytes().first_chunk().and_then(hex_byte).ok_or_else(malformed)?);
        if piece.len() > 2 || pieces.peek().is_none() {
            decoded += &charset.decode(&std::mem::take(&mut escaped));
            decoded += &piece[2..];
        }
    }
    Ok(decoded.into())
}
