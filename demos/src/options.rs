//! The command line.

use std::path::PathBuf;

use lexopt::prelude::*;

/// Over four hours of play.
const MOST_FRAMES: u32 = 1_000_000;

pub(crate) const HELP: &str = "\
Options:
  --png FILE   Open no window, and write a picture of the last frame to FILE
  --frames N   Stop after N frames, at 60 a second (for a picture, 0 by default)
  -h, --help   Print this help";

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Options {
    pub(crate) help: bool,
    pub(crate) png: Option<PathBuf>,
    pub(crate) frames: Option<u32>,
}

impl Options {
    pub(crate) fn parse(mut parser: lexopt::Parser) -> Result<Self, lexopt::Error> {
        let mut options = Self::default();
        while let Some(argument) = parser.next()? {
            match argument {
                Short('h') | Long("help") => options.help = true,
                Long("png") => options.png = Some(parser.value()?.into()),
                Long("frames") => options.frames = Some(parser.value()?.parse_with(frames)?),
                _ => return Err(argument.unexpected()),
            }
        }
        Ok(options)
    }
}

fn frames(text: &str) -> Result<u32, String> {
    let frames = text.parse().ok().filter(|&frames| frames <= MOST_FRAMES);
    frames.ok_or_else(|| format!("--frames takes a whole number from 0 to {MOST_FRAMES}"))
}
