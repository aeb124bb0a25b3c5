//! Commands, written so that a shell reads them back.

pub fn command(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    words.into_iter().map(|word| quoted(word.as_ref(), cfg!(windows))).collect::<Vec<_>>().join(" ")
}

/// Double quotes mean the same in every shell, so they are used wherever nothing in them would be expanded.
/// They are the only quotes that cmd.exe knows.
pub fn quoted(word: &str, for_powershell: bool) -> String {
    let is_path_mark = |letter| for_powershell && letter == '\\';
    let is_bare =
        |letter: char| letter.is_alphanumeric() || "-_./:=+".contains(letter) || is_path_mark(letter);
    // PowerShell takes curly quotes for straight ones.
    let is_expanded = |letter: char| "\"“”„$`\\!%".contains(letter) || letter.is_control();
    if !word.is_empty() && word.chars().all(is_bare) {
        word.into()
    } else if !word.contains(|letter| is_expanded(letter) && !is_path_mark(letter)) && !word.ends_with('\\') {
        format!("\"{word}\"")
    } else if for_powershell {
        let doubled = |letter| std::iter::repeat_n(letter, if "'‘’‚‛".contains(letter) { 2 } else { 1 });
        format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn a_shell_expands_nothing() {
        assert_eq!(quoted("Account=5", false), "Account=5");
        assert_eq!(quoted("new Job('a; b')", false), "\"new Job('a; b')\"");
        assert_eq!(quoted("new Job('$HOME')", false), r"'new Job('\''$HOME'\'')'");
        assert_eq!(quoted("new Job('$HOME')", true), "'new Job(''$HOME'')'");
        assert_eq!(quoted("a”; b’", true), "'a”; b’’'");
        assert_eq!(quoted(r"src\Job.cls", true), r"src\Job.cls");
        assert_eq!(quoted(r"my src\Job.cls", true), r#""my src\Job.cls""#);
        assert_eq!(quoted(r"my src\", true), r"'my src\'");
    }
}
