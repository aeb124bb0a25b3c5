//! The PATHs of a command, and the code that they lead to.

use super::Result;
use crate::check::Unit;
use crate::data;
use crate::interp::Probes;
use crate::org::Codebase;
use crate::project::{LoadOptions, Project};
use crate::report::Notice;
use crate::syntax::{self, Entry, Problem, Source, SourceRef};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct SourceArgs {
    /// Classes, triggers, .apex scripts, folders or Salesforce projects [default: the project around here]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Objects from the output of `sf sobject describe --json`: a file or a folder
    #[arg(long, value_name = "PATH", help_heading = "Schema")]
    pub schema: Vec<PathBuf>,

    /// Declare unknown custom objects and fields from their use, and list what was assumed
    #[arg(long, help_heading = "Schema")]
    infer_schema: bool,
}

/// Whether damage from pasting is mended in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Damage {
    Mend,
    Leave,
}

pub struct Sources {
    pub project: Project,
    pub codebase: Codebase,
    /// In the order in which they run.
    pub scripts: Vec<&'static Unit>,
    pub mended: Vec<Mended>,
}

pub struct Mended {
    /// Absent for code from the command line.
    pub path: Option<PathBuf>,
    /// Whether the user named it, or a folder that holds it.
    pub named: bool,
    pub original: SourceRef,
    pub text: &'static str,
    pub repairs: Vec<Problem>,
}

impl SourceArgs {
    /// `snippets` is Apex from the command line, whose uses count for `--infer-schema`.
    pub fn project(&self, snippets: &[String]) -> Result<Project> {
        let options = LoadOptions {
            describes: self.schema.clone(),
            current_dir: std::env::current_dir().ok(),
            infer_schema: self.infer_schema,
            snippets: snippets.to_vec(),
        };
        Ok(Project::load(&self.paths, &options)?)
    }

    pub fn load(&self, damage: Damage, probes: Probes) -> Result<Sources> {
        self.load_for(&[], &data::Sources::default(), damage, probes)
    }

    /// Custom objects get the prefixes that their Ids have in `records`.
    pub fn load_for(
        &self,
        snippets: &[String],
        records: &data::Sources,
        damage: Damage,
        probes: Probes,
    ) -> Result<Sources> {
        let (mut project, mut mended) = (self.project(snippets)?, Vec::new());
        project.schema = project.schema.with_prefixes(&data::key_prefixes(project.schema, records));
        for file in project.files.iter_mut().filter(|_| damage == Damage::Mend) {
            file.code.source = mend(file.code.source, Entry::File, Some(&file.path), file.named, &mut mended);
        }
        let (codebase, scripts) = (Codebase::of(&project, probes), std::mem::take(&mut project.scripts));
        let mut sources = Sources { project, codebase, scripts: Vec::new(), mended };
        scripts.into_iter().for_each(|script| sources.add_script(script.source, Some(&script.path)));
        Ok(sources)
    }
}

impl Sources {
    pub fn add_script(&mut self, source: Source, path: Option<&Path>) {
        let source = mend(crate::name::intern(source), Entry::Script, path, true, &mut self.mended);
        self.scripts.push(self.codebase.program.script(Source::new(&source.name, &source.text)));
    }

    pub fn named_units(&self) -> Vec<&'static Unit> {
        self.codebase.named_units(&self.project)
    }

    /// The classes and triggers that are a PATH themselves.
    pub fn units_among(&self, paths: &[PathBuf]) -> Vec<&'static Unit> {
        let is_given = |file: &Path| paths.iter().any(|path| path.file_name() == file.file_name());
        let files = self.project.files.iter().zip(self.codebase.program.units());
        files.filter(|(file, _)| file.named && is_given(&file.path)).map(|(_, unit)| *unit).collect()
    }

    pub fn warnings(&self) -> Vec<Notice> {
        self.project.warnings.iter().map(Notice::warning).collect()
    }
}

fn mend(
    original: SourceRef,
    entry: Entry,
    path: Option<&Path>,
    named: bool,
    mended: &mut Vec<Mended>,
) -> SourceRef {
    let Some(syntax::Repaired { source, repairs }) = syntax::repair(original, entry) else { return original };
    mended.push(Mended { path: path.map(PathBuf::from), named, original, text: &source.text, repairs });
    source
}
