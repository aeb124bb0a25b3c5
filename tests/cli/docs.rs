//! Each example of the README, the docs and `--help` is run, in a project with the files that they name.

use crate::support::{Folder, Output, command_in, words};
use std::fs;

/// Each page's name and text.
fn pages() -> Vec<(String, String)> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path().display().to_string());
    let names =
        docs.chain(["README.md".into(), "samples/README.md".into()]).filter(|name| name.ends_with(".md"));
    names.map(|name| (name.clone(), fs::read_to_string(name).unwrap().replace("\r\n", "\n"))).collect()
}

/// Each fenced block of a page, with its language.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn block_of(page: &str, wanted: &str) -> String {
    let page = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    blocks(&page).find(|(language, _)| *language == wanted).unwrap().1.into()
}

/// The arguments of an `apexbox` command, up to any redirection or comment.
fn arguments(line: &str) -> Option<Vec<&str>> {
    let line = line.trim_start().trim_start_matches("$ ").trim_start_matches("- run: ");
    let line = line.strip_prefix("apexbox ").or(line.strip_prefix("cargo run --release -- "))?;
    let given = words(line).into_iter().take_while(|word| !matches!(*word, ">" | ">>" | "|" | "#"));
    Some(given.collect())
}

/// A watch never ends, so what it would repeat is run once.
fn run(project: &Folder, place: &str, arguments: &[&str]) -> Output {
    let once = |&word| match word {
        "--watch" => (arguments[0] == "learn").then_some("--check"),
        word => Some(word),
    };
    let once: Vec<_> = arguments.iter().filter_map(once).collect();
    let output = Output::of(command_in(&project.path(place), &once));
    // A lesson starts unsolved.
    let may_fail = once.contains(&"--check");
    assert!(output.code == 0 || may_fail && output.code == 1, "{arguments:?}: {output:#?}");
    output
}

fn job(name: &str, object: &str, change: &str) -> String {
    format!(
        "public class {name} implements Database.Batchable<SObject>, Schedulable {{
            public {name}() {{}}
            public {name}(String status) {{}}
            public Database.QueryLocator start(Database.BatchableContext context) {{
                return Database.getQueryLocator('SELECT Id FROM {object}');
            }}
            public void execute(Database.BatchableContext context, List<{object}> scope) {{ {change} }}
            public void finish(Database.BatchableContext context) {{}}
            public void execute(SchedulableContext context) {{ Database.executeBatch(this); }}
        }}"
    )
}

