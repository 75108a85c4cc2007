//! A demo as a program: its command line, and the files that it writes.

mod film;
mod launch;
mod options;

pub use launch::launch;
