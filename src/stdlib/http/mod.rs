//! Callouts over HTTP and SOAP, and their mocks.

use super::charset::Charset;
use super::core::in_apex;
use crate::check::Type;
use crate::jobs::callout;
use crate::runtime::{
    Args, BuiltinClass, Exc, Fault, Limit, Machine, Member, Request, Result, Table, Value, native,
};
use std::time::Duration;

pub static CLASSES: &[BuiltinClass] = &[
    BuiltinClass { name: "System.Http", source: include_str!("Http.cls"), natives: &[HTTP] },
    in_apex("System.HttpRequest", include_str!("HttpRequest.cls")),
    BuiltinClass {
        name: "System.HttpResponse",
        source: include_str!("HttpResponse.cls"),
        natives: &[&[native("private static String decode(Blob body, String contentType)", "", decode)]],
    },
    in_apex(
        "System.HttpCalloutMock",
        "interface HttpCalloutMock { HttpResponse respond(HttpRequest request); }",
    ),
    in_apex("System.StaticResourceCalloutMock", include_str!("StaticResourceCalloutMock.cls")),
    in_apex("System.MultiStaticResourceCalloutMock", include_str!("MultiStaticResourceCalloutMock.cls")),
    BuiltinClass {
        name: "Internal.ResourceMock",
        source: include_str!("ResourceMock.cls"),
        natives: &[&[native("private static Blob read(String resource)", "", read_resource)]],
    },
    in_apex("System.WebServiceCallout", include_str!("WebServiceCallout.cls")),
    in_apex(
        "System.WebServiceMock",
        "interface WebServiceMock {
            void doInvoke(Object stub, Object request, Map<String, Object> response, String endpoint,
                String soapAction, String requestName, String responseNamespace, String responseName,
                String responseType);
        }",
    ),
];

static HTTP: &[Member] = &[
    native("private static void admit()", "", |m, _| callout::admit(m).map(Value::from)),
    native("private static HttpResponse transmit(HttpRequest request)", "", transmit),
];

fn transmit(machine: &mut Machine, args: Args) -> Result<Value> {
    let field = |name| args[0].object()?.field(name);
    let headers = field("headers")?.table()?.entries().into_iter();
    let headers = headers.map(|(name, value)| Ok((name.str()?.to_string(), value.str()?.to_string())));
    let request = Request {
        method: field("method")?.str()?.to_ascii_uppercase(),
        url: field("endpoint")?.str()?.to_string(),
        headers: headers.collect::<Result<_>>()?,
        body: field("body")?.blob().map(<[u8]>::to_vec).unwrap_or_default(),
        timeout: Duration::from_millis(field("timeout")?.int()? as u64),
        max_reply_bytes: machine.limits.allowed(Limit::HeapSize),
    };
    let response = callout::send(machine, &request)?;
    machine.allocate(response.body.len())?;
    let headers = Table::new_map(Type::String, Type::String);
    for (name, value) in response.headers {
        machine.table_put(&headers, &name.into(), value.into())?;
    }
    let status = ureq::http::StatusCode::from_u16(response.status).ok();
    let fields = [
        ("statusCode", i32::from(response.status).into()),
        ("status", status.and_then(|status| status.canonical_reason()).into()),
        ("headers", headers.into()),
        ("body", response.body.into()),
    ];
    machine.instance("System.HttpResponse", fields)
}

/// In the charset that the header names, or else as UTF-8.
fn decode(machine: &mut Machine, args: Args) -> Result<Value> {
    let (body, content_type) = (args[0].blob()?, args[1].str()?.to_ascii_lowercase());
    machine.allocate(body.len())?;
    let label = content_type.split(';').find_map(|parameter| parameter.trim().strip_prefix("charset="));
    let charset = label.and_then(|label| Charset::named(label.trim_matches('"')));
    Ok(Value::from(&*charset.unwrap_or(Charset::UTF_8).decode(body)))
}

fn read_resource(machine: &mut Machine, args: Args) -> Result<Value> {
    let name = args[0].str()?;
    let resource = machine.program.schema.metadata.static_resources.get(&name);
    let resource =
        resource.ok_or_else(|| Exc::CALLOUT.throw(format!("Static Resource not found: {name}")))?;
    let body = machine.host.read(&resource.path).map_err(|error| {
        Fault::refused(
            format!("Cannot read the static resource {}: {error}", resource.path.display()),
            "A callout mock needs a resource that is one file.",
        )
    })?;
    machine.allocate(body.len())?;
    Ok(body.into())
}
