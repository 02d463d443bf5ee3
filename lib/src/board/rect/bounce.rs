//! Walking to and fro between two walls.

use crate::board::{Direction, Pos, Rect};

impl Rect {
    /// Where a walker is, and the way it faces, after `steps` steps. It turns back whenever its
    /// next step would leave, and stays as it is if there is no room for any step.
    ///
    /// # Panics
    /// If `from` is outside.
    ///
    /// ```
    /// # use cpkit::board::{Direction::*, Pos, Rect};
    /// let lane = Rect::new(Pos::ORIGIN, 1, 4);
    /// assert_eq!(lane.bounce(Pos::ORIGIN, Right, 3), (Pos::new(0, 3), Right));
    /// assert_eq!(lane.bounce(Pos::ORIGIN, Right, 4), (Pos::new(0, 2), Left));
    /// ```
    #[track_caller]
    #[must_use]
    pub fn bounce(self, from: Pos, heading: Direction, steps: u64) -> (Pos, Direction) {
        assert!(self.contains(from), "{from:?} is outside {self:?}");
        let width = if heading.is_vertical() { self.rows } else { self.cols } as u64 - 1;
        if width == 0 || steps == 0 {
            return (from, heading);
        }
        let back = self.edge(heading.opposite()).top_left;
        let behind = if heading.is_vertical() { from.row - back.row } else { from.col - back.col };
        let start = from - heading * behind.abs();
        // A round trip from the back wall takes 2 * width steps; `lap` counts them from 1.
        let lap = (u64::from(behind.unsigned_abs()) + (steps - 1) % (2 * width)) % (2 * width) + 1;
        if lap <= width {
            (start + heading * lap as i32, heading)
        } else {
            (start + heading * (2 * width - lap) as i32, heading.opposite())
        }
    }
}
