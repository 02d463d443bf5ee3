//! macOS: libproc shows the program's process group, and the linker sets its stack.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::judge::process::{Activity, Sample};

pub const MAXRSS_UNIT: u64 = 1;
pub const NO_CORE_DUMP: u64 = 0;

unsafe extern "C" {
    /// Fills in the numerator and the denominator that turn clock ticks into nanoseconds.
    safe fn mach_timebase_info(ratio: &mut [u32; 2]) -> libc::c_int;
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// The largest stack that the linker accepts on Apple silicon.
pub fn largest_stack() -> u64 {
    512 << 20
}

/// The resource limit stops at 64 MiB, so the size goes in the executable.
#[allow(clippy::unnecessary_wraps, reason = "the signature is shared with Linux")]
pub fn stack_link_flag(bytes: u64) -> Option<String> {
    Some(format!("-Clink-arg=-Wl,-stack_size,{:#x}", bytes.next_multiple_of(16 << 10)))
}

// macOS has none of these three. Killing the process group is all that can be done.
pub fn adopt_orphans() {}
pub fn die_with_parent() {}
pub fn end_orphans() {}

pub fn sample(_supervisor: u32, program: u32) -> Sample {
    let mut pids: [libc::pid_t; 256] = [0; 256];
    let bytes = size_of_val(&pids).try_into().unwrap_or(0);
    // SAFETY: the buffer is as large as is said.
    unsafe { libc::proc_listpgrppids(program.cast_signed(), pids.as_mut_ptr().cast(), bytes) };
    let tasks: Vec<_> = pids.into_iter().filter(|&pid| pid > 0).filter_map(task).collect();

    let mut ratio = [1, 1];
    mach_timebase_info(&mut ratio);
    let ticks: u64 = tasks.iter().map(|task| task.pti_total_user + task.pti_total_system).sum();
    let waiting = !tasks.is_empty() && tasks.iter().all(|task| task.pti_numrunning == 0);
    Sample {
        cpu: Duration::from_nanos(ticks) * ratio[0] / ratio[1].max(1),
        memory: tasks.iter().map(|task| task.pti_resident_size).max().unwrap_or(0),
        activity: if waiting { Activity::Waiting } else { Activity::Running },
    }
}

pub fn stack_in_use(_pid: u32) -> Option<u64> {
    None
}

fn task(pid: libc::pid_t) -> Option<libc::proc_taskinfo> {
    let bytes = size_of::<libc::proc_taskinfo>().try_into().ok()?;
    // SAFETY: all zeros is a valid `proc_taskinfo`, and it is as large as is said.
    unsafe {
        let mut info: libc::proc_taskinfo = std::mem::zeroed();
        let filled =
            libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut info).cast(), bytes);
        (filled == bytes).then_some(info)
    }
}