fn project() -> Folder {
    let test = "@IsTest class CleanupTest { @IsTest static void deletesOldCases() {
        insert new Case(); Test.startTest(); Database.executeBatch(new Cleanup()); Test.stopTest();
        Assert.areEqual(0, [SELECT COUNT() FROM Case]); } }";
    let folder = Folder::with(&[
        ("sfdx-project.json", r#"{"packageDirectories": [{"path": "force-app"}]}"#),
        ("force-app/CleanupTest.cls", test),
        ("Pasted.cls", "public class Pasted { String status = ‘Closed’; }"),
        ("Invoice.json", r#"{"name": "Invoice__c", "fields": [{"name": "Total__c", "type": "currency"}]}"#),
        ("export/Account.csv", "Id,Name,Rating\n0015g00000Ab1cD,Acme,Hot\n"),
        ("export/Contact.csv", "FirstName,LastName,AccountId\nAda,Example,0015g00000Ab1cD\n"),
    ]);
    for script in ["setup", "1-setup", "2-run", "run"] {
        folder.write(&format!("{script}.apex"), "insert new Case(Status = 'Closed');");
    }
    for (place, name, object) in [
        (".", "MyBatch", "Account"),
        (".", "AccountUpdateBatch", "Account"),
        ("force-app", "MyBatch", "Account"),
        ("force-app", "InvoiceReminder", "Invoice__c"),
    ] {
        folder.write(&format!("{place}/{name}.cls"), job(name, object, ""));
    }
    for place in ["force-app", "classes"] {
        folder.write(&format!("{place}/Cleanup.cls"), job("Cleanup", "Case", "delete scope;"));
    }
    add_objects(&folder);
    add_course(&folder);
    for entry in ignore::Walk::new("samples").map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        folder.write(entry.path().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    folder
}

fn add_objects(folder: &Folder) {
    for object in ["Invoice__c", "Line__c"] {
        folder.write(&format!("force-app/objects/{object}/{object}.object-meta.xml"), "<CustomObject/>");
    }
    for (name, kind) in [
        ("Price__c", "<type>Currency</type>"),
        ("Discount__c", "<type>Percent</type>"),
        ("Net__c", "<type>Currency</type><formula>Price__c * (1 - Discount__c)</formula>"),
    ] {
        let field = format!("<CustomField>{kind}<precision>9</precision><scale>2</scale></CustomField>");
        folder.write(&format!("force-app/objects/Line__c/fields/{name}.field-meta.xml"), field);
    }
}

/// Its plan and its judge are those that `docs/learn.md` shows.
fn add_course(folder: &Folder) {
    let submit = "Database.executeBatch(new CoolLeads(), 50);";
    let cure = "for (Lead lead : scope) { lead.Rating = 'Cold'; } update scope;";
    for (name, text) in [
        ("README.md", "# Cooling leads"),
        ("lesson.json", &block_of("docs/learn.md", "json")),
        ("check/check.apex", &block_of("docs/learn.md", "apex")),
        ("check/submit.apex", submit),
        ("start/run.apex", submit),
        ("start/CoolLeads.cls", &job("CoolLeads", "Lead", "")),
        ("solution/CoolLeads.cls", &job("CoolLeads", "Lead", cure)),
    ] {
        folder.write(&format!("my-lessons/01-cooling/{name}"), text);
    }
}

#[test]
fn the_commands_in_blocks_work() {
    let project = project();
    for (_, page) in pages() {
        for (_, block) in blocks(&page).filter(|(language, _)| *language != "console") {
            let mut place = String::from(".");
            for line in block.lines() {
                if let Some(("" | "mkdir course && ", folder)) = line.split_once("cd ") {
                    place = format!("{place}/{folder}");
                    fs::create_dir_all(project.path(&place)).unwrap();
                }
                arguments(line).inspect(|arguments| _ = run(&project, &place, arguments));
            }
        }
    }
}

/// One with a stand-in such as `PATH`, or the bare name of a command that needs more, is no example.
#[test]
fn the_commands_in_the_text_work() {
    let project = project();
    let is_stand_in =
        |word: &&str| word.contains(['…', '[']) || word.chars().all(|it| it.is_ascii_uppercase());
    for (_, page) in pages() {
        let spans = page.split("```").step_by(2).flat_map(|text| text.split('`').skip(1).step_by(2));
        for arguments in spans.filter_map(arguments) {
            if !arguments.iter().any(is_stand_in) && !matches!(arguments[..], ["run" | "rehearse" | "query"])
            {
                run(&project, ".", &arguments);
            }
        }
    }
}

/// What is shown opens the output, and a line of `…` stands for any lines. The Apex may be meant to fail.
#[test]
fn the_sessions_print_what_they_show() {
    for (name, page) in pages() {
        for (_, session) in blocks(&page).filter(|(language, _)| *language == "console") {
            let (command, shown) = session.split_once('\n').unwrap();
            let output = Output::of(command_in(".".as_ref(), &arguments(command).unwrap()));
            let parts: Vec<_> = shown.split_inclusive('\n').collect();
            let parts: Vec<_> = parts.split(|line| *line == "…\n").map(<[_]>::concat).collect();
            let is_shown =
                output.stdout.starts_with(&parts[0]) && parts.iter().all(|it| output.stdout.contains(it));
            assert!(output.code < 2 && is_shown, "{name}: {command}:\n{}{}", output.stdout, output.stderr);
        }
    }
}

/// A comment after `System.debug` is what it prints, up to any `, for …`.
#[test]
fn the_apex_examples_print_what_they_say() {
    let project = project();
    for (_, page) in pages().iter().filter(|(name, _)| !name.ends_with("learn.md")) {
        for (_, code) in blocks(page).filter(|(language, _)| *language == "apex") {
            let debugs = code.lines().filter(|line| line.starts_with("System.debug("));
            let expected: Vec<_> =
                debugs.filter_map(|line| line.split_once("// ")?.1.split(", for ").next()).collect();
            assert_eq!(project.json(0, &["run", "-e", code])["debug"], serde_json::json!(expected));
        }
    }
}

#[test]
fn the_example_of_mocks_answers() {
    let folder = Folder::with(&[("mock.json", &block_of("docs/jobs.md", "json"))]);
    let code = "HttpRequest request = new HttpRequest(); request.setMethod('GET');
        request.setEndpoint('https://api.example.com/rates/USD'); System.debug(new Http().send(request).getBody());";
    folder.apexbox(&["run", "--mock", "mock.json", "-e", code]).exits(0).prints(&["0.92"]);
}

#[test]
fn each_command_has_examples_in_its_help_that_work() {
    let project = project();
    let overview = project.apexbox(&["--help"]).exits(0).stdout;
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let help =
        |name| project.apexbox(&[name, "--help"]).exits(0).prints(&[&format!("\n  apexbox {name} ")]).stdout;
    for text in names.map(help).chain([overview.clone()]) {
        text.lines()
            .skip_while(|line| *line != "Examples:")
            .filter_map(arguments)
            .for_each(|arguments| _ = run(&project, ".", &arguments));
    }
    project.apexbox(&["completions", "powershell"]).exits(0).prints(&["--generate"]);
}
