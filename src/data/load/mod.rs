//! Reads the files of `--data` into the store.

mod csv;
mod header;
mod json;
mod layout;
mod links;
mod sheet;

use super::error::{DataError, Result, object_named, quoted};
use super::{Loaded, Sources};
use crate::primitive::{KeyPrefix, RecordId, Str};
use crate::runtime::Machine;
use crate::schema::{FieldRef, ObjectKind, ObjectRef, Schema};
use crate::spelling::{DateOrder, DecimalMark, Misspelt, Speller};
use crate::store::{Cell, Row, Table};
use encoding_rs::{DecoderResult, Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rustc_hash::FxHashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

/// How much of a file is looked at to learn its format, header and object.
const SAMPLE_BYTES: u64 = 128 * 1024;
const EXTENSIONS: [&str; 5] = ["csv", "tsv", "json", "jsonl", "ndjson"];

/// What settles the things that a file leaves open.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub encoding: Option<&'static Encoding>,
    pub date_order: Option<DateOrder>,
    pub decimal_mark: Option<DecimalMark>,
    pub century_start: Option<i16>,
    pub assume_blank: bool,
    /// Headers, each with the name that it stands for.
    pub renamed: Vec<(String, String)>,
    pub skipped: Vec<String>,
}

/// A file to read, and its object if the user named one.
struct Input {
    path: PathBuf,
    object: Option<ObjectRef>,
}

/// A file that has been opened.
struct Source {
    path: PathBuf,
    /// What a place in it is counted in.
    unit: &'static str,
    speller: Speller,
}

#[derive(Clone, Copy)]
struct Place {
    source: usize,
    number: u64,
}

struct Loader<'a> {
    machine: &'a mut Machine,
    options: &'a ReadOptions,
    loaded: &'a mut Loaded,
    sources: Vec<Source>,
    /// How many rows each object that is read had before, which a file may overwrite.
    stock_rows: FxHashMap<ObjectRef, Row>,
    /// The records that files gave made-up Ids.
    aliases: FxHashMap<(ObjectRef, Str), RecordId>,
    links: links::Links,
}

pub(super) fn load(machine: &mut Machine, sources: &Sources, loaded: &mut Loaded) -> Result<()> {
    let inputs = inputs(machine.program.schema, &sources.paths, loaded)?;
    let options = &sources.options;
    let (sources, stock_rows, aliases, links) = Default::default();
    let mut loader = Loader { machine, options, loaded, sources, stock_rows, aliases, links };
    inputs.iter().try_for_each(|input| loader.read(input))?;
    loader.link()?;
    loader.count_dangling();
    loader.machine.org.store.commit();
    let store = &mut loader.machine.org.store;
    for &object in &loader.loaded.objects {
        let (first, end) =
            (loader.stock_rows.get(&object).copied(), store.table(object).map_or(0, Table::row_count));
        store.mark_exported(object, first.unwrap_or(0)..end);
        if first.is_some() {
            store.mark_supplied(object);
        }
    }
    if options.assume_blank {
        store.forget_gaps();
    }
    Ok(())
}

/// The prefixes that the Ids of custom objects have in the data, which differ from org to org.
/// A file that cannot be read is left for [`load`] to report.
pub fn key_prefixes(schema: &'static Schema, sources: &Sources) -> Vec<(ObjectRef, KeyPrefix)> {
    if sources.paths.is_empty() || !schema.objects().any(|object| object.custom) {
        return Vec::new();
    }
    let inputs = inputs(schema, &sources.paths, &mut Loaded::default()).unwrap_or_default();
    // A pipe can be read only once.
    let ids = inputs.iter().filter(|input| input.path.is_file()).flat_map(|input| {
        let sample = open(&input.path, &sources.options).map(|(sample, _)| sample).unwrap_or_default();
        if is_json(&sample) {
            return json::ids_in_urls(schema, &sample);
        }
        let layout = layout::find(schema, input, &sample, &sources.options).ok();
        layout.and_then(|layout| Some((layout.object, layout.first_id?))).into_iter().collect()
    });
    let foreign = ids.filter(|&(object, id)| {
        object.kind == ObjectKind::Custom && object.id_prefix != id.prefix() && may_own(object, id)
    });
    foreign.map(|(object, id)| (object, id.prefix())).collect()
}

