//! Awkward input is read rightly, or refused with its cause.

use crate::support::{Folder, Output, assert_contains};
use std::fs::File;

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn code_past_a_limit_is_refused() {
    let classes = numbered(130, |at| format!("class C{} extends C{at} {{}}\n", at + 1));
    for (code, cause) in [
        (format!("Integer i = {}1{};", "(".repeat(300), ")".repeat(300)), "nested too deeply"),
        (format!("Integer i = 1{};", " + 1".repeat(1_100)), "nested too deeply"),
        (format!("Account a; a = a{};", ".Parent".repeat(1_000)), "nested too deeply"),
        (format!("Integer{} i;", "[]".repeat(17)), "nested more than 16 deep"),
        (format!("{}b x;", "a.".repeat(50_000)), "Invalid type"),
        (format!("class C0 {{}}\n{classes}"), "C129 inherits from more than 128 types"),
        (format!("enum E {{ {} z }}", numbered(10_000, |at| format!("a{at},"))), "more than 10000 values"),
        (
            format!("switch on 1 {{ {} }}", numbered(10_001, |at| format!("when {at} {{}}"))),
            "10000 when values",
        ),
        (numbered(10_001, |at| format!("Integer i{at};\n")), "More than 10000 variables are in scope"),
        (numbered(10_001, |at| format!("class C{at} {{}}")), "10000 inner classes"),
    ] {
        Folder::with(&[("a.apex", &code)]).apexbox(&["run", "a.apex"]).exits(2).tells(&[cause]);
    }
}

#[test]
fn deep_code_is_checked_while_a_schema_is_inferred() {
    let code = format!("String s = new Note__c().Text__c{};", ".trim()".repeat(990));
    let folder = Folder::with(&[("a.apex", &code), ("b.apex", &code)]);
    folder.apexbox(&["check", "a.apex", "b.apex", "--infer-schema"]).exits(0);
}

#[test]
fn a_number_with_a_vast_exponent_is_refused() {
    let folder = Folder::with(&[("Account.csv", "Name,AnnualRevenue\nKestrel,1e99999\n")]);
    let output = folder.apexbox(&["query", "SELECT Name FROM Account", "--data", "Account.csv"]);
    output.exits(2).tells(&["AnnualRevenue", "is not a number"]);
}

#[test]
fn a_script_runs_the_same_however_it_was_saved() {
    let clean = "// café\nSystem.debug('é');\nInteger i = 1 / 0;\n";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [format!("\u{feff}{clean}"), clean.replace('\n', "\r\n"), clean.replace('\n', "\r")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let folder = Folder::with(&[]);
        folder.write("my scripts/a b.apex", bytes);
        let mut piped = folder.command(&["run", "-e", "-"]);
        piped.stdin(File::open(folder.path("my scripts/a b.apex")).unwrap());
        for output in [folder.apexbox(&["run", "my scripts/a b.apex"]), Output::of(piped)] {
            output.exits(1).prints(&["é\n", ":3 │ Integer i = 1 / 0;\n"]);
        }
    }
}

#[test]
fn a_suggested_command_quotes_its_paths() {
    let job = std::fs::read_to_string("samples/iterable/PlanMonthlyClose.cls").unwrap();
    for (name, quoted) in [("R&D", "run \"R&D\" --batch"), ("$HOME", "run '$HOME' --batch")] {
        let folder = Folder::with(&[(&format!("{name}/PlanMonthlyClose.cls"), &job)]);
        assert_contains(&folder.apexbox(&["run", name]).exits(2).stderr, &[quoted]);
    }
}

#[test]
fn a_name_that_no_org_could_have_names_no_file() {
    let describe = r#"{"name": "../Note__c", "fields": [{"name": "=Text__c", "type": "string"}]}"#;
    let folder = Folder::with(&[("Note.json", describe)]);
    let code = "insert Schema.getGlobalDescribe().get('../Note__c').newSObject();";
    let output = folder.apexbox(&["run", "--schema", "Note.json", "-e", code, "--out", "out"]);
    output.exits(1).tells(&["passed over `../Note__c`", "passed over `=Text__c`"]);
}

#[test]
fn a_usage_error_sends_no_command_to_the_terminal() {
    let folder = Folder::with(&[]);
    for arguments in [["run", "--x\u{1b}]0;title\u{7}"], ["run", "--seed=\u{1b}]0;title\u{7}"]] {
        let mut command = folder.command(&arguments);
        command.env("CLICOLOR_FORCE", "1");
        let told = Output::of(command).exits(2).tells(&["\\u001b]0;title\\u0007"]).stderr;
        assert!(!told.contains(['\u{1b}', '\u{7}']), "{told:?}");
    }
}

