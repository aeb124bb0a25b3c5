//! The options that bear on jobs, callouts and logs.

use crate::support::{Folder, Output, assert_contains};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

const TALLY: &str = "Tally.cls";

fn folder() -> Folder {
    let test = ("TallyTest.cls", include_str!("fixtures/TallyTest.cls"));
    Folder::with(&[(TALLY, include_str!("fixtures/Tally.cls")), test])
}

/// The exit code and the document.
fn apexbox(arguments: &[&str]) -> (i32, Value) {
    let folder = folder();
    let command = folder.command(&[arguments, &["--json"]].concat());
    let output = Output::of(command);
    (output.code, serde_json::from_str(&output.stdout).unwrap())
}

#[test]
fn a_chunk_that_is_made_to_fail_loses_its_state() {
    let (code, run) = apexbox(&["run", TALLY, "--scope", "2", "--fail-chunk", "2"]);
    assert_eq!((code, &run["debug"]), (1, &json!(["1256"])));
    assert!(run["jobs"][0]["ExtendedStatus"].as_str().unwrap().contains("UNABLE_TO_LOCK_ROW"));
}

#[test]
fn shuffling_runs_each_chunk_once_in_the_order_of_the_seed() {
    let order =
        || apexbox(&["run", TALLY, "--scope", "1", "--shuffle"]).1["debug"][0].as_str().unwrap().to_owned();
    let mut digits: Vec<char> = order().chars().collect();
    assert_eq!(order(), String::from_iter(&digits));
    assert!(!digits.is_sorted());
    digits.sort();
    assert_eq!(String::from_iter(digits), "123456");
}

#[test]
fn advancing_fires_schedules_in_the_users_zone() {
    let script = "System.schedule('Weekdays', '0 30 2 ? * MON-FRI', new Tally());
        System.scheduleBatch(new Tally(), 'Once', 60);";
    let clock = ["--now", "2026-03-05T12:00:00Z", "--timezone", "America/New_York", "--advance", "5d"];
    let (code, run) = apexbox(&[&["run", TALLY, "-e", script], &clock[..]].concat());
    assert_eq!((code, &run["debug"]), (0, &json!(["123456", "Fri 02:30", "Mon 02:30", "Tue 02:30"])));
}

#[test]
fn the_summary_tells_of_what_did_not_happen() {
    let run = |arguments: &[&str]| folder().apexbox(&[&["run", TALLY], arguments].concat()).exits(0);
    run(&["--fail-chunk", "2"]).tells(&["--fail-chunk 2 had no effect"]);
    let later = ["-e", "System.scheduleBatch(new Tally(), 'Later', 60);"];
    run(&later).prints(&["Tally is waiting: 1 scheduled batch job", "--advance"]);
    assert!(!run(&[&later[..], &["--advance", "2h"]].concat()).stdout.contains("waiting"));
}

#[test]
fn a_failed_start_or_finish_is_no_failed_chunk() {
    let script = |start: &str, finish: &str| {
        format!("public class Job implements Database.Batchable<Integer> {{
            public Iterable<Integer> start(Database.BatchableContext c) {{ return new Integer[]{{ 1 / {start} }}; }}
            public void execute(Database.BatchableContext c, List<Integer> scope) {{}}
            public void finish(Database.BatchableContext c) {{ Integer one = 1 / {finish}; }}
        }}
        Database.executeBatch(new Job());")
    };
    folder().apexbox(&["run", "-e", &script("1", "0")]).exits(1).prints(&["in 1 chunk of up to 200\n"]);
    folder().apexbox(&["run", "-e", &script("0", "1")]).exits(1).prints(&["Job failed in start"]);
    let job = &apexbox(&["run", "-e", &script("0", "1")]).1["jobs"][0];
    assert_eq!([&job["TotalJobItems"], &job["JobItemsProcessed"], &job["NumberOfErrors"]], [0, 1, 1]);
}

#[test]
fn an_endless_chain_is_stopped() {
    let script = "public class Again implements Queueable {
            public void execute(QueueableContext context) { System.debug('x'); System.enqueueJob(this); }
        }
        System.enqueueJob(new Again());";
    let (code, run) = apexbox(&["run", "-e", script, "--max-jobs", "3"]);
    assert_eq!((code, &run["debug"]), (2, &json!(["x", "x", "x"])));
    assert!(run.to_string().contains("--max-jobs"));
}

