//! `show!` as cargo and a judge see it. The one that records is in `frames`.

/// Records a frame for `cpkit show` and `cpkit run`, and anywhere else evaluates nothing.
///
/// It takes boards, each followed by its marks, and then a caption in the style of `format!`. All
/// are borrowed. A `mark` or a `path` is a cell, a cell with a direction, or a collection of those.
///
/// ```
/// # use cpkit::board::{Direction, Grid, Pos};
/// let (maze, robot, steps) = (Grid::from_text("..# ..."), Pos::new(1, 1), 2);
/// let trail = [Pos::ORIGIN, Pos::new(1, 0), robot];
/// cpkit::show!(maze);
/// cpkit::show!(maze, mark = (robot, Direction::Right), path = trail, "after {steps} steps");
/// ```
#[macro_export]
macro_rules! show {
    () => {{}};
    // Naming the arguments keeps rustc from calling them unused.
    ($text:literal $(, $($rest:tt)*)?) => { if false { _ = format_args!($text $(, $($rest)*)?) } };
    ($key:ident = $value:expr $(, $($rest:tt)*)?) => { $crate::show!(&$value $(, $($rest)*)?) };
    ($value:expr $(, $($rest:tt)*)?) => { if false { _ = &$value; $crate::show!($($($rest)*)?); } };
}
