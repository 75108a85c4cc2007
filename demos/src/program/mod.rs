//! A demo as a program: its command line, and the files that it writes.

mod animation;
mod launch;
mod options;

pub use launch::launch;