#[test]
fn a_test_runs_several_chunks_only_when_asked() {
    let test = ["test", TALLY, "TallyTest.cls"];
    let message = apexbox(&test).1["result"]["tests"][0]["Message"].to_string();
    assert!(message.contains("No more than one executeBatch can be called"), "{message}");
    assert_eq!(apexbox(&[&test[..], &["--multi-chunk"]].concat()).0, 0);
}

#[test]
fn a_schedule_that_stop_test_did_not_fire_runs_when_the_test_ends() {
    let class = "@IsTest class LateTest {
        static Integer runs = 0;
        class Once implements Schedulable {
            public void execute(SchedulableContext context) { Assert.areEqual(1, ++runs, 'again'); }
        }
        static void add(String name) { System.schedule(name, '0 0 2 * * ?', new Once()); }
        @TestSetup static void prepare() { add('setup'); }
        @IsTest static void inside() { Test.startTest(); add('a'); Test.stopTest(); }
        @IsTest static void both() { add('a'); Test.startTest(); add('b'); Test.stopTest(); }
    }";
    let tests =
        &Folder::with(&[("LateTest.cls", class)]).json(1, &["test", "LateTest.cls"])["result"]["tests"];
    assert_eq!(tests[0]["Outcome"], "Pass");
    assert!(tests[1]["Message"].to_string().contains("again"));
}

#[test]
fn the_field_that_cannot_be_serialised_is_named() {
    let script = "public class Holder implements Queueable {
            public List<HttpRequest> pending = new List<HttpRequest>{ new HttpRequest() };
            public void execute(QueueableContext context) {}
        }
        System.enqueueJob(new Holder());";
    folder().apexbox(&["run", "-e", script]).exits(1).prints(&["The field Holder.pending holds"]);
}

#[test]
fn each_transaction_has_a_log_whose_spans_close() {
    let folder = tempfile::tempdir().unwrap();
    let script = "System.debug('a\\nb|DML_BEGIN|c'); try { insert new Account(); } catch (DmlException e) {}
        Database.executeBatch(new Tally(), 3);";
    apexbox(&["run", TALLY, "-e", script, "--log", folder.path().to_str().unwrap()]);
    let events = |name: &str| {
        let log = fs::read_to_string(folder.path().join(name)).unwrap();
        log.lines().filter_map(|line| line.split('|').nth(1)).collect::<Vec<_>>().join(" ")
    };
    let ending = "CUMULATIVE_LIMIT_USAGE LIMIT_USAGE_FOR_NS CUMULATIVE_LIMIT_USAGE_END CODE_UNIT_FINISHED \
        EXECUTION_FINISHED";
    let opening = "EXECUTION_STARTED CODE_UNIT_STARTED";
    assert_eq!(
        events("000001-anonymous.log"),
        format!("{opening} USER_DEBUG DML_BEGIN DML_END EXCEPTION_THROWN {ending}")
    );
    assert_eq!(events("000004-Tally-chunk-2.log"), format!("{opening} {ending}"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
}

/// Prints the status and the body of the reply, or the exception.
fn fetch(url: &str) -> String {
    format!(
        "HttpRequest request = new HttpRequest();
        request.setEndpoint('{url}');
        request.setMethod('GET');
        request.setTimeout(2000);
        try {{
            HttpResponse reply = new Http().send(request);
            System.debug(reply.getStatusCode() + ' ' + reply.getBody());
        }} catch (CalloutException e) {{
            System.debug(e.getMessage());
        }}"
    )
}

#[test]
fn the_first_mock_that_matches_answers() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mocks = json!([
        {"method": "POST", "url": "*", "status": 500},
        {"url": "https://service.invalid/slow", "error": "Read timed out"},
        {"url": "https://service.invalid/*", "status": 201, "body": {"a": 1}},
    ]);
    fs::write(&file, mocks.to_string()).unwrap();
    let (fast, slow) = (fetch("https://service.invalid/fast"), fetch("https://service.invalid/slow"));
    let (_, run) = apexbox(&["run", "--mock", file.path().to_str().unwrap(), "-e", &fast, "-e", &slow]);
    assert_eq!(run["debug"], json!(["201 {\"a\":1}", "Read timed out"]));
}

/// A loopback server that no request has reached yet, and its address.
fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (listener, address)
}

