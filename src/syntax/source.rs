//! A named piece of Apex text.

use super::Span;
use super::lexer::lex;
use crate::name::{identified_by_address, intern};
use std::fmt;
use std::path::{MAIN_SEPARATOR, Path};
use std::sync::OnceLock;

pub type SourceRef = &'static Source;

pub struct Source {
    /// The path as the user would type it, or a label such as `-e`.
    pub name: String,
    pub text: String,
    line_starts: OnceLock<Vec<u32>>,
    code_length: OnceLock<usize>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source {
            name: name.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
            code_length: OnceLock::new(),
        }
    }

    /// Named with `/` on every system, so that reports and coverage files are the same on all.
    pub fn of_file(path: &Path, text: impl Into<String>) -> Source {
        Source::new(dunce::simplified(path).display().to_string().replace(MAIN_SEPARATOR, "/"), text)
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.0 as usize..span.1 as usize).unwrap_or("")
    }

    /// The size of its tokens, which leaves out comments and white space.
    pub fn code_length(&self) -> usize {
        let size = |(start, _, end): &(u32, _, u32)| end.saturating_sub(*start) as usize;
        *self.code_length.get_or_init(|| lex(&self.text, false).iter().map(size).sum())
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let breaks = memchr::memchr2_iter(b'\n', b'\r', self.text.as_bytes());
            let after_breaks =
                breaks.filter(|&at| !self.text[at..].starts_with("\r\n")).map(|at| at as u32 + 1);
            std::iter::once(0).chain(after_breaks).collect()
        })
    }

    /// The line of a byte offset, from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset) as u32
    }

    /// The column of a byte offset, in characters from 1.
    pub fn column(&self, offset: u32) -> u32 {
        let start = self.line_starts()[self.line(offset) as usize - 1];
        self.slice(Span(start, offset)).chars().count() as u32 + 1
    }

    /// The lines from `first` to `last`, as far as there are any, with their line breaks.
    pub fn lines(&self, first: u32, last: u32) -> Span {
        let start =
            |index: u32| self.line_starts().get(index as usize).map_or(self.text.len() as u32, |at| *at);
        Span(start(first.saturating_sub(1)), start(last))
    }

    /// A line without its line break.
    pub fn line_text(&self, line: u32) -> &str {
        let start = self.line_starts().get((line as usize).wrapping_sub(1));
        start.and_then(|&start| self.text[start as usize..].split(['\r', '\n']).next()).unwrap_or("")
    }
}

identified_by_address!(Source);

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// A `.cls` or `.trigger` file, with what its `-meta.xml` says.
#[derive(Clone, Copy, Debug)]
pub struct CodeFile {
    pub source: SourceRef,
    pub api_version: u32,
    /// An inactive trigger compiles but never fires.
    pub active: bool,
}

impl CodeFile {
    /// The version of a file that states none.
    pub const DEFAULT_API_VERSION: u32 = 65;

    pub fn new(source: Source) -> CodeFile {
        CodeFile { source: intern(source), api_version: CodeFile::DEFAULT_API_VERSION, active: true }
    }
}