/// Whether an org could have given the object this Id. Custom objects' prefixes start with a small letter.
fn may_own(object: ObjectRef, id: RecordId) -> bool {
    id.prefix() == object.id_prefix
        || object.key_prefix.is_none()
        || object.custom && id.prefix().to_string().starts_with(['a', 'm'])
}

fn inputs(schema: &'static Schema, paths: &[PathBuf], loaded: &mut Loaded) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for path in paths {
        let named = path.to_str().and_then(|text| text.split_once('=')).filter(|_| !path.exists());
        let (object, path) = match named {
            Some((name, path)) => (Some(object_named(schema, name)?), Path::new(path)),
            None => (None, path.as_path()),
        };
        if path.is_dir() {
            loaded.inputs.extend(path.canonicalize());
            inputs.extend(files_in(path, &mut loaded.notes)?.into_iter().map(|path| Input { path, object }));
        } else {
            inputs.push(Input { path: path.into(), object });
        }
    }
    Ok(inputs)
}

fn files_in(folder: &Path, notes: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| DataError::of_file(folder, error))?;
    let has_extension =
        |path: &Path, known: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(known));
    // Hidden files, the lock files of spreadsheets, and the emails that `--out` wrote.
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with(['.', '~']) && !has_extension(path, "eml")
    });
    paths.sort();
    let (files, others): (Vec<_>, Vec<_>) = paths
        .into_iter()
        .partition(|path| !path.is_dir() && EXTENSIONS.iter().any(|known| has_extension(path, known)));
    if files.is_empty() {
        return Err(DataError::of_file(folder, "the folder has no CSV or JSON files"));
    }
    notes.extend(
        others.iter().map(|path| format!("{}: not read, since it is no CSV or JSON file", path.display())),
    );
    Ok(files)
}

/// The start of a file, and all of it, as UTF-8.
fn open(path: &Path, options: &ReadOptions) -> Result<(Vec<u8>, impl Read + use<>)> {
    let file = File::open(path).map_err(|error| DataError::of_file(path, error))?;
    let named = options.encoding.filter(|&encoding| encoding != UTF_8);
    // A pipe can be read only once.
    let encoding = if path.is_file() { checked_encoding(path, named)? } else { named };
    let mut text = DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .bom_override(true)
        // With this, a UTF-8 mark does not override the encoding.
        .utf8_passthru(encoding.is_none() || path.is_file())
        .strip_bom(true)
        .build(file);
    let mut sample = Vec::new();
    text.by_ref()
        .take(SAMPLE_BYTES)
        .read_to_end(&mut sample)
        .map_err(|error| DataError::of_file(path, error))?;
    if sample.starts_with(b"PK\x03\x04") || sample.starts_with(b"\xD0\xCF\x11\xE0") {
        let error = DataError::of_file(path, "this is a workbook or a zip archive, not text");
        return Err(error.with_help("save the sheet as \"CSV UTF-8\", or unpack the archive"));
    }
    if sample.iter().take(8).any(|&byte| byte == 0) {
        return Err(not_unicode().at(path.display()));
    }
    if sample.trim_ascii().is_empty() {
        return Err(DataError::of_file(path, "the file is empty"));
    }
    Ok((sample.clone(), Cursor::new(sample).chain(text)))
}

/// What a file must be converted from. `--encoding` spares the UTF-8 files beside the ones that it is for.
fn checked_encoding(path: &Path, named: Option<&'static Encoding>) -> Result<Option<&'static Encoding>> {
    let unreadable = |error| DataError::of_file(path, error);
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(2).read_to_end(&mut start)).map_err(unreadable)?;
    match Encoding::for_bom(&start).map(|(utf16, _)| utf16).or(named) {
        None => Ok(None),
        Some(_) if is_in(UTF_8, path).map_err(unreadable)? => Ok(None),
        Some(encoding) if is_in(encoding, path).map_err(unreadable)? => Ok(Some(encoding)),
        // Converting it would put U+FFFD in place of what does not fit.
        Some(encoding) => Err(DataError::of_file(path, format!("the text is not valid {}", encoding.name()))
            .with_help("it may be cut short, or in another encoding: save it again as UTF-8")),
    }
}

