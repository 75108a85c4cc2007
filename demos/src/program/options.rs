//! The command line.

use std::path::PathBuf;

use lexopt::prelude::*;
use math101_levels::{Meaning, Rules};

use crate::Program;

/// Over four hours of play.
const MAX_FRAMES: u32 = 1_000_000;
/// Two minutes, which can already make a file of hundreds of megabytes.
const MAX_GIF_FRAMES: u32 = 7200;

const OPTIONS: &str = "\
Options:
  --png FILE   Open no window, and write a picture of the last frame to FILE
  --gif FILE   Open no window, and write an animation of all frames to FILE
  --frames N   Stop after N frames, at 60 a second (default: 0 for --png, 300 for --gif)
  --seed N     Set the random seed (default: 0)
  -h, --help   Print this help

Without a window the demo plays itself, and the same arguments give the same file.";

const FILE_OPTIONS: &str = "\
FILE is a Tiled map or world, or an LDtk project. These rules apply to it, in order:
  --block LAYER    Make a block of every tile in LAYER
  --ignore LAYER   Leave LAYER out
  --level NAME     Load only this level, world or map";

pub(super) fn help(program: &Program) -> String {
    let (Program { name, about, .. }, pages) = (program, (program.pages)());
    let lines: String = pages.chunks(8).map(|line| format!("\n  {}", line.join(" "))).collect();
    if program.open.is_some() {
        format!("{about}\n\nUsage: {name} [FILE] [options]\n\n{FILE_OPTIONS}\n\n{OPTIONS}")
    } else if pages.is_empty() {
        format!("{about}\n\nUsage: {name} [options]\n\n{OPTIONS}")
    } else {
        format!("{about}\n\nUsage: {name} [page] [options]\n\nPages:{lines}\n\n{OPTIONS}")
    }
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Options {
    pub(super) help: bool,
    pub(super) png: Option<PathBuf>,
    pub(super) gif: Option<PathBuf>,
    pub(super) frames: Option<u32>,
    pub(super) seed: u64,
    pub(super) page: usize,
    pub(super) file: Option<PathBuf>,
    pub(super) rules: Rules,
}

impl Options {
    pub(super) fn parse(
        mut parser: lexopt::Parser,
        program: &Program,
    ) -> Result<Self, lexopt::Error> {
        let (pages, takes_file) = ((program.pages)(), program.open.is_some());
        let (mut options, mut wants_page) = (Self::default(), !pages.is_empty());
        while let Some(argument) = parser.next()? {
            match argument {
                Short('h') | Long("help") => options.help = true,
                Long("png") => options.png = Some(parser.value()?.into()),
                Long("gif") => options.gif = Some(parser.value()?.into()),
                Long("frames") => options.frames = Some(parser.value()?.parse_with(frames)?),
                Long("seed") => options.seed = parser.value()?.parse_with(seed)?,
                Long("block") if takes_file => {
                    options.rules = options.rules.layer(&parser.value()?.string()?, Meaning::BLOCK);
                }
                Long("ignore") if takes_file => {
                    options.rules =
                        options.rules.layer(&parser.value()?.string()?, Meaning::IGNORED);
                }
                Long("level") if takes_file => {
                    options.rules = options.rules.level(&parser.value()?.string()?);
                }
                Value(file) if takes_file && options.file.is_none() => {
                    options.file = Some(file.into())
                }
                Value(name) if wants_page => {
                    let page = pages.iter().position(|page| name == *page);
                    options.page = page.ok_or_else(|| format!("there is no page {name:?}"))?;
                    wants_page = false;
                }
                _ => return Err(argument.unexpected()),
            }
        }
        if options.file.is_none() && options.rules != Rules::default() {
            return Err("--block, --ignore and --level need a FILE".into());
        }
        if options.gif.is_some() && options.frames > Some(MAX_GIF_FRAMES) {
            return Err(format!("with --gif, --frames takes at most {MAX_GIF_FRAMES}").into());
        }
        Ok(options)
    }
}

fn frames(text: &str) -> Result<u32, String> {
    let frames = text.parse().ok().filter(|&frames| frames <= MAX_FRAMES);
    frames.ok_or_else(|| format!("--frames takes an integer from 0 to {MAX_FRAMES}"))
}

fn seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("--seed takes an integer from 0 to {}", u64::MAX))
}
