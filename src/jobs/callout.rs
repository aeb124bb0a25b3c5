//! Who may call out, and who answers outside a test: a mock, an allowed host, or nobody.

use super::Options;
use super::step::Running;
use crate::runtime::{Context, Event, Exc, Fault, Limit, Machine, Request, Response, Result};
use std::io::ErrorKind;
use std::time::Duration;
use ureq::http::Uri;

/// For all the callouts of a transaction.
const TIME_ALLOWED: Duration = Duration::from_secs(120);

#[derive(Clone, Default)]
struct TimeSpent(Duration);

/// The platform's checks before any callout, which also count it.
pub fn admit(machine: &mut Machine) -> Result<()> {
    let context = machine.transaction.context;
    if Running::of(machine).bars_callouts {
        let fault = if context.is_batch() {
            Limit::Callouts.exceeded(1, 0)
        } else {
            Exc::CALLOUT.throw(
                "Callout not allowed from this future method. Please enable callout by annotating the future \
                 method. eg: @Future(callout=true)",
            )
        };
        let hint = "Add Database.AllowsCallouts to the interfaces that the job implements.";
        return Err(if context == Context::Future { fault } else { machine.with_hint(fault, hint) });
    }
    let refusal = if context == Context::Scheduled {
        "Callout from scheduled Apex not supported."
    } else if !machine.transaction.triggers.is_empty() {
        "Callout from triggers are currently not supported."
    } else if machine.transaction.has_savepoint {
        "All active Savepoints must be released before making callouts."
    } else if machine.transaction.has_uncommitted_work {
        "You have uncommitted work pending. Please commit or rollback before calling out."
    } else {
        return machine.spend(Limit::Callouts, 1);
    };
    Err(Exc::CALLOUT.throw(refusal))
}

/// Answers a request that has been admitted.
pub fn send(machine: &mut Machine, request: &Request) -> Result<Response> {
    machine.emit(Event::CalloutBegan { request });
    let response = answer(machine, request);
    machine.emit(Event::CalloutEnded { request, response: response.as_ref().ok() });
    response
}

fn answer(machine: &mut Machine, request: &Request) -> Result<Response> {
    let options = Options::of(machine);
    if let Some(mock) = options.mocks.iter().find(|mock| mock.matches(request)) {
        return mock.reply().map_err(|message| Exc::CALLOUT.throw(message));
    }
    let uri =
        request.url.parse::<Uri>().ok().filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
    match uri.as_ref().and_then(|uri| Some((uri, uri.host()?))) {
        Some((uri, host)) if options.allowed_hosts.iter().any(|allowed| names(allowed, host, uri)) => {
            exchange(machine, request)
        }
        host => {
            let otherwise = match host {
                Some((_, host)) => format!(", or let it through with --allow-host {host}"),
                None if request.url.starts_with("http") => {
                    ". It cannot go out, since its URL is not valid: encode spaces and quotes in it".into()
                }
                None => String::new(),
            };
            Err(Fault::refused(
                format!("A callout has no mock: {} {}", request.method, request.url),
                format!("Give it a reply with --mock FILE{otherwise}."),
            ))
        }
    }
}

fn names(allowed: &str, host: &str, uri: &Uri) -> bool {
    let port = uri.port_u16().unwrap_or(if uri.scheme_str() == Some("https") { 443 } else { 80 });
    allowed.eq_ignore_ascii_case(host) || allowed.eq_ignore_ascii_case(&format!("{host}:{port}"))
}

fn exchange(machine: &mut Machine, request: &Request) -> Result<Response> {
    let TimeSpent(spent) = *machine.transaction.extensions.get_mut();
    let left = TIME_ALLOWED.saturating_sub(spent);
    if left.is_zero() {
        let allowed = TIME_ALLOWED.as_millis();
        return Err(Exc::CALLOUT.throw(format!("Exceeded maximum time allotted for callout ({allowed} ms)")));
    }
    let timeout = request.timeout.min(left);
    let response = machine.host.send(&Request { timeout, ..request.clone() });
    let elapsed = match &response {
        Ok(response) => response.elapsed,
        Err(error) if error.kind() == ErrorKind::TimedOut => timeout,
        Err(_) => Duration::ZERO,
    };
    *machine.transaction.extensions.get_mut() = TimeSpent(spent + elapsed);
    response.map_err(|error| {
        Exc::CALLOUT.throw(match error.kind() {
            ErrorKind::TimedOut => "Read timed out".into(),
            ErrorKind::FileTooLarge => format!("Exceeded max size limit of {}", request.max_reply_bytes),
            _ => format!("IO Exception: {error}"),
        })
    })
}
