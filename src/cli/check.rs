//! `apexbox check`.

use super::sources::{Damage, Mended, SourceArgs};
use super::{Exit, Refusal, Result};
use crate::check::Unit;
use crate::interp::Probes;
use crate::org::files::write_whole;
use crate::org::threads;
use crate::report::terminal::{self, BAD, GOOD};
use crate::report::text::{count, inert};
use crate::report::{Notice, text};
use crate::syntax::{Problem, Severity};
use rayon::prelude::*;
use serde_json::json;
use std::io::{self, Write};
use std::path::Path;

const EXAMPLES: &str = "\
Examples:
  apexbox check force-app
  apexbox check Pasted.cls --fix
  apexbox check classes --schema Invoice.json --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckArgs {
    #[command(flatten)]
    sources: SourceArgs,

    /// Write the repairs of pasted code into the files: curly quotes, odd spaces, lost <…> and the like
    #[arg(long)]
    fix: bool,

    /// Print one JSON document in place of the text
    #[arg(long)]
    pub json: bool,
}

pub fn check(args: &CheckArgs) -> Result<Exit> {
    let sources = args.sources.load(Damage::Mend, Probes::default())?;
    let units = [sources.named_units(), sources.scripts.clone()].concat();
    if units.is_empty() {
        let help = "name a .cls, .trigger or .apex file, or a folder that holds some".to_owned();
        return Err(Refusal::new("there is no Apex to check", help).after(&sources.warnings()));
    }
    let (mut notices, mut fixed) = (sources.warnings(), Vec::new());
    for mended in sources.mended.iter().filter(|mended| mended.named) {
        if let Some(path) = mended.path.as_ref().filter(|_| args.fix) {
            let cannot = |error| Notice::error(format!("{}: cannot be repaired: {error}", path.display()));
            rewrite(path, mended).map_err(cannot)?;
            fixed.push(&mended.original.name);
        } else {
            notices.extend(mended.repairs.iter().cloned().map(Notice::from));
        }
    }
    let problems = |unit: &&'static Unit| Problem::all_in(unit.file.source, unit.diagnostics_only());
    let found = || units.par_iter().flat_map_iter(problems).map(Notice::from);
    threads::pool(0)?.install(|| notices.par_extend(found()));
    let counted = |severity| notices.iter().filter(|notice| notice.severity == severity).count();
    let errors = counted(Severity::Error);
    if args.json {
        let diagnostics: Vec<_> = notices.iter().map(Notice::to_json).collect();
        let document = json!({ "success": errors == 0, "diagnostics": diagnostics, "fixed": fixed });
        terminal::print(&(text::json(&document) + "\n"));
    } else {
        let unsupported = counted(Severity::Unsupported);
        // Errors come first, so that the cap on what is shown never hides them behind the rest.
        notices.sort_by_key(|notice| notice.severity != Severity::Error);
        Notice::show_all(&notices);
        fixed.iter().for_each(|name| terminal::print(&format!("Repaired {}\n", inert(name))));
        terminal::print(&verdict(units.len(), errors, unsupported));
    }
    Ok(if errors == 0 { Exit::Success } else { Exit::CouldNotRun })
}

fn verdict(files: usize, errors: usize, unsupported: usize) -> String {
    let files = count(files, "file");
    let verdict = match errors {
        0 => format!("{GOOD}✓{GOOD:#} no errors in {files}"),
        _ => format!("{BAD}✗{BAD:#} {} in {files}", count(errors, "error")),
    };
    match unsupported {
        0 => format!("{verdict}\n"),
        _ => format!("{verdict}; {} of what apexbox does not support\n", count(unsupported, "use")),
    }
}

/// Replaces the file whole or not at all, and keeps its permissions and any byte-order mark.
fn rewrite(path: &Path, mended: &Mended) -> io::Result<()> {
    let path = path.canonicalize()?;
    let bytes = std::fs::read(&path)?;
    let mark = bytes.strip_suffix(mended.original.text.as_bytes());
    let mark = mark
        .ok_or_else(|| io::Error::other("it is not UTF-8, or sfdx-project.json replaces some of its text"))?;
    write_whole(&path, |file| file.write_all(&[mark, mended.text.as_bytes()].concat()))
}
