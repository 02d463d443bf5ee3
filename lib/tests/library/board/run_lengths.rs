use crate::for_seeds;
use cpkit::board::runs;

#[test]
fn runs_match_cutting_where_values_differ() {
    for_seeds(300, |rng| {
        let values = Vec::from_iter((0..rng.below(12)).map(|_| rng.below(3)));
        let is_cut = |&at: &usize| at == 0 || at == values.len() || values[at - 1] != values[at];
        let cuts = Vec::from_iter((0..=values.len()).filter(is_cut));
        assert!(
            runs(&values).eq(cuts.windows(2).map(|ends| (&values[ends[0]], ends[1] - ends[0])))
        );
    });
    assert_eq!(runs((0..).map(|number| number / 3)).nth(5), Some((5, 3)));
}
