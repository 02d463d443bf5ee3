//! Asks the scheduler about a process's threads. It answers for all processes at once, slowly.

use windows_sys::Wdk::System::SystemInformation::{
    NtQuerySystemInformation, SystemProcessInformation,
};
use windows_sys::Win32::Foundation::STATUS_INFO_LENGTH_MISMATCH;
use windows_sys::Win32::System::WindowsProgramming::{
    SYSTEM_PROCESS_INFORMATION, SYSTEM_THREAD_INFORMATION,
};

/// Ready, running, standby, in transition and deferred ready.
const WANTS_A_CORE: [u32; 5] = [1, 2, 3, 6, 7];

/// Whether a thread of the process `pid` is on a core or in line for one.
pub fn any_runnable(pid: u32) -> Option<bool> {
    let words = snapshot()?;
    // SAFETY: these are the same initialised bytes.
    let mut rest = unsafe { words.align_to::<u8>().1 };
    loop {
        // SAFETY: the record holds only numbers and raw pointers, so any bytes are a valid one.
        let process: SYSTEM_PROCESS_INFORMATION = unsafe { read(rest)? };
        if process.UniqueProcessId.addr() == pid as usize {
            let threads =
                rest[size_of_val(&process)..].chunks(size_of::<SYSTEM_THREAD_INFORMATION>());
            // SAFETY: a thread's record holds only numbers and raw pointers too.
            let threads =
                threads.filter_map(|bytes| unsafe { read::<SYSTEM_THREAD_INFORMATION>(bytes) });
            let mut states =
                threads.take(process.NumberOfThreads as usize).map(|it| it.ThreadState);
            return Some(states.any(|state| WANTS_A_CORE.contains(&state)));
        }
        rest =
            rest.get(process.NextEntryOffset as usize..).filter(|_| process.NextEntryOffset > 0)?;
    }
}

/// A record for each process, with those of its threads after it. Words keep it aligned.
fn snapshot() -> Option<Vec<u64>> {
    let mut bytes: u32 = 1 << 20;
    loop {
        let mut words = vec![0_u64; bytes as usize / 8];
        // SAFETY: the buffer is as large as is said, and the last argument may be null.
        let status = unsafe {
            NtQuerySystemInformation(
                SystemProcessInformation,
                words.as_mut_ptr().cast(),
                bytes,
                std::ptr::null_mut(),
            )
        };
        if status != STATUS_INFO_LENGTH_MISMATCH {
            return (status >= 0).then_some(words);
        }
        bytes = bytes.checked_mul(2)?;
    }
}

/// # Safety
/// Any bytes must be a valid `T`.
unsafe fn read<T>(bytes: &[u8]) -> Option<T> {
    // SAFETY: there are enough bytes, and the caller vouches for their meaning.
    (bytes.len() >= size_of::<T>()).then(|| unsafe { bytes.as_ptr().cast::<T>().read_unaligned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_process_that_exists_is_found() {
        assert!(any_runnable(std::process::id()).is_some());
        assert_eq!(any_runnable(u32::MAX), None);
    }
}
