//! SOSL. Outside a test it matches whole words, with no stemming, synonyms or ranking.

use super::like::Pattern;
use super::reader::Reader;
use super::records::Builder;
use super::selector::{Selector, rows_with};
use super::window;
use crate::check::Type;
use crate::check::query::{Search, SearchGroup};
use crate::runtime::{Exc, Machine, Result, Value};
use crate::schema::{FieldKind, FieldRef, ObjectRef};
use crate::store::{Cell, Row};
use std::iter::Peekable;

const SEARCH: Exc = Exc("System.SearchException");
const MAX_RECORDS: usize = 2_000;
/// A longer term loses its operators, so that any word of it is enough.
const MAX_LOGICAL_LENGTH: usize = 4_000;
/// A longer term finds nothing.
const MAX_TERM_LENGTH: usize = 10_000;
const MAX_NESTING: usize = 32;
const WILDCARDS: [char; 2] = ['*', '?'];

#[derive(Clone, Default)]
struct FixedResults(Vec<Cell>);

/// Says which records the searches of a test find.
pub fn fix_search_results(machine: &mut Machine, ids: Vec<Cell>) {
    machine.transaction.extensions.get_mut::<FixedResults>().0 = ids;
}

/// Gives a list of records for each object, and how many there are in all.
pub(super) fn run(machine: &mut Machine, reader: &Reader, search: &Search) -> Result<(Vec<Value>, usize)> {
    let term = reader.binds.cell(&search.term, FieldKind::String)?;
    let text = term.as_text().map_or("", |text| text.trim());
    if text.chars().filter(|letter| !WILDCARDS.contains(letter) && *letter != '"').count() < 2 {
        return Err(SEARCH.throw(format!("search term must be longer than one character: {text}")));
    }
    let wanted = Wanted::of(text)?;
    let limit =
        window::count(reader, search.limit.as_ref(), "Limit")?.unwrap_or(MAX_RECORDS).min(MAX_RECORDS);
    let (mut lists, mut total) = (Vec::new(), 0);
    for select in &search.returning {
        let object = select.rows.object;
        let found = if machine.transaction.in_test {
            let fixed = machine.transaction.extensions.get::<FixedResults>();
            rows_with(machine, object.id_field(), fixed.map_or(&[], |fixed| &fixed.0))?
        } else {
            matching_rows(machine, object, search.group, &wanted)?
        };
        let mut rows = Selector::new(machine, reader, &select.rows)?.select(machine, Some(found))?;
        rows.truncate(limit - total);
        total += rows.len();
        let records = Builder::new(machine, reader, select)?.records(machine, &rows)?;
        lists.push(Value::new_list(Type::Record(object), records));
    }
    Ok((lists, total))
}

fn is_searched(field: FieldRef, group: SearchGroup) -> bool {
    let is_name = field.name_field || matches!(field.name.as_str(), "Name" | "FirstName" | "LastName");
    let (is_email, is_phone) = (field.kind == FieldKind::Email, field.kind == FieldKind::Phone);
    match group {
        SearchGroup::All => {
            field.kind.is_text() && !matches!(field.kind, FieldKind::Picklist | FieldKind::MultiPicklist)
        }
        SearchGroup::Name => is_name,
        SearchGroup::Email => is_email,
        SearchGroup::Phone => is_phone,
        SearchGroup::Sidebar => is_name || is_email || is_phone || field.external_id,
    }
}

fn matching_rows(
    machine: &Machine,
    object: ObjectRef,
    group: SearchGroup,
    wanted: &Wanted,
) -> Result<Vec<Row>> {
    let Some(table) = machine.org.store.table(object) else { return Ok(Vec::new()) };
    for field in object.fields().iter().filter(|field| is_searched(field, group)) {
        machine.org.store.require_column(field)?;
    }
    let fields: Vec<FieldRef> = table.used_fields().filter(|field| is_searched(field, group)).collect();
    let matches = |&row: &Row| {
        let cells: Vec<Cell> = fields.iter().map(|field| table.get(row, field)).collect();
        let texts: Vec<Vec<&str>> =
            cells.iter().filter_map(Cell::as_text).map(|text| words(text, &[]).collect()).collect();
        wanted.is_in(&texts)
    };
    Ok(table.live_rows().filter(matches).collect())
}

