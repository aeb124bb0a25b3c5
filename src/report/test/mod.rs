//! The results of a test run, in the shapes that `sf apex run test` gives them.

mod coverage;
mod human;
mod json;
mod junit;

use crate::check::Unit;
use crate::org::files::write_whole;
use crate::primitive::{Datetime, KeyPrefix, RecordId};
use crate::report::terminal::uncoloured;
use crate::report::text::{inert, write_json};
use crate::runtime::Failure;
use crate::testing::{FileCoverage, Outcome, TestResult, percentage};
use serde::Serialize;
use serde_json::{Map, Value};
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

const HOSTNAME: &str = "apexbox";
const COBERTURA_FILE: &str = "cobertura.xml";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Tap,
    Junit,
    Json,
}

pub struct TestRun<'a> {
    /// Every class and trigger of the program. A class's place here gives it its Id.
    pub units: &'static [&'static Unit],
    pub results: &'a [TestResult],
    pub coverage: Option<&'a [FileCoverage]>,
    pub started: Datetime,
    pub elapsed: Duration,
    /// Leaves the tests that passed out of the human form.
    pub concise: bool,
}

#[derive(Serialize)]
struct Document<'a, R> {
    status: u8,
    result: R,
    warnings: &'a [String],
}

impl TestRun<'_> {
    pub fn failing(&self) -> usize {
        self.results.iter().filter(|result| result.outcome() != Outcome::Pass).count()
    }

    /// `status` is the exit code, which the JSON form repeats.
    pub fn write(
        &self,
        out: &mut impl Write,
        format: Format,
        status: u8,
        warnings: &[String],
    ) -> io::Result<()> {
        let text = match format {
            Format::Human => self.human(),
            Format::Tap => self.tap(),
            Format::Junit => self.junit(),
            Format::Json => {
                write_json(&mut *out, &Document { status, result: self.json(), warnings })?;
                "\n".into()
            }
        };
        out.write_all(text.as_bytes())
    }

    /// Writes the files of `--output-dir`.
    pub fn save(&self, folder: &Path, format: Format) -> io::Result<()> {
        let (id, results) = (run_id(), self.json());
        let text =
            |name: &str, text: &str| write_whole(&folder.join(name), |file| file.write_all(text.as_bytes()));
        text("test-run-id.txt", &id)?;
        save_json(&folder.join(format!("test-result-{id}.json")), &results)?;
        text(&format!("test-result-{id}-junit.xml"), &self.junit())?;
        match format {
            Format::Human => text("test-result.txt", &uncoloured(&self.human()))?,
            Format::Tap => text("test-result.txt", &self.tap())?,
            Format::Junit => text("test-result.xml", &self.junit())?,
            Format::Json => {}
        }
        if let Some((files, json)) = self.coverage.zip(results.coverage) {
            save_json(&folder.join("test-result-codecoverage.json"), &json.coverage)?;
            save_json(&folder.join(format!("test-result-{id}-codecoverage.json")), &json.records)?;
            text("lcov.info", &coverage::lcov(files))?;
            text(COBERTURA_FILE, &coverage::cobertura(files, self.started))?;
        }
        Ok(())
    }

    /// The flows and workflow rules that some test should have run.
    fn skipped(&self) -> BTreeSet<&str> {
        self.results.iter().flat_map(|result| &result.capture.skipped).map(String::as_str).collect()
    }

    fn summary(&self) -> Map<String, Value> {
        let (ran, failing) = (self.results.len(), self.failing());
        let milliseconds = |duration: Duration| format!("{} ms", duration.as_millis()).into();
        let in_tests = self.results.iter().map(|result| result.duration).sum();
        let outcome = match (ran, failing) {
            (0, _) => "Skipped",
            (_, 0) => "Passed",
            _ => "Failed",
        };
        let pass_rate = percentage(ran - failing, ran);
        let entries: [(&str, Value); _] = [
            ("outcome", outcome.into()),
            ("testsRan", ran.into()),
            ("passing", (ran - failing).into()),
            ("failing", failing.into()),
            ("skipped", 0.into()),
            ("passRate", format!("{pass_rate}%").into()),
            ("failRate", format!("{}%", if failing == 0 { 0 } else { 100 - pass_rate }).into()),
            ("testStartTime", format!("{}Z", self.started.iso()).into()),
            ("testExecutionTime", milliseconds(in_tests)),
            ("testTotalTime", milliseconds(in_tests)),
            ("commandTime", milliseconds(self.elapsed)),
            ("hostname", HOSTNAME.into()),
            ("testRunId", run_id().into()),
        ];
        let shares = self.coverage.into_iter().flat_map(coverage::shares);
        entries.into_iter().chain(shares).map(|(name, value)| (name.into(), value)).collect()
    }

    fn tap(&self) -> String {
        let mut text = format!("1..{}\n", self.results.len());
        for (number, result) in (1..).zip(self.results) {
            let verdict = if result.failure.is_none() { "ok" } else { "not ok" };
            text += &format!("{verdict} {number} {}\n", result.full_name());
            let told = result
                .failure
                .iter()
                .flat_map(|failure| [failure.to_string(), Failure::stack_trace(failure)]);
            told.for_each(|part| text.extend(inert(&part).lines().map(|line| format!("# {line}\n"))));
        }
        text
    }
}

fn save_json(path: &Path, document: &impl Serialize) -> io::Result<()> {
    write_whole(path, |file| write_json(file, document))
}

/// The `index`th Id of a kind. It names nothing outside this report.
fn made_up_id(prefix: &str, index: usize) -> String {
    RecordId::mint(KeyPrefix::parse(prefix).unwrap_or(KeyPrefix::UNLISTED), index as u64 + 1).to_string()
}

fn run_id() -> String {
    made_up_id("707", 0)
}

/// A value of the summary, without the quotes of JSON.
fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Whether it has the name of a JSON or XML file that `--output-dir` writes.
pub fn is_result_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("test-result") || name == COBERTURA_FILE
}
