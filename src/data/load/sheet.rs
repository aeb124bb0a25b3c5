//! The records of one object in one file: turns each row of text into a row of the store.

use super::header::{Headers, Meaning};
use super::links::{Described, Named};
use super::{Loader, Place, may_own};
use crate::data::MAX_ROWS;
use crate::data::derived::NewRows;
use crate::data::error::{DataError, Result, quoted};
use crate::data::is_stored;
use crate::primitive::{Decimal, RecordId, Str};
use crate::schema::{FieldKind, FieldRef, ObjectRef};
use crate::spelling::{DecimalMark, Misspelt, record_id};
use crate::stock;
use crate::store::{Cell, Row, RowState};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;
use std::ops::Range;
use std::rc::Rc;

/// As many as an object can have fields, with room for parents' and children's.
const MAX_COLUMNS: usize = 10_000;
const RECENT_TEXTS: usize = 512;
/// What other programs write for a missing number, date or lookup.
const NULL_WORDS: [&str; 6] = ["null", "n/a", "na", "none", "-", "\\n"];

/// How a column's text is read, which is decided once.
enum Role {
    Ignored,
    /// Must be blank.
    Unnamed,
    TypeTag(FieldRef),
    Id,
    Lookup(FieldRef),
    /// With the texts seen lately, by hash, so that a repeated one is stored once.
    Text(FieldRef, Vec<Option<Str>>),
    Typed(FieldRef),
    /// An address or a location, as JSON.
    Compound(FieldRef),
    /// The lookup, and the path from the parent on.
    Parent(FieldRef, Rc<[FieldRef]>),
}

struct Column {
    header: Rc<str>,
    role: Role,
}

/// What can be dealt with only when the record has its row.
enum Later {
    Unknown(FieldRef),
    /// The rest of the file may settle how to read it.
    Ambiguous(FieldRef, Str),
    MadeUpId(Str),
    Named(FieldRef, Str),
    Parent(FieldRef, Rc<[FieldRef]>, Str),
}

pub struct Sheet {
    headers: Headers,
    columns: Vec<Column>,
    by_header: FxHashMap<Rc<str>, usize>,
    /// The header that gives each field or path.
    taken: FxHashMap<Vec<FieldRef>, Rc<str>>,
    given: FxHashSet<FieldRef>,
    /// The rows that it added. Those of another sheet for the same object may lie between.
    rows: Vec<Range<Row>>,
    repeats: usize,
    /// The headers that name no field.
    unknown: Vec<String>,
    ambiguous: Vec<(Row, Place, usize, FieldRef, Str)>,
    /// Of the record being read, as are the rest.
    id: Option<RecordId>,
    cells: Vec<(FieldRef, Cell)>,
    /// The fields that are given as null, which matter only when rows are joined.
    blanks: Vec<FieldRef>,
    later: Vec<(usize, Later)>,
}

impl Sheet {
    pub fn new(loader: &mut Loader, object: ObjectRef) -> Result<Sheet> {
        stock::prepare(loader.machine, object)?;
        let existing = loader.machine.org.store.table(object).map_or(0, |table| table.row_count());
        loader.stock_rows.entry(object).or_insert(existing);
        loader.loaded.objects.insert(object);
        let (columns, by_header, taken, given, rows, repeats, unknown, ambiguous, cells, blanks, later) =
            Default::default();
        Ok(Sheet {
            headers: Headers::of(object),
            columns,
            by_header,
            taken,
            given,
            rows,
            repeats,
            unknown,
            ambiguous,
            id: None,
            cells,
            blanks,
            later,
        })
    }

    pub fn starts_with_id(&self) -> bool {
        matches!(self.columns.first(), Some(Column { role: Role::Id, .. }))
    }

    /// The column with this header, which is added if there is none.
    pub fn column(&mut self, loader: &mut Loader, header: &str, place: Place) -> Result<usize> {
        match self.by_header.get(header) {
            Some(&column) => Ok(column),
            None => self.add_column(loader, header, place).map(|_| self.columns.len() - 1),
        }
    }

