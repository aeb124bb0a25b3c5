//! Text to syntax tree. Knows no types and resolves no names.

pub mod ast;
mod diagnostic;
mod errors;
mod lexer;
mod literal;
mod outline;
mod parse;
mod precedence;
mod repair;
mod source;
#[cfg(test)]
mod tests;
mod token_pass;

pub use ast::Span;
pub use diagnostic::{Diagnostic, Fix, Missing, Problem, Severity};
pub use literal::string_value;
pub use outline::{Outline, outline};
pub use parse::{Entry, parse};
pub use repair::{Repaired, repair};
pub use source::{CodeFile, Source, SourceRef};
