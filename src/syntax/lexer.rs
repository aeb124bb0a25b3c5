//! Raw tokens. Every word leaves the lexer as `Ident`; `token_pass` decides which are keywords.

use crate::syntax::ast::{BinOp, DmlOp, LitKind, Modifier, QueryFlag};
use logos::{Filter, Lexer, Logos};

/// A token with its start and end byte offsets, in the shape LALRPOP consumes.
pub type Spanned = (u32, Tok, u32);

#[rustfmt::skip]
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\f\u{a0}\u{feff}]+")]
#[logos(skip(r"//[^\r\n]*", allow_greedy = true))]
pub enum Tok {
    #[regex(r"[A-Za-z_$][A-Za-z0-9_$]*")] Ident,
    #[regex(r"[0-9]+")] Int,
    #[regex(r"[0-9]+[lL]", |_| LitKind::Long)]
    #[regex(r"[0-9]*\.[0-9]+", |_| LitKind::Decimal)]
    #[regex(r"([0-9]*\.)?[0-9]+[dD]", |_| LitKind::Double)]
    #[token("'", string)]
    Lit(LitKind),

    #[token("(")] LParen, #[token(")")] RParen,
    #[token("{")] LBrace, #[token("}")] RBrace,
    #[token("[")] LBracket, #[token("]")] RBracket,
    #[token(";")] Semi, #[token(",")] Comma, #[token(":")] Colon, #[token("@")] At,
    #[token(".")] Dot, #[token("?.")] SafeDot,
    #[token("?")] Question, #[token("??")] Coalesce, #[token("=>")] Arrow,
    #[token("!")] Bang, #[token("~")] Tilde, #[token("++")] Inc, #[token("--")] Dec,
    #[token("+")] Plus, #[token("-")] Minus,
    #[token("&")] Amp, #[token("|")] Pipe, #[token("^")] Caret,
    #[token("&&")] AndAnd, #[token("||")] OrOr, #[token("=")] Assign,

    // One terminal per precedence level keeps the tables and the "expected" lists small.
    #[token("*", |_| BinOp::Mul)] #[token("/", |_| BinOp::Div)]
    MulOp(BinOp),
    #[token("<<", |_| BinOp::Shl)]
    ShiftOp(BinOp),
    // `>` is always lexed alone; the token pass builds `>=`, `>>`, `>>>`, `>>=` and `>>>=`.
    #[token("<", |_| BinOp::Lt)] #[token("<=", |_| BinOp::Le)] #[token(">", |_| BinOp::Gt)]
    RelOp(BinOp),
    #[token("==", |_| BinOp::Eq)] #[token("!=", |_| BinOp::Ne)] #[token("<>", |_| BinOp::Ne)]
    #[token("===", |_| BinOp::Same)] #[token("!==", |_| BinOp::NotSame)]
    EqOp(BinOp),
    #[token("+=", |_| BinOp::Add)] #[token("-=", |_| BinOp::Sub)]
    #[token("*=", |_| BinOp::Mul)] #[token("/=", |_| BinOp::Div)]
    #[token("&=", |_| BinOp::BitAnd)] #[token("|=", |_| BinOp::BitOr)]
    #[token("^=", |_| BinOp::BitXor)] #[token("<<=", |_| BinOp::Shl)]
    AssignOp(BinOp),

    /// Closed comments are skipped; only an unclosed one becomes a token.
    #[token("/*", block_comment)] UnclosedComment,
    /// Lexical errors are tokens that no rule accepts, so parser recovery covers them too.
    Invalid,

