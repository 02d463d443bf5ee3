//! Dijkstra's search and 0-1 search on a grid.

use super::{Walk, rule::StepRule};
use crate::{
    board::{Grid, Pos},
    search::frontier::{Frontier, trace},
};
use std::borrow::Borrow;

impl<T, Open, Rule, const N: usize> Walk<'_, T, Open, Rule, N>
where
    Open: Fn(&T) -> bool,
    Rule: StepRule,
{
    /// The least cost from any of `sources` to each cell, where a step costs `price(from, to)`.
    /// It takes O(area * steps * log area) time. Paths that cost `u64::MAX` or more are left out.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let cave = Grid::from_rows([[0, 9], [2, 3]]);
    /// let losses = cave.walk(|_| true).dijkstra([Pos::ORIGIN], |_, to| cave[to]);
    /// assert_eq!(losses.get(Pos::new(1, 1)), Some(5));
    /// ```
    pub fn dijkstra(
        &self,
        sources: impl IntoIterator<Item = impl Borrow<Pos>>,
        price: impl FnMut(Pos, Pos) -> u64,
    ) -> Costs {
        self.cheapest(sources, price, Frontier::any_cost())
    }

    /// The fewest steps that are `costly(from, to)` on the way from any of `sources` to each cell.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let maze = Grid::from_text(".#. ##.");
    /// let walls_broken = maze.walk(|_| true).zero_one_bfs([Pos::ORIGIN], |_, to| maze[to] == '#');
    /// assert_eq!(walls_broken.get(Pos::new(1, 2)), Some(1));
    /// ```
    pub fn zero_one_bfs(
        &self,
        sources: impl IntoIterator<Item = impl Borrow<Pos>>,
        mut costly: impl FnMut(Pos, Pos) -> bool,
    ) -> Costs {
        self.cheapest(sources, |from, to| costly(from, to).into(), Frontier::zero_or_one())
    }

    fn cheapest(
        &self,
        sources: impl IntoIterator<Item = impl Borrow<Pos>>,
        mut price: impl FnMut(Pos, Pos) -> u64,
        mut frontier: Frontier,
    ) -> Costs {
        let cols = self.grid.cols();
        let number = |pos: Pos| pos.row as usize * cols + pos.col as usize;
        let mut routes = self.grid.map(|_| Route { cost: u64::MAX, previous: Pos::ORIGIN });
        for source in sources.into_iter().map(|source| *source.borrow()) {
            routes[source] = Route { cost: 0, previous: source };
            frontier.push(number(source), 0, 0);
        }
        while let Some((cost, node)) = frontier.pop() {
            if cost > routes.cells()[node].cost {
                continue;
            }
            let from = Pos::at(node / cols, node % cols);
            for to in self.targets(from) {
                if routes[to].cost > cost
                    && (self.open)(&self.grid[to])
                    && self.rule.allows(from, to)
                {
                    let price = price(from, to);
                    if cost.saturating_add(price) < routes[to].cost {
                        routes[to] = Route { cost: cost + price, previous: from };
                        frontier.push(number(to), cost + price, price);
                    }
                }
            }
        }
        Costs { routes }
    }

    /// The cells one step from `from`, whether they are open or not.
    #[inline]
    fn targets(&self, from: Pos) -> impl Iterator<Item = Pos> + '_ {
        self.steps.iter().filter_map(move |&step| match self.grid.step(from, step) {
            None if self.wraps => Some(self.grid.wrap(from + step)),
            target => target,
        })
    }
}

#[derive(Clone, Debug)]
struct Route {
    cost: u64,
    previous: Pos,
}

/// The cheapest way to each cell of a grid, from [`Walk::dijkstra`] or [`Walk::zero_one_bfs`].
///
/// ```
/// # use cpkit::board::{Grid, Pos};
/// let costs = Grid::filled(2, 2, ()).walk(|_| true).dijkstra([Pos::ORIGIN], |_, _| 10);
/// assert_eq!(costs.get(Pos::new(1, 1)), Some(20));
/// ```
#[derive(Clone, Debug)]
pub struct Costs {
    routes: Grid<Route>,
}

impl Costs {
    #[cfg(cpkit_show)]
    pub(crate) fn bounds(&self) -> crate::board::Rect {
        self.routes.bounds()
    }

    /// The cost of `pos`, or `None` if it was not reached or is outside the grid. O(1).
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let costs = Grid::from_text(".#").walk(|&c| c == '.').dijkstra([Pos::ORIGIN], |_, _| 1);
    /// assert_eq!((costs.get(Pos::ORIGIN), costs.get(Pos::new(0, 1))), (Some(0), None));
    /// ```
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<u64> {
        self.routes.get(pos).map(|route| route.cost).filter(|&cost| cost != u64::MAX)
    }

    /// A cheapest path from a source to `pos`, with both its ends, in time linear in its length.
    ///
    /// ```
    /// # use cpkit::board::{Grid, Pos};
    /// let cave = Grid::from_rows([[0, 9], [2, 3]]);
    /// let losses = cave.walk(|_| true).dijkstra([Pos::ORIGIN], |_, to| cave[to]);
    /// assert_eq!(cave.read_along(&losses.path_to(Pos::new(1, 1)).unwrap()), [0, 2, 3]);
    /// ```
    pub fn path_to(&self, pos: Pos) -> Option<Vec<Pos>> {
        self.get(pos).map(|_| trace(pos, |pos| self.routes[pos].previous))
    }
}
