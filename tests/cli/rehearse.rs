//! `apexbox rehearse`, the warning of lost state, and the flags that reproduce findings.

use crate::support::{Folder, Output, command_in};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::PathBuf;

fn root() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/rehearsals")
}

fn apexbox(arguments: &[&str]) -> Output {
    Output::of(command_in(&root(), arguments))
}

fn on_job(command: &str, job: &str, more: &[&str]) -> Output {
    apexbox(&[&[command, "jobs", "setup.apex", "--batch", job], more].concat())
}

fn document(output: &Output) -> Value {
    serde_json::from_str(&output.stdout).unwrap()
}

fn kinds(verdict: &Value) -> BTreeSet<&str> {
    verdict["findings"].as_array().unwrap().iter().map(|finding| finding["kind"].as_str().unwrap()).collect()
}

/// Each job's name and source, whose first lines say what a rehearsal finds.
fn jobs() -> Vec<(String, String)> {
    let paths = std::fs::read_dir(root().join("jobs")).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        (path.file_stem().unwrap().to_string_lossy().into_owned(), std::fs::read_to_string(&path).unwrap())
    };
    paths.map(read).filter(|(_, source)| header(source, "finds").is_some()).collect()
}

fn header<'s>(source: &'s str, name: &str) -> Option<&'s str> {
    source.lines().find_map(|line| line.strip_prefix("// ")?.strip_prefix(name)?.strip_prefix(": "))
}

#[test]
fn each_job_gets_the_findings_that_it_declares() {
    for (name, source) in jobs() {
        let output = on_job("rehearse", &name, &["--json"]);
        let verdict = document(&output);
        let expected: BTreeSet<_> =
            header(&source, "finds").unwrap().split(' ').filter(|&it| it != "nothing").collect();
        assert_eq!(kinds(&verdict), expected, "{name}: {verdict:#}");
        assert_eq!(output.code, i32::from(!expected.is_empty()), "{name}");
        let scope = header(&source, "safe scope").unwrap_or("2000").parse::<u64>().ok();
        assert_eq!(verdict["largestSafeScope"].as_u64(), scope, "{name}");
    }
}

#[test]
fn each_project_gets_the_findings_that_it_expects() {
    for folder in std::fs::read_dir(root().join("projects")).unwrap().map(|entry| entry.unwrap().path()) {
        let expected: Value =
            serde_json::from_slice(&std::fs::read(folder.join("expect.json")).unwrap()).unwrap();
        let verdict =
            document(&Output::of(command_in(&folder, &["rehearse", ".", "1-setup.apex", "--json"])));
        let wanted =
            expected["kinds"].as_array().unwrap().iter().map(|kind| kind.as_str().unwrap()).collect();
        assert_eq!(kinds(&verdict), wanted, "{folder:?}");
        assert!(
            expected.get("scope").is_none_or(|scope| *scope == verdict["largestSafeScope"]),
            "{folder:?}"
        );
    }
}

#[test]
fn a_run_warns_of_lost_state_and_never_of_a_sound_job() {
    for (name, _) in jobs() {
        let told = on_job("run", &name, &["--scope", "50"]).stderr;
        let warnings = told.lines().filter(|line| line.contains("lost state")).count();
        assert_eq!(warnings, usize::from(name.starts_with("Loses")), "{name}: {told}");
    }
    on_job("run", "LosesStatic", &[]).exits(0).tells(&[
        "LosesStatic.cls:15:22: lost state: finish read LosesStatic.total as 0, though chunk 2 had made it 200; \
         statics are reset",
    ]);
}

