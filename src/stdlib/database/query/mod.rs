//! Dynamic queries and searches, query locators and cursors.

mod cursor;

use crate::check::Type;
use crate::check::query::Statement;
use crate::check::typed::QueryUse;
use crate::runtime::{Args, BuiltinClass, Exc, Machine, Member, Result, Value, native};
use crate::soql::{self, Dynamic, Locator, Request};
use crate::stdlib::core::in_apex;

pub static CLASSES: &[BuiltinClass] = &[
    BuiltinClass {
        name: "Database.QueryLocator",
        source: include_str!("QueryLocator.cls"),
        natives: &[LOCATOR_MEMBERS],
    },
    in_apex("Database.QueryLocatorIterator", include_str!("QueryLocatorIterator.cls")),
    BuiltinClass {
        name: "Database.Cursor",
        source: "class Cursor {}",
        natives: &[cursor::SIZE, cursor::MEMBERS],
    },
    BuiltinClass {
        name: "Database.PaginationCursor",
        source: "class PaginationCursor {}",
        natives: &[cursor::SIZE, cursor::PAGINATION_MEMBERS],
    },
    in_apex("Database.CursorFetchResult", include_str!("CursorFetchResult.cls")),
    BuiltinClass { name: "System.Search", source: include_str!("Search.cls"), natives: &[SEARCH_MEMBERS] },
    in_apex("Search.SearchResults", include_str!("SearchResults.cls")),
    in_apex("Search.SearchResult", include_str!("SearchResult.cls")),
];

/// Declares a member that takes a query, with its overload for an access level and its twin that takes binds.
macro_rules! query_members {
    ($($result:literal $name:literal, $doc:literal, $code:expr;)* @ $($other:expr,)*) => {&[
        $(
            native(concat!("static ", $result, " ", $name, "(String query)"), $doc, $code),
            native(concat!("static ", $result, " ", $name, "(String query, AccessLevel level)"), "The same, in user or system mode.", $code),
            native(
                concat!("static ", $result, " ", $name, "WithBinds(String query, Map<String, Object> binds, AccessLevel level)"),
                "The same, with the values of its binds taken from a map.",
                $code,
            ),
        )*
        $($other),*
    ]};
}

pub static DATABASE_MEMBERS: &[Member] = query_members! {
    "List<SObject>" "query", "Runs a query whose binds are the variables in scope.", query;
    "Integer" "countQuery", "Runs a `SELECT COUNT()` query.", count_query;
    "Database.QueryLocator" "getQueryLocator", "Fixes the records that a query finds, to be read later.", query_locator;
    "Database.Cursor" "getCursor", "Fixes the records that a query finds, to be fetched by position.", cursor::open;
    "Database.PaginationCursor" "getPaginationCursor", "Fixes up to 100,000 records, to be fetched by the page.", cursor::open_paginated;
    @
    native("static Database.QueryLocator getQueryLocator(List<SObject> query)", "The same, for an inline query.", inline_locator),
    native("static Database.QueryLocator getQueryLocator(List<SObject> query, AccessLevel level)", "The same, in user or system mode.", inline_locator),
};

pub static TEST_MEMBERS: &[Member] = &[native(
    "static void setFixedSearchResults(List<Id> ids)",
    "Says which records the test's searches find.",
    |m, args| {
        crate::stdlib::core::test::require_test(m, "setFixedSearchResults")?;
        let ids = m.drain(&args[0])?;
        soql::fix_search_results(m, ids.iter().filter_map(|id| Some(id.id().ok()?.into())).collect());
        Ok(Value::Null)
    },
)];

static LOCATOR_MEMBERS: &[Member] = &[
    native("String getQuery()", "The text of its query.", |_, args| {
        Ok(args.this.native::<Locator>()?.text().into())
    }),
    native("private Integer size()", "", |_, args| Ok(args.this.native::<Locator>()?.len().into())),
    native("private List<SObject> read(Integer start, Integer count)", "", |m, args| {
        let (locator, start) = (args.this.native::<Locator>()?, args[0].int()? as usize);
        Ok(records(locator, locator.read(m, start..start + args[1].int()? as usize)?))
    }),
];

