//! Breadth-first search over any hashable state.

use super::frontier::trace;
use crate::hash::FastSet;
use std::hash::Hash;

/// Searches breadth first from `starts`. `moves` pushes the states one move on.
///
/// The search is lazy, so the states may be endless. It takes expected O(1) time for each move,
/// and keeps two copies of each state, of which there must be fewer than 2^32.
///
/// ```
/// let mut search = cpkit::search::bfs([1], |&n, next| next.extend([n + 1, n * 3]));
/// assert_eq!(search.path_to(|&n| n == 10), Some(vec![1, 3, 9, 10]));
/// ```
pub fn bfs<S, F>(
    starts: impl IntoIterator<Item = S>,
    moves: F,
) -> BreadthFirst<S, F, impl FnMut(&S) -> bool>
where
    S: Clone + Eq + Hash,
    F: FnMut(&S, &mut Vec<S>),
{
    let mut seen = FastSet::default();
    BreadthFirst::start(starts, moves, move |state: &S| seen.insert(state.clone()))
}

/// [`bfs`] with no hashing, for millions of states. `number` must differ for different states, and
/// the search keeps one bit for every number up to the largest.
///
/// ```
/// # use cpkit::{board::{Grid, Pos}, search::bfs_numbered};
/// let room = Grid::filled(9, 9, '.');
/// let number = |&(pos, lit): &(Pos, bool)| 2 * room.index_of(pos) + usize::from(lit);
/// let search = bfs_numbered([(Pos::ORIGIN, false)], number, |&(pos, lit), next| {
///     next.extend(room.neighbours4(pos).map(|near| (near, !lit)));
/// });
/// assert_eq!(search.count(), 81);
/// ```
pub fn bfs_numbered<S, F>(
    starts: impl IntoIterator<Item = S>,
    number: impl Fn(&S) -> usize,
    moves: F,
) -> BreadthFirst<S, F, impl FnMut(&S) -> bool>
where
    S: Clone,
    F: FnMut(&S, &mut Vec<S>),
{
    let mut seen: Vec<u64> = Vec::new();
    BreadthFirst::start(starts, moves, move |state: &S| {
        let number = number(state);
        let (word, bit) = (number / 64, 1 << (number % 64));
        if word >= seen.len() {
            seen.resize(word + 1, 0);
        }
        let is_new = seen[word] & bit == 0;
        seen[word] |= bit;
        is_new
    })
}

struct Node<S> {
    state: S,
    parent: u32,
    distance: u32,
}

/// A search begun by [`bfs`]. It is an iterator over each state and its distance, nearest first.
///
/// ```
/// let clock = cpkit::search::bfs([0], |&hour, next| next.push((hour + 4) % 12));
/// assert_eq!(clock.collect::<Vec<_>>(), [(0, 0), (4, 1), (8, 2)]);
/// ```
#[must_use = "a search does nothing until it is asked"]
pub struct BreadthFirst<S, F, IsNew> {
    moves: F,
    /// In the order of discovery, so it is the queue too.
    nodes: Vec<Node<S>>,
    /// Records a state, and tells whether it is met for the first time.
    is_new: IsNew,
    buffer: Vec<S>,
    given: usize,
    expanded: usize,
    limit: u32,
}

impl<S: Clone, F, IsNew> BreadthFirst<S, F, IsNew>
where
    F: FnMut(&S, &mut Vec<S>),
    IsNew: FnMut(&S) -> bool,
{
    /// Keeps the search within `limit` moves of the starts. Call it before searching.
    ///
    /// ```
    /// assert_eq!(cpkit::search::bfs([0], |&n, next| next.push(n + 1)).within(10).count(), 11);
    /// ```
    pub fn within(self, limit: u32) -> Self {
        Self { limit, ..self }
    }

    /// The fewest moves to the next goal. Another call searches on from there.
    ///
    /// ```
    /// let mut search = cpkit::search::bfs([1], |&n, next| next.push(2 * n)).within(5);
    /// assert_eq!(search.distance_to(|&n| n == 8), Some(3));
    /// assert_eq!(search.distance_to(|&n| n == 64), None);
    /// ```
    pub fn distance_to(&mut self, is_goal: impl FnMut(&S) -> bool) -> Option<u32> {
        self.reach(is_goal).map(|node| self.nodes[node].distance)
    }

    /// A shortest path to the next goal, with both its ends. Another call searches on from there.
    /// Of equal paths it takes the one whose moves were pushed first.
    ///
    /// ```
    /// let mut search = cpkit::search::bfs([0], |&n, next| next.extend([n + 2, n + 1]));
    /// assert_eq!(search.path_to(|&n| n == 3), Some(vec![0, 2, 3]));
    /// ```
    pub fn path_to(&mut self, is_goal: impl FnMut(&S) -> bool) -> Option<Vec<S>> {
        let path = trace(self.reach(is_goal)?, |node| self.nodes[node].parent as usize);
        Some(path.into_iter().map(|node| self.nodes[node].state.clone()).collect())
    }

    fn start(starts: impl IntoIterator<Item = S>, moves: F, mut is_new: IsNew) -> Self {
        let starts = starts.into_iter().filter(&mut is_new).zip(0..);
        let nodes = starts.map(|(state, parent)| Node { state, parent, distance: 0 }).collect();
        Self { moves, nodes, is_new, buffer: Vec::new(), given: 0, expanded: 0, limit: u32::MAX }
    }

    fn reach(&mut self, mut is_goal: impl FnMut(&S) -> bool) -> Option<usize> {
        loop {
            while self.given == self.nodes.len() {
                let from =
                    self.nodes.get(self.expanded).filter(|from| from.distance < self.limit)?;
                let (parent, distance) = (self.expanded as u32, from.distance + 1);
                (self.moves)(&from.state, &mut self.buffer);
                self.expanded += 1;
                for state in self.buffer.drain(..) {
                    if (self.is_new)(&state) {
                        self.nodes.push(Node { state, parent, distance });
                    }
                }
            }
            self.given += 1;
            if is_goal(&self.nodes[self.given - 1].state) {
                return Some(self.given - 1);
            }
        }
    }
}

impl<S: Clone, F, IsNew> Iterator for BreadthFirst<S, F, IsNew>
where
    F: FnMut(&S, &mut Vec<S>),
    IsNew: FnMut(&S) -> bool,
{
    type Item = (S, u32);

    fn next(&mut self) -> Option<(S, u32)> {
        let node = self.reach(|_| true)?;
        Some((self.nodes[node].state.clone(), self.nodes[node].distance))
    }
}
