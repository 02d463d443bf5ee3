use crate::{for_seeds, panic_message, random_grid};
use cpkit::board::{Direction, Pos, Walls};
use std::collections::BTreeSet;

#[test]
fn walls_match_a_set_of_pairs_of_cells() {
    for_seeds(200, |rng| {
        let (bits, mut sides) = (random_grid(rng, 4, &[0, 0, 1, 2, 4, 8, 5, 15]), Direction::ALL);
        rng.shuffle(&mut sides);
        let pair = |pos: Pos, side: Direction| (pos.min(pos + side), pos.max(pos + side));
        let (mut walls, mut pairs) = (Walls::from_bits(&bits, sides), BTreeSet::new());
        for (pos, number) in bits.iter() {
            let told = sides.into_iter().zip([1, 2, 4, 8]).filter(|(_, bit)| number & bit != 0);
            pairs.extend(told.map(|(side, _)| pair(pos, side)));
        }
        let cells = Vec::from_iter(bits.positions());
        for _ in 0..rng.below(8) {
            let (pos, side, stands) = (rng.pick(&cells), rng.pick(&sides), rng.chance(0.5));
            walls.set(pos, side, stands);
            pairs.remove(&pair(pos, side));
            pairs.extend(stands.then_some(pair(pos, side)));
        }
        for (pos, side) in cells.iter().flat_map(|&pos| sides.map(|side| (pos, side))) {
            let stands = pairs.contains(&pair(pos, side));
            assert_eq!((walls.has(pos, side), walls.allows(pos, pos + side)), (stands, !stands));
        }
    });
}

#[test]
fn a_step_that_crosses_no_one_side_is_refused() {
    let walls = Walls::new(2, 2);
    assert!(panic_message(|| walls.allows(Pos::ORIGIN, Pos::new(1, 1))).contains("no side"));
    assert!(panic_message(|| walls.has(Pos::new(2, 0), Direction::Up)).contains("outside"));
}
