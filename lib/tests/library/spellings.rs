//! What people try first compiles, and means what they expect.

use crate::{for_seeds, nested, panic_message, random_grid};
use cpkit::prelude::*;

#[test]
fn a_grid_takes_lent_positions_and_rows() {
    for_seeds(50, |rng| {
        let mut grid = random_grid(rng, 4, &[0, 1, 2]);
        let (mut rows, cells) = (nested(&grid), Vec::from_iter(grid.positions()));
        for pos in &cells {
            let (row, col) = (pos.row as usize, pos.col as usize);
            grid[pos] += 1;
            grid[row][col] *= 2;
            rows[row][col] = (rows[row][col] + 1) * 2;
            assert_eq!((grid[pos], &grid[row]), (rows[row][col], &rows[row][..]));
        }
        assert_eq!(cells.iter().find(|pos| grid[pos] == 4).copied(), grid.find(4));
    });
    let grid = Grid::filled(2, 2, 0);
    assert!(panic_message(|| grid[0][2]).contains("out of bounds"));
    assert!(panic_message(|| grid[2][0]).contains("no row 2"));
}

#[test]
fn the_results_of_a_search_take_an_index() {
    let hall = Grid::from_text("..#.");
    let walk = hall.walk(|&cell| cell == '.');
    let (distances, costs) =
        (walk.distances([Pos::ORIGIN]), walk.dijkstra([Pos::ORIGIN], |_, _| 7));
    for pos in &[Pos::ORIGIN, Pos::new(0, 1)] {
        assert_eq!((distances[pos], costs[*pos]), (pos.col as u32, 7 * pos.col as u64));
    }
    let targets = [Pos::new(0, 1), Pos::ORIGIN];
    assert_eq!(targets.iter().min_by_key(|pos| (distances[pos], costs[pos])), Some(&Pos::ORIGIN));
    for pos in [(0, 2), (0, 3), (0, 4), (-1, 5)].map(Pos::from) {
        assert!(panic_message(|| distances[pos]).contains("not reached"));
        assert!(panic_message(|| costs[pos]).contains("not reached"));
    }
}

#[test]
fn choices_are_iterators() {
    let mut sums = Vec::new();
    for pair in combinations([1, 2, 4], 2) {
        sums.push(pair[0] + pair[1]);
    }
    assert_eq!(sums, [3, 5, 6]);
    assert_eq!(subsets(0..4).filter(|subset| subset.contains(&0)).count(), 8);
    assert!(permutations(0..4, 3).eq(permutations(0..4, 3).map(<[_]>::to_vec)));
}

#[test]
fn a_position_is_printed_as_it_is_read() {
    let (pos, pos3) = (Input::new("3 -1".as_bytes()).read::<Pos>(), Pos3::new(1, 2, 3));
    assert_eq!(format!("{pos}, {pos3}"), "3 -1, 1 2 3");
}

#[test]
fn a_word_is_read_as_characters() {
    let mut input = Input::new("añb\r\n#. .#".as_bytes());
    let word: Vec<char> = input.read();
    assert_eq!(word, ['a', 'ñ', 'b']);
    assert_eq!(input.vec::<Vec<char>>(2), [['#', '.'], ['.', '#']]);
    assert!(panic_message(|| input.read::<Vec<char>>()).contains("the end of the input"));
}

#[test]
fn a_sum_of_digits_never_wraps_unnoticed() {
    let digits = Input::new(std::io::Cursor::new("9 ".repeat(400))).digit_grid(20, 20);
    assert_eq!(digits.sum_as::<u32>(), 3600);
    if cfg!(debug_assertions) {
        assert!(panic_message(|| digits.sum()).contains("overflow"));
    }
}

/// Every type here is left to inference, which a further `impl` in the library could upset.
#[test]
fn types_are_still_inferred() {
    struct Corner;
    impl<T> std::ops::Index<Corner> for Grid<T> {
        type Output = T;
        fn index(&self, _: Corner) -> &T {
            &self[(0, 0)]
        }
    }

    let mut input = Input::new("2 2  1 2 3 4  1 0".as_bytes());
    let (rows, cols) = input.read();
    let grid = input.grid(rows, cols);
    let (row, col) = input.read();
    let first: u8 = grid[Corner];
    let (at, twice) = (|pos| grid[pos], |row, col| grid[(row, col)] * 2);
    assert_eq!((first, grid[(row, col)].pow(2), at(Pos::new(0, 1)), twice(1, 1)), (1, 9, 2, 8));
    assert_eq!(grid.sum().pow(2), 100);
    let tower = Grid3::filled(1, 1, 1, 3_u8);
    let square = |pos| tower[pos].pow(2);
    assert_eq!(square(Default::default()), tower[Default::default()] * 3);
    let lent = combinations(grid.cells(), 2).map(|pair: &[&u8]| pair[0] * pair[1]);
    assert_eq!(lent.max(), Some(12));
}

#[test]
fn a_programs_own_names_win_over_the_prelude() {
    mod program {
        use cpkit::prelude::*;

        struct Pos(u8);
        fn bfs(runs: u8) -> Pos {
            let product = [runs, 3].iter().product();
            Pos(product)
        }
        pub fn main() -> usize {
            Grid::filled(1, bfs(2).0.into(), ()).cols()
        }
    }
    assert_eq!(program::main(), 6);
}
