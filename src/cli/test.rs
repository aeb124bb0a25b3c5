//! `apexbox test`.

use super::settings::SettingsArgs;
use super::sources::{Damage, SourceArgs};
use super::{Exit, Refusal, Result, watch};
use crate::interp::Probes;
use crate::org::threads;
use crate::report::test::{Format, TestRun, is_result_file};
use crate::report::{Notice, terminal};
use crate::testing::{self, Selection, Shard};
use std::path::PathBuf;
use std::time::Instant;

const EXAMPLES: &str = "\
Examples:
  apexbox test force-app
  apexbox test --tests CleanupTest.deletesOldCases --watch
  apexbox test --code-coverage --result-format junit --output-dir results
  apexbox test --shard 2/4";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct TestArgs {
    #[command(flatten)]
    sources: SourceArgs,

    /// Run these tests, each `Class` or `Class.method`
    #[arg(short, long, value_name = "NAME", value_delimiter = ',')]
    tests: Vec<String>,

    /// Run these classes
    #[arg(short = 'n', long, value_name = "NAME", value_delimiter = ',')]
    class_names: Vec<String>,

    /// Run the classes of these test suites
    #[arg(short, long, value_name = "NAME", value_delimiter = ',')]
    suite_names: Vec<String>,

    /// Run the Ith of N equal parts of the tests
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// How many tests run at once, which changes no result [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,

    /// Run again whenever a source changes
    #[arg(long, conflicts_with = "json")]
    watch: bool,

    /// Let a batch in a test run any number of chunks, where Salesforce allows one
    #[arg(long)]
    multi_chunk: bool,

    /// Measure which lines the tests run
    #[arg(short, long, help_heading = "Output")]
    code_coverage: bool,

    /// The form of the results
    #[arg(short, long, value_enum, value_name = "FORMAT", default_value_t, help_heading = "Output")]
    result_format: Format,

    /// Also write the results here, with coverage as lcov and Cobertura too
    #[arg(short = 'd', long, value_name = "DIR", help_heading = "Output")]
    output_dir: Option<PathBuf>,

    /// Leave the tests that passed out of the table
    #[arg(long, help_heading = "Output")]
    concise: bool,

    /// Print one JSON document in place of the text
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    settings: SettingsArgs,
}

impl TestArgs {
    pub fn is_json(&self) -> bool {
        self.json || self.result_format == Format::Json
    }
}

pub fn test(args: &TestArgs) -> Result<Exit> {
    if args.watch {
        return watch::rerun_on_change(&args.sources.project(&[])?.roots, is_result_file, &[]);
    }
    let began = Instant::now();
    let mut settings = args.settings.settings()?;
    settings.jobs.multi_chunk = args.multi_chunk;
    let sources =
        args.sources.load(Damage::Leave, Probes { statements: args.code_coverage, state: false })?;
    if !args.is_json() {
        Notice::show_all(&sources.warnings());
    }
    let (codebase, units) = (sources.codebase, sources.named_units());
    let names = [&args.tests[..], &args.class_names].concat();
    let selection = Selection { names, suites: args.suite_names.clone(), shard: args.shard };
    let pool = threads::pool(args.jobs.map_or(0, usize::from))?;
    let classes = pool.install(|| selection.find(codebase.program, &units));
    let classes = classes.map_err(|error| Refusal::new(error.message, error.help))?;

    let bar =
        terminal::progress_bar("Testing", classes.iter().map(|tests| tests.methods.len()).sum(), "tests");
    let results = pool.install(|| testing::run(codebase, &classes, &settings, |_| bar.inc(1)));
    bar.finish_and_clear();

    if !args.is_json() {
        let failures = results.iter().filter_map(|result| result.failure.as_ref());
        let stops: Vec<_> = failures.flat_map(Notice::of_stop).collect();
        Notice::show_all(Notice::of_missing_metadata(&stops).as_slice());
    }
    let all_units = codebase.program.units();
    let coverage = args.code_coverage.then(|| pool.install(|| testing::coverage(all_units, &results)));
    let run = TestRun {
        units: all_units,
        results: &results,
        coverage: coverage.as_deref(),
        started: settings.now,
        elapsed: began.elapsed(),
        concise: args.concise,
    };
    if let Some(folder) = &args.output_dir {
        let cannot = |error| Notice::error(format!("{}: cannot be written: {error}", folder.display()));
        run.save(folder, args.result_format).map_err(cannot)?;
    }
    let exit = if run.failing() == 0 { Exit::Success } else { Exit::ApexFailed };
    let format = if args.json { Format::Json } else { args.result_format };
    terminal::stream(|out| run.write(out, format, exit as u8, &sources.project.warnings));
    Ok(exit)
}
