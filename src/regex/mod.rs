//! Java's regular expressions, for `Pattern`, `String` and the formula function `REGEX`.

mod classes;
mod engines;
mod translate;

pub use engines::{Extent, Found, Regex, Search};
pub use translate::too_complicated;

use crate::primitive::Str;
use crate::runtime::{Machine, Result};
use rustc_hash::FxHashMap;
use std::rc::Rc;

const MOST_CACHED: usize = 512;
const MOST_CACHED_BYTES: usize = 1 << 20;

/// What pays for a search.
pub trait Budget {
    /// Fails once the steps are more than it has.
    fn work(&mut self, steps: usize) -> Result<()>;
}

impl Budget for Machine {
    fn work(&mut self, steps: usize) -> Result<()> {
        Machine::work(self, steps)
    }
}

/// Code runs the same few expressions over and over.
#[derive(Clone, Default)]
pub struct Cache {
    by_source: FxHashMap<Str, Rc<Regex>>,
    source_bytes: usize,
}

impl Cache {
    pub fn get(&self, source: &str) -> Option<Rc<Regex>> {
        self.by_source.get(source).cloned()
    }

    pub fn compile(&mut self, source: &Str) -> Result<Rc<Regex>> {
        let regex = Rc::new(Regex::new(source)?);
        if self.by_source.len() >= MOST_CACHED || self.source_bytes > MOST_CACHED_BYTES {
            *self = Cache::default();
        }
        self.source_bytes += source.len();
        self.by_source.insert(source.clone(), regex.clone());
        Ok(regex)
    }
}
