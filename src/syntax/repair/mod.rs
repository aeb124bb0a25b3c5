//! Mends code that a web page or a word processor has damaged. No repair adds or removes a line.

mod characters;
mod entities;
mod type_arguments;

use super::ast::BinOp;
use super::lexer::Tok;
use super::{Diagnostic, Entry, Fix, Problem, Source, SourceRef, Span};
use crate::name::intern;
use logos::Logos;
use std::ops::Range;

/// One repair can bring another to light, as `&amp;#8216;` does twice.
const MAX_ROUNDS: usize = 6;
/// A longer text was not pasted from a page, and is not worth the searching.
const MAX_BYTES: usize = 256 << 10;

pub struct Repaired {
    pub source: SourceRef,
    /// Each is an error with its `fixes`, in the text as the repairs before it left it.
    pub repairs: Vec<Problem>,
}

/// `None` if there is nothing that can be repaired. A clean source costs one pass of the lexer.
pub fn repair(mut source: SourceRef, entry: Entry) -> Option<Repaired> {
    let mut repairs = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let is_suspect = source.text.len() <= MAX_BYTES && may_be_damaged(&source.text);
        let found = if is_suspect { damage(source, entry) } else { Vec::new() };
        if found.is_empty() {
            break;
        }
        repairs.extend(Problem::all_in(source, &found));
        source = intern(Source::new(&source.name, apply(&source.text, &found)));
    }
    (!repairs.is_empty()).then_some(Repaired { source, repairs })
}

fn damage(source: &Source, entry: Entry) -> Vec<Diagnostic> {
    let (_, tree) = super::parse(&source.text, entry);
    if tree.diagnostics.is_empty() {
        // `List&lt;Id&gt; ids;` parses, as three statements.
        let escaped = entities::escaped(&source.text);
        return escaped.map_or_else(|| type_arguments::lost(source, &tree), |entities| vec![entities]);
    }
    tree.diagnostics.into_iter().filter(|diagnostic| !diagnostic.fixes.is_empty()).collect()
}

/// The damage that keeps a text from parsing. Only for a text that does not parse.
pub(super) fn damaged_characters(text: &str) -> Vec<Diagnostic> {
    if text.len() > MAX_BYTES {
        return Vec::new();
    }
    entities::escaped(text).map_or_else(|| characters::damaged(text), |entities| vec![entities])
}

fn may_be_damaged(text: &str) -> bool {
    const LESS: Tok = Tok::RelOp(BinOp::Lt);
    let is = |word: &Range<usize>, names: &[&str]| {
        names.iter().any(|name| name.len() == word.len() && text[word.clone()].eq_ignore_ascii_case(name))
    };
    let (mut earlier, mut previous) = ((Tok::Semi, 0..0), (Tok::Semi, 0..0));
    for (tok, range) in Tok::lexer(text).spanned() {
        let Ok(tok) = tok else { return true };
        let is_suspect = match (earlier.0, previous.0, tok) {
            (_, Tok::Semi | Tok::LBrace | Tok::RBrace, Tok::Question | Tok::Coalesce) => true,
            (_, LESS, Tok::MulOp(BinOp::Div)) | (Tok::Amp, Tok::Ident, Tok::Semi) => true,
            (_, _, LESS) => false,
            (Tok::Dot, Tok::Ident, _) => is(&previous.1, &["Batchable"]),
            (_, Tok::Ident, _) if is(&previous.1, type_arguments::COLLECTIONS) => {
                matches!(tok, Tok::Ident | Tok::RParen) || is(&earlier.1, &["new"])
            }
            _ => false,
        };
        if is_suspect {
            return true;
        }
        (earlier, previous) = (previous, (tok, range));
    }
    false
}

fn apply(text: &str, diagnostics: &[Diagnostic]) -> String {
    let mut fixes: Vec<&Fix> = diagnostics.iter().flat_map(|diagnostic| &diagnostic.fixes).collect();
    fixes.sort_by_key(|fix| fix.span.0);
    let (mut mended, mut done) = (String::with_capacity(text.len()), 0);
    for fix in fixes {
        if let Some(kept) = text.get(done..fix.span.0 as usize) {
            mended.extend([kept, &fix.replacement]);
            done = fix.span.1 as usize;
        }
    }
    mended + &text[done..]
}

fn fix(start: usize, length: usize, replacement: impl Into<String>) -> Fix {
    Fix { span: Span(start as u32, (start + length) as u32), replacement: replacement.into() }
}

/// One error for all the damage of one kind, shown at its first place.
fn one_for_all(message: &str, label: &str, fixes: Vec<Fix>) -> Option<Diagnostic> {
    let span = fixes.first()?.span;
    let label = match fixes.len() - 1 {
        0 => label.to_owned(),
        1 => format!("{label}, here and in one more place"),
        others => format!("{label}, here and in {others} more places"),
    };
    Some(repairable(span, message.into(), label, fixes))
}

fn repairable(span: Span, message: String, label: String, fixes: Vec<Fix>) -> Diagnostic {
    let error = Diagnostic::error(span, message).with_label(label);
    Diagnostic { fixes, ..error.with_help("`apexbox check --fix` writes this repair") }
}
