//! Tells whether two runs differ by more than chance, by Wilcoxon's signed-rank test.
//!
//! The differences are ranked by size, and the ranks of the gains are added up. If neither version
//! were better, each rank would be a gain half the time. Ranks, unlike a mean, are not swayed by
//! one huge score, and a failure needs no number: it is simply the largest difference.

/// The chance below which a difference is not taken for noise.
const LEVEL: f64 = 0.05;
/// How many standard deviations of a normal distribution have that chance.
const DEVIATIONS: f64 = 1.96;
/// Up to this many differences, the chance is counted exactly.
const MOST_COUNTED: usize = 30;
/// Five gains in a row come about by chance once in 16 times, counting five losses too.
const FEWEST: usize = 6;

#[derive(Clone, Copy, Debug, Eq, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    Better,
    Worse,
    /// Most cases say one thing, and the mean, the relative score or the failures another.
    Mixed,
    Noise,
    /// Too few cases differ for the test to say anything.
    TooFew,
    Same,
}

/// `gains` has a number for each case, which is positive where the new run is better.
#[allow(clippy::cast_precision_loss, reason = "the sums are far below 2^52")]
pub fn test(gains: &[f64]) -> Finding {
    let mut gains: Vec<f64> = gains.iter().copied().filter(|&gain| gain != 0.0).collect();
    gains.sort_by(|left, right| left.abs().total_cmp(&right.abs()));
    // Equal sizes share their mean rank, which is doubled to keep it whole.
    let mut ranks = Vec::new();
    for equal in gains.chunk_by(|left, right| left.abs().total_cmp(&right.abs()).is_eq()) {
        ranks.extend(std::iter::repeat_n(2 * ranks.len() + equal.len() + 1, equal.len()));
    }
    let won: usize = ranks.iter().zip(&gains).filter(|it| *it.1 > 0.0).map(|it| it.0).sum();
    let lost = ranks.iter().sum::<usize>() - won;
    let is_rare = if ranks.len() <= MOST_COUNTED {
        2.0 * chance_of_at_most(won.min(lost), &ranks) < LEVEL
    } else {
        let variance: f64 = ranks.iter().map(|&rank| (rank as f64).powi(2)).sum();
        won.abs_diff(lost) as f64 > DEVIATIONS * variance.sqrt()
    };
    match ranks.len() {
        0 => Finding::Same,
        1..FEWEST => Finding::TooFew,
        _ if !is_rare => Finding::Noise,
        _ if won > lost => Finding::Better,
        _ => Finding::Worse,
    }
}

/// The chance that a random subset of `ranks` adds up to at most `most`.
fn chance_of_at_most(most: usize, ranks: &[usize]) -> f64 {
    let mut chances = vec![0.0; most + 1];
    chances[0] = 1.0;
    for &rank in ranks {
        for sum in (0..=most).rev() {
            let with_it = sum.checked_sub(rank).map_or(0.0, |rest| chances[rest]);
            chances[sum] = f64::midpoint(chances[sum], with_it);
        }
    }
    chances.iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The differences 1 to `count`, of which those in `losses` are negative.
    fn with_losses(count: i32, losses: &[i32]) -> Finding {
        let gain = |size: i32| f64::from(if losses.contains(&size) { -size } else { size });
        test(&(1..=count).map(gain).collect::<Vec<_>>())
    }

    /// The test's published critical sums at 5% are 0 for 6 pairs, 8 for 10 and 264 for 40.
    #[test]
    fn the_line_is_where_the_tables_have_it() {
        assert_eq!([with_losses(6, &[]), with_losses(6, &[1])], [Finding::Better, Finding::Noise]);
        assert_eq!(
            [with_losses(10, &[8]), with_losses(10, &[9])],
            [Finding::Better, Finding::Noise]
        );
        let large = [40, 39, 38, 37, 36, 35, 34];
        assert_eq!(with_losses(40, &[&large[..], &[5]].concat()), Finding::Better);
        assert_eq!(with_losses(40, &[&large[..], &[6]].concat()), Finding::Noise);
    }

    #[test]
    fn ties_say_nothing() {
        assert_eq!(test(&[0.0; 9]), Finding::Same);
        assert_eq!(test(&[0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0]), Finding::TooFew);
        assert_eq!(test(&[-1.0; 6]), Finding::Worse);
    }
}
