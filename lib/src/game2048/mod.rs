//! The 4x4 game of 2048: a bitboard, and a player for games in which every new tile is a 2.
//!
//! [`Bitboard`] is all that most solutions need. The [`Player`] searches with an [`Engine`], which
//! holds an [`Evaluator`] for each part of the game: a trained [`Network`] and exact [`Table`]s.
//! [`Weights`] reads the networks from text, and [`Pace`] fits a game into a time limit.
//!
//! ```
//! use cpkit::game2048::{Bitboard, Engine, Network, Player, Weights};
//!
//! // Trained networks come from `Weights::unpack`. These blank ones play legally, but badly.
//! let blank = Network::new(512, 500);
//! let engine = Engine::new(Weights { opening: blank.clone(), ending: blank });
//! let board = Bitboard::from_tiles([[2, 4, 8, 16], [0; 4], [0; 4], [0; 4]]);
//! let direction = Player::new(&engine).choose(board, 0.1);
//! assert_eq!(direction, Some(cpkit::board::Direction::Down));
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
pub use player::Player;

// The player's insides are documented, but left out of the list of snippets.
#[cfg_attr(not(doc), doc(hidden))]
pub use self::{
    evaluator::Evaluator,
    features::Features,
    formation::Formation,
    layers::{Head, Row},
    network::{Activations, Instructions, Network},
    pace::Pace,
    player::Engine,
    table::Table,
    weights::{DamagedWeights, Weights},
};
