//! Writes the final records and the emails to a folder. Files take their names only when all are complete.

mod bulk;
mod eml;
mod whole;

pub use whole::{JsonCell, csv_text};

use super::error::{DataError, Result};
use super::{Loaded, changes};
use crate::org::files::inherit_permissions;
use crate::runtime::Email;
use crate::schema::{ObjectRef, Schema};
use crate::store::Store;
use indexmap::IndexSet;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OutFormat {
    /// For spreadsheets.
    #[default]
    Csv,
    /// For Data Loader: only what changed.
    Bulk,
    Json,
}

/// A folder that the run's results can be written to without harm to its inputs.
pub struct Out {
    folder: PathBuf,
    format: OutFormat,
    schema: &'static Schema,
}

/// The files that have been written, in a hidden folder.
struct Staged {
    folder: TempDir,
    names: Vec<String>,
    notes: Vec<String>,
}

impl Staged {
    fn write(&mut self, name: String, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut file = BufWriter::with_capacity(1 << 16, fs::File::create(self.folder.path().join(&name))?);
        self.names.push(name);
        fill(&mut file)?;
        file.flush()
    }

    fn move_into(&self, folder: &Path) -> Result<()> {
        // Windows replaces no file that a spreadsheet has open, and does not rename one to its own name either.
        // Finding that out first keeps the folder from holding the files of two runs.
        for path in self.names.iter().map(|name| folder.join(name)).filter(|path| path.exists()) {
            fs::rename(&path, &path).map_err(|error| {
                DataError::of_file(&path, error)
                    .with_help("close the program that has it open, and run again")
            })?;
        }
        self.names.iter().try_for_each(|name| {
            let (draft, path) = (self.folder.path().join(name), folder.join(name));
            inherit_permissions(&draft, &path)
                .and_then(|()| fs::rename(&draft, &path))
                .map_err(|error| DataError::of_file(&path, error))
        })
    }
}

impl Out {
    /// Makes the folder, so that a bad one is found before the run. `inputs` are canonical paths.
    pub fn new(
        folder: &Path,
        format: OutFormat,
        schema: &'static Schema,
        inputs: &IndexSet<PathBuf>,
    ) -> Result<Out> {
        let made = fs::create_dir_all(folder).and_then(|()| folder.canonicalize());
        let canonical = made.map_err(|error| DataError::of_file(folder, error).at("--out"))?;
        let out = Out { folder: folder.into(), format, schema };
        let is_at_risk = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            out.could_write(&name) && path.canonicalize().is_ok_and(|path| inputs.contains(&path))
        };
        let at_risk = inputs
            .contains(&canonical)
            .then(|| folder.into())
            .or_else(|| out.files().find(|path| is_at_risk(path)));
        match at_risk {
            Some(path) => {
                Err(DataError::new(format!("--out would overwrite {}, which is an input", path.display()))
                    .with_help("give --out a folder of its own"))
            }
            None => Ok(out),
        }
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path())
    }

    fn could_write(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        let endings: &[&str] = match self.format {
            OutFormat::Csv => &[".csv"],
            OutFormat::Bulk => &["-insert.csv", "-update.csv", "-delete.csv"],
            OutFormat::Json => &[".json"],
        };
        endings
            .iter()
            .any(|ending| name.strip_suffix(ending).is_some_and(|stem| self.schema.object(stem).is_some()))
            || name.starts_with("email-") && name.ends_with(".eml")
    }

    /// Gives back what the user should know of the files.
    pub fn write<'e>(
        &self,
        loaded: &Loaded,
        [before, after]: [&Store; 2],
        emails: impl IntoIterator<Item = &'e Email>,
    ) -> Result<Vec<String>> {
        let staged = self.write_files(loaded, [before, after], emails);
        let staged = staged.map_err(|error| DataError::of_file(&self.folder, error).at("--out"))?;
        staged.move_into(&self.folder).map_err(|error| error.at("--out"))?;
        let Staged { names, mut notes, .. } = staged;
        for (object, headers) in loaded.unread.iter().filter(|_| self.format != OutFormat::Bulk) {
            let (name, headers) =
                (&object.name, Vec::from_iter(headers.iter().map(String::as_str)).join(", "));
            notes.push(format!("--out: the file of {name} lacks the columns that it has no field for, so keep the input: {headers}"));
        }
        let names: IndexSet<String> = names.into_iter().collect();
        let mut stale: Vec<String> =
            self.files().filter_map(|path| path.file_name()?.to_str().map(String::from)).collect();
        stale.retain(|name| self.could_write(name) && !names.contains(name));
        stale.sort();
        if !stale.is_empty() {
            notes.push(format!(
                "{} also holds files that this run did not write: {}",
                self.folder.display(),
                stale.join(", ")
            ));
        }
        Ok(notes)
    }

    fn write_files<'e>(
        &self,
        loaded: &Loaded,
        [before, after]: [&Store; 2],
        emails: impl IntoIterator<Item = &'e Email>,
    ) -> io::Result<Staged> {
        let mut objects: IndexSet<ObjectRef> = loaded.objects.clone();
        objects.extend(changes(before, after).iter().map(|changes| changes.object));
        let folder = tempfile::Builder::new().prefix(".apexbox-").tempdir_in(&self.folder)?;
        let mut staged = Staged { folder, names: Vec::new(), notes: Vec::new() };
        for table in objects.iter().filter_map(|object| after.table(object)) {
            let name = &table.object.name;
            match self.format {
                OutFormat::Csv => staged.write(format!("{name}.csv"), |file| whole::csv(after, table, file)),
                OutFormat::Json => {
                    staged.write(format!("{name}.json"), |file| whole::json(after, table, file))
                }
                OutFormat::Bulk => bulk::write(&mut staged, before, after, table),
            }?;
        }
        for (email, number) in emails.into_iter().zip(1..) {
            staged.write(format!("email-{number:04}.eml"), |file| eml::write(email, number, file))?;
        }
        Ok(staged)
    }
}
