//! Times a frame of each demo and lesson at 960 × 540, beside the same sources drawn by tiny-skia.

use std::time::Instant;

use math101_demos::{LAYOUT, every_run};

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The share of pixels with a channel that is off by more than a quarter of its range.
fn unlike(a: &[u8], b: &[u8]) -> f64 {
    let is_off = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 64);
    a.chunks(4).zip(b.chunks(4)).filter(is_off).count() as f64 / (a.len() / 4) as f64
}

fn main() {
    // Each frame differs from the last, so they are timed one by one and not by criterion.
    let frames = if std::env::args().any(|argument| argument == "--test") { 20 } else { 300 };
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let (width, height) = (LAYOUT.x as u32, LAYOUT.y as u32);
    let mut canvas = math101_draw::Canvas::new(width, height).unwrap();
    let mut peer_canvas = math101_draw_skia::Canvas::new(width, height).unwrap();
    println!("| ms per frame | update | drawing | tiny-skia | ratio | pixels unlike |");
    println!("|---|--:|--:|--:|--:|--:|");
    for ((name, mut run), (_, mut peer)) in every_run().zip(math101_demos_skia::every_run()) {
        if wanted.as_ref().is_some_and(|wanted| wanted != name) {
            continue;
        }
        let [mut updates, mut own, mut peers] = [const { Vec::new() }; 3];
        // They take turns, so that other load on the machine affects both alike. A turn is several
        // frames, so that each has the cache to itself, as in a game.
        for _ in 0..frames / 10 {
            for _ in 0..10 {
                updates.push(milliseconds(|| run.play(1)));
                own.push(milliseconds(|| run.paint(&mut canvas)));
            }
            for _ in 0..10 {
                peer.play(1);
                peers.push(milliseconds(|| peer.paint(&mut peer_canvas)));
            }
        }
        let [update, own, peer] = [updates, own, peers].map(median);
        let (ratio, unlike) = (peer / own, 100.0 * unlike(canvas.rgba(), peer_canvas.rgba()));
        println!(
            "| {name:12} | {update:5.2} | {own:5.2} | {peer:5.2} | {ratio:4.1}× | {unlike:.3}% |"
        );
        assert!(unlike < 0.1, "the two pictures of {name} differ");
    }
}
