//! Makes workspaces, solutions and cases. Nothing here replaces a file.

pub mod companion;
mod home;
mod init;
mod names;
mod receive;

pub use home::Home;
pub use init::init;
pub use names::check_name;
pub use receive::{Receipt, receive};
