//! Times a frame of each demo and lesson: one update and one drawing, at 960 × 540.

use std::time::Instant;

use math101_demos::{LAYOUT, every_run};
use math101_draw::Canvas;

fn main() {
    // Each frame differs from the last, so they are timed one by one and not by criterion.
    let frames = if std::env::args().any(|argument| argument == "--test") { 2 } else { 600 };
    let mut canvas = Canvas::new(LAYOUT.x as u32, LAYOUT.y as u32).unwrap();
    println!("| {:12} | median | 99th percentile |\n|---|--:|--:|", "ms per frame");
    for (name, mut run) in every_run() {
        let frame = |_| {
            let start = Instant::now();
            run.play(1);
            run.paint(&mut canvas);
            start.elapsed().as_secs_f64() * 1000.0
        };
        let mut times: Vec<f64> = (0..frames).map(frame).collect();
        times.sort_by(f64::total_cmp);
        println!("| {name:12} | {:6.1} | {:15.1} |", times[frames / 2], times[frames * 99 / 100]);
    }
}
