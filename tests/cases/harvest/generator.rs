//! A field with a few rich patches among scattered crops.

use cpkit::prelude::*;

fn main() {
    let (mut rng, size) = Rng::from_args();
    let side = 2 + size.min(100) * 28 / 100;
    let (moves, sprinklers) = (side * side / 4, 1 + side / 2);
    let mut field =
        Grid::from_fn(side, side, |_| if rng.chance(0.4) { rng.between(1, 9) } else { 0 });
    for _ in 0..side / 4 {
        let centre = Pos::at(rng.below(side), rng.below(side));
        for pos in centre.diamond(rng.between(1, 3)) {
            if let Some(crop) = field.get_mut(pos) {
                *crop = rng.between(4, 9);
            }
        }
    }
    println!("{side} {moves} {sprinklers}\n{}", field.joined(""));
}
