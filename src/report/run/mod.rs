//! What `apexbox run` shows: debug output and progress as they happen, and then a summary.

mod diff;
pub mod json;
mod live;
mod recorder;
mod summary;

pub use diff::Diff;
pub use live::Live;
pub use recorder::Recorder;
pub use summary::{assumed_empty, dangling, gaps, summary, unchecked};
