//! Searches on a grid, with arrays in place of hash maps.

mod components;
mod costs;
mod distances;
mod rule;
mod spread;

pub use components::Components;
pub use costs::Costs;
pub use distances::Distances;

use crate::board::{Grid, Pos};
use rule::StepRule;

/// The rules for moving on a grid, from which its searches start. [`Grid::walk`] makes one.
///
/// [`by`](Self::by), [`wrapping`](Self::wrapping) and [`when`](Self::when) change the rules, and
/// the other methods search by them.
///
/// Sources are any list of positions, such as `[start]` or `&viruses`, and need not be open.
/// Searches take O(area * steps) time unless they say otherwise, and none recurses. The grid must
/// have fewer than 2^28 cells.
///
/// # Panics
/// A search panics if a source is outside the grid.
///
/// ```
/// # use cpkit::board::{Grid, Pos};
/// let board = Grid::filled(8, 8, '.');
/// let jumps = board.walk(|_| true).by(Pos::KNIGHT).distances([Pos::ORIGIN]);
/// assert_eq!(jumps.get(Pos::new(7, 7)), Some(6));
/// ```
#[must_use = "a walk does nothing until it is searched"]
pub struct Walk<'a, T, Open, Rule, const N: usize> {
    grid: &'a Grid<T>,
    open: Open,
    rule: Rule,
    steps: [Pos; N],
    wraps: bool,
}

impl<T> Grid<T> {
    /// A [`Walk`] in four directions through the `open` cells. O(1).
    ///
    /// ```
    /// let sea = cpkit::board::Grid::from_text("##.# ...#");
    /// assert_eq!(sea.walk(|&cell| cell == '#').components().count(), 2);
    /// ```
    pub fn walk<Open: Fn(&T) -> bool>(&self, open: Open) -> Walk<'_, T, Open, (), 4> {
        Walk { grid: self, open, rule: (), steps: Pos::SIDES, wraps: false }
    }
}

impl<'a, T, Open: Fn(&T) -> bool, Rule: StepRule, const N: usize> Walk<'a, T, Open, Rule, N> {
    /// Moves by these steps. They may be [`Pos::KING`], [`Pos::KNIGHT`], or directions in the order
    /// in which paths should prefer them. O(1) for each.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let sea = Grid::from_text("#. .#");
    /// assert_eq!(sea.walk(|&cell| cell == '#').by(Pos::KING).components().count(), 1);
    /// ```
    pub fn by<const M: usize>(self, steps: [impl Into<Pos>; M]) -> Walk<'a, T, Open, Rule, M> {
        let Self { grid, open, rule, wraps, .. } = self;
        Walk { grid, open, rule, steps: steps.map(Into::into), wraps }
    }

    /// Joins opposite edges. A step off one comes in at the other. O(1).
    ///
    /// ```
    /// let planet = cpkit::board::Grid::from_text("#.#");
    /// assert_eq!(planet.walk(|&cell| cell == '#').wrapping().components().count(), 1);
    /// ```
    pub fn wrapping(self) -> Self {
        Self { wraps: true, ..self }
    }

    /// Takes a step only if `allowed(from, to)`. Every earlier rule still holds. O(1).
    ///
    /// ```
    /// let flag = cpkit::board::Grid::from_text("RRG BBG");
    /// let regions = flag.walk(|_| true).when(|from, to| flag[from] == flag[to]).components();
    /// assert_eq!(regions.count(), 3);
    /// ```
    pub fn when<F: Fn(Pos, Pos) -> bool>(self, allowed: F) -> Walk<'a, T, Open, (Rule, F), N> {
        let Self { grid, open, rule, steps, wraps } = self;
        Walk { grid, open, rule: (rule, allowed), steps, wraps }
    }
}
