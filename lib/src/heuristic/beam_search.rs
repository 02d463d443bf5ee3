//! Beam search.

use super::Deadline;
use crate::hash::FastSet;
use std::{hash::Hash, mem::swap};

/// A beam of no fixed width ends a turn at this many moves, which bounds its memory and its sorting.
const MOST_OPEN_MOVES: usize = 1 << 20;

/// Plays `turns` moves from `start`, keeping the `width` best states of each turn. It gives the
/// best state of the last turn, and the moves to it.
///
/// `moves` pushes `(move, score, key)` for each move of a state: the score after the move, and a
/// key such as a hash of the state after it. Of the moves of one turn with equal keys only the best
/// is kept, and of equal scores the one pushed first. `play` makes a move on a clone of its state,
/// and only for the moves that are kept. For the lowest score, wrap it in [`std::cmp::Reverse`].
///
/// A state with no moves drops out. If all of a turn's have none, the search ends with the best of
/// them.
///
/// Each state that `moves` is asked about is one step of `deadline`. A turn is narrower than
/// `width` if it has used up its share, so a very wide beam adapts to the time. Every turn is
/// played all the same, if only on one state. The shares are of `turns`, so keep that close to the
/// real number. With the width `usize::MAX`, a turn also ends at about a million moves.
///
/// With b moves, of which a turn must have fewer than 2^32, it takes O(width * b log(width * b))
/// time for each turn. It keeps two turns of states, and O(turns * width) moves.
///
/// # Panics
/// If `width` is 0, or two scores cannot be compared, as with NaN.
///
/// ```
/// # use cpkit::heuristic::{Deadline, beam};
/// // Get near 100 in six moves, each of which adds 7 or doubles.
/// let moves = |&n: &i32, next: &mut Vec<_>| {
///     next.extend([7, n].map(|added| (added, -(100 - n - added).abs(), n + added)));
/// };
/// let (end, added) = beam(1, 6, 20, Deadline::steps(1000), moves, |n, added| *n += added);
/// assert_eq!((end, added.iter().sum::<i32>()), (100, 99));
/// ```
#[track_caller]
pub fn beam<S: Clone, M: Clone, V: PartialOrd, K: Clone + Eq + Hash>(
    start: S,
    turns: usize,
    width: usize,
    deadline: Deadline,
    mut moves: impl FnMut(&S, &mut Vec<(M, V, K)>),
    mut play: impl FnMut(&mut S, &M),
) -> (S, Vec<M>) {
    assert!(width > 0, "a beam cannot have the width 0");
    let mut deadline = deadline.rest();
    let most_moves = if width == usize::MAX { MOST_OPEN_MOVES } else { usize::MAX };
    let (mut states, mut parents, mut pushed) = (vec![start], Vec::new(), Vec::new());
    let (mut offered, mut next, mut seen) = (Offered::new(), Offered::new(), FastSet::default());
    // For each turn so far, the parent and the move of each state that was kept.
    let mut history: Vec<Vec<(u32, M)>> = Vec::new();
    // The share of the deadline by which this turn's states must have been expanded.
    let mut share = 1.0 / turns as f64;
    // Each round expands the newest state, and makes one more: of its turn, or else of the next.
    while history.len() < turns {
        let place = states.len() - 1;
        moves(&states[place], &mut pushed);
        next.add(place as u32, &mut pushed);

        let is_late =
            deadline.passed() || deadline.progress() >= share || next.moves.len() >= most_moves;
        let has_room = states.len() < width && (!is_late || next.moves.is_empty());
        let mut chosen = if has_room { offered.take_best(&mut seen) } else { None };
        if chosen.is_none() {
            if next.moves.is_empty() {
                break;
            }
            history.push(Vec::with_capacity(states.len()));
            share = (history.len() + 1) as f64 / turns as f64;
            swap(&mut states, &mut parents);
            swap(&mut offered, &mut next);
            states.clear();
            next.clear();
            seen.clear();
            offered.sort(history.len() == turns);
            chosen = offered.take_best(&mut seen);
        }
        if let (Some((parent, step)), Some(links)) = (chosen, history.last_mut()) {
            states.extend_from_slice(&parents[parent as usize..][..1]);
            play(&mut states[links.len()], &step);
            links.push((parent, step));
        }
    }
    (states.swap_remove(0), moves_to_best(history))
}

/// The moves that the states of one turn offer.
struct Offered<M, V, K> {
    /// Each with the place of its state in that turn, and its key.
    moves: Vec<(u32, M, K)>,
    /// The score and the index of each move. They are kept apart, so that sorting moves little.
    ranks: Vec<(V, u32)>,
    taken: usize,
}

impl<M: Clone, V: PartialOrd, K: Clone + Eq + Hash> Offered<M, V, K> {
    fn new() -> Self {
        Self { moves: Vec::new(), ranks: Vec::new(), taken: 0 }
    }

    fn clear(&mut self) {
        self.moves.clear();
        self.ranks.clear();
        self.taken = 0;
    }

    /// Takes the moves that were `pushed` for one state.
    #[inline]
    fn add(&mut self, parent: u32, pushed: &mut Vec<(M, V, K)>) {
        for (step, score, key) in pushed.drain(..) {
            self.ranks.push((score, self.moves.len() as u32));
            self.moves.push((parent, step, key));
        }
    }

    /// The last turn needs only its best move, and has no time left for more.
    fn sort(&mut self, is_last: bool) {
        let order = |one: &V, other: &V| other.partial_cmp(one).expect("a score is NaN");
        if is_last {
            let best = self.ranks.drain(..).min_by(|one, other| order(&one.0, &other.0));
            self.ranks.extend(best);
        }
        self.ranks.sort_by(|one, other| order(&one.0, &other.0));
    }

    /// The parent and the move that come next in the sorted order, of those with a key not `seen`.
    #[inline(always)]
    fn take_best(&mut self, seen: &mut FastSet<K>) -> Option<(u32, M)> {
        loop {
            let (parent, step, key) = &self.moves[self.ranks.get(self.taken)?.1 as usize];
            self.taken += 1;
            if seen.insert(key.clone()) {
                return Some((*parent, step.clone()));
            }
        }
    }
}

/// The moves to the first state of the last turn.
fn moves_to_best<M>(history: Vec<Vec<(u32, M)>>) -> Vec<M> {
    let (mut place, mut steps) = (0, Vec::new());
    for mut links in history.into_iter().rev() {
        let (parent, step) = links.swap_remove(place);
        steps.push(step);
        place = parent as usize;
    }
    steps.reverse();
    steps
}