fn is_in(encoding: &'static Encoding, path: &Path) -> io::Result<bool> {
    let (mut file, mut decoder) =
        (BufReader::new(File::open(path)?), encoding.new_decoder_without_bom_handling());
    let mut text = [0; 1 << 15];
    loop {
        let bytes = file.fill_buf()?;
        let (result, read, _) =
            decoder.decode_to_utf8_without_replacement(bytes, &mut text, bytes.is_empty());
        // UTF-16 and ISO-2022 are made of bytes that UTF-8 allows, with nulls or escapes among them.
        let is_disguised = encoding == UTF_8 && (bytes.contains(&0) || bytes.contains(&0x1b));
        if matches!(result, DecoderResult::Malformed(..)) || is_disguised {
            return Ok(false);
        } else if bytes.is_empty() {
            return Ok(true);
        }
        file.consume(read);
    }
}

fn is_json(sample: &[u8]) -> bool {
    matches!(sample.trim_ascii_start().first(), Some(b'{' | b'['))
}

fn not_unicode() -> DataError {
    DataError::new("the text is not UTF-8")
        .with_help("name its encoding: --encoding windows-1252 suits most files from Excel and from reports")
}

impl Loader<'_> {
    /// Reads a file, unless it has been read, as when it lies in a folder and a plan names it too.
    fn read(&mut self, input: &Input) -> Result<()> {
        if !self.loaded.inputs.insert(input.path.canonicalize().unwrap_or_else(|_| input.path.clone())) {
            return Ok(());
        }
        let (sample, text) = open(&input.path, self.options)?;
        if is_json(&sample) { json::read(self, input, text) } else { csv::read(self, input, &sample, text) }
    }

    fn begin(&mut self, input: &Input, unit: &'static str, decimal_mark: Option<DecimalMark>) -> usize {
        let plain = Speller::new(self.machine.org.timezone.clone());
        let speller = Speller { decimal_mark, century_start: self.options.century_start, ..plain };
        self.sources.push(Source { path: input.path.clone(), unit, speller });
        self.sources.len() - 1
    }

    /// Lets the options settle what the values of a file did not.
    fn settle(&mut self, source: usize) {
        let speller = &mut self.sources[source].speller;
        speller.date_order = speller.date_order.or(self.options.date_order);
        speller.decimal_mark = speller.decimal_mark.or(self.options.decimal_mark);
        if speller.used_zone {
            let zone = speller.zone.iana_name().unwrap_or("GMT").to_owned();
            self.note(source, &format!("times without a zone were read as {zone}; --timezone names another"));
        }
    }

    /// Reads a value once its file's conventions are all that they will be.
    fn cell(&mut self, place: Place, header: &str, field: FieldRef, text: &str) -> Result<Cell> {
        self.sources[place.source]
            .speller
            .read(field, text)
            .map_err(|why| self.misspelt(place, header, text, why))
    }

    fn note(&mut self, source: usize, text: &str) {
        let note = format!("{}: {text}", self.sources[source].path.display());
        if !self.loaded.notes.contains(&note) {
            self.loaded.notes.push(note);
        }
    }

    fn locate(&self, error: DataError, place: Place, header: Option<&str>) -> DataError {
        let Source { path, unit, .. } = &self.sources[place.source];
        let column = header.map(|header| format!(", column {}", quoted(header))).unwrap_or_default();
        error.at(format!("{}, {unit} {}{column}", path.display(), place.number))
    }

    #[cold]
    fn misspelt(&self, place: Place, header: &str, text: &str, why: Misspelt) -> DataError {
        let (why, help) = match why {
            Misspelt::Invalid(why) => (why, "mend the value, or leave the column out with --skip-column"),
            Misspelt::DateOrder => (
                "is ambiguous: no date in the file shows whether the day or the month comes first",
                "pass --date-order dmy or --date-order mdy",
            ),
            Misspelt::DecimalMark => (
                "is ambiguous: no number in the file shows whether that mark is decimal or groups thousands",
                "pass --decimal-mark point or --decimal-mark comma",
            ),
            Misspelt::Century => (
                "is ambiguous: its year has two digits",
                "pass --century-start 1940 to read such years as 1940 to 2039",
            ),
        };
        let error = DataError::new(format!("{} {why}", quoted(text))).with_help(help);
        self.locate(error, place, Some(header))
    }
}
