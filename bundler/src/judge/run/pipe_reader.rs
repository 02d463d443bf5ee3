//! A thread that keeps a program's pipe empty, so that the program is never blocked on writing.

use std::io::{self, ErrorKind, Read};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use crate::support::error::{Error, OrFail, Result};

/// Reads a pipe to its end, and folds what it reads into a `T`.
pub struct PipeReader<T> {
    bytes: Arc<AtomicU64>,
    done: mpsc::Receiver<T>,
    result: Option<T>,
}

impl<T: Send + 'static> PipeReader<T> {
    pub fn start(
        mut pipe: io::PipeReader,
        mut state: T,
        fold: impl Fn(&mut T, &[u8]) + Send + 'static,
    ) -> Result<Self> {
        let bytes = Arc::new(AtomicU64::new(0));
        let (count, (sender, done)) = (Arc::clone(&bytes), mpsc::channel());
        let work = move || {
            let mut buffer = vec![0; 64 << 10];
            loop {
                match pipe.read(&mut buffer) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    Ok(0) | Err(_) => break,
                    Ok(length) => {
                        count.fetch_add(length as u64, Ordering::Relaxed);
                        fold(&mut state, &buffer[..length]);
                    }
                }
            }
            // Nobody is listening if the run was given up.
            let _ = sender.send(state);
        };
        std::thread::Builder::new().spawn(work).or_fail("cannot start a thread")?;
        Ok(Self { bytes, done, result: None })
    }

    /// How much has been read so far.
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Ordering::Relaxed)
    }

    /// The state, if the pipe ends within `timeout`.
    pub fn ended(&mut self, timeout: Duration) -> Option<&mut T> {
        if self.result.is_none() {
            self.result = self.done.recv_timeout(timeout).ok();
        }
        self.result.as_mut()
    }

    /// The state, once the program has ended.
    pub fn finish(&mut self) -> Result<T> {
        self.ended(Duration::from_secs(10));
        let held = "a process that the program started has escaped, and holds its output open";
        self.result.take().ok_or_else(|| Error::machine(held))
    }
}
