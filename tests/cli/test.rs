//! `apexbox test`: selection, isolation, and each form of the results.

use crate::support::{Folder, assert_contains};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

const SIGN: &str = "public class Sign {
    public static Integer of(Integer n) {
        System.debug('given ' + n);
        if (n < 0) {
            return -1;
        }
        return 1;
    }
}";

const SIGN_TEST: &str = "@IsTest
class SignTest {
    @IsTest static void positive() { Assert.areEqual(1, Sign.of(5)); }
    @IsTest static void zero() {
        Assert.areEqual(0, Sign.of(0), '<&>');
    }
}";

fn project() -> Folder {
    let other = "@IsTest class OtherTest { @IsTest static void passes() { Assert.isTrue(true); } }";
    let suite = "<ApexTestSuite><testClassName>OtherTest</testClassName></ApexTestSuite>";
    Folder::with(&[
        ("Sign.cls", SIGN),
        ("SignTest.cls", SIGN_TEST),
        ("OtherTest.cls", other),
        ("Quick.testSuite-meta.xml", suite),
    ])
}

fn column(document: &Value, key: &str) -> Value {
    document["result"]["tests"].as_array().into_iter().flatten().map(|test| test[key].clone()).collect()
}

#[test]
fn a_failure_shows_the_values_the_line_and_the_debug_output() {
    let told = [
        "Expected: 0, Actual: 1",
        "SignTest.cls:5 │ Assert.areEqual(0",
        "debug │ given 0",
        "=== Test Summary",
    ];
    assert!(!project().apexbox(&["test", "."]).exits(1).prints(&told).stdout.contains("given 5"));
}

#[test]
fn the_document_has_the_shape_of_sf() {
    let document = project().json(1, &["test", "."]);
    assert_eq!(
        column(&document, "FullName"),
        json!(["OtherTest.passes", "SignTest.positive", "SignTest.zero"])
    );
    assert_eq!(column(&document, "Outcome"), json!(["Pass", "Pass", "Fail"]));
    assert_eq!(column(&document, "StackTrace"), json!([null, null, "Class.SignTest.zero: line 5, column 1"]));
    let summary = &document["result"]["summary"];
    assert_eq!(
        [&summary["testsRan"], &summary["passing"], &summary["failing"], &document["status"]],
        [3, 2, 1, 1]
    );
    assert_eq!(summary["outcome"], "Failed");
}

#[test]
fn tests_are_chosen_by_name_suite_and_shard() {
    let folder = project();
    let chosen =
        |code, flags: &[&str]| column(&folder.json(code, &[&["test", "."], flags].concat()), "MethodName");
    assert_eq!(chosen(0, &["--tests", "signtest.POSITIVE,OtherTest"]), json!(["passes", "positive"]));
    assert_eq!(chosen(1, &["-n", "SignTest", "-t", "SignTest.zero"]), json!(["positive", "zero"]));
    assert_eq!(chosen(0, &["--suite-names", "Quick"]), json!(["passes"]));
    assert_eq!(chosen(1, &["--shard", "1/2"]), json!(["passes", "zero"]));
    assert_eq!(chosen(0, &["--shard", "2/2"]), json!(["positive"]));
    folder.apexbox(&["test", ".", "-t", "SignTest.zeor"]).exits(2).tells(&["did you mean `zero`?"]);
    folder.apexbox(&["test", ".", "--shard", "3/2"]).exits(2);
    assert_eq!(folder.json(2, &["test", "Sign.cls"])["message"], "no tests were found");
}

#[test]
fn each_method_starts_from_the_setup_at_any_number_of_jobs() {
    let method = |number| format!("@IsTest static void test{number}() {{ report(); }}\n");
    let class = format!(
        "@IsTest class T {{
            static Integer calls = 0;
            @TestSetup static void setUp() {{ calls++; insert new Account(Name = 'a'); }}
            static void report() {{
                Account added = new Account(Name = 'b');
                insert added;
                Assert.fail(++calls + ' call, ' + [SELECT COUNT() FROM Account] + ' rows ' + added.Id + Math.random());
            }}
            {} }}",
        (0..8).map(method).collect::<String>()
    );
    let folder = Folder::with(&[("T.cls", &class)]);
    let messages = |jobs| column(&folder.json(1, &["test", ".", "--jobs", jobs]), "Message");
    let first = messages("1")[0].clone();
    assert_contains(first.as_str().unwrap(), &["1 call, 2 rows 001"]);
    assert_eq!([messages("1"), messages("4")], [json!(vec![&first; 8]), json!(vec![&first; 8])]);
}

