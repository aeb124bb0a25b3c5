//! `apexbox query`.

use super::data::DataArgs;
use super::settings::SettingsArgs;
use super::sources::{Damage, SourceArgs};
use super::{Exit, Result};
use crate::interp::Probes;
use crate::org::{Org, Settings};
use crate::report::grid::Grid;
use crate::report::run::{Recorder, gaps};
use crate::report::text::count;
use crate::report::{Notice, terminal};
use crate::runtime::Context;

const EXAMPLES: &str = "\
Examples:
  apexbox query \"SELECT Rating, COUNT(Id) FROM Account GROUP BY Rating\" --generate Account=1000
  apexbox query \"SELECT Name, Account.Name FROM Contact\" --data export/ -r csv";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[value(alias = "table")]
    Human,
    Csv,
    Json,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct QueryArgs {
    /// The query, which no governor limit applies to
    soql: String,

    #[command(flatten)]
    sources: SourceArgs,

    /// How to print the rows
    #[arg(short, long, alias = "format", value_name = "FORMAT", default_value = "human", help_heading = None)]
    result_format: Format,

    /// The same as --result-format json
    #[arg(long, help_heading = None)]
    json: bool,

    #[command(flatten)]
    data: DataArgs,

    #[command(flatten)]
    settings: SettingsArgs,
}

impl QueryArgs {
    pub fn is_json(&self) -> bool {
        self.json || self.result_format == Format::Json
    }
}

pub fn query(args: &QueryArgs) -> Result<Exit> {
    let snippet = format!("Object rows = [{}];", args.soql);
    let sources = args.sources.load_for(&[snippet], &args.data.sources(), Damage::Mend, Probes::default())?;
    let mut org =
        Org::new(sources.codebase, &Settings { enforces_limits: false, ..args.settings.settings()? })?;
    let mut notices = sources.warnings();
    let loaded = args.data.populate(&mut org, &mut notices)?;
    org.add_observer(Recorder::new(&loaded));
    let grid = org.machine.transact(Context::Script, |machine| Grid::of(machine, &args.soql));
    notices.extend(org.take_observer().iter().flat_map(gaps).map(Notice::warning));
    Notice::show_all(&notices);
    let grid = grid?;
    match args.result_format {
        _ if args.is_json() => terminal::stream(|out| grid.json(out)),
        Format::Csv => terminal::stream(|out| grid.csv(out)),
        _ => {
            terminal::stream(|out| grid.table(out));
            terminal::tell(&format!("{}\n", count(grid.row_count(), "row")));
        }
    }
    // Freeing millions of rows one by one would only delay the exit.
    std::mem::forget((org, grid));
    Ok(Exit::Success)
}