    // Everything below is made by the token pass.
    StartFile, StartScript, StartQuery, StartType, Eof,
    TypeOpen, TypeClose, CastOpen, QueryOpen, Dims, DotClass, BindOpen, ExprEnd,
    Modifier(Modifier), Dml(DmlOp), Merge, AsUser, AsSystem, RunAs,
    Class, Interface, Enum, Trigger, On, Extends, Implements,
    If, Else, For, While, Do, SwitchOn, When, Try, Catch, Finally,
    Return, Throw, Break, Continue, New, This, Super, Instanceof,
    // SOQL and SOSL.
    Select, From, As, Using, Where, With, DataCategory, GroupBy, Having, OrderBy, Asc, Desc,
    NullsFirst, NullsLast, Limit, Offset, And, Or, Not, In, Like, Includes, Excludes,
    Typeof, Then, End, Find, Returning, Flag(QueryFlag),
}

fn block_comment(lex: &mut Lexer<Tok>) -> Filter<()> {
    let rest = lex.remainder().as_bytes();
    match memchr::memchr_iter(b'/', rest).find(|&at| rest[..at].ends_with(b"*")) {
        Some(at) => {
            lex.bump(at + 1);
            Filter::Skip
        }
        None => {
            lex.bump(rest.len());
            Filter::Emit(())
        }
    }
}

/// Finds the end of `'...'` or `'''...'''`. Escapes are decoded later, from the span.
fn string(lex: &mut Lexer<Tok>) -> Option<LitKind> {
    let rest = lex.remainder().as_bytes();
    let multiline = rest.strip_prefix(b"''").is_some_and(|after| {
        matches!(after.iter().find(|byte| !matches!(byte, b' ' | b'\t')), Some(b'\n' | b'\r'))
    });
    let (mut at, close): (usize, &[u8]) = if multiline { (2, b"'''") } else { (0, b"'") };
    while at < rest.len() {
        match rest[at] {
            b'\\' => at += 1,
            b'\n' | b'\r' if !multiline => break,
            b'\'' if rest[at..].starts_with(close) => {
                lex.bump(at + close.len());
                return Some(LitKind::String);
            }
            _ => {}
        }
        at += 1;
    }
    lex.bump(at.min(rest.len()));
    None
}

/// Literals that exist only inside a query: in Apex proper `2024-01-31` is a subtraction.
#[derive(Logos)]
enum QueryLiteral {
    #[regex(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")]
    Date,
    #[regex(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[Tt][0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]+)?([Zz]|[+-][0-9]{2}(:?[0-9]{2})?)")]
    DateTime,
    #[regex(r"[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]+)?[Zz]?")]
    Time,
    #[regex(r"[A-Za-z]{3}[0-9]+\.[0-9]+")]
    Currency,
}

/// The kind and byte length of the query-only literal that `text` starts with, if any.
pub fn query_literal(text: &str) -> Option<(LitKind, u32)> {
    let mut lex = QueryLiteral::lexer(text);
    let kind = match lex.next()?.ok()? {
        QueryLiteral::Date => LitKind::Date,
        QueryLiteral::DateTime => LitKind::DateTime,
        QueryLiteral::Time => LitKind::Time,
        QueryLiteral::Currency => LitKind::Currency,
    };
    Some((kind, lex.span().end as u32))
}

/// Lexes all of `src`, which must be shorter than 4 GiB.
pub fn lex(src: &str, dynamic_query: bool) -> Vec<Spanned> {
    let mut out = Vec::with_capacity(src.len() / 6);
    let mut lex = Tok::lexer(src);
    while let Some(tok) = lex.next() {
        let mut tok = tok.unwrap_or(Tok::Invalid);
        // In `FIND {term}` the braces hold free text.
        if dynamic_query
            && tok == Tok::LBrace
            && out.len() == 1
            && let Some(len) = search_term_len(lex.remainder())
        {
            lex.bump(len);
            tok = Tok::Lit(LitKind::SearchTerm);
        }
        out.push((lex.span().start as u32, tok, lex.span().end as u32));
    }
    out
}

fn search_term_len(rest: &str) -> Option<usize> {
    let mut bytes = rest.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'}' => return Some(at + 1),
            _ => {}
        }
    }
    None
}
