//! The supervisor: a second, tiny cpkit that starts one program and cleans up after it.
//!
//! A child's peak memory includes its parent's at the time of the fork, so a program started by
//! cpkit itself would be charged for the cases that cpkit holds. And as the supervisor ends the
//! program when its socket closes, nothing is left running even if cpkit is killed outright.
//!
//! It sends two reports on that socket, as 64-bit words:
//!
//! ```text
//! at the start   process id, 0      or      0, the error number
//! at the end     wait status, CPU microseconds, wall microseconds, peak bytes
//! ```

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rlimit::Resource;

use super::{check, system};
use crate::judge::process::{Exit, SystemLimits, Usage};

const FLAG: &str = "--internal-supervisor";

/// The program's process group, until it is reaped and its number may be used again.
static GROUP: Mutex<Option<libc::pid_t>> = Mutex::new(None);

/// The supervisor's own arguments, which the program's follow.
pub fn arguments(control: RawFd, limits: Option<SystemLimits>) -> [String; 3] {
    let limits = limits.map(|it| format!("{} {} {}", it.stack, it.cpu.as_secs(), it.file_size));
    [FLAG.to_owned(), control.to_string(), limits.unwrap_or_default()]
}

/// Does a supervisor's work and exits, if this process was started as one.
pub fn run_if_supervisor() {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let [flag, control, limits, program, rest @ ..] = &arguments[..] else { return };
    let descriptor = control.to_str().and_then(|text| text.parse().ok()).filter(|_| flag == FLAG);
    let Some(descriptor) = descriptor else { return };
    // SAFETY: `fcntl` takes any number, and fails for one that is not open.
    if unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) } == -1 {
        return;
    }
    // SAFETY: the descriptor is open, and was inherited, so nothing else here owns it.
    let control = unsafe { UnixStream::from_raw_fd(descriptor) };
    let limits: Vec<u64> = limits.to_string_lossy().split(' ').flat_map(str::parse).collect();
    let mut command = Command::new(program);
    command.args(rest);
    std::process::exit(supervise(&control, command, limits).is_err().into());
}

fn supervise(control: &UnixStream, command: Command, limits: Vec<u64>) -> io::Result<()> {
    system::adopt_orphans();
    let mut child = match start(command, limits) {
        Ok(child) => child,
        Err(error) => {
            let code = error.raw_os_error().unwrap_or(libc::EINVAL);
            return send(control, [0, code.cast_unsigned().into()]);
        }
    };
    let started = Instant::now();
    *GROUP.lock().unwrap_or_else(PoisonError::into_inner) = Some(child.id().cast_signed());
    let waited = wait_for_exit(control, &child);
    let wall = started.elapsed();
    kill_group();
    let status = child.wait()?;
    system::end_orphans();
    waited?;
    let Usage { cpu, memory, .. } = usage_of_children()?;
    let micros = |time: Duration| time.as_micros().try_into().unwrap_or(u64::MAX);
    send(control, [status.into_raw().cast_unsigned().into(), micros(cpu), micros(wall), memory])
}

fn start(mut command: Command, limits: Vec<u64>) -> io::Result<Child> {
    let restrict = move || {
        system::die_with_parent();
        if let [stack, seconds, file_size] = limits[..] {
            set_limit(Resource::STACK, stack);
            set_limit(Resource::CPU, seconds);
            set_limit(Resource::FSIZE, file_size);
            set_limit(Resource::CORE, system::NO_CORE_DUMP);
        }
        Ok(())
    };
    // SAFETY: the closure makes system calls only, and this process has one thread so far.
    unsafe { command.pre_exec(restrict) };
    command.process_group(0).spawn()
}

pub fn set_limit(resource: Resource, wanted: u64) {
    if let Ok((_, most)) = resource.get() {
        // Only the stack on macOS can be refused, and there the linker has set it.
        let _ = resource.set(wanted.min(most), most);
    }
}

/// Returns when the program has ended, which it is made to when `control` closes.
fn wait_for_exit(control: &UnixStream, child: &Child) -> io::Result<()> {
    let null = File::options().read(true).write(true).open("/dev/null")?;
    for stream in 0..3 {
        // SAFETY: both descriptors are open. The streams are the program's alone from here on.
        check(unsafe { libc::dup2(null.as_raw_fd(), stream) })?;
    }
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
        // SAFETY: ignoring a signal runs no code.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
    send(control, [child.id().into(), 0])?;
    let mut listener = control.try_clone()?;
    std::thread::Builder::new().spawn(move || {
        let _ = io::copy(&mut listener, &mut io::sink());
        kill_group();
    })?;
    loop {
        // SAFETY: all zeros is a valid `siginfo_t`, which `waitid` fills in. WNOWAIT leaves the
        // child unreaped, so the number of its group stays taken.
        let waited = check(unsafe {
            let mut info = std::mem::zeroed();
            libc::waitid(libc::P_PID, child.id(), &raw mut info, libc::WEXITED | libc::WNOWAIT)
        });
        if !waited.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {
            return waited;
        }
    }
}

fn kill_group() {
    let mut group = GROUP.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(leader) = group.take() {
        // SAFETY: `kill` touches no memory. The leader is not reaped before this lock is free.
        unsafe {
            libc::kill(-leader, libc::SIGKILL);
            libc::kill(leader, libc::SIGKILL);
        }
    }
}

fn usage_of_children() -> io::Result<Usage> {
    // SAFETY: all zeros is a valid `rusage`, which `getrusage` fills in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        check(libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage))?;
        usage
    };
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec.try_into().unwrap_or(0))
            + Duration::from_micros(time.tv_usec.try_into().unwrap_or(0))
    };
    let memory = u64::try_from(usage.ru_maxrss).unwrap_or(0) * system::MAXRSS_UNIT;
    Ok(Usage {
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        memory,
        ..Usage::default()
    })
}

/// The program's process id, or the reason why it did not start.
pub fn receive_start(control: &UnixStream) -> io::Result<u32> {
    match receive(control)?.map(low_half) {
        [0, code] => Err(io::Error::from_raw_os_error(code.cast_signed())),
        [pid, _] => Ok(pid),
    }
}

pub fn receive_exit(control: &UnixStream) -> io::Result<Exit> {
    let [status, cpu, wall, memory] = receive(control)?;
    let [cpu, wall] = [cpu, wall].map(Duration::from_micros);
    let status = ExitStatus::from_raw(low_half(status).cast_signed());
    Ok(Exit { status, usage: Usage { cpu, wall, memory } })
}

fn low_half(word: u64) -> u32 {
    word.try_into().unwrap_or(u32::MAX)
}

fn send<const N: usize>(mut control: &UnixStream, words: [u64; N]) -> io::Result<()> {
    control.write_all(words.map(u64::to_ne_bytes).as_flattened())
}

fn receive<const N: usize>(mut control: &UnixStream) -> io::Result<[u64; N]> {
    let mut words = [[0; 8]; N];
    let lost = |_| io::Error::other("the process that watched over it was killed");
    control.read_exact(words.as_flattened_mut()).map_err(lost)?;
    Ok(words.map(u64::from_ne_bytes))
}
