//! What is being waited for. Any folder can say so here, and `cli` shows it if the wait is long.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A wait that is shorter than this passes in silence.
const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

static STATE: Mutex<State> = Mutex::new(State { tasks: Vec::new(), next_id: 0, hide: None });

struct State {
    /// The oldest comes first. Each has its number, its start and its text.
    tasks: Vec<(u64, Instant, String)>,
    next_id: u64,
    /// Removes what is being shown, if anything is.
    hide: Option<fn()>,
}

/// A wait, which lasts until the value is dropped.
#[must_use]
pub struct Task(u64);

impl Task {
    pub fn start(text: impl Into<String>) -> Self {
        let mut state = state();
        state.next_id += 1;
        let id = state.next_id;
        state.tasks.push((id, Instant::now(), text.into()));
        Self(id)
    }

    pub fn say(&self, text: String) {
        if let Some(task) = state().tasks.iter_mut().find(|it| it.0 == self.0) {
            task.2 = text;
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        let mut state = state();
        state.tasks.retain(|it| it.0 != self.0);
        if state.tasks.is_empty() {
            state.hide.take().inspect(|hide| hide());
        }
    }
}

/// From now on, calls `show` with the newest task's text while the oldest is over a second old, and
/// `hide` before the last one ends.
pub fn watch(show: fn(&str), hide: fn()) {
    // Without the thread there is no progress to see, and the work goes on.
    let _ = std::thread::Builder::new().spawn(move || {
        loop {
            std::thread::sleep(TICK);
            let mut state = state();
            if let (Some(oldest), Some(newest)) = (state.tasks.first(), state.tasks.last())
                && oldest.1.elapsed() > DELAY
            {
                show(&newest.2);
                state.hide = Some(hide);
            }
        }
    });
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}
