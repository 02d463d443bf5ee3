//! The 4x4 game of 2048: a bitboard, and a player for games in which every new tile is a 2.
//!
//! [`Bitboard`] is all that most solutions need. The [`Player`] searches with an [`Engine`], which
//! is made from trained [`Weights`], and [`Pace`] fits a game into a time limit.
//!
//! # A player that can play
//!
//! The library holds no weights, and `cpkit init` copies none. The trained ones are the file
//! `solutions/src/bin/boj_28489.weights` in cpkit's own repository, where `boj_28489.rs` is a whole
//! solution and `docs/trainer.md` tells how to train others. Copy that file beside your solution,
//! and read it with `include_str!`, so that it becomes 444 KB of the bundle:
//!
//! ```no_run
//! use cpkit::game2048::{Bitboard, Engine, Player, Weights};
//!
//! # macro_rules! include_str { ($name:literal) => { "" } }
//! let weights = Weights::unpack(include_str!("boj_28489.weights")).expect("the weights");
//! let engine = Engine::new(weights); // takes about two seconds
//! let board = Bitboard::from_tiles([[2, 4, 8, 16], [0; 4], [0; 4], [0; 4]]);
//! let direction = Player::new(&engine).choose(board, 1.0);
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bitboard;
mod coder;
mod evaluator;
mod features;
mod formation;
mod index;
mod layers;
mod network;
mod pace;
mod player;
mod search;
mod table;
mod weights;

pub use bitboard::Bitboard;

// These are documented, but left out of the list of snippets: they are of no use without weights.
#[cfg_attr(not(doc), doc(hidden))]
pub use self::{
    pace::Pace,
    player::{Engine, Player},
    weights::Weights,
};

// The insides can be named here too, but their pages are in `internals`.
#[doc(hidden)]
pub use self::{
    evaluator::Evaluator,
    features::Features,
    formation::Formation,
    layers::{Head, Row},
    network::{Activations, Instructions, Network},
    table::Table,
    weights::DamagedWeights,
};

/// The player's insides, for those who train it.
///
/// An [`Engine`] holds an [`Evaluator`] for each part of the game: a trained [`Network`] and exact
/// [`Table`]s.
///
/// ```
/// use cpkit::game2048::{Bitboard, Engine, Player, Weights, internals::Network};
///
/// // Blank networks play legally, but badly.
/// let blank = Network::new(512, 500);
/// let engine = Engine::new(Weights { opening: blank.clone(), ending: blank });
/// let board = Bitboard::from_tiles([[2, 4, 8, 16], [0; 4], [0; 4], [0; 4]]);
/// let direction = Player::new(&engine).choose(board, 0.1);
/// assert_eq!(direction, Some(cpkit::board::Direction::Down));
/// ```
#[cfg_attr(not(doc), doc(hidden))]
pub mod internals {
    pub use super::{
        evaluator::Evaluator,
        features::Features,
        formation::Formation,
        layers::{Head, Row},
        network::{Activations, Instructions, Network},
        table::Table,
        weights::DamagedWeights,
    };
}
