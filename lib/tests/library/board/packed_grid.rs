use crate::{for_seeds, panic_message};
use cpkit::board::{Grid, PackedGrid, Pos};

/// The table in the documentation: the most cells, and the largest value that they can hold.
const ROOM: [(usize, u8); 8] =
    [(16, 255), (18, 127), (21, 63), (25, 31), (32, 15), (42, 7), (64, 3), (128, 1)];

#[test]
fn a_packed_grid_matches_a_plain_one() {
    for_seeds(400, |rng| {
        let (most, largest) = rng.pick(&ROOM);
        let rows = rng.between(1, most.min(12));
        let cols = if rng.chance(0.5) { most / rows } else { rng.between(1, most / rows) };
        let mut grid = Grid::from_fn(rows, cols, |_| rng.between(0, largest));
        let (mut packed, cells) = (PackedGrid::new(&grid), Vec::from_iter(grid.positions()));
        for _ in 0..5 {
            let ([one, other], value) =
                ([(); 2].map(|()| rng.pick(&cells)), rng.between(0, largest));
            assert_eq!((packed.at(one), packed.find(value)), (grid[one], grid.find(value)));
            let (before, packed_before) = (grid.clone(), packed);
            grid[one] = value;
            grid.swap(one, other);
            packed = packed.with(one, value).swapped(one, other);
            assert_eq!((packed.to_grid(), packed == packed_before), (grid.clone(), grid == before));
        }
        assert_eq!(format!("{packed:?}"), format!("{grid:?}"));
    });
}

#[test]
fn what_does_not_fit_is_refused() {
    let row = |cols, value| PackedGrid::new(&Grid::filled(1, cols, value));
    for (most, largest) in ROOM {
        assert_eq!(row(most, largest).at(Pos::at(0, most - 1)), largest);
        let refusal = if most < 128 { "values up to" } else { "1 to 128 cells" };
        assert!(panic_message(|| row(most + 1, largest)).contains(refusal));
    }
    let square = PackedGrid::new(&Grid::filled(2, 2, 0));
    assert!(panic_message(|| square.at(Pos::new(0, 2))).contains("outside"));
    assert!(panic_message(|| square.with(Pos::new(1, -1), 0)).contains("outside"));
}
