use cpkit::heuristic::Deadline;
use std::{
    thread::sleep,
    time::{Duration, Instant},
};

#[test]
fn a_count_of_steps_is_exact() {
    for count in [0, 1, 2, 127, 128, 129, 1000] {
        let mut deadline = Deadline::steps(count);
        for step in 1..=count {
            assert!(!deadline.passed());
            assert_eq!(deadline.progress(), step as f64 / count as f64);
        }
        assert!(deadline.passed() && deadline.passed() && deadline.progress() == 1.0);
    }
}

// These hold however slow the machine is.
#[test]
fn a_time_is_never_cut_short() {
    let (start, mut deadline, mut progress) = (Instant::now(), Deadline::seconds(0.01), 0.0);
    while !deadline.passed() {
        assert!((progress..1.0).contains(&deadline.progress()));
        progress = deadline.progress();
    }
    assert!(start.elapsed() >= Duration::from_millis(10));
    assert!(deadline.passed() && deadline.progress() == 1.0);
    assert!([0.0, -1.0, f64::NAN].into_iter().all(|time| Deadline::seconds(time).passed()));
    assert!(!Deadline::seconds(f64::INFINITY).passed());
}

#[test]
fn slow_steps_each_look_at_the_clock() {
    let (mut deadline, mut steps) = (Deadline::seconds(0.01), 0);
    while !deadline.passed() {
        sleep(Duration::from_millis(2));
        steps += 1;
    }
    assert!(steps <= 5, "{steps}");
}

#[test]
fn quick_steps_overrun_by_at_most_one_stride() {
    let mut deadline = Deadline::seconds(0.02);
    (0..10_000).for_each(|_| _ = deadline.passed());
    sleep(Duration::from_millis(20));
    assert!((0..128).any(|_| deadline.passed()));
}
