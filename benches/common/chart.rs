//! Draws a table's ratios as bars.

use math101_demos::palette::{BACKGROUND, FAINT, GREEN, RED};
use math101_draw::prelude::*;

const ROW: f32 = 22.0;
const LEFT: f32 = 420.0;
/// Pixels for each doubling.
const OCTAVE: f32 = 90.0;

/// `rows` are names and ratios. The scale is logarithmic, so the bars for 0.5 and 2 are
/// equally long.
pub(super) fn chart(rows: &[(&str, f64)]) -> Canvas {
    let bottom = ROW * (rows.len() as f32 + 2.0);
    let mut canvas = Canvas::new(800, bottom as u32 + 12).expect("a small canvas");
    canvas.clear(BACKGROUND);
    let mut screen = canvas.screen();
    let x = |ratio: f64| LEFT + OCTAVE * libm::log2(ratio).clamp(-1.0, 3.4) as f32;
    screen.text(vec2(12.0, 12.0), "times as fast as the fastest peer", FAINT);
    for ratio in [0.5, 1.0, 2.0, 4.0, 8.0] {
        screen.line(vec2(x(ratio), 34.0), vec2(x(ratio), bottom), FAINT.with_alpha(0.4));
        screen.text(vec2(x(ratio) - 8.0, 12.0), &format!("{ratio}×"), FAINT);
    }
    for (&(name, ratio), row) in rows.iter().zip(2_u8..) {
        let top = ROW * f32::from(row);
        let bar = Aabb::from_corners(vec2(LEFT, top), vec2(x(ratio), top + ROW - 6.0));
        screen.fill(&bar, if ratio < 1.0 { RED } else { GREEN });
        screen.text(vec2(12.0, top), name, Color::WHITE);
        screen.text(vec2(bar.max().x + 6.0, top), &format!("{ratio:.1}"), Color::WHITE);
    }
    canvas
}