fn words<'t>(text: &'t str, also: &'static [char]) -> impl Iterator<Item = &'t str> {
    text.split(move |letter: char| !letter.is_alphanumeric() && !also.contains(&letter))
        .filter(|word| !word.is_empty())
}

/// Brackets, quoted phrases with their opening quote, and whatever else stands between spaces.
fn tokens(text: &str) -> Vec<String> {
    let (mut tokens, mut token) = (Vec::new(), String::new());
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        let is_quoted = token.starts_with('"');
        match letter {
            '\\' => token
                .extend(letters.next().map(|escaped| if escaped.is_alphanumeric() { escaped } else { '-' })),
            '"' if is_quoted => tokens.push(std::mem::take(&mut token)),
            '(' | ')' if !is_quoted => tokens.extend([std::mem::take(&mut token), letter.into()]),
            _ if letter.is_whitespace() && !is_quoted => tokens.push(std::mem::take(&mut token)),
            _ => token.push(letter),
        }
    }
    tokens.push(token);
    tokens.retain(|token| !token.is_empty());
    tokens
}

enum Wanted {
    Any(Vec<Wanted>),
    All(Vec<Wanted>),
    Not(Box<Wanted>),
    /// Words that follow one another in one field.
    Phrase(Vec<Pattern>),
}

impl Wanted {
    fn of(term: &str) -> Result<Wanted> {
        let length = term.chars().count();
        if length > MAX_TERM_LENGTH {
            return Ok(Wanted::Any(Vec::new()));
        }
        let tokens = tokens(term).into_iter();
        if length <= MAX_LOGICAL_LENGTH {
            return Wanted::any(&mut tokens.peekable(), 0);
        }
        let is_operator = |token: &str| {
            ["(", ")", "AND", "OR", "NOT"].iter().any(|known| known.eq_ignore_ascii_case(token))
        };
        Ok(Wanted::Any(
            tokens.filter(|token| !is_operator(token)).map(|token| Wanted::phrase(&token)).collect(),
        ))
    }

    fn phrase(token: &str) -> Wanted {
        Wanted::Phrase(words(token, &WILDCARDS).map(|word| Pattern::new(word, WILDCARDS)).collect())
    }

    /// Reads up to the end, or up to a closing bracket.
    fn any(tokens: &mut Peekable<impl Iterator<Item = String>>, depth: usize) -> Result<Wanted> {
        if depth > MAX_NESTING {
            return Err(SEARCH.throw("search term is nested too deeply"));
        }
        let (mut choices, mut parts, mut negated) = (Vec::new(), Vec::new(), false);
        while let Some(token) = tokens.next() {
            let part = match token.to_ascii_uppercase().as_str() {
                ")" => break,
                "(" => Wanted::any(tokens, depth + 1)?,
                "OR" => {
                    choices.push(Wanted::All(std::mem::take(&mut parts)));
                    continue;
                }
                "AND" => {
                    negated = tokens.next_if(|next| next.eq_ignore_ascii_case("NOT")).is_some();
                    continue;
                }
                _ => Wanted::phrase(&token),
            };
            parts.push(if std::mem::take(&mut negated) { Wanted::Not(Box::new(part)) } else { part });
        }
        choices.push(Wanted::All(parts));
        Ok(Wanted::Any(choices))
    }

    fn is_in(&self, texts: &[Vec<&str>]) -> bool {
        match self {
            Wanted::Any(choices) => choices.iter().any(|choice| choice.is_in(texts)),
            Wanted::All(parts) => !parts.is_empty() && parts.iter().all(|part| part.is_in(texts)),
            Wanted::Not(inner) => !inner.is_in(texts),
            Wanted::Phrase(patterns) if patterns.is_empty() => true,
            Wanted::Phrase(patterns) => {
                let mut runs = texts.iter().flat_map(|words| words.windows(patterns.len()));
                runs.any(|run| patterns.iter().zip(run).all(|(pattern, word)| pattern.matches(word)))
            }
        }
    }
}
