//! What every other folder needs, and what knows nothing of Rust or of contests.

pub mod cache;
pub mod files;
pub mod interrupt;
pub mod memo;
pub mod nearest;
pub mod paths;
pub mod scratch;
pub mod text;
