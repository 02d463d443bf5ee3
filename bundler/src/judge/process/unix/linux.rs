//! Linux: `/proc` shows every thread, and the supervisor inherits every orphan.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::judge::process::{Activity, Sample};

pub const MAXRSS_UNIT: u64 = 1024;
/// With 0, a dump is still piped to a crash reporter, which can take seconds.
pub const NO_CORE_DUMP: u64 = 1;

/// This very program, even if its file has been replaced since it started.
pub fn own_executable() -> io::Result<PathBuf> {
    let link = Path::new("/proc/self/exe");
    link.read_link().map(|_| link.to_owned())
}

/// The largest stack that a program can be given.
pub fn largest_stack() -> u64 {
    rlimit::Resource::STACK.get().map_or(u64::MAX, |(_, most)| most)
}

/// The main thread's stack is set when it starts, not when it is linked.
pub fn stack_link_flag(_bytes: u64) -> Option<String> {
    None
}

pub fn adopt_orphans() {
    // SAFETY: this request takes a number and touches no memory.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1_usize) };
}

pub fn die_with_parent() {
    // SAFETY: this request takes a number and touches no memory.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as usize) };
}

/// Kills and reaps this process's children, and theirs, whatever group they have moved to.
pub fn end_orphans() {
    let main_thread = main_thread(std::process::id());
    loop {
        let orphans = children(&main_thread);
        if orphans.is_empty() {
            return;
        }
        for orphan in orphans.into_iter().map(u32::cast_signed) {
            // SAFETY: no memory is passed, and an unreaped child's number cannot be used again.
            unsafe {
                if libc::kill(orphan, libc::SIGKILL) == -1 {
                    return;
                }
                libc::waitpid(orphan, std::ptr::null_mut(), 0);
            }
        }
    }
}

pub fn sample(supervisor: u32, program: u32) -> Sample {
    // SAFETY: `sysconf` takes a number and touches no memory.
    let setting = |name| u64::try_from(unsafe { libc::sysconf(name) }).unwrap_or(1).max(1);
    let (mut ticks, mut pages, mut activities) = (0, 0, BTreeSet::new());
    let mut pending = children(&main_thread(supervisor));
    if pending.is_empty() {
        pending.push(program);
    }
    while let Some(pid) = pending.pop() {
        let process = PathBuf::from(format!("/proc/{pid}"));
        let stat = Stat::of(&process);
        ticks += (14..=17).map(|field| stat.number(field)).sum::<u64>();
        pages = pages.max(stat.number(24));
        for thread in fs::read_dir(process.join("task")).into_iter().flatten().flatten() {
            activities.extend(activity_of(&thread.path()));
            pending.extend(children(&thread.path()));
        }
    }
    let activity = match activities.last() {
        // A timer thread's sleep is not what holds up a program that is reading.
        Some(Activity::Sleeping) if activities.contains(&Activity::Reading) => Activity::Waiting,
        busiest => busiest.copied().unwrap_or_default(),
    };
    Sample {
        cpu: Duration::from_millis(ticks * 1000 / setting(libc::_SC_CLK_TCK)),
        memory: pages * setting(libc::_SC_PAGESIZE),
        activity,
    }
}

pub fn stack_in_use(pid: u32) -> Option<u64> {
    let status = read(format!("/proc/{pid}/status"));
    let value = status.lines().find_map(|line| line.strip_prefix("VmStk:"))?;
    Some(value.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

/// `None` for a thread that has ended, or that only waits for a child, as a shell does.
fn activity_of(thread: &Path) -> Option<Activity> {
    match Stat::of(thread).field(3)? {
        "Z" | "X" => None,
        "R" | "D" => Some(Activity::Running),
        _ => match read(thread.join("wchan")).as_str() {
            "do_wait" => None,
            place if place.ends_with("pipe_read") => Some(Activity::Reading),
            place if place.contains("nanosleep") => Some(Activity::Sleeping),
            _ => Some(Activity::Waiting),
        },
    }
}

fn main_thread(pid: u32) -> PathBuf {
    format!("/proc/{pid}/task/{pid}").into()
}

fn children(thread: &Path) -> Vec<u32> {
    read(thread.join("children")).split_whitespace().flat_map(str::parse).collect()
}

/// A process can end at any moment, and then its files read as empty.
fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

struct Stat(String);

impl Stat {
    fn of(folder: &Path) -> Self {
        Self(read(folder.join("stat")))
    }

    /// Fields are numbered as in `proc_pid_stat(5)`. The second, the name, may hold anything.
    fn field(&self, number: usize) -> Option<&str> {
        self.0.rsplit_once(") ")?.1.split(' ').nth(number - 3)
    }

    fn number(&self, field: usize) -> u64 {
        self.field(field).and_then(|text| text.parse().ok()).unwrap_or(0)
    }
}
