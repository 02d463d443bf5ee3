//! Processes that run beside a test, and waiting for what they do.

use std::process::{Child, Command};
use std::time::{Duration, Instant};

/// Long enough for the busiest machine. It only keeps a broken tool from hanging the tests.
pub const PATIENCE: Duration = Duration::from_mins(2);

/// Kills its process when a test ends, however it does.
pub struct Background(pub Child);

impl Background {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Waits until `condition` holds, or fails the test and names `what` it waited for.
#[track_caller]
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < PATIENCE, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