#[test]
fn a_report_shows_the_commands_in_a_message_as_text() {
    let folder = Folder::with(&[]);
    let code = "Assert.fail('a' + String.fromCharArray(new Integer[]{8238}) + 'b');";
    folder.apexbox(&["run", "-e", code, "--report", "r.html"]).exits(1);
    let page = folder.read("r.html");
    assert!(page.contains(r"a\\u202eb") && !page.contains('\u{202e}'));
}

#[test]
fn long_output_comes_whole_and_inert() {
    let name = "é😀\u{9b}".repeat(20);
    let (folder, records) = (Folder::with(&[]), format!("Account=2100; Name={name}{{n}}"));
    let query = ["query", "SELECT Name FROM Account", "--generate", &records, "-r"];
    let [json, csv] =
        ["json", "csv"].map(|format| folder.apexbox(&[&query[..], &[format]].concat()).exits(0).stdout);
    assert!(!json.contains(['\u{9b}', '\u{fffd}']));
    let document: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(document["result"]["records"][2099]["Name"], format!("{name}2100"));
    let shown = name.replace('\u{9b}', "\\u009b");
    assert_eq!(csv, format!("Name\n{}", numbered(2100, |at| format!("{shown}{}\n", at + 1))));
}

#[test]
fn a_fault_in_json_lines_names_its_line() {
    let folder = Folder::with(&[("Account.jsonl", "{\"Name\": \"A\"}\n{\"Name\": \"B\"}\n{\"Name\": C}\n")]);
    folder.apexbox(&["run", "-e", "", "--data", "Account.jsonl"]).exits(2).tells(&["line 3"]);
}

#[test]
fn a_value_that_generating_would_ignore_is_refused() {
    let output = Folder::with(&[]).apexbox(&["run", "-e", "", "--generate", "Account=1; IsDeleted=true"]);
    output.exits(2).tells(&["Account.IsDeleted cannot be fixed"]);
}

#[test]
fn a_closed_pipe_ends_only_the_output() {
    let folder = Folder::with(&[]);
    let code = "delete [SELECT Id FROM Account];";
    let mut command =
        folder.command(&["run", "-e", code, "--generate", "Account=2000", "--diff", "--out", "out"]);
    command.stdout(std::io::pipe().unwrap().1);
    assert_eq!(Output::of(command).exits(0).stderr, "");
    assert!(folder.path("out/Account.csv").is_file());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::with(&[]);
    for arguments in
        [&["run", "-e", "System.debug(1);"][..], &["query", "SELECT Id FROM User", "--json"], &["--help"]]
    {
        let mut command = folder.command(arguments);
        command.stdout(File::create("/dev/full").unwrap());
        Output::of(command).exits(2).tells(&["could not be written"]);
    }
}

#[cfg(unix)]
#[test]
fn a_log_that_does_not_fit_leaves_no_file() {
    let folder = Folder::with(&[("a.apex", "for (Integer i = 0; i < 500; i++) { System.debug(i); }")]);
    let mut command = std::process::Command::new("sh");
    command.args(["-c", r#"trap '' XFSZ; ulimit -f 4; exec "$0" run a.apex --log logs"#]);
    command.arg(env!("CARGO_BIN_EXE_apexbox")).current_dir(folder.path(""));
    Output::of(command).exits(2).tells(&["--log"]);
    assert_eq!(std::fs::read_dir(folder.path("logs")).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_private_file_stays_private_when_it_is_replaced() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with(&[]);
    let arguments = ["run", "-e", "insert new Account(Name = 'A');", "--out", "out", "--report", "run.html"];
    let files = [folder.path("out/Account.csv"), folder.path("run.html")];
    folder.apexbox(&arguments).exits(0);
    for file in &files {
        std::fs::set_permissions(file, PermissionsExt::from_mode(0o600)).unwrap();
    }
    folder.apexbox(&arguments).exits(0);
    assert_eq!(files.map(|file| file.metadata().unwrap().permissions().mode() & 0o777), [0o600; 2]);
}

#[test]
fn test_data_with_an_open_quote_loses_no_rows_in_silence() {
    let folder = Folder::with(&[
        ("staticresources/Rows.csv", "Name,Site\nA,\"x\nB,y\n"),
        (
            "staticresources/Rows.resource-meta.xml",
            "<StaticResource><contentType>text/csv</contentType></StaticResource>",
        ),
        (
            "T.cls",
            "@IsTest class T { @IsTest static void t() { Test.loadData(Account.SObjectType, 'Rows'); } }",
        ),
    ]);
    folder.apexbox(&["test", "."]).exits(1).prints(&["a quote is opened and never closed"]);
}
