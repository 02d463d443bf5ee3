//! Ctrl-C becomes an error, so that processes and files are cleaned up on the way out.

use std::sync::atomic::{AtomicBool, Ordering};

use super::error::{Error, Kind, OrFail, Result};

/// What shells report for a program that Ctrl-C ended.
pub const EXIT_STATUS: u8 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C and requests to terminate make `check` fail. A second one exits at once.
pub fn catch() -> Result<()> {
    let handler = || {
        if REQUESTED.swap(true, Ordering::SeqCst) {
            std::process::exit(EXIT_STATUS.into());
        }
    };
    ctrlc::set_handler(handler).or_fail("cannot catch Ctrl-C")
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::SeqCst)
}

pub fn check() -> Result<()> {
    if requested() { Err(Error::new(Kind::Cancelled, "interrupted")) } else { Ok(()) }
}