fn was_reached(listener: &TcpListener) -> bool {
    listener.set_nonblocking(true).unwrap();
    listener.accept().is_ok()
}

/// What Apex makes of a server that sends this.
fn exchange(reply: String) -> Value {
    let (listener, address) = listen();
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream)
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .for_each(drop);
        _ = stream.write_all(reply.as_bytes());
        _ = std::io::copy(&mut stream, &mut std::io::sink());
    });
    apexbox(&["run", "--allow-host", &address, "-e", &fetch(&format!("http://{address}/"))]).1["debug"][0]
        .clone()
}

#[test]
fn an_allowed_host_answers_within_a_time_and_a_size() {
    let reply =
        |body: &str| format!("HTTP/1.1 404 Not Found\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    assert_eq!(exchange(reply("gone")), "404 gone");
    assert_eq!(exchange(reply(&"x".repeat(6_100_000))), "Exceeded max size limit of 6000000");
    assert_eq!(exchange(String::new()), "Read timed out");
}

#[test]
fn a_redirect_is_not_followed() {
    let (other, address) = listen();
    let redirect = format!("HTTP/1.1 302 Found\r\nLocation: http://{address}/\r\nContent-Length: 0\r\n\r\n");
    assert_eq!(exchange(redirect), "302 ");
    assert!(!was_reached(&other));
}

#[test]
fn a_host_that_is_not_allowed_is_not_reached() {
    let ((_allowed, allowed), (other, address)) = (listen(), listen());
    let script = fetch(&format!("http://{allowed}@{address}/"));
    assert_eq!(apexbox(&["run", "--allow-host", &allowed, "-e", &script]).0, 2);
    assert!(!was_reached(&other));
}

#[test]
fn an_empty_post_states_its_length_and_a_reply_is_read_in_its_charset() {
    let (listener, address) = listen();
    let server = std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let reply = b"HTTP/1.1 200 OK\r\nContent-Type: text/plain; charset=ISO-8859-1\r\nContent-Length: 1\r\n\r\n\xe9";
        stream.write_all(reply).unwrap();
        head
    });
    let script = format!(
        "HttpRequest r = new HttpRequest(); r.setMethod('POST'); r.setEndpoint('http://{address}/');
        System.debug(new Http().send(r).getBody());"
    );
    assert_eq!(apexbox(&["run", "--allow-host", &address, "-e", &script]).1["debug"][0], "é");
    assert!(server.join().unwrap().contains(&"content-length: 0".to_owned()));
}

#[test]
fn a_local_server_is_reached_without_the_proxy_and_its_reply_is_whole() {
    const HI_IN_GZIP: &[u8] =
        b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03\xcb\xc8\x04\x00\xac\x2a\x93\xd8\x02\x00\x00\x00";
    let ((listener, address), (proxy, proxy_address)) = (listen(), listen());
    let server = std::thread::spawn(move || {
        let (stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let request: Vec<_> = lines.take_while(|line| line != "é").collect();
        let head = b"HTTP/1.1 200 OK\r\nLink: a\r\nLink: b\r\nContent-Encoding: gzip\r\n\r\n";
        (&stream).write_all(&[head, HI_IN_GZIP].concat()).unwrap();
        request
    });
    let script = format!(
        r"HttpRequest r = new HttpRequest(); r.setMethod('POST'); r.setEndpoint('http://{address}/');
        r.setBody('é\n'); r.setHeader('Content-Length', '2'); r.setHeader('X-Name', 'Zoë');
        HttpResponse reply = new Http().send(r);
        System.debug(reply.getHeader('Link') + ' ' + reply.getBody());"
    );
    let folder = folder();
    let mut command = folder.command(&["run", "--allow-host", &address, "-e", &script]);
    command.env("ALL_PROXY", format!("http://{proxy_address}")).env_remove("NO_PROXY").env_remove("no_proxy");
    Output::of(command).exits(0).prints(&["a, b hi"]);
    assert_contains(&server.join().unwrap().join("\n"), &["content-length: 3", "x-name: Zoë"]);
    assert!(!was_reached(&proxy));
}

#[test]
fn a_url_that_is_not_valid_is_named_as_the_cause() {
    folder()
        .apexbox(&["run", "-e", &fetch("https://service.invalid/a b")])
        .exits(2)
        .tells(&["encode spaces"]);
}