    pub fn add_column(&mut self, loader: &mut Loader, header: &str, place: Place) -> Result<Meaning> {
        let refuse = |loader: &Loader, error| loader.locate(error, place, Some(header));
        if self.columns.len() >= MAX_COLUMNS {
            return Err(refuse(loader, DataError::new("a file may have at most 10,000 columns")));
        }
        let is_unnamed = header.is_empty() && !loader.options.skipped.iter().any(String::is_empty);
        let meaning =
            if is_unnamed { Ok(Meaning::Ignored) } else { self.headers.meaning(header, loader.options) };
        let meaning = meaning.map_err(|error| refuse(loader, error))?;
        let role = match &meaning {
            _ if is_unnamed => Role::Unnamed,
            Meaning::Ignored | Meaning::Child { .. } => Role::Ignored,
            Meaning::Unknown => {
                self.unknown.push(quoted(header));
                Role::Ignored
            }
            Meaning::Untyped => {
                let note =
                    format!("passed over {}, since that parent can be of several objects", quoted(header));
                loader.note(place.source, &note);
                Role::Ignored
            }
            Meaning::TypeTag(lookup) => Role::TypeTag(lookup),
            Meaning::Path(path) => self.role(header, path).map_err(|error| refuse(loader, error))?,
        };
        self.by_header.insert(header.into(), self.columns.len());
        self.columns.push(Column { header: header.into(), role });
        Ok(meaning)
    }

    fn role(&mut self, header: &str, path: &[FieldRef]) -> Result<Role> {
        if let Some(other) = self.taken.insert(path.to_vec(), header.into()) {
            let error = DataError::new(format!("the column {} holds the same field", quoted(&other)));
            return Err(error.with_help("remove one, or rename it with --column"));
        }
        Ok(match *path {
            [field] => {
                self.given.insert(field);
                self.given.extend(field.components().map(|(_, part)| part));
                match field.kind {
                    _ if field.index == 0 => Role::Id,
                    FieldKind::Reference => Role::Lookup(field),
                    FieldKind::Address | FieldKind::Location => Role::Compound(field),
                    kind if kind.is_text() => Role::Text(field, vec![None; RECENT_TEXTS]),
                    _ => Role::Typed(field),
                }
            }
            [lookup, ref rest @ ..] => {
                self.given.extend(matches!(rest, [key] if super::links::identifies(key)).then_some(lookup));
                Role::Parent(lookup, rest.into())
            }
            [] => Role::Ignored,
        })
    }

    /// Adds a record from the text in each column, where `None` is a value that is not known.
    pub fn add<'t>(
        &mut self,
        loader: &mut Loader,
        values: impl Iterator<Item = (usize, Option<&'t str>)>,
        place: Place,
        parent: Option<(FieldRef, RecordId)>,
    ) -> Result<RecordId> {
        self.blanks.clear();
        for (at, text) in values {
            match (self.columns.get(at).map(|column| &column.role), text) {
                (Some(Role::Text(field, _) | Role::Lookup(field) | Role::Typed(field)), Some(""))
                    if field.kind != FieldKind::Boolean =>
                {
                    self.blanks.push(field)
                }
                _ => self.take(loader, at, text, place)?,
            }
        }
        if let Some((lookup, parent)) = parent {
            self.given.insert(lookup);
            self.cells.push((lookup, parent.into()));
        }
        let (row, id) = self.store(loader).map_err(|error| loader.locate(error, place, None))?;
        if !self.later.is_empty() {
            self.defer(loader, row, id, place)?;
        }
        Ok(id)
    }

    #[inline]
    fn take(&mut self, loader: &mut Loader, at: usize, text: Option<&str>, place: Place) -> Result<()> {
        let Some(Column { header, role }) = self.columns.get_mut(at) else { return Ok(()) };
        let refuse = |loader: &Loader, error| loader.locate(error, place, Some(header));
        let mut later = |later| self.later.push((at, later));
        match (role, text) {
            (Role::Text(field, _) | Role::Typed(field) | Role::Lookup(field), None) => {
                later(Later::Unknown(field))
            }
            (Role::Text(field, recent), Some(text)) => {
                if is_rounded(text) {
                    let note = format!(
                        "{} has values like 4.15556E+09, which a spreadsheet may have rounded",
                        quoted(header)
                    );
                    loader.note(place.source, &note);
                }
                self.cells.push((field, shared(recent, text).into()))
            }
            (Role::Typed(field), Some(text)) => {
                match loader.sources[place.source].speller.read(field, text) {
                    Ok(cell) => self.cells.push((field, cell)),
                    Err(Misspelt::DateOrder | Misspelt::DecimalMark) => {
                        later(Later::Ambiguous(field, text.into()))
                    }
                    Err(_) if is_null_word(loader, place, text) => self.cells.push((field, Cell::Null)),
                    Err(why) => return Err(loader.misspelt(place, header, text, why)),
                }
            }
            (Role::Parent(lookup, path), Some(text)) => {
                later(Later::Parent(lookup, path.clone(), text.into()))
            }
            (Role::Ignored, _) | (_, None | Some("")) => {}
            (Role::Id, Some(text)) => {
                self.id = own_id(self.headers.object, text).map_err(|error| refuse(loader, error))?;
                if self.id.is_none() {
                    later(Later::MadeUpId(text.into()));
                }
            }
            (Role::Lookup(field), Some(text)) => match parent_id(field, text) {
                Some(id) => self.cells.push((field, id.into())),
                None if is_null_word(loader, place, text) => self.cells.push((field, Cell::Null)),
                None => later(Later::Named(field, text.into())),
            },
            (Role::Compound(field), Some(text)) => {
                components(field, text, &mut self.cells).map_err(|error| refuse(loader, error))?
            }
            (Role::TypeTag(_), Some(text)) if text.starts_with('[') || text == "null" => {}
            (Role::TypeTag(lookup), Some(text)) => {
                return Err(refuse(loader, not_a_tag(lookup, header, text)));
            }
            (Role::Unnamed, Some(text)) => return Err(loader.locate(without_header(at, text), place, None)),
        }
        Ok(())
    }

