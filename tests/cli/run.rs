//! `apexbox run`: what it chooses to run, what it says, and how it exits.

use crate::support::{Folder, Output};
use serde_json::json;
use std::process::Stdio;

/// A batch class over every Account, with these members and this body for `execute`.
fn batch(name: &str, members: &str, body: &str) -> String {
    format!(
        "public class {name} implements Database.Batchable<SObject> {{ {members}
    public Database.QueryLocator start(Database.BatchableContext c) {{
        return Database.getQueryLocator('SELECT Name FROM Account');
    }}
    public void execute(Database.BatchableContext c, List<Account> scope) {{
        {body}
    }}
    public void finish(Database.BatchableContext c) {{}}
}}"
    )
}

fn job(body: &str) -> Folder {
    Folder::with(&[("Job.cls", &batch("Job", "", body))])
}

#[test]
fn a_script_that_only_prints_gets_no_summary() {
    let output = Folder::with(&[]).apexbox(&["run", "-e", "System.debug(1 + 1);"]).exits(0);
    assert_eq!((&*output.stdout, &*output.stderr), ("2\n", ""));
}

#[test]
fn scripts_run_first_then_code_then_the_batch() {
    let folder = job("System.debug('batch');");
    folder.write("b.apex", "System.debug('b');");
    folder.write("a.apex", "System.debug('a'); insert new Account(Name = 'x');");
    folder.write("input", "System.debug('input');");
    let mut command = folder.command(&["run", "--batch", "job", "-e", "-", ".", "b.apex", "a.apex"]);
    command.stdin(std::fs::File::open(folder.path("input")).unwrap());
    Output::of(command).exits(0).prints(&["b\na\ninput\nbatch\n"]);
}

#[test]
fn a_failed_script_stops_later_ones_and_a_failed_job_does_not() {
    let folder = job("Integer i = 1 / 0;");
    let submit = "Database.executeBatch(new Job());";
    let scripts = ["-e", submit, "-e", "System.debug('on'); Assert.fail();", "-e", "System.debug('never');"];
    let document = folder.json(1, &[&["run", ".", "--generate", "Account=1"], &scripts[..]].concat());
    assert_eq!(document["debug"], json!(["on"]));
    assert_eq!(document["errors"][0]["type"], "System.MathException");
    assert_eq!(document["errors"][0]["line"], 6);
    assert_eq!(document["errors"][1]["type"], "System.AssertException");
}

#[test]
fn the_document_describes_jobs_and_changes() {
    let document =
        job("update scope;").json(0, &["run", "Job.cls", "--generate", "Account=25", "--scope", "10"]);
    let job = &document["jobs"][0];
    assert_eq!([&job["ApexClass"], &job["JobType"], &job["Status"]], ["Job", "BatchApex", "Completed"]);
    assert_eq!([&job["TotalJobItems"], &job["JobItemsProcessed"], &job["NumberOfErrors"]], [3, 3, 0]);
    assert_eq!(document["changes"], json!({ "Account": { "inserted": 0, "updated": 25, "deleted": 0 } }));
    assert_eq!(document["success"], true);
}

#[test]
fn bad_input_exits_with_2_and_still_gives_the_document() {
    let folder = Folder::with(&[("mock.json", "{")]);
    for (arguments, cause) in [
        (&["Missing.cls"][..], "Missing.cls"),
        (&["--frobnicate"], "--frobnicate"),
        (&["--scope", "0"], "--scope"),
        (&[], "nothing to run"),
        (&["--batch", "Nobody"], "no class named Nobody"),
        (&["-e", "Integer i = ;"], "expected an expression"),
        (&["-e", "", "--now", "soon"], "--now"),
        (&["-e", "", "--timezone", "Mars"], "--timezone"),
        (&["-e", "", "--advance", "1 month"], "--advance"),
        (&["-e", "", "--mock", "mock.json"], "mock.json"),
        (&["-e", "", "--generate", "Acount=1"], "Acount"),
        (&["-e", "ConnectApi.ChatterFeeds.getFeed(null, null);"], "does not support"),
    ] {
        let arguments = [&["run"], arguments].concat();
        folder.apexbox(&arguments).exits(2).tells(&[cause]);
        let document = folder.json(2, &arguments);
        assert!(document["diagnostics"][0]["message"].as_str().unwrap().contains(cause), "{document}");
        assert!(["debug", "errors", "jobs", "emails"].iter().all(|key| document[key].is_array()));
        assert_eq!((&document["success"], &document["changes"]), (&json!(false), &json!({})));
    }
}

#[test]
fn an_unclear_choice_of_job_shows_the_command_to_type() {
    let needy = batch("Needy", "public Needy(String status, Integer days) {}", "");
    let folder = Folder::with(&[("Job.cls", &batch("Job", "", "")), ("Needy.cls", &needy)]);
    folder.apexbox(&["run", "."]).exits(2).tells(&["Job and Needy", "apexbox run . --batch Job"]);
    let command = r#"apexbox run Needy.cls --batch "new Needy('<status>', <Integer days>)""#;
    folder.apexbox(&["run", "Needy.cls"]).exits(2).tells(&[command]);
    folder.apexbox(&["run", ".", "--batch", "Nedy"]).exits(2).tells(&["did you mean `Needy`?"]);
    folder.apexbox(&["run", ".", "--batch", "new Needy('Closed', 3)"]).exits(0);
}

