//! Points in space.

use super::Face;
use std::{
    fmt,
    ops::{Add, Mul, Sub},
};

/// A cell or an offset in space: a board seen from above, with layers that grow downwards.
///
/// Positions compare by layer, then in reading order. Every method takes O(1) time. `{}` prints
/// the layer, the row and the column.
///
/// ```
/// # use cpkit::board::{Face, Pos3};
/// assert_eq!(Pos3::new(1, 1, 1) + Face::Top, Pos3::new(0, 1, 1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos3 {
    /// The layer, from 0 at the top.
    pub layer: i32,
    /// The row, from 0 at the back.
    pub row: i32,
    /// The column, from 0 at the left.
    pub col: i32,
}

impl Pos3 {
    /// The position in `layer`, `row` and `col`.
    ///
    /// ```
    /// assert_eq!(cpkit::board::Pos3::new(1, 2, 3).row, 2);
    /// ```
    #[inline]
    pub const fn new(layer: i32, row: i32, col: i32) -> Self {
        Self { layer, row, col }
    }

    /// How far the point lies from the origin in the direction of `face`.
    ///
    /// ```
    /// # use cpkit::board::{Face, Pos3};
    /// assert_eq!(Pos3::new(1, 2, 3).towards(Face::Left), -3);
    /// ```
    #[inline]
    pub const fn towards(self, face: Face) -> i32 {
        let axis = face.step();
        self.layer * axis.layer + self.row * axis.row + self.col * axis.col
    }

    /// The point after a quarter turn about the origin, clockwise for one who looks at `face`.
    /// Clockwise about the opposite face is anticlockwise about this one.
    ///
    /// ```
    /// # use cpkit::board::Face;
    /// assert_eq!(Face::Top.step().turned_about(Face::Front), Face::Right.step());
    /// ```
    #[inline]
    #[must_use]
    pub fn turned_about(self, face: Face) -> Self {
        let axis = face.step();
        let across = Self::new(
            axis.row * self.col - axis.col * self.row,
            axis.col * self.layer - axis.layer * self.col,
            axis.layer * self.row - axis.row * self.layer,
        );
        axis * self.towards(face) + across
    }
}

impl<Step: Into<Pos3>> Add<Step> for Pos3 {
    type Output = Self;

    #[inline]
    fn add(self, step: Step) -> Self {
        let step = step.into();
        Self::new(self.layer + step.layer, self.row + step.row, self.col + step.col)
    }
}

impl<Step: Into<Pos3>> Sub<Step> for Pos3 {
    type Output = Self;

    #[inline]
    fn sub(self, step: Step) -> Self {
        let step = step.into();
        Self::new(self.layer - step.layer, self.row - step.row, self.col - step.col)
    }
}

impl Mul<i32> for Pos3 {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self::new(self.layer * times, self.row * times, self.col * times)
    }
}

impl fmt::Display for Pos3 {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {} {}", self.layer, self.row, self.col)
    }
}
