//! Java's named character classes, spelt for the engine.

pub const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// The inside of the class that `\d`, `\w`, `\s`, `\h` or `\v` stands for. Java's are ASCII unless asked.
pub fn shorthand(letter: char, unicode: bool) -> Option<&'static str> {
    Some(match (letter.to_ascii_lowercase(), unicode) {
        ('d', false) => "0-9",
        ('w', false) => "0-9A-Za-z_",
        ('s', false) => r"\x09-\x0D\x20",
        ('d', true) => r"\d",
        ('w', true) => r"\w",
        ('s', true) => r"\s",
        ('h', _) => r"\x09\p{Zs}\x{180E}",
        ('v', _) => r"\x0A-\x0D\x{85}\x{2028}\x{2029}",
        _ => return None,
    })
}

/// The inside of the class that `\p{name}` stands for.
pub fn property(name: &str, unicode: bool) -> Option<String> {
    let known = match name {
        "Lower" | "Upper" | "Alpha" | "Digit" | "Space" | "Punct" | "Cntrl" if unicode => {
            return Some(format!(r"\p{{{name}}}"));
        }
        "Alnum" if unicode => r"\p{Alphabetic}\d",
        "Lower" => "a-z",
        "Upper" => "A-Z",
        "Alpha" => "A-Za-z",
        "Digit" => "0-9",
        "Alnum" => "0-9A-Za-z",
        "XDigit" => "0-9A-Fa-f",
        "Punct" => r"\x21-\x2F\x3A-\x40\x5B-\x60\x7B-\x7E",
        "Graph" => r"\x21-\x7E",
        "Print" => r"\x20-\x7E",
        "Blank" => r"\x09\x20",
        "Cntrl" => r"\x00-\x1F\x7F",
        "Space" => r"\x09-\x0D\x20",
        "ASCII" | "InBasicLatin" | "InBasic_Latin" => r"\x00-\x7F",
        "InLatin-1Supplement" | "InLatin_1_Supplement" => r"\x{80}-\x{FF}",
        "InCombiningDiacriticalMarks" => r"\x{300}-\x{36F}",
        "InGreek" => r"\x{370}-\x{3FF}",
        "InCyrillic" => r"\x{400}-\x{4FF}",
        "InHebrew" => r"\x{590}-\x{5FF}",
        "InArabic" => r"\x{600}-\x{6FF}",
        "InHiragana" => r"\x{3040}-\x{309F}",
        "InKatakana" => r"\x{30A0}-\x{30FF}",
        "InCJKUnifiedIdeographs" => r"\x{4E00}-\x{9FFF}",
        "javaLowerCase" => r"\p{Lowercase}",
        "javaUpperCase" => r"\p{Uppercase}",
        "javaLetter" => r"\p{L}",
        "javaDigit" => r"\d",
        "javaLetterOrDigit" => r"\p{L}\d",
        "javaWhitespace" => r"\x1C-\x1F[\s&&[^\x{85}\x{A0}\x{2007}\x{202F}]]",
        _ if name.starts_with("In") || name.starts_with("java") => return None,
        _ => return Some(format!(r"\p{{{}}}", name.strip_prefix("Is").unwrap_or(name))),
    };
    Some(known.into())
}
