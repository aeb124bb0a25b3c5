//! Writes JSON a token at a time, plainly or in the platform's indented layout.

use std::fmt::{Display, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Object,
    Array,
}

/// Checks nothing: the generator refuses tokens that are out of place.
#[derive(Default)]
pub struct Writer {
    out: String,
    pretty: bool,
    open: Vec<Scope>,
    /// Whether the innermost scope has a member yet.
    has_members: bool,
    after_name: bool,
}

impl Writer {
    pub fn new(pretty: bool) -> Writer {
        Writer { pretty, ..Writer::default() }
    }

    pub fn text(&self) -> &str {
        &self.out
    }

    pub fn into_text(self) -> String {
        self.out
    }

    pub fn scope(&self) -> Option<Scope> {
        self.open.last().copied()
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn expects_name(&self) -> bool {
        self.scope() == Some(Scope::Object) && !self.after_name
    }

    /// Only objects indent. Arrays stay on their line.
    fn space(&mut self, within: Option<Scope>) {
        if within == Some(Scope::Object) {
            self.out.push('\n');
            self.out.extend(self.open.iter().filter(|scope| **scope == Scope::Object).map(|_| "  "));
        } else {
            self.out.push(' ');
        }
    }

    #[inline]
    fn separate(&mut self) {
        if std::mem::take(&mut self.after_name) {
            return;
        }
        if std::mem::replace(&mut self.has_members, true) {
            self.out.push(if self.open.is_empty() { ' ' } else { ',' });
        }
        if self.pretty && !self.open.is_empty() {
            self.space(self.scope());
        }
    }

    #[inline]
    pub fn start(&mut self, scope: Scope) {
        self.bare(if scope == Scope::Object { "{" } else { "[" });
        self.open.push(scope);
        self.has_members = false;
    }

    #[inline]
    pub fn end(&mut self) {
        let scope = self.open.pop();
        if self.pretty {
            self.space(scope.filter(|_| self.has_members));
        }
        self.out.push(if scope == Some(Scope::Object) { '}' } else { ']' });
        (self.has_members, self.after_name) = (true, false);
    }

    #[inline]
    pub fn name(&mut self, name: &str) {
        self.string(name);
        if self.pretty {
            self.out.push_str(" : ")
        } else {
            self.out.push(':')
        }
        self.after_name = true;
    }

    /// A number or a word.
    #[inline]
    pub fn bare(&mut self, text: &str) {
        self.separate();
        self.out.push_str(text);
    }

    /// What needs no escaping, as it displays.
    pub fn display(&mut self, value: impl Display) {
        self.separate();
        // Writing to a string cannot fail.
        _ = write!(self.out, "{value}");
    }

    pub fn string(&mut self, mut text: &str) {
        self.separate();
        self.out.push('"');
        while let Some(at) = text.bytes().position(|byte| byte < b' ' || byte == b'"' || byte == b'\\') {
            self.out.push_str(&text[..at]);
            match text.as_bytes()[at] {
                b'"' => self.out.push_str("\\\""),
                b'\\' => self.out.push_str(r"\\"),
                b'\n' => self.out.push_str(r"\n"),
                b'\r' => self.out.push_str(r"\r"),
                b'\t' => self.out.push_str(r"\t"),
                0x8 => self.out.push_str(r"\b"),
                0xC => self.out.push_str(r"\f"),
                control => _ = write!(self.out, "\\u{control:04X}"),
            }
            text = &text[at + 1..];
        }
        self.out.push_str(text);
        self.out.push('"');
    }
}
