//! Sources and metadata from disk.

mod code;
mod describe;
mod infer;
mod layout;
mod metadata;
mod objects;
mod read;
mod records;
mod search;
#[cfg(test)]
mod tests;
mod xml;

pub use read::{MAX_FILE_BYTES, read_text};

use crate::schema::Schema;
use crate::syntax::{CodeFile, Source};
use rayon::prelude::*;
use search::{Found, Search};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use xml::Element;

#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// Files of `sf sobject describe --json` output, or folders of them.
    pub describes: Vec<PathBuf>,
    /// With no path, load the project around this folder, if there is one.
    pub current_dir: Option<PathBuf>,
    /// Declare the custom objects and fields that the code uses and nothing describes.
    pub infer_schema: bool,
    /// Anonymous Apex besides the scripts among the paths, whose uses count too.
    pub snippets: Vec<String>,
}

/// A class or a trigger.
#[derive(Clone, Debug)]
pub struct ProjectFile {
    pub code: CodeFile,
    pub path: PathBuf,
    /// Whether it is, or lies under, a path that was given. If not, it came from the project around one.
    pub named: bool,
}

/// An `.apex` file that was named.
pub struct Script {
    pub source: Source,
    pub path: PathBuf,
}

pub struct Project {
    pub schema: &'static Schema,
    pub files: Vec<ProjectFile>,
    /// In the order given.
    pub scripts: Vec<Script>,
    /// What was passed over and why, and what was assumed.
    pub warnings: Vec<String>,
    /// The folders and files that were searched, for watching.
    pub roots: Vec<PathBuf>,
}

/// Why a project could not be loaded.
#[derive(Debug, thiserror::Error)]
#[error("{}: {message}", path.display())]
pub struct ProjectError {
    pub path: PathBuf,
    pub message: String,
    pub help: Option<String>,
}

type Result<T> = std::result::Result<T, ProjectError>;

impl ProjectError {
    fn new(path: &Path, message: impl Display) -> ProjectError {
        ProjectError { path: dunce::simplified(path).into(), message: message.to_string(), help: None }
    }

    fn with_help(self, help: impl Into<String>) -> ProjectError {
        ProjectError { help: Some(help.into()), ..self }
    }
}

/// A metadata file and what it says.
struct Part<'a> {
    file: &'a Found,
    xml: Element,
}

impl Project {
    /// Each path is a class, a trigger, a script, a folder or a project. `docs/projects.md` has the rules.
    pub fn load(paths: &[PathBuf], options: &LoadOptions) -> Result<Project> {
        let search = Search::run(paths, options.current_dir.as_deref())?;
        let (code, others): (Vec<_>, Vec<_>) = search.found.iter().partition(|file| file.is_code());
        let mut warnings = search.warnings.clone();
        let files = code::load(&code, &mut warnings)?;
        let parts = map_all(&others, |file| Ok(Part { file, xml: file.metadata()? }))?;
        let mut metadata = metadata::collect(&parts, search.namespace.clone());
        let objects = objects::define(&parts, &metadata, describe::load(&options.describes)?)?;
        let mut objects = objects::well_named(objects, &mut warnings);
        metadata.custom_metadata = records::collect(&parts, &objects, &metadata, &mut warnings);
        let script = |path: &PathBuf| {
            Ok(Script { source: Source::of_file(path, read_text(path)?), path: path.clone() })
        };
        let scripts: Vec<Script> = search.scripts.iter().map(script).collect::<Result<_>>()?;
        if options.infer_schema {
            let code: Vec<_> = files.iter().map(|file| file.code).collect();
            let anonymous = scripts.iter().map(|script| &script.source.text).chain(&options.snippets);
            let anonymous = anonymous.map(|text| Source::new("", text)).collect();
            let assumed = infer::complete(&mut objects, &metadata, &code, anonymous);
            warnings.extend(
                (!assumed.is_empty())
                    .then(|| format!("--infer-schema assumed that\n  {}", assumed.join("\n  "))),
            );
        }
        let schema = Schema::new(metadata, objects::finish(objects));
        Ok(Project { schema, files, scripts, warnings, roots: search.roots })
    }
}

/// Reads files side by side, if there are enough to pay for starting threads. The first error wins.
fn map_all<'a, T: Send>(files: &[&'a Found], read: impl Fn(&'a Found) -> Result<T> + Sync) -> Result<Vec<T>> {
    if files.len() < 64 {
        return files.iter().map(|file| read(file)).collect();
    }
    files.par_iter().map(|file| read(file)).collect::<Vec<_>>().into_iter().collect()
}
