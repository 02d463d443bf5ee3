//! Windows: each program runs in a job object, which ends with its last handle.

mod threads;

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{self as foundation, HANDLE};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::{JobObjects as jobs, Threading as threading};

use super::{Activity, Exit, Sample, Streams, SystemLimits, Usage};

#[link(name = "ntdll")]
unsafe extern "system" {
    /// std keeps the handle of a child's first thread to itself, so `ResumeThread` cannot be used.
    fn NtResumeProcess(process: HANDLE) -> foundation::NTSTATUS;
}

/// A program counts as waiting when it has used less than a twentieth of a window this long, and
/// is not in line for a core at its end. Asking the scheduler is too slow for every sample.
const WINDOW: Duration = Duration::from_millis(320);

pub struct Process {
    child: Child,
    job: OwnedHandle,
    started: Instant,
    /// The measurement with which the current window opened.
    window: Usage,
    activity: Activity,
    exit: Option<Exit>,
}

impl Process {
    pub fn spawn(
        program: &Command,
        streams: Streams,
        _limits: Option<SystemLimits>,
    ) -> io::Result<Self> {
        let job = new_job()?;
        let mut command = Command::new(program.get_program());
        super::configure(&mut command, program, streams);
        // Suspended, so that it is in the job before it can start anything.
        command.creation_flags(threading::CREATE_SUSPENDED | threading::CREATE_NEW_PROCESS_GROUP);
        let (child, started) = (command.spawn()?, Instant::now());
        let (window, activity) = (Usage::default(), Activity::Running);
        let process = Self { child, job, started, window, activity, exit: None };
        let handle = process.child.as_raw_handle();
        // SAFETY: both handles are open for as long as `process` lives.
        unsafe {
            check(jobs::AssignProcessToJobObject(process.job.as_raw_handle(), handle))?;
            if NtResumeProcess(handle) < 0 {
                return Err(io::Error::other("it cannot be resumed"));
            }
        }
        Ok(process)
    }

    /// How the program ended, if it does within `timeout`. All that it started is ended too.
    pub fn wait(&mut self, timeout: Duration) -> io::Result<Option<Exit>> {
        if self.exit.is_none() {
            let milliseconds = timeout.as_millis().try_into().unwrap_or(u32::MAX);
            // SAFETY: the handle is open for as long as `self` lives.
            unsafe { threading::WaitForSingleObject(self.child.as_raw_handle(), milliseconds) };
            if let Some(status) = self.child.try_wait()? {
                let wall = self.started.elapsed();
                self.kill();
                let usage = Usage { cpu: self.cpu()?, wall, memory: self.memory()? };
                self.exit = Some(Exit { status, usage });
            }
        }
        Ok(self.exit)
    }

    pub fn sample(&mut self) -> Sample {
        let cpu = self.cpu().unwrap_or_default();
        let (wall, memory) = (self.started.elapsed(), self.memory().unwrap_or(0));
        let length = wall.saturating_sub(self.window.wall);
        if length >= WINDOW {
            let idle = cpu.saturating_sub(self.window.cpu) < length / 20
                && threads::any_runnable(self.child.id()) != Some(true);
            self.activity = if idle { Activity::Waiting } else { Activity::Running };
            self.window = Usage { cpu, wall, memory };
        }
        Sample { cpu, memory, activity: self.activity }
    }

    #[allow(clippy::unused_self, reason = "the signature is shared with Linux")]
    pub fn stack_in_use(&self) -> Option<u64> {
        None
    }

    pub fn kill(&mut self) {
        // SAFETY: the handle is open for as long as `self` lives.
        unsafe { jobs::TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    fn cpu(&self) -> io::Result<Duration> {
        let mut totals = jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the handle is open, and `totals` has the type and size that the class asks for.
        check(unsafe {
            jobs::QueryInformationJobObject(
                self.job.as_raw_handle(),
                jobs::JobObjectBasicAccountingInformation,
                (&raw mut totals).cast(),
                bytes_of(&totals),
                null_mut(),
            )
        })?;
        let ticks = (totals.TotalUserTime + totals.TotalKernelTime).cast_unsigned();
        Ok(Duration::from_nanos(ticks * 100))
    }

    fn memory(&self) -> io::Result<u64> {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let bytes = bytes_of(&counters);
        // SAFETY: the handle is open, and `counters` is as large as is said.
        check(unsafe {
            GetProcessMemoryInfo(self.child.as_raw_handle(), &raw mut counters, bytes)
        })?;
        Ok(counters.PeakWorkingSetSize as u64)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        // It may never have got into the job.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn new_job() -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be null.
    let job = unsafe { jobs::CreateJobObjectW(null(), null()) };
    check((!job.is_null()).into())?;
    // SAFETY: the handle is new, so nothing else owns it.
    let job = unsafe { OwnedHandle::from_raw_handle(job) };
    let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the handle is open, and `limits` has the type and size that the class asks for.
    check(unsafe {
        jobs::SetInformationJobObject(
            job.as_raw_handle(),
            jobs::JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            bytes_of(&limits),
        )
    })?;
    Ok(job)
}

/// Job objects need no supervisor process.
pub fn run_if_supervisor() {}

/// The largest stack that is asked of the linker.
pub fn largest_stack() -> u64 {
    if cfg!(target_pointer_width = "64") { 2047 << 20 } else { 512 << 20 }
}

/// The size of the main thread's stack is part of the executable.
#[allow(clippy::unnecessary_wraps, reason = "the signature is shared with Linux")]
pub fn stack_link_flag(bytes: u64) -> Option<String> {
    let option = if cfg!(target_env = "msvc") { "/STACK:" } else { "-Wl,--stack," };
    Some(format!("-Clink-arg={option}{bytes}"))
}

/// Windows has no limit on the size of a program's files.
pub fn exceeded_file_size(_status: ExitStatus) -> bool {
    false
}

/// How the system ended a program, if it did, in words that follow "was".
pub fn crash(status: ExitStatus) -> Option<String> {
    let cause = match status.code()? {
        foundation::STATUS_ACCESS_VIOLATION => "invalid memory access",
        foundation::STATUS_ILLEGAL_INSTRUCTION => "illegal instruction",
        foundation::STATUS_INTEGER_DIVIDE_BY_ZERO => "division by zero",
        foundation::STATUS_STACK_BUFFER_OVERRUN => "aborted",
        foundation::STATUS_STACK_OVERFLOW => "stack overflow",
        _ => return None,
    };
    Some(format!("ended by exception {:#X} ({cause})", status.code()?))
}

fn bytes_of<T>(value: &T) -> u32 {
    size_of_val(value).try_into().unwrap_or(0)
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The linker has set the stack already.
pub fn give_stack(_program: &mut Command, _bytes: u64) {}
