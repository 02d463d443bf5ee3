//! Prints SIZE orders for the actor, of which about one in ten is `say 49`.

fn main() {
    let arguments: Vec<u64> = std::env::args().skip(1).map(|it| it.parse().unwrap()).collect();
    let [mut state, size] = arguments[..] else { panic!("expected SEED SIZE") };
    assert!(state != 666, "a cursed seed");
    for _ in 0..size {
        state = (state ^ (state >> 29)).wrapping_add(7).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        println!("say {}", 40 + (state >> 33) % 10);
    }
}
