//! The commands around a contest, run as a user runs them.

mod add;
mod help;
mod init;
mod listen;
mod listener;
mod new;
mod refusals;
mod settings;
mod snippet;
mod update;
mod walk;