#[test]
fn what_cannot_run_fails_only_the_tests_that_reach_it() {
    let tests = "@IsTest class T {
        @IsTest static void apart() { Assert.isTrue(true); }
        @IsTest static void broken() { new Broken(); }
        @IsTest static void lacking() { try { Blob.toPdf('x'); } catch (Exception e) {} }
    }";
    let folder = Folder::with(&[
        ("T.cls", tests),
        ("Broken.cls", "public class Broken { Integer i = 'x'; }"),
        ("Unparsed.cls", "@IsTest class Unparsed { ("),
        (
            "V.cls",
            "@IsTest class V { @TestSetup static void s() { Assert.fail('setup'); } @IsTest static void t() {} }",
        ),
    ]);
    let document = folder.json(1, &["test", "."]);
    assert_eq!(column(&document, "Outcome"), json!(["Pass", "CompileFail", "Fail", "CompileFail", "Fail"]));
    assert_contains(&column(&document, "Message").to_string(), &["does not support", "Failed: setup"]);
}

#[test]
fn tap_and_junit() {
    let folder = project();
    let tap = "1..3\nok 1 OtherTest.passes\nok 2 SignTest.positive\nnot ok 3 SignTest.zero\n# System.AssertException";
    folder.apexbox(&["test", ".", "-r", "tap"]).exits(1).prints(&[tap]);
    let junit =
        [r#"tests="3" failures="1""#, r#"<testcase name="zero" classname="SignTest""#, "&lt;&amp;&gt;"];
    folder.apexbox(&["test", ".", "-r", "junit"]).exits(1).prints(&junit);
}

#[test]
fn coverage_counts_executable_lines() {
    let folder = project();
    let document = folder.json(1, &["test", ".", "--code-coverage", "--output-dir", "out"]);
    let files = &document["result"]["coverage"]["coverage"];
    assert_eq!((&files[0]["lines"], &files[1]), (&json!({ "4": 1, "5": 0, "7": 1 }), &Value::Null));
    assert_eq!(document["result"]["summary"]["orgWideCoverage"], "66%");
    assert_contains(&folder.read("out/lcov.info"), &["Sign.cls\nDA:4,2\nDA:5,0\nDA:7,2\nLF:3\nLH:2\n"]);
    assert_contains(&folder.read("out/cobertura.xml"), &[r#"<line number="5" hits="0"/>"#]);
    let id = folder.read("out/test-run-id.txt");
    assert_contains(&folder.read(&format!("out/test-result-{id}-junit.xml")), &["<testsuites>"]);
}

#[test]
fn watch_runs_again_when_a_source_changes() {
    let folder = project();
    let mut command =
        folder.command(&["test", ".", "--watch", "-d", ".", "-c", "-r", "tap", "-t", "SignTest.zero"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    std::thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let mut lines = std::iter::from_fn(|| lines.recv_timeout(std::time::Duration::from_secs(60)).ok());
    let failed_first = lines.any(|line| line == "not ok 1 SignTest.zero");
    folder.write("Sign.cls", SIGN.replace("return 1;", "return 0;"));
    let passed_next = lines.any(|line| line == "ok 1 SignTest.zero");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(failed_first && passed_next);
}

#[test]
fn flows_that_were_skipped_are_listed() {
    let start = "<object>Account</object><recordTriggerType>Create</recordTriggerType><triggerType>RecordAfterSave</triggerType>";
    let folder = Folder::with(&[
        ("flows/Greet.flow-meta.xml", &format!("<Flow><status>Active</status><start>{start}</start></Flow>")),
        ("T.cls", "@IsTest class T { @IsTest static void t() { insert new Account(Name = 'a'); } }"),
    ]);
    folder.apexbox(&["test", "."]).exits(0).prints(&["Not Run\nflow Greet\n"]);
    let run = ["run", ".", "--skip-flows", "-e", "insert new Account(Name = 'a');"];
    folder.apexbox(&run).exits(0).prints(&["flow Greet, at 1 save"]);
}
