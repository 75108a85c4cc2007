//! Writes a demo as a GIF.

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use math101_draw::Canvas;

use crate::{HZ, Run};

/// GIF delays are in hundredths of a second, so 20 pictures a second is exact and 60 is not.
const STEPS_PER_PICTURE: u32 = 3;

/// Plays `frames` steps. The progress bar shows only on a terminal.
pub(super) fn record(
    run: &mut Run,
    canvas: &mut Canvas,
    frames: u32,
    path: &Path,
) -> Result<(), Box<dyn Error>> {
    let (width, height) = (u16::try_from(canvas.width())?, u16::try_from(canvas.height())?);
    let mut encoder = gif::Encoder::new(BufWriter::new(File::create(path)?), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} frames")?;
    let bar = ProgressBar::new(frames.into()).with_style(style);
    for done in (0..frames.max(1)).step_by(STEPS_PER_PICTURE as usize) {
        run.paint(canvas);
        let mut picture =
            gif::Frame::from_rgba_speed(width, height, &mut canvas.rgba().to_vec(), 10);
        picture.delay = (100 * STEPS_PER_PICTURE / HZ) as u16;
        encoder.write_frame(&picture)?;
        run.play(STEPS_PER_PICTURE.min(frames - done));
        bar.set_position(done.into());
    }
    bar.finish_and_clear();
    Ok(encoder.into_inner()?.flush()?)
}
