//! What every other folder needs, and what knows nothing of bundles or of contests.

pub mod cache;
pub mod digest;
pub mod error;
pub mod files;
pub mod inputs;
pub mod interrupt;
pub mod nearest;
pub mod paths;
pub mod progress;
mod temp;
pub mod text;
pub mod watch;
