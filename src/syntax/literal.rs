//! The value of a string literal.

/// Decodes `'…'` or `'''…'''`, quotes included. The error is the escape that Apex does not have.
pub fn string_value(literal: &str) -> Result<String, String> {
    match literal.strip_prefix("'''").and_then(|rest| rest.strip_suffix("'''")) {
        Some(block) => unescape(&without_indentation(block)),
        None => unescape(literal.get(1..literal.len().saturating_sub(1)).unwrap_or("")),
    }
}

/// As in Java's text blocks, the indentation that all lines share is not part of the value.
fn without_indentation(block: &str) -> String {
    let block = block.replace("\r\n", "\n");
    let lines: Vec<&str> = block.split(['\n', '\r']).skip(1).collect();
    let indent = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = lines.iter().filter(|line| !line.trim().is_empty()).chain(lines.last()).map(indent).min();
    let trimmed = lines.iter().map(|line| line.get(shared.unwrap_or(0)..).unwrap_or("").trim_end());
    trimmed.collect::<Vec<_>>().join("\n")
}

fn unescape(text: &str) -> Result<String, String> {
    if !text.contains('\\') {
        return Ok(text.into());
    }
    // `\u` escapes are UTF-16 units, and two of them may make one character.
    let mut units = Vec::with_capacity(text.len());
    let mut rest = text.chars();
    while let Some(character) = rest.next() {
        if character != '\\' {
            units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
            continue;
        }
        units.push(match rest.next().unwrap_or(' ') {
            'b' | 'B' => 8,
            't' | 'T' => 9,
            'n' | 'N' => 10,
            'f' | 'F' => 12,
            'r' | 'R' => 13,
            quoted @ ('\'' | '"' | '\\') => quoted as u16,
            'u' => {
                let digits: String = rest.by_ref().take(4).collect();
                let is_whole = digits.len() == 4 && !digits.starts_with('+');
                let unit = u16::from_str_radix(&digits, 16).ok().filter(|_| is_whole);
                unit.ok_or_else(|| format!("\\u{digits}"))?
            }
            other => return Err(format!("\\{other}")),
        });
    }
    Ok(String::from_utf16_lossy(&units))
}
