//! What the parser accepts, what it says of what it refuses, and what is repaired.

use super::{Entry, Source, parse, repair, string_value};
use crate::name::intern;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Each error's line and message.
fn errors(text: &str) -> Vec<(u32, String)> {
    let source = Source::new("", text);
    let diagnostics = parse(text, Entry::Script).1.diagnostics;
    diagnostics.into_iter().map(|error| (source.line(error.span.0), error.message)).collect()
}

fn repaired(text: &str) -> Option<&'static str> {
    repair(intern(Source::new("", text)), Entry::Script).map(|repaired| repaired.source.text.as_str())
}

#[test]
fn accepts_awkward_inputs() {
    for line in include_str!("accepted.txt").lines() {
        let (entry, text) = match line.split_at(2) {
            ("F ", text) => (Entry::File, text),
            ("Q ", text) => (Entry::Query, text),
            ("T ", text) => (Entry::Type, text),
            (_, text) => (Entry::Script, text),
        };
        let (root, tree) = parse(text, entry);
        assert!(root.is_some() && tree.diagnostics.is_empty(), "{text}\n{:?}", tree.diagnostics);
    }
}

#[test]
fn a_missing_semicolon_is_reported_on_its_own_line() {
    let found = errors("foo()\n\n// Next.\nbar();");
    assert!(matches!(&found[..], [(1, message)] if message.starts_with("expected `;`")), "{found:?}");
}

#[test]
fn a_missing_brace_is_reported_where_it_was_opened() {
    let class = "class A {\n  void f() {\n    if (a) {\n      b();\n  }\n  void g() {\n  }\n}";
    assert_eq!(errors(class), [(3, "this `{` is never closed".into())]);
    assert_eq!(errors("class A {\n  void f() {\n  }\n"), [(1, "this `{` is never closed".into())]);
}

#[test]
fn a_text_block_is_the_same_however_its_lines_end() {
    for end in ["\n", "\r\n", "\r", " \t\n"] {
        let block = "'''|    a|      b|    '''".replace('|', end);
        assert_eq!(errors(&format!("s = {block};")), []);
        assert_eq!(string_value(&block).unwrap(), "a\n  b\n");
    }
}

#[test]
fn only_so_many_errors_are_reported() {
    assert_eq!(errors(&"a b c;\n".repeat(300)).len(), 200);
}

#[test]
fn no_arithmetic_follows_instanceof() {
    assert_eq!(errors("s = a instanceof B + 'c';").len(), 1);
    assert_eq!(errors("s = (a instanceof B) + 'c';"), []);
}

#[test]
fn habits_of_other_languages_get_advice() {
    for (text, advice) in [("x = \"a\";", "single quotes"), ("x = 5 % 2;", "Math.mod"), ("f(a b);", "`,`")] {
        let help = parse(text, Entry::Script).1.diagnostics.remove(0).help;
        assert!(help.as_ref().is_some_and(|help| help.contains(advice)), "{text}: {help:?}");
    }
}

#[test]
fn repairs_characters() {
    for (damaged, mended) in [
        ("s = ‘a’ + ’b‘;", "s = 'a' + 'b';"),
        ("s = ‘don’t see http://x’;", "s = 'don’t see http://x';"),
        ("s = 'a’;", "s = 'a';"),
        (r"s = ‘Name = \’x\”;", r"s = 'Name = \'x\'';"),
        ("s = ”;", "s = '';"),
        ("\u{2002}x\u{200b} = '\u{2002}';", " x = '\u{2002}';"),
        ("i–; j = a – 1;", "i--; j = a - 1;"),
        ("if (a) {\n??b = c\n????? 1\n????: 2;\n??\n}", "if (a) {\n  b = c\n    ? 1\n    : 2;\n  \n}"),
        ("List&lt;Id&gt; a; s = '&lt;b&gt;';", "List<Id> a; s = '<b>';"),
        ("b = a &amp;lt; 1; s = &#8216;x&#8217;;", "b = a < 1; s = 'x';"),
        ("```apex\nList<account> a;</account>\n```", "\nList<account> a;\n"),
    ] {
        assert_eq!(repaired(damaged), Some(mended));
    }
}

#[test]
fn infers_lost_type_arguments() {
    for mended in [
        "List<Account> a = new list«Account» ();",
        "List«Contact» a = [SELECT Id FROM Contact];",
        "List«Lead» a = new List«Lead»(); for (Lead one : a) {}",
        "Set«Id» ids = new Set«Id»(); for (Case c : cases) { ids.add(c.Id); }",
        "Map«Id, Lead» m = new Map«Id, Lead»([SELECT Id FROM Lead]);",
        "List«Lead» a = (List«Lead») scope; for (Lead one : a) {}",
        "class B implements Database.Batchable«SObject» { Database.QueryLocator start(C c) {} \
         void execute(C c, List«Account» scope) { for (Account a : scope) {} } }",
        "class B implements Database.Batchable«String» { Iterable«String» start(C c) { \
         return new List«String»{'a'}; } void execute(C c, List«String» scope) {} }",
    ] {
        let damaged: String = mended.split(['«', '»']).step_by(2).collect();
        assert_eq!(repaired(&damaged), Some(&*mended.replace('«', "<").replace('»', ">")));
    }
}

#[test]
fn leaves_alone_what_is_valid_or_in_doubt() {
    for text in [
        "s = '‘a’ &lt;'; // ‘b’",
        "x = a\n  ?? b; y = c\n  ? 1 : 2;",
        "Integer lt; x = a &lt;",
        "s = “text”;",
        "x = –y;",
        "List a = new List();",
        "List a; for (Lead l : a) {} for (Case c : a) {}",
        "Iterable own = new List<String>();",
    ] {
        assert_eq!(repaired(text), None, "{text}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn repairs_keep_the_lines_of_any_text(
        text in r"(List |new |x|[?;{}()<>/'‘’”–Â\\&#= \n\u{2002}]|&lt;|```|\[SELECT ){0,30}",
    ) {
        let lines = |text: &str| text.matches('\n').count();
        prop_assert_eq!(lines(repaired(&text).unwrap_or(&text)), lines(&text));
    }
}
