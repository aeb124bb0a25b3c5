//! The real world outside a run: files, Ctrl-C and the network.

use crate::runtime::{Host, Request, Response};
use std::io;
use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;
use ureq::Proxy;
use ureq::http::Uri;
use ureq::tls::TlsConfig;

/// The shell's code for a process that Ctrl-C ended.
const INTERRUPTED_EXIT_CODE: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct RealHost;

impl RealHost {
    /// From now on Ctrl-C stops the run with a summary, and a second one ends the process.
    pub fn catch_interrupts() {
        // With no handler, Ctrl-C still ends the process.
        _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(INTERRUPTED_EXIT_CODE);
            }
        });
    }
}

impl Host for RealHost {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        std::fs::read(path)
    }

    fn send(&self, request: &Request) -> io::Result<Response> {
        exchange(request).map_err(|error| match error {
            ureq::Error::Timeout(_) => io::ErrorKind::TimedOut.into(),
            ureq::Error::BodyExceedsLimit(_) => io::ErrorKind::FileTooLarge.into(),
            other => other.into_io(),
        })
    }

    fn is_interrupted(&self) -> bool {
        INTERRUPTED.load(Ordering::Relaxed)
    }
}

/// Like the platform, follows no redirect: Apex gets the 3xx reply.
fn exchange(request: &Request) -> Result<Response, ureq::Error> {
    let started = Instant::now();
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds with no more tools")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let uri: Uri = request.url.parse().map_err(ureq::http::Error::from)?;
    let agent = ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
        .timeout_global(Some(request.timeout))
        .proxy(Proxy::try_from_env().filter(|_| !uri.host().is_some_and(is_this_machine)))
        .accept_encoding("")
        .max_redirects(0)
        .http_status_as_error(false)
        .build()
        .new_agent();
    let mut outgoing = ureq::http::Request::builder().method(request.method.as_str()).uri(uri);
    // Apex often states a length in characters, and ureq refuses one that is not the body's.
    for (name, value) in
        request.headers.iter().filter(|(name, _)| !name.eq_ignore_ascii_case("Content-Length"))
    {
        outgoing = outgoing.header(name, value.as_bytes());
    }
    // Given no body at all for these, ureq sends an empty chunked one, which many servers refuse.
    let needs_length = matches!(request.method.as_str(), "POST" | "PUT" | "PATCH");
    let mut reply = match &request.body[..] {
        [] if !needs_length => agent.run(outgoing.body(())?),
        body => agent.run(outgoing.body(body)?),
    }?;
    let joined = |name| {
        let values = reply.headers().get_all(name).iter();
        Vec::from_iter(values.map(|value| String::from_utf8_lossy(value.as_bytes()))).join(", ")
    };
    Ok(Response {
        status: reply.status().as_u16(),
        headers: reply.headers().keys().map(|name| (name.to_string(), joined(name))).collect(),
        body: reply.body_mut().with_config().limit(request.max_reply_bytes).read_to_vec()?,
        elapsed: started.elapsed(),
    })
}

/// A proxy would take these names for itself.
fn is_this_machine(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback())
}
