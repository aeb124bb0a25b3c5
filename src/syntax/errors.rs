//! The wording of syntax errors, and where they point.

use super::ast::{LitKind, Span, Tree};
use super::lexer::{Spanned, Tok, lex};
use super::{Diagnostic, Source};
use lalrpop_util::ParseError;
use std::convert::Infallible;

/// To word an error the parser walks its whole stack, which may be long.
const MAX_ERRORS: usize = 200;

type Error = ParseError<u32, Tok, Infallible>;

/// Reports an error that the parser has got past, or else gives it back to end the parse as the last one.
pub(super) fn recover(tree: &mut Tree, src: &str, error: Error) -> Result<(), Error> {
    if tree.diagnostics.len() + 1 >= MAX_ERRORS {
        return Err(error);
    }
    syntax_error(tree, src, error);
    Ok(())
}

pub(super) fn syntax_error(tree: &mut Tree, src: &str, error: Error) {
    let ((start, tok, end), expected) = match error {
        ParseError::UnrecognizedToken { token, expected } => (token, expected),
        ParseError::UnrecognizedEof { location, expected } => ((location, Tok::Eof, location), expected),
        ParseError::InvalidToken { location } => ((location, Tok::Invalid, location), Vec::new()),
        ParseError::ExtraToken { token } => (token, Vec::new()),
        ParseError::User { error } => match error {},
    };
    let rest = src.get(start as usize..).unwrap_or("");
    let text = src.get(start as usize..end as usize).unwrap_or("");
    let found = match tok {
        Tok::UnclosedComment => return tree.report(Span(start, start + 2), "unclosed comment"),
        Tok::Invalid if text.starts_with('\'') => return tree.report(Span(start, end), "unclosed string"),
        Tok::Eof => "end of input".to_owned(),
        Tok::ExprEnd => "end of expression".to_owned(),
        _ => format!("`{text}`"),
    };
    let message = match summarise(&expected) {
        names if names.is_empty() => format!("unexpected {found}"),
        names => format!("expected {}, found {found}", names.join(" or ")),
    };
    let help = advice(rest).map(str::to_owned);
    tree.diagnostics.push(Diagnostic { help, ..Diagnostic::error(Span(start, end), message) });
}

/// What to do about code that starts with a habit from another language, or from a web page.
fn advice(code: &str) -> Option<&'static str> {
    const ADVICE: &[(&[&str], &str)] = &[
        (&["\"", "“", "”"], "Apex strings take straight single quotes: 'text'"),
        (&["...", "…"], "this stands for code that was left out; write that code, or remove it"),
        (&["%%%"], "this is a placeholder that a build tool fills in; remove it, or run that tool"),
        (&["%"], "Apex has no % operator; use Math.mod(a, b)"),
        (&["#"], "Apex comments start with //"),
        (&["–", "—"], "a web page changed `-` or `--` into a dash here; type the one that is meant"),
    ];
    let applies = |starts: &[&str]| starts.iter().any(|start| code.starts_with(start));
    ADVICE.iter().find(|(starts, _)| applies(starts)).map(|(_, advice)| *advice)
}

/// Folds LALRPOP's list of acceptable terminals into a few words.
fn summarise(expected: &[String]) -> Vec<String> {
    const CLOSERS: &[&str] = &[";", ",", ")", "]", "}", "{", ":", "=>"];
    let names: Vec<&str> = expected.iter().map(|name| name.trim_matches('"')).collect();
    let has = |name| names.contains(&name);
    if has("return") {
        return vec!["a statement".to_owned()];
    }
    if has("new") {
        return vec!["an expression".to_owned()];
    }
    if has("class") && has("identifier") {
        return vec!["a declaration".to_owned()];
    }
    // After a complete operand any operator may follow; what is missing is the closer.
    let after_operand = has("&&");
    names
        .iter()
        .filter(|name| !after_operand || CLOSERS.contains(name))
        .filter(|name| !matches!(**name, "type <" | "[]" | ".class" | "integer"))
        .map(|name| match *name {
            "identifier" | "literal" | "modifier" | "query option" | "end of expression" => {
                (*name).to_owned()
            }
            _ => format!("`{}`", name.trim_start_matches("type ").trim_start_matches("bind ")),
        })
        .collect()
}

