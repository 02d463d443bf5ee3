//! On tiny fields, Harvest's searches find what trying everything finds.

#[path = "../src/bin/harvest.rs"]
#[allow(dead_code)]
mod harvest;

use cpkit::prelude::*;

fn field(seed: u64) -> Grid<u8> {
    let mut rng = Rng::new(seed);
    Grid::from_fn(5, 5, |_| rng.pick(&[0, 1, 2, 5, 9]))
}

#[test]
fn a_beam_with_room_for_all_finds_the_best_route() {
    for field in (0..5).map(field) {
        let picked = |route: &[Direction]| {
            let (mut pos, mut left) = (Pos::ORIGIN, field.clone());
            left[pos] = 0;
            for &direction in route {
                pos += direction;
                *left.get_mut(pos)? = 0;
            }
            Some(field.sum_as::<u32>() - left.sum_as::<u32>())
        };
        let route = harvest::drive(&field, 6, usize::MAX, Deadline::steps(u64::MAX));
        assert_eq!(Some(picked(&route)), sequences(Direction::ALL, 6).map(picked).max());
    }
}

#[test]
fn annealing_finds_the_best_places() {
    for field in (0..5).map(field) {
        let watered = |sprinklers: &[Pos]| {
            let is_wet = |pos: &Pos| sprinklers.iter().any(|it| it.manhattan(*pos) <= 2);
            field.positions().filter(is_wet).map(|pos| u32::from(field[pos])).sum::<u32>()
        };
        let best = multisets(field.find_where(|&crop| crop > 0), 2).map(watered).max();
        assert_eq!(Some(watered(&harvest::water(&field, 2, Deadline::steps(2000)))), best);
    }
    assert_eq!(harvest::water(&Grid::filled(2, 2, 0), 3, Deadline::steps(9)).len(), 3);
}
