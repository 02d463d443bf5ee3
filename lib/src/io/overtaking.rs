//! Stops a debug build in which `println!` would overtake the text that an `Output` holds.
//!
//! std cannot tell whether anything was printed. So while text is held, file descriptor 1 is a
//! socket that nobody reads, and a `println!` panics where it stands. Bundles leave this file out,
//! since a judge may forbid its system calls.

use std::{
    io::{self, Write},
    os::{
        fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd},
        raw::c_int,
        unix::net::UnixStream,
    },
    panic,
    sync::{Mutex, MutexGuard, Once, PoisonError},
    thread,
};

const COMPLAINT: &str = "`print!` or `println!` overtakes the text that `Output` still holds; \
    write with `Output` alone, or flush it first";

/// The real standard output, while the socket stands in for it.
static SET_ASIDE: Mutex<Option<OwnedFd>> = Mutex::new(None);

fn set_aside() -> MutexGuard<'static, Option<OwnedFd>> {
    SET_ASIDE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes printing fail until `allow`. If the system refuses, printing just goes on working.
pub(super) fn forbid() {
    // A test's thread has the test's name, and the harness must be free to print meanwhile.
    if matches!(thread::current().name(), None | Some("main")) && !thread::panicking() {
        explain_panics();
        _ = replace_stdout();
    }
}

/// Puts standard output back, and fails if the start of a line was printed meanwhile.
pub(super) fn allow(stdout: &mut io::StdoutLock<'_>) -> io::Result<()> {
    let Some(real) = set_aside().take() else { return Ok(()) };
    let flushed = stdout.flush();
    point_stdout_at(real.as_fd())?;
    flushed.map_err(|_| io::Error::new(io::ErrorKind::Other, COMPLAINT))
}

fn replace_stdout() -> io::Result<()> {
    let (mut stdout, mut real) = (io::stdout().lock(), set_aside());
    if real.is_none() {
        stdout.flush()?;
        *real = Some(stdout.as_fd().try_clone_to_owned()?);
        let (unread, _) = UnixStream::pair()?;
        point_stdout_at(unread.as_fd())?;
    }
    Ok(())
}

/// std's own message speaks only of a broken pipe, so this adds the cause.
fn explain_panics() {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            earlier(info);
            if info.to_string().contains("failed printing to stdout") && set_aside().is_some() {
                eprintln!("error: {COMPLAINT}");
            }
        }));
    });
}

/// Edition 2024 needs `unsafe extern`, which rustc 1.70 rejects. Only in 2024 is `_` an `expr`.
macro_rules! declare_in_c {
    ($in_2024:expr, $($item:tt)*) => { unsafe extern "C" { $($item)* } };
    (_, $($item:tt)*) => { extern "C" { $($item)* } };
}

declare_in_c!(_, fn dup2(from: c_int, to: c_int) -> c_int;);

fn point_stdout_at(target: BorrowedFd<'_>) -> io::Result<()> {
    // SAFETY: `target` is open while it is borrowed, and descriptor 1 is replaced in one step, so
    // it is never closed under std.
    match unsafe { dup2(target.as_raw_fd(), 1) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