/// Checks a word that the grammar takes as an identifier.
pub(super) fn expect_word(tree: &mut Tree, src: &str, word: Span, allowed: &[&str]) {
    let text = &src[word.0 as usize..word.1 as usize];
    if !allowed.iter().any(|name| text.eq_ignore_ascii_case(name)) {
        tree.report(word, format!("expected `{}`, found `{text}`", allowed.join("` or `")));
    }
}

/// Checks a literal of a query that has a sign before it.
pub(super) fn expect_number(tree: &mut Tree, signed: Span, kind: LitKind) {
    if !matches!(kind, LitKind::Int | LitKind::Long | LitKind::Decimal | LitKind::Double) {
        tree.report(Span(signed.0, signed.0 + 1), "only a number can have a sign");
    }
}

/// The parser notices a mistake at the first token that cannot follow it, which may be many lines on.
/// Moves such errors back to where the mistake is.
pub(super) fn point_at_causes(src: &str, diagnostics: &mut Vec<Diagnostic>) {
    let (source, tokens) = (Source::new("", src), lex(src, false));
    for diagnostic in diagnostics.iter_mut() {
        blame_the_gap_before(&source, &tokens, diagnostic);
    }
    if let Some((brace, should_have_closed)) = unclosed_brace(&source, &tokens) {
        // What the parser made of the code past that place is of no use.
        diagnostics.retain(|diagnostic| diagnostic.span.0 < should_have_closed);
        let error = Diagnostic::error(brace, "this `{` is never closed");
        diagnostics.push(error.with_help("add the missing `}`"));
    }
}

fn blame_the_gap_before(source: &Source, tokens: &[Spanned], diagnostic: &mut Diagnostic) {
    let at = tokens.partition_point(|token| token.0 < diagnostic.span.0);
    let Some(&(start, previous, end)) = at.checked_sub(1).and_then(|before| tokens.get(before)) else {
        return;
    };
    let found = tokens.get(at).map_or(Tok::Eof, |token| token.1);
    let opens_line = found == Tok::Eof || source.line(start) < source.line(diagnostic.span.0);
    if opens_line && diagnostic.message.starts_with("expected `;`") && diagnostic.help.is_none() {
        diagnostic.span = Span(start, end);
        diagnostic.label = Some("add `;` after this".into());
    } else if (previous, found) == (Tok::Ident, Tok::Ident) && diagnostic.message.starts_with("unexpected") {
        diagnostic.help = Some("a `,`, a `.` or an operator is missing before it".into());
    }
}

/// Where there are more `{` than `}`: the first `{` whose partner is indented less than it is, and the
/// offset of the first line after it that is indented as if it had been closed.
fn unclosed_brace(source: &Source, tokens: &[Spanned]) -> Option<(Span, u32)> {
    let count = |wanted| tokens.iter().filter(|token| token.1 == wanted).count();
    let is_lexed = count(Tok::Invalid) + count(Tok::UnclosedComment) == 0;
    if !is_lexed || count(Tok::LBrace) <= count(Tok::RBrace) {
        return None;
    }
    let indents: Vec<usize> =
        source.text.split('\n').map(|line| line.len() - line.trim_start().len()).collect();
    let indent = |offset| indents.get(source.line(offset) as usize - 1).copied().unwrap_or(0);
    // For each open brace, its token and the indentation of the statement that it belongs to.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut statement_indent = None;
    for (at, &(start, tok, _)) in tokens.iter().enumerate() {
        let own_indent = *statement_indent.get_or_insert_with(|| indent(start));
        match tok {
            Tok::LBrace => open.push((at, own_indent.min(indent(start)))),
            Tok::RBrace if open.last().is_some_and(|&(_, opened)| indent(start) < opened) => break,
            Tok::RBrace => _ = open.pop(),
            _ => {}
        }
        if matches!(tok, Tok::LBrace | Tok::RBrace | Tok::Semi) {
            statement_indent = None;
        }
    }
    let &(at, opened) = open.last()?;
    let (start, _, end) = tokens[at];
    let is_outdented = |offset: &u32| source.line(*offset) > source.line(start) && indent(*offset) <= opened;
    let outdent = tokens[at..].iter().map(|token| token.0).find(is_outdented);
    Some((Span(start, end), outdent.or(tokens.last().map(|last| last.2))?))
}
