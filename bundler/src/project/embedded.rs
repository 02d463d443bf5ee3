//! The kit's library, carried inside the tool.

/// Each file of `lib/src`: its path from there, with `/`, and its text. Sorted by path.
pub static LIBRARY: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/library.rs"));
