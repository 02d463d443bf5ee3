//! Linux and macOS: each program runs under a supervisor of its own.

mod supervisor;
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(target_os = "macos"), path = "linux.rs")]
mod system;

use std::io;
use std::net::Shutdown;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

pub use supervisor::run_if_supervisor;
pub use system::{largest_stack, stack_link_flag};

use super::{Exit, Sample, Streams, SystemLimits};

pub struct Process {
    supervisor: Child,
    /// The supervisor reports on this socket, and ends the program when it closes.
    control: UnixStream,
    pid: u32,
    exit: Option<Exit>,
}

impl Process {
    pub fn spawn(
        program: &Command,
        streams: Streams,
        limits: Option<SystemLimits>,
    ) -> io::Result<Self> {
        let (control, theirs) = UnixStream::pair()?;
        let descriptor = theirs.as_raw_fd();
        let mut command = Command::new(system::own_executable()?);
        command.args(supervisor::arguments(descriptor, limits)).arg(program.get_program());
        super::configure(&mut command, program, streams);
        // Out of reach of Ctrl-C, which would end the supervisor before it has cleaned up.
        command.process_group(0);
        // SAFETY: the closure only calls `fcntl`, which is async-signal-safe.
        unsafe { command.pre_exec(move || check(libc::fcntl(descriptor, libc::F_SETFD, 0))) };
        let supervisor = command.spawn()?;
        drop((command, theirs));

        let mut process = Self { supervisor, control, pid: 0, exit: None };
        process.pid = supervisor::receive_start(&process.control)?;
        Ok(process)
    }

    /// How the program ended, if it does within `timeout`. All that it started has ended too.
    pub fn wait(&mut self, timeout: Duration) -> io::Result<Option<Exit>> {
        if self.exit.is_none() && self.has_report(timeout) {
            self.exit = Some(supervisor::receive_exit(&self.control)?);
        }
        Ok(self.exit)
    }

    fn has_report(&self, timeout: Duration) -> bool {
        let fd = self.control.as_raw_fd();
        let mut request = libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
        let milliseconds = timeout.as_millis().try_into().unwrap_or(i32::MAX);
        // SAFETY: `request` is one valid `pollfd`.
        unsafe { libc::poll(&raw mut request, 1, milliseconds) > 0 }
    }

    pub fn sample(&mut self) -> Sample {
        system::sample(self.supervisor.id(), self.pid)
    }

    /// How far the main thread's stack has grown, where the system tells.
    pub fn stack_in_use(&self) -> Option<u64> {
        system::stack_in_use(self.pid)
    }

    pub fn kill(&mut self) {
        // This fails only when the supervisor has gone already.
        let _ = self.control.shutdown(Shutdown::Write);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let _ = self.supervisor.wait();
    }
}

/// Gives a program that runs with no supervisor a stack of `bytes`. On Linux it also ends with cpkit.
pub fn give_stack(program: &mut Command, bytes: u64) {
    let prepare = move || {
        system::die_with_parent();
        supervisor::set_limit(rlimit::Resource::STACK, bytes);
        Ok(())
    };
    // SAFETY: the closure makes system calls only, and neither allocates nor takes a lock.
    unsafe { program.pre_exec(prepare) };
}

/// Whether the system ended a program for writing a file that is larger than its limit.
pub fn exceeded_file_size(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGXFSZ)
}

/// How the system ended a program, if it did, in words that follow "was".
pub fn crash(status: ExitStatus) -> Option<String> {
    let name = match status.signal()? {
        libc::SIGABRT => "SIGABRT (aborted)",
        libc::SIGBUS => "SIGBUS (invalid memory access)",
        libc::SIGFPE => "SIGFPE (arithmetic error)",
        libc::SIGILL => "SIGILL (illegal instruction)",
        libc::SIGKILL => "SIGKILL",
        libc::SIGPIPE => "SIGPIPE (closed pipe)",
        libc::SIGSEGV => "SIGSEGV (invalid memory access)",
        libc::SIGTERM => "SIGTERM",
        libc::SIGTRAP => "SIGTRAP (trap)",
        libc::SIGXFSZ => "SIGXFSZ (file too large)",
        other => &format!("signal {other}"),
    };
    Some(format!("killed by {name}"))
}

fn check(result: libc::c_int) -> io::Result<()> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