#[test]
fn a_finding_has_its_evidence() {
    let verdict = document(&on_job("rehearse", "LastWins", &["--json"]));
    let evidence = &verdict["findings"][0]["evidence"];
    assert_eq!((&evidence["field"], &evidence["line"]), (&json!("Account.Site"), &json!(13)));
    assert_eq!(evidence["details"][0], "Account.Site, 9 records:");
    assert_eq!(verdict["largestChunkTried"], 430);

    // An Id takes 22 bytes of the 12,000,000.
    let verdict = document(&on_job("rehearse", "KeepsIds", &["--json"]));
    assert_eq!(verdict["findings"][0]["evidence"]["recordsAtLimit"], 545_454);

    on_job("rehearse", "QueriesLate", &[]).exits(1).prints(&[
        "limit: at scope 200, chunk 2 hit a limit: Too many DML statements: 151",
        "update record;",
        "a scope of at most 75",
        "apexbox run jobs setup.apex --batch QueriesLate --scope 200",
    ]);
}

#[cfg(unix)]
#[test]
fn the_commands_reproduce_a_finding_in_a_shell() {
    for job in ["Duplicates", "LastWins", "Numbers"] {
        let verdict =
            document(&on_job("rehearse", job, &["--json", "-e", "System.debug('$HOME `id` \"!');"]));
        let finding = verdict["findings"].as_array().unwrap().first().unwrap();
        let [first, second] = ["baselineCommand", "command"].map(|key| {
            let line =
                finding[key].as_str().unwrap().replacen("apexbox", "\"$0\"", 1) + " --now 2026-03-14 --json";
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", &line, env!("CARGO_BIN_EXE_apexbox")]).current_dir(root());
            document(&Output::of(shell).exits(0))
        });
        assert_eq!(second["debug"], json!(["$HOME `id` \"!"]));
        assert_ne!(first["diff"], second["diff"], "{job}");
    }
}

#[test]
fn says_what_it_could_not_judge() {
    on_job("rehearse", "Poisoned", &[]).prints(&["not all could be judged", "chunk 2 failed", "Divide by 0"]);
    apexbox(&["rehearse", "jobs", "--batch", "KeepsIds", "--generate", "Account=1"])
        .exits(0)
        .prints(&["too few to judge scope and order", "too few to judge the growth of state"]);
    on_job("rehearse", "Stamps", &["--shuffle"])
        .exits(0)
        .prints(&["left out", "Account.AnnualRevenue"])
        .tells(&["--shuffle has no effect"]);
}

#[test]
fn finds_a_limit_that_is_not_enforced() {
    let verdict = document(&on_job("rehearse", "QueriesLate", &["--json", "--no-limits"]));
    assert_eq!((kinds(&verdict), &verdict["largestSafeScope"]), (["limit"].into(), &json!(75)));
}

#[test]
fn refuses_real_callouts_and_an_org_that_is_not_ready() {
    on_job("rehearse", "Stamps", &["--allow-host", "example.invalid"]).exits(2).tells(&["--mock"]);
    on_job("rehearse", "Stamps", &["-e", "insert new Account();"]).exits(2).tells(&["could not be prepared"]);
}

#[test]
fn chunks_run_in_another_order_whatever_the_seed() {
    let folder = Folder::with(&[(
        "Echo.cls",
        "public class Echo implements Database.Batchable<Integer> {
            public Iterable<Integer> start(Database.BatchableContext context) { return new List<Integer>{ 1, 2 }; }
            public void execute(Database.BatchableContext context, List<Integer> scope) { System.debug(scope[0]); }
            public void finish(Database.BatchableContext context) {}
        }",
    )]);
    let run = |more: &[&str]| folder.json(0, &[&["run", "Echo.cls", "--scope", "1"], more].concat());
    for seed in ["0", "1", "2", "3"] {
        assert_eq!(run(&["--shuffle", "--seed", seed])["debug"], json!(["2", "1"]));
    }
    let failed = folder.json(1, &["run", "Echo.cls", "--scope", "1", "--fail-chunk", "2"]);
    assert_eq!(failed["errors"][0]["help"], "--fail-chunk asked for this failure.");
    assert_eq!(run(&["--reverse"])["debug"], json!(["2", "1"]));
    assert_eq!(
        run(&["--fail-chunk", "3"])["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["message"])
            .collect::<Vec<_>>(),
        ["--fail-chunk 3 had no effect: no batch had more than 2 chunks"]
    );
}
