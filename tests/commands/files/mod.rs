//! No file of the user's is lost, and no result depends on what an earlier run left behind.

mod cache;
mod damage;
#[cfg(unix)]
mod escape_codes;
mod output;
#[cfg(unix)]
mod saves;
mod staleness;
mod watch;