    fn store(&mut self, loader: &mut Loader) -> Result<(Row, RecordId)> {
        let (object, id) = (self.headers.object, self.id.take());
        let store = &mut loader.machine.org.store;
        if let Some((row, id)) = id.and_then(|id| Some((store.table(object)?.row_of(id)?, id))) {
            return self.merge(loader, row, id).map(|()| (row, id));
        }
        let is_deleted = self.cells.iter().any(|(field, cell)| cell.is_true() && field.name == "IsDeleted");
        let (row, id) = store.load(object, id, self.cells.drain(..));
        if is_deleted {
            store.set_state(object, row, RowState::Deleted);
        }
        match self.rows.last_mut() {
            _ if row >= MAX_ROWS => {
                return Err(DataError::new("an object may have at most 100,000,000 records"));
            }
            Some(rows) if rows.end == row => rows.end += 1,
            _ => self.rows.push(row..row + 1),
        }
        Ok((row, id))
    }

    /// Adds to a record that is there already, as when two exports have different columns.
    fn merge(&mut self, loader: &mut Loader, row: Row, id: RecordId) -> Result<()> {
        let is_stock = loader.stock_rows.get(&self.headers.object).is_some_and(|&count| row < count);
        self.repeats += usize::from(!is_stock);
        let store = &mut loader.machine.org.store;
        for (field, cell) in self.cells.drain(..).chain(self.blanks.iter().map(|&field| (field, Cell::Null)))
        {
            match store.read(row, field) {
                Ok(old) if !is_stock && cell.is_null() | (old == cell) => {}
                Ok(old) if !is_stock && !old.is_null() => {
                    let error =
                        DataError::new(format!("the Id {id} comes again, with another {}", field.name));
                    return Err(error.with_help("keep only one version of each record in the data"));
                }
                _ => store.set(row, field, cell),
            }
        }
        Ok(())
    }

    fn defer(&mut self, loader: &mut Loader, row: Row, id: RecordId, place: Place) -> Result<()> {
        let mut parents = IndexMap::<FieldRef, Described>::new();
        for (at, later) in self.later.drain(..) {
            let header = self.columns[at].header.clone();
            match later {
                Later::Unknown(field) => loader.machine.org.store.mark_unloaded(field, row..row + 1),
                Later::Ambiguous(field, text) => self.ambiguous.push((row, place, at, field, text)),
                Later::MadeUpId(text) => loader.name_record(self.headers.object, text, id, place)?,
                Later::Named(lookup, text) => {
                    loader.links.named.push(Named { row, lookup, place, header, text })
                }
                Later::Parent(lookup, path, text) => {
                    let described = parents.entry(lookup).or_insert_with(|| Described {
                        row,
                        lookup,
                        place,
                        values: Vec::new(),
                    });
                    described.values.push((header, path, text));
                }
            }
        }
        loader.links.described.extend(parents.into_values());
        Ok(())
    }

