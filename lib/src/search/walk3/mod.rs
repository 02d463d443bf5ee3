//! The searches of `walk`, in a box of cells.

mod components;
mod costs;
mod distances;

pub use components::Components3;
pub use costs::Costs3;
pub use distances::Distances3;

use crate::board::{Face, Grid3, Pos3};
use std::borrow::Borrow;

/// The rules for moving in a box, from which its searches start. [`Grid3::walk`] makes one.
///
/// It has the methods of a flat [`Walk`](super::Walk), with [`Pos3`] for positions. Sources need
/// not be open. Searches take O(volume * steps) time unless they say otherwise.
///
/// # Panics
/// A search panics if a source is outside the box.
///
/// ```
/// # use cpkit::board::{Grid, Grid3};
/// let house = Grid3::from_layers(&["S#E", "..."].map(Grid::from_text));
/// let steps = house.walk(|&cell| cell != '#').distances(house.find('S'));
/// assert_eq!(steps[house.find('E').unwrap()], 4);
/// ```
#[must_use = "a walk does nothing until it is searched"]
pub struct Walk3<'a, T, Open, Rule> {
    grid: &'a Grid3<T>,
    open: Open,
    rule: Rule,
    steps: Vec<Pos3>,
    wraps: bool,
}

impl<T> Grid3<T> {
    /// A [`Walk3`] through the six faces that enters only cells that are `open`. O(1).
    ///
    /// ```
    /// let shaft = cpkit::board::Grid3::from_vec(3, 1, 1, vec!['.', '#', '.']);
    /// assert_eq!(shaft.walk(|&cell| cell == '.').components().count(), 2);
    /// ```
    pub fn walk<Open: Fn(&T) -> bool>(
        &self,
        open: Open,
    ) -> Walk3<'_, T, Open, impl Fn(Pos3, Pos3) -> bool> {
        let steps = Face::ALL.map(Face::step).into();
        Walk3 { grid: self, open, rule: |_, _| true, steps, wraps: false }
    }
}

impl<'a, T, Open: Fn(&T) -> bool, Rule: Fn(Pos3, Pos3) -> bool> Walk3<'a, T, Open, Rule> {
    /// Moves by these faces or offsets, in the order in which paths should prefer them.
    /// O(1) for each.
    ///
    /// ```
    /// # use cpkit::board::{Face, Grid3, Pos3};
    /// let air = Grid3::filled(3, 2, 2, ());
    /// assert_eq!(air.walk(|_| true).by([Face::Bottom]).flood([Pos3::new(1, 0, 0)]).len(), 2);
    /// ```
    pub fn by(self, steps: impl IntoIterator<Item = impl Into<Pos3>>) -> Self {
        Self { steps: steps.into_iter().map(Into::into).collect(), ..self }
    }

    /// Joins opposite faces of the box. O(1).
    ///
    /// ```
    /// let shaft = cpkit::board::Grid3::from_vec(3, 1, 1, vec!['.', '#', '.']);
    /// assert_eq!(shaft.walk(|&cell| cell == '.').wrapping().components().count(), 1);
    /// ```
    pub fn wrapping(self) -> Self {
        Self { wraps: true, ..self }
    }

    /// Takes a step only if `allowed(from, to)`, as well as every earlier rule. O(1).
    ///
    /// ```
    /// let house = cpkit::board::Grid3::filled(3, 2, 2, ());
    /// assert_eq!(house.walk(|_| true).when(|a, b| a.layer == b.layer).components().count(), 3);
    /// ```
    pub fn when<F: Fn(Pos3, Pos3) -> bool>(
        self,
        allowed: F,
    ) -> Walk3<'a, T, Open, impl Fn(Pos3, Pos3) -> bool> {
        let Self { grid, open, rule, steps, wraps } = self;
        Walk3 {
            grid,
            open,
            rule: move |from, to| rule(from, to) && allowed(from, to),
            steps,
            wraps,
        }
    }

    /// The cells one step from `from`, whether they may be entered or not.
    #[inline]
    fn targets(&self, from: Pos3) -> impl Iterator<Item = Pos3> + '_ {
        let [layers, rows, cols] = self.grid.size().map(|side| side as i32);
        self.steps.iter().map(move |&step| from + step).filter_map(move |to| {
            let Pos3 { layer, row, col } = to;
            let wrapped =
                || Pos3::new(layer.rem_euclid(layers), row.rem_euclid(rows), col.rem_euclid(cols));
            self.grid.get(to).map(|_| to).or_else(|| self.wraps.then(wrapped))
        })
    }

    #[inline]
    fn allows(&self, from: Pos3, to: Pos3) -> bool {
        (self.open)(&self.grid[to]) && (self.rule)(from, to)
    }

    /// The search that has reached only `sources`, and marked them 0.
    fn start(&self, sources: impl IntoIterator<Item = impl Borrow<Pos3>>) -> Spread {
        let mut spread = Spread { marks: self.grid.filled_alike(None), queue: Vec::new() };
        sources.into_iter().for_each(|source| spread.seed(*source.borrow(), 0));
        spread
    }

    /// Takes the cells of the queue in turn from its place `head` on, until there are no more or
    /// `visit(place, pos, mark)` gives `None`. Otherwise it gives the mark for the fresh cells one
    /// step on, which join the queue.
    fn spread(
        &self,
        spread: &mut Spread,
        mut head: usize,
        mut visit: impl FnMut(usize, Pos3, u32) -> Option<u32>,
    ) {
        while let Some(&from) = spread.queue.get(head) {
            let Some(mark) = spread.marks[from].and_then(|own| visit(head, from, own)) else {
                break;
            };
            head += 1;
            for to in self.targets(from) {
                if spread.marks[to].is_none() && self.allows(from, to) {
                    spread.seed(to, mark);
                }
            }
        }
    }
}

/// A breadth-first search in progress.
struct Spread {
    /// A number for each cell that was reached.
    marks: Grid3<Option<u32>>,
    /// Those cells, in the order of discovery.
    queue: Vec<Pos3>,
}

impl Spread {
    /// Adds a cell, open or not, unless it has been reached.
    #[inline]
    fn seed(&mut self, pos: Pos3, mark: u32) {
        if self.marks[pos].replace(mark).is_none() {
            self.queue.push(pos);
        }
    }
}
