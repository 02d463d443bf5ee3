//! What every other folder needs, and what knows nothing of bundles or of contests.

// TRANSITION: this allowance and `old_text` and `scratch` go when nothing uses them.
#![allow(dead_code)]

pub mod cache;
pub mod digest;
pub mod error;
pub mod files;
pub mod inputs;
pub mod interrupt;
pub mod nearest;
pub mod old_text;
pub mod paths;
mod temp;
pub mod text;
pub mod watch;