    /// Reads the values that waited for the whole file, and says which fields the records lack.
    /// `has_commas` is whether they separate the cells.
    pub fn close(self, loader: &mut Loader, source: usize, has_commas: bool) -> Result<()> {
        let object = self.headers.object;
        let has_labels = self.columns.iter().any(|column| column.header.contains(' '));
        for (row, place, at, field, text) in &self.ambiguous {
            let header = &self.columns[*at].header;
            // Where commas separate, points are decimal. Only a report, which has labels, may follow a locale.
            let is_point = has_commas
                && field.kind.is_decimal()
                && !text.contains(',')
                && (field.scale >= 3 || !has_labels);
            if is_point {
                loader.sources[source].speller.decimal_mark.get_or_insert(DecimalMark::Point);
            }
            let cell = loader.cell(*place, header, field, text)?;
            loader.machine.org.store.set(*row, field, cell);
        }
        if !self.unknown.is_empty() {
            let (name, headers) = (&object.name, self.unknown.join(", "));
            loader.loaded.unread.entry(object).or_default().extend(self.unknown);
            let remedy = "--schema declares fields, and --column says which one a column holds";
            loader.note(
                source,
                &format!("passed over columns that {name} has no field for: {headers}; {remedy}"),
            );
        }
        if self.repeats > 0 {
            loader.note(
                source,
                &format!("{} rows joined with an earlier one of the same Id: {}", object.name, self.repeats),
            );
        }
        let store = &mut loader.machine.org.store;
        store.commit();
        for rows in self.rows {
            let mut new = NewRows { store, object, rows: rows.clone(), given: self.given.clone() };
            let doubtful = new.derive_all(false);
            let given = new.given;
            let lacking = object.fields().iter().filter(|field| is_stored(field) && !given.contains(field));
            lacking.chain(doubtful).for_each(|field| store.mark_unloaded(field, rows.clone()));
        }
        Ok(())
    }
}

#[inline]
fn shared(recent: &mut [Option<Str>], text: &str) -> Str {
    match &mut recent[FxBuildHasher.hash_one(text) as usize % RECENT_TEXTS] {
        Some(known) if known.as_str() == text => known.clone(),
        slot => slot.insert(text.into()).clone(),
    }
}

/// How a spreadsheet saves a long phone or account number.
#[inline]
fn is_rounded(text: &str) -> bool {
    matches!(text.as_bytes(), [b'1'..=b'9', b'.' | b',', .., b'E', b'+', b'0'..=b'9', b'0'..=b'9'])
}

#[cold]
fn is_null_word(loader: &mut Loader, place: Place, text: &str) -> bool {
    let is_null = NULL_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_null {
        loader.note(place.source, &format!("{} was read as blank where text is not allowed", quoted(text)));
    }
    is_null
}

/// `None` for a made-up Id.
#[inline]
fn own_id(object: ObjectRef, text: &str) -> Result<Option<RecordId>> {
    match record_id(text) {
        Some(id) if may_own(object, id) => Ok(Some(id)),
        id => super::links::check_not_foreign(object.schema, id, text, &object.name).map(|()| None),
    }
}

#[inline]
fn parent_id(lookup: FieldRef, text: &str) -> Option<RecordId> {
    record_id(text).filter(|id| lookup.targets().iter().any(|target| target.id_prefix == id.prefix()))
}

fn not_a_tag(lookup: FieldRef, header: &str, text: &str) -> DataError {
    let id = &lookup.name;
    DataError::new(format!("{} could be a name or an Id", quoted(text)))
        .with_help(format!("pass --column \"{header}={header}.Name\" or --column \"{header}={id}\""))
}

fn without_header(at: usize, text: &str) -> DataError {
    DataError::new(format!("{} stands in column {}, which has no header", quoted(text), at + 1))
        .with_help("give it one, or pass --skip-column \"\"")
}

fn components(whole: FieldRef, text: &str, cells: &mut Vec<(FieldRef, Cell)>) -> Result<()> {
    let refusal = || {
        DataError::new(format!("{} is not an address or location in JSON", quoted(text)))
            .with_help("export its parts as columns of their own, and leave this one out with --skip-column")
    };
    let parts: Option<serde_json::Map<_, _>> = serde_json::from_str(text).map_err(|_| refusal())?;
    for (name, part) in whole.components() {
        let value =
            parts.iter().flatten().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value);
        cells.push((
            part,
            match value {
                Some(serde_json::Value::String(text)) if part.kind.is_text() => text.as_str().into(),
                Some(serde_json::Value::Number(number)) if part.kind.is_decimal() => {
                    Decimal::parse(number.as_str()).into()
                }
                None | Some(serde_json::Value::Null) => Cell::Null,
                _ => return Err(refusal()),
            },
        ));
    }
    Ok(())
}
