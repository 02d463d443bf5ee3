//! Stops a debug build in which other printing has overtaken the text that an `Output` holds.
//!
//! std cannot tell whether anything was printed. So while text is held, file descriptor 1 is a
//! socket, and whatever is in it at the next flush has overtaken. Bundles leave this file out,
//! since a judge may forbid its system calls.

use std::{
    io::{self, Read, Write},
    os::{
        fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd},
        raw::c_int,
        unix::net::UnixStream,
    },
    sync::{Mutex, MutexGuard, OnceLock, PoisonError},
    thread,
};

const COMPLAINT: &str = "`println!` or another write overtakes the text that `Output` still holds; \
    write with `Output` alone, or flush it first";

/// The real standard output, while the socket stands in for it.
static SET_ASIDE: Mutex<Option<OwnedFd>> = Mutex::new(None);

fn set_aside() -> MutexGuard<'static, Option<OwnedFd>> {
    SET_ASIDE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The end that is written to, and the end that is read. A write that does not fit fails at once.
fn socket() -> io::Result<&'static (UnixStream, UnixStream)> {
    static SOCKET: OnceLock<io::Result<(UnixStream, UnixStream)>> = OnceLock::new();
    let make = || {
        let (writer, reader) = UnixStream::pair()?;
        writer.set_nonblocking(true).and(reader.set_nonblocking(true)).map(|()| (writer, reader))
    };
    SOCKET.get_or_init(make).as_ref().map_err(|error| error.kind().into())
}

/// Catches all that is printed until `check`. If the system refuses, printing goes on as usual.
pub(super) fn watch() {
    // A test's thread has the test's name, and the harness must be free to print meanwhile.
    if matches!(thread::current().name(), None | Some("main")) && !thread::panicking() {
        _ = replace_stdout();
    }
}

/// Puts standard output back. If anything was printed meanwhile, it passes that on, and fails.
pub(super) fn check(stdout: &mut io::StdoutLock<'_>) -> io::Result<()> {
    let Some(real) = set_aside().take() else { return Ok(()) };
    // What a full socket refuses stays in std's buffer, and the socket then shows the mistake.
    _ = stdout.flush();
    point_stdout_at(real.as_fd())?;
    let mut printed = Vec::new();
    // The socket stays open, so this always ends with `WouldBlock`.
    _ = (&socket()?.1).read_to_end(&mut printed);
    if printed.is_empty() {
        return Ok(());
    }
    // This is said here, since at an exit nobody is left to take an error.
    eprintln!("error: {COMPLAINT}");
    stdout.write_all(&printed).and(Err(io::Error::new(io::ErrorKind::Other, "it is out of order")))
}

fn replace_stdout() -> io::Result<()> {
    let (mut stdout, mut real) = (io::stdout().lock(), set_aside());
    if real.is_none() {
        stdout.flush()?;
        let writer = socket()?.0.as_fd();
        *real = Some(stdout.as_fd().try_clone_to_owned()?);
        point_stdout_at(writer)?;
    }
    Ok(())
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
