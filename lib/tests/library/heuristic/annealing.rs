use crate::{for_seeds, panic_message};
use cpkit::{
    heuristic::{Deadline, anneal},
    random::Rng,
};

#[test]
fn annealing_matches_the_textbook_loop() {
    for_seeds(200, |rng| {
        let heights = Vec::from_iter((0..40).map(|_| rng.between(0, 9)));
        // Up to 1,023 steps, each has a temperature of its own.
        let (steps, hot, cold) = (rng.between(0, 1000), 1.0 + 9.0 * rng.unit(), 0.5);
        let mut trail = Vec::new();
        let found = anneal(0, [hot, cold], Deadline::steps(steps), rng.clone(), |at, annealer| {
            let near = (*at + annealer.rng.between(38, 42)) % 40;
            if annealer.accepts(heights[near] - heights[*at]) {
                *at = near;
            }
            trail.push(*at);
        });

        let (mut at, mut best, mut expected) = (0, 0, Vec::new());
        for step in 0..steps {
            let temperature = hot * (cold / hot).powf(step as f64 / steps as f64);
            let near = (at + rng.between(38, 42)) % 40;
            let gain = f64::from(heights[near] - heights[at]);
            if gain >= 0.0 || rng.unit() < (gain / temperature).exp() {
                at = near;
            }
            best = if heights[at] > heights[best] { at } else { best };
            expected.push(at);
        }
        assert_eq!((trail, found), (expected, (best, f64::from(heights[best] - heights[0]))));
    });
}

#[test]
fn a_long_run_accepts_losses_as_often_as_its_temperature_says() {
    let (mut step, mut accepted) = (0, [0.0; 10]);
    anneal((), [10.0, 0.1], Deadline::steps(100_000), Rng::new(1), |_, annealer| {
        accepted[step / 10_000] += f64::from(u8::from(annealer.accepts(-1))) / 10_000.0;
        assert!(!annealer.accepts(f64::NAN) && !annealer.accepts(f64::NEG_INFINITY));
        step += 1;
    });
    for (tenth, share) in (0..).zip(accepted) {
        let temperature = 10.0 * 0.01f64.powf((f64::from(tenth) + 0.5) / 10.0);
        assert!((share - (-1.0 / temperature).exp()).abs() < 0.02, "{accepted:?}");
    }
}

#[test]
fn a_run_takes_its_steps_or_its_time() {
    let steps_until = |deadline| {
        anneal((), [1.0; 2], deadline, Rng::new(1), |_, annealer| _ = annealer.accepts(1)).1
    };
    assert_eq!(steps_until(Deadline::steps(10_007)), 10_007.0);
    assert_eq!(steps_until(Deadline::seconds(0.0)), 0.0);
    let start = std::time::Instant::now();
    steps_until(Deadline::seconds(0.01));
    assert!(start.elapsed().as_millis() >= 10);
}

#[test]
fn a_temperature_must_be_positive() {
    for temperatures in [[1.0, 0.0], [-1.0, 1.0], [f64::NAN, 1.0], [f64::INFINITY, 1.0]] {
        let run = || anneal((), temperatures, Deadline::steps(1), Rng::new(1), |_, _| {});
        assert!(panic_message(run).contains("cannot cool"));
    }
}

#[test]
fn a_late_start_is_still_hot() {
    let (mut deadline, mut first) = (Deadline::steps(1000), None);
    assert!(!(0..990).any(|_| deadline.passed()));
    anneal((), [1e12, 1e-9], deadline, Rng::new(1), |(), annealer| {
        first.get_or_insert(annealer.accepts(-1));
    });
    assert_eq!(first, Some(true));
}