#[test]
fn a_broken_class_stops_only_a_run_that_names_or_reaches_it() {
    let folder = Folder::with(&[("Broken.cls", "public class Broken { Integer i = 'x'; }")]);
    folder.apexbox(&["run", ".", "-e", "System.debug(1);"]).exits(0);
    folder.apexbox(&["run", "Broken.cls", "-e", "System.debug(1);"]).exits(2);
    let output = folder.apexbox(&["run", ".", "-e", "System.debug(1); new Broken();"]);
    output.exits(2).prints(&["1\n"]).tells(&["Broken.cls:1"]);
}

#[test]
fn an_empty_org_names_the_flag_that_fills_it() {
    job("").apexbox(&["run", "."]).exits(0).prints(&["found no Account records", "--generate Account="]);
}

#[test]
fn failures_are_grouped_and_counted_past_the_cap() {
    let (folder, arguments) =
        (job("Integer i = 1 / 0;"), ["run", ".", "--generate", "Account=1003", "--scope", "1"]);
    let told = ["1,003 failed", "chunks 1, 2, 3, 4, 5 and 998 more", "Job.cls:6 │ Integer i = 1 / 0;"];
    assert!(folder.apexbox(&arguments).exits(1).prints(&told).stdout.lines().count() < 12);
    assert_eq!(folder.json(1, &arguments)["errorsOmitted"], 3);
}

#[test]
fn a_limit_spent_in_a_trigger_shows_the_calls_that_led_there() {
    let folder = job("update scope;");
    let query = "for (Account a : Trigger.new) { Integer n = [SELECT COUNT() FROM Contact]; }";
    folder.write("Count.trigger", format!("trigger Count on Account (after update) {{\n{query}\n}}"));
    let output = folder.apexbox(&["run", ".", "--generate", "Account=300", "--scope", "300"]).exits(1);
    output.prints(&["Too many SOQL queries: 201", "Count.trigger:2", "Job.cls:6 │ update scope;"]);
}

#[test]
fn rejected_rows_are_counted_and_fail_a_strict_run() {
    let (folder, code) =
        (Folder::with(&[]), "Database.insert(new Account[] { new Account(), new Account() }, false);");
    folder.apexbox(&["run", "-e", code]).exits(0).prints(&["Account: 2 rows, REQUIRED_FIELD_MISSING"]);
    folder.apexbox(&["run", "-e", code, "--strict"]).exits(1).tells(&["2 rows"]);
}

#[test]
fn the_clock_and_the_seed_make_a_run_repeatable() {
    let folder = Folder::with(&[]);
    let run = |seed| {
        let code = "System.debug(Datetime.now()); System.debug(Math.random());";
        let clock = ["--now", "2026-03-14T09:30", "--timezone", "Asia/Tokyo"];
        folder.apexbox(&[&["run", "-e", code, "--seed", seed], &clock[..]].concat()).exits(0).stdout
    };
    assert!(run("1").starts_with("2026-03-14 00:30:00\n"));
    assert_eq!(run("1"), run("1"));
    assert_ne!(run("1"), run("2"));
}

#[test]
fn a_seed_gives_the_numbers_of_xoshiro256_plus_plus() {
    let first = 0x5317_5d61_490b_23df_i64.to_string();
    Folder::with(&[]).apexbox(&["run", "-e", "System.debug(Crypto.getRandomLong());"]).prints(&[&first]);
}

#[test]
fn the_clock_starts_in_the_offset_or_zone_that_it_names() {
    for (now, gmt) in [
        ("2026-03-14", "2026-03-14 00:00:00"),
        ("2026-03-14T09:30[Europe/Paris]", "2026-03-14 08:30:00"),
        ("9999-12-31T23:00+05:00", "9999-12-31 18:00:00"),
    ] {
        Folder::with(&[])
            .apexbox(&["run", "-e", "System.debug(Datetime.now());", "--now", now])
            .prints(&[gmt]);
    }
}

#[test]
fn text_cannot_command_the_terminal() {
    let folder =
        Folder::with(&[("a.apex", "String s = '\u{1b}[2J\u{9b}'; System.debug(s); Assert.fail(s);")]);
    folder.write("b.apex", "Integer i = '\u{1b}[2J\u{9b}';");
    for arguments in [&["run", "a.apex"][..], &["run", "b.apex"], &["run", "a.apex", "--json"]] {
        let mut command = folder.command(arguments);
        command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
        let Output { stdout, stderr, .. } = Output::of(command);
        let all = stdout + &stderr;
        assert!(all.contains("[2J") && !all.contains("\u{1b}[2J") && !all.contains('\u{9b}'), "{all:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut command =
        Folder::with(&[]).command(&["run", "-e", "for (Integer i = 0; i < 30000; i++) System.debug(i);"]);
    let mut child = command.current_dir(".").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(Output::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_at_a_chunk_with_the_summary_so_far() {
    use std::io::{BufRead, BufReader};
    let folder = job("update scope; System.debug('chunk');");
    let mut command = folder.command(&["run", ".", "--generate", "Account=1000000", "--scope", "1"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    stdout.read_line(&mut String::new()).unwrap();
    let signal = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    let rest = std::io::read_to_string(stdout).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let chunks = 1 + rest.lines().filter(|line| *line == "chunk").count();
    assert!(rest.replace(',', "").contains(&format!("Account: {chunks} updated")), "{rest}");
}

#[test]
fn help_has_examples_and_completions_have_flags() {
    let folder = Folder::with(&[]);
    folder.apexbox(&["run", "--help"]).exits(0).prints(&["Examples:", "--generate"]);
    folder.apexbox(&["completions", "bash"]).exits(0).prints(&["--code-coverage"]);
}
