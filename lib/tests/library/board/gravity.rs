use crate::{for_seeds, nested, random_grid};
use cpkit::board::{Direction, Grid, Symmetry};

/// The grid after `change` has worked on each line, read from the wall at `towards`.
fn by_lines<T: Clone>(grid: &Grid<T>, towards: Direction, change: fn(Vec<T>) -> Vec<T>) -> Grid<T> {
    let turn = Symmetry::turning(towards, Direction::Left);
    Grid::from_rows(nested(&grid.transformed(turn)).into_iter().map(change))
        .transformed(turn.inverse())
}

#[test]
fn sliding_matches_squeezing_and_pairing() {
    for_seeds(1000, |rng| {
        let (before, towards) = (random_grid(rng, 6, &[0, 2, 2, 4]), rng.pick(&Direction::ALL));
        let expected = by_lines(&before, towards, |mut line| {
            line.sort_by_key(|&tile| tile == 0);
            for at in 1..line.len() {
                if line[at] == line[at - 1] {
                    (line[at - 1], line[at]) = (2 * line[at], 0);
                }
            }
            line.sort_by_key(|&tile| tile == 0);
            line
        });
        let mut after = before.clone();
        assert_eq!((after.slide(towards), &after), (expected != before, &expected));
    });
}

#[test]
fn falling_matches_moving_one_cell_at_a_time() {
    for_seeds(1000, |rng| {
        let before = random_grid(rng, 6, &['.', '.', 'a', 'b', '#']);
        let towards = rng.pick(&Direction::ALL);
        let expected = by_lines(&before, towards, |mut line| {
            while let Some(at) = line.windows(2).position(|pair| matches!(pair, ['.', 'a' | 'b'])) {
                line.swap(at, at + 1);
            }
            line
        });
        let mut after = before.clone();
        let moved = after.fall(towards, '.', |&cell| cell == '#');
        assert_eq!((moved, &after), (expected != before, &expected));
    });
}

#[test]
fn a_piece_falls_as_it_would_one_cell_at_a_time() {
    for_seeds(1000, |rng| {
        let before = random_grid(rng, 6, &['.', '.', '.', '.', '.', '.', 'a', 'b', '#']);
        let (piece, towards) =
            (before.find_where(char::is_ascii_lowercase), rng.pick(&Direction::ALL));
        let fits = |steps: i32| {
            piece.iter().all(|&pos| before.get(pos + towards * steps).is_some_and(|&c| c != '#'))
        };
        let distance = (1..).take_while(|&steps| !piece.is_empty() && fits(steps)).count();
        let expected = Grid::from_fn(before.rows(), before.cols(), |pos| {
            let source = pos - towards * distance as i32;
            match before[pos] {
                '#' => '#',
                _ if piece.contains(&source) => before[source],
                _ => '.',
            }
        });
        let mut after = before.clone();
        assert_eq!((after.fall_piece(&piece, towards, '.'), after), (distance, expected));
    });
}

#[test]
fn nothing_merges_across_a_fixed_cell() {
    let mut row = Grid::from_rows([[2, -1, 0, 2, 2]]);
    row.settle(Direction::Left, 0, |&cell| cell < 0, |front, back| Some(front + back));
    assert_eq!(row.cells(), [2, -1, 4, 0, 0]);
}

#[test]
fn clearing_rows_matches_removing_them_one_by_one() {
    for_seeds(200, |rng| {
        let mut well = random_grid(rng, 5, &[0, 1, 2, 3]);
        let (mut rows, mut cleared) = (nested(&well), 0);
        while let Some(full) = rows.iter().position(|row| !row.contains(&0)) {
            rows.remove(full);
            rows.insert(0, vec![0; well.cols()]);
            cleared += 1;
        }
        assert_eq!((well.clear_rows(0, |row| !row.contains(&0)), nested(&well)), (cleared, rows));
    });
}
