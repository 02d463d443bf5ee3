//! Prints the number in its input, which is also its cost.

fn main() {
    let cost: i64 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    println!("{cost}");
}