static SEARCH_MEMBERS: &[Member] = &[
    native(
        "static List<List<SObject>> query(String search)",
        "Runs a search whose binds are the variables in scope.",
        search,
    ),
    native(
        "static List<List<SObject>> query(String search, AccessLevel level)",
        "The same, in user or system mode.",
        search,
    ),
    native(
        "static Search.SearchResults find(String search)",
        "Runs a search, and gives its results by object.",
        find,
    ),
    native(
        "static Search.SearchResults find(String search, AccessLevel level)",
        "The same, in user or system mode.",
        find,
    ),
];

fn records(locator: &Locator, records: Vec<Value>) -> Value {
    Value::new_list(Type::Record(locator.object()), records)
}

/// Hands `run` the request that the arguments make: the text, then perhaps a map of binds, then perhaps a level.
fn with_request<T>(
    machine: &mut Machine,
    args: Args,
    is_search: bool,
    run: impl FnOnce(&mut Machine, Request) -> Result<T>,
) -> Result<T> {
    if args.values.iter().any(Value::is_null) {
        let place = args.values.iter().take_while(|value| !value.is_null()).count() + 1;
        return Err(Exc::NULL_POINTER.throw(format!("Argument {place} cannot be null")));
    }
    let dynamic = Dynamic::of(machine, &args[0].str()?)?;
    if matches!(dynamic.query.plan.statement, Statement::Search(_)) != is_search {
        return Err(
            Exc::QUERY.throw(format!("unexpected token: '{}'", if is_search { "SELECT" } else { "FIND" }))
        );
    }
    let binds = match args.values {
        [_, map, _] => binds_from_map(machine, &dynamic, map)?,
        _ => dynamic.variables.iter().map(|name| variable(machine, name)).collect::<Result<_>>()?,
    };
    run(machine, Request { query: &dynamic.query, binds: &binds, level: args.values[1..].last() })
}

fn variable(machine: &mut Machine, name: &str) -> Result<Value> {
    machine.variable_named(name)?.ok_or_else(|| Exc::QUERY.throw(format!("Variable does not exist: {name}")))
}

fn binds_from_map(machine: &mut Machine, dynamic: &Dynamic, map: &Value) -> Result<Vec<Value>> {
    machine.work(map.table()?.len())?;
    let mut by_name = crate::name::NameMap::default();
    for (key, value) in map.table()?.entries() {
        let Value::Str(key) = key else { continue };
        if let Some((other, _)) = by_name.insert(&key, (key.clone(), value)) {
            return Err(Exc::QUERY.throw(format!(
                "The bindMap consists of duplicate case-insensitive keys: [{other}, {key}]"
            )));
        }
    }
    let value = |name: &String| {
        let found = by_name.get(name).map(|(_, value)| value.clone());
        found.ok_or_else(|| Exc::QUERY.throw(format!("Key '{name}' does not exist in the bindMap")))
    };
    dynamic.variables.iter().map(value).collect()
}

fn query(machine: &mut Machine, args: Args) -> Result<Value> {
    with_request(machine, args, false, |machine, request| match request.query.plan.statement {
        Statement::Count(_) => Err(Exc::QUERY.throw("use countQuery() for [select count()...] queries")),
        _ => request.run(machine, QueryUse::Result),
    })
}

fn count_query(machine: &mut Machine, args: Args) -> Result<Value> {
    with_request(machine, args, false, |machine, request| match request.query.plan.statement {
        Statement::Count(_) => request.run(machine, QueryUse::Result),
        _ => Err(Exc::QUERY.throw("use query() for non-count queries")),
    })
}

fn query_locator(machine: &mut Machine, args: Args) -> Result<Value> {
    with_request(machine, args, false, |machine, request| request.run(machine, QueryUse::Locator))
}

/// An inline query in this place has already made a locator.
fn inline_locator(machine: &mut Machine, args: Args) -> Result<Value> {
    let Ok(locator) = args[0].native::<Locator>() else {
        return Err(Exc::QUERY.throw("Argument must be an inline query"));
    };
    let Some(level) = args.values.get(1) else { return Ok(args[0].clone()) };
    Ok(Value::new_native(machine.class("Database.QueryLocator")?, locator.under(machine, level)?))
}

fn search(machine: &mut Machine, args: Args) -> Result<Value> {
    with_request(machine, args, true, |machine, request| request.run(machine, QueryUse::Result))
}

fn find(machine: &mut Machine, args: Args) -> Result<Value> {
    let found = search(machine, args)?;
    machine.instance("Search.SearchResults", [("found", found)])
}
