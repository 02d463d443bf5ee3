//! What users stored or scripted with one release works with every later one.
//!
//! Never change a sample or a list here to make a test pass. Add to them when a format grows.

mod flags;
mod json;
mod stored;
