//! The `result` of `test --json`.

use super::{TestRun, coverage, made_up_id, run_id};
use crate::check::{ClassKind, ClassRef, Unit};
use crate::report::text::LazyList;
use crate::runtime::Failure;
use crate::testing::{FileCoverage, TestResult, percentage};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;
use std::rc::Rc;

/// Each unit's place in the program.
#[derive(Clone)]
struct Places(Rc<FxHashMap<&'static Unit, usize>>);

impl Places {
    fn id(&self, class: ClassRef) -> String {
        let prefix = if class.kind == ClassKind::Trigger { "01q" } else { "01p" };
        made_up_id(prefix, self.0.get(class.unit).copied().unwrap_or_default())
    }

    fn reference(&self, class: ClassRef) -> Value {
        json!({ "Id": self.id(class), "Name": class.name })
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Results<'a, R> {
    summary: Map<String, Value>,
    tests: Value,
    skipped_automations: BTreeSet<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Coverage<R>>,
}

#[derive(Serialize)]
pub(super) struct Coverage<R> {
    pub coverage: Value,
    /// These list each line for each test, which is too much to hold.
    pub records: R,
    summary: Map<String, Value>,
}

impl<'a> TestRun<'a> {
    pub(super) fn json(&'a self) -> Results<'a, impl Serialize> {
        let places = Places(Rc::new(self.units.iter().copied().zip(0..).collect()));
        let tests = self.results.iter().enumerate().map(|(at, result)| test(at, result, &places)).collect();
        let coverage = self.coverage.map(|files| {
            let (covered, total) = coverage::totals(files);
            let counts = [("totalLines", total.into()), ("coveredLines", covered.into())];
            let summary =
                counts.into_iter().chain(coverage::shares(files)).map(|(name, value)| (name.into(), value));
            Coverage {
                coverage: files.iter().map(|file| file_coverage(file, &places)).collect(),
                records: LazyList(move || {
                    let places = places.clone();
                    files.iter().flat_map(move |file| self.records(file, places.clone()))
                }),
                summary: summary.collect(),
            }
        });
        Results { summary: self.summary(), tests, skipped_automations: self.skipped(), coverage }
    }

    /// One for each test that reached the file.
    fn records(&self, file: &FileCoverage, places: Places) -> impl Iterator<Item = Value> {
        file.by_test.iter().filter_map(move |(&at, covered)| {
            let result = self.results.get(at)?;
            let uncovered: Vec<_> = file.lines.keys().filter(|line| !covered.contains(line)).collect();
            Some(json!({
                "ApexTestClass": places.reference(result.class),
                "TestMethodName": result.method_name(),
                "ApexClassOrTrigger": places.reference(file.unit.class()),
                "NumLinesCovered": covered.len(),
                "NumLinesUncovered": uncovered.len(),
                "Coverage": { "coveredLines": covered, "uncoveredLines": uncovered },
            }))
        })
    }
}

fn test(at: usize, result: &TestResult, places: &Places) -> Value {
    let mut class = places.reference(result.class);
    class["NamespacePrefix"] = result.class.program().schema.metadata.namespace.clone().into();
    json!({
        "Id": made_up_id("07M", at),
        "QueueItemId": made_up_id("709", places.0.get(result.class.unit).copied().unwrap_or_default()),
        "StackTrace": result.failure.as_ref().map(Failure::stack_trace),
        "Message": result.failure.as_ref().map(Failure::to_string),
        "AsyncApexJobId": run_id(),
        "MethodName": result.method_name(),
        "Outcome": format!("{:?}", result.outcome()),
        "ApexClass": class,
        "RunTime": result.duration.as_millis() as u64,
        "FullName": result.full_name(),
    })
}

fn file_coverage(file: &FileCoverage, places: &Places) -> Value {
    let lines = file.lines.iter().map(|(line, tests)| (line.to_string(), u8::from(*tests > 0).into()));
    json!({
        "id": places.id(file.unit.class()),
        "name": file.unit.class().name,
        "totalLines": file.lines.len(),
        "lines": lines.collect::<Map<_, _>>(),
        "totalCovered": file.covered(),
        "coveredPercent": percentage(file.covered(), file.lines.len()),
    })
}
