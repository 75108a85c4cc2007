//! Writes the RGBA bytes of the frame that a web page should show, for the site's tests to compare.

use std::error::Error;
use std::io::Write;

use math101_demos::Embed;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [name, width, height, pixel_ratio, steps] = &arguments[..] else {
        return Err("usage: embedded_frame NAME WIDTH HEIGHT PIXEL_RATIO STEPS".into());
    };
    let mut embed = Embed::new(name, false).ok_or("there is no demo of that name")?;
    embed.resize(width.parse()?, height.parse()?, pixel_ratio.parse()?)?;
    embed.play(steps.parse()?);
    Ok(std::io::stdout().write_all(embed.paint())?)
}
