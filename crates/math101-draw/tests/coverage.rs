//! Random drawings, held against exact areas, brute force and tiny-skia.

use fastrand::Rng;
use glam::{DVec2, dvec2};
use math101_core::raw::hull_polygon;
use math101_draw::prelude::*;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Transform};

/// No multiple of four, which is how many pixels are blended at once.
const SIZE: (u32, u32) = (61, 47);

fn rounds(count: usize) -> impl Iterator<Item = Rng> {
    let seed = std::env::var("MATH101_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |_| rng.fork())
}

/// On the canvas or near it. Often on a pixel's border or centre, where the special cases are.
fn point(rng: &mut Rng) -> Vec2 {
    let point = vec2(rng.f32() * 100.0 - 20.0, rng.f32() * 80.0 - 15.0);
    [point, (point * 2.0).round() / 2.0, (point / 16.0).round() * 16.0][rng.usize(..3)]
}

/// Concave, but it does not cross itself.
fn star(rng: &mut Rng) -> Vec<Vec2> {
    let (center, count, size) = (point(rng), rng.u8(4..20), [2.0, 30.0, 300.0][rng.usize(..3)]);
    let way = if rng.bool() { 1.0 } else { -1.0 };
    let corner = |index: u8| {
        let turns = way * (f32::from(index) + 0.9 * rng.f32()) / f32::from(count);
        center + Rot2::from_angle(turns * std::f32::consts::TAU).direction() * size * rng.f32()
    };
    (0..count).map(corner).collect()
}

fn drawn(size: (u32, u32), draw: impl FnOnce(&mut Painter<'_>)) -> Canvas {
    let mut canvas = Canvas::new(size.0, size.1).unwrap();
    draw(&mut canvas.screen());
    assert!(canvas.rgba().chunks(4).all(|pixel| pixel[3] == 255));
    canvas
}

/// For each pixel of a white drawing, how far its coverage is from that of the judge.
fn errors(canvas: &Canvas, judge: impl Fn(u32, u32) -> f64) -> Vec<f64> {
    let pixels = (0..canvas.height()).flat_map(|y| (0..canvas.width()).map(move |x| (x, y)));
    pixels.map(|(x, y)| f64::from(canvas.pixel(x, y).unwrap().r) / 255.0 - judge(x, y)).collect()
}

fn worst(errors: &[f64]) -> f64 {
    errors.iter().fold(0.0, |worst, error| error.abs().max(worst))
}

/// The weight and the blended colour are each rounded once.
const ROUNDING: f64 = 1.01 / 255.0;

fn area_in_pixel(ring: &[Vec2], x: u32, y: u32) -> f64 {
    let center = dvec2(x.into(), y.into()) + 0.5;
    let mut ring: Vec<DVec2> = ring.iter().map(|point| point.as_dvec2() - center).collect();
    let edges = |ring: &[DVec2]| -> Vec<(DVec2, DVec2)> {
        (0..ring.len()).map(|index| (ring[index], ring[(index + 1) % ring.len()])).collect()
    };
    for side in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
        let cut = |(a, b): (DVec2, DVec2)| {
            let (from, to) = (a.dot(side) - 0.5, b.dot(side) - 0.5);
            let crossing = ((from < 0.0) != (to < 0.0)).then(|| a.lerp(b, from / (from - to)));
            [(from < 0.0).then_some(a), crossing]
        };
        ring = edges(&ring).into_iter().flat_map(cut).flatten().collect();
    }
    edges(&ring).iter().map(|(a, b)| a.perp_dot(*b)).sum::<f64>().abs() / 2.0
}

#[test]
fn a_fill_covers_each_pixel_by_its_exact_area() {
    for mut rng in rounds(60) {
        let triangle = (0..3).map(|_| point(&mut rng)).collect();
        for ring in [star(&mut rng), triangle] {
            let canvas = drawn(SIZE, |screen| screen.fill_points(&ring, Color::WHITE));
            let error = worst(&errors(&canvas, |x, y| area_in_pixel(&ring, x, y)));
            assert!(error <= ROUNDING, "{ring:?} is off by {error}");
        }
    }
}

#[test]
fn a_stroke_misses_no_pixel_and_paints_none_twice() {
    for mut rng in rounds(400) {
        // Some are wider than one word of the scanline's bit sets.
        let size = if rng.u8(..8) == 0 { (601, 20) } else { SIZE };
        let stretch = vec2(size.0 as f32 / SIZE.0 as f32, [1.0, 1.0, 1e-5][rng.usize(..3)]);
        let shift = Vec2::Y * rng.f32() * f32::from(rng.u8(..2));
        let points: Vec<Vec2> =
            (0..rng.usize(2..6)).map(|_| point(&mut rng) * stretch + shift).collect();
        let width = [0.3, 1.0, 1.5, 2.0, 7.0, 12.6, 45.0][rng.usize(..7)];
        let stroke = Stroke::new(Color::WHITE.with_alpha(0.8), width);
        let judge = |x: u32, y: u32| {
            let distances = points.windows(2).map(|ends| {
                let from = dvec2(x.into(), y.into()) + 0.5 - ends[0].as_dvec2();
                let axis = ends[1].as_dvec2() - ends[0].as_dvec2();
                let along = from.dot(axis) / axis.length_squared().max(1e-300);
                from.distance(axis * along.clamp(0.0, 1.0))
            });
            let (distance, radius) = (distances.fold(f64::MAX, f64::min), f64::from(width) / 2.0);
            0.8 * ((distance + 0.5).min(radius) - (distance - 0.5).max(-radius)).max(0.0)
        };
        let error = worst(&errors(&drawn(size, |screen| screen.polyline(&points, stroke)), judge));
        assert!(error <= 1.1 * ROUNDING, "{points:?}, {width} wide, is off by {error}");
    }
}

fn path(points: &[Vec2], is_closed: bool) -> tiny_skia::Path {
    let mut path = PathBuilder::new();
    path.move_to(points[0].x, points[0].y);
    points[1..].iter().for_each(|point| path.line_to(point.x, point.y));
    if is_closed {
        path.close();
    }
    path.finish().unwrap()
}

/// Compares with tiny-skia's fill and stroke of `path`. It takes only four samples down a pixel, so it
/// draws four times as large.
fn assert_like_skia(canvas: &Canvas, path: &tiny_skia::Path, is_filled: bool, width: f32) {
    let mut large = Pixmap::new(4 * SIZE.0, 4 * SIZE.1).unwrap();
    let (paint, scale) = (Paint::default(), Transform::from_scale(4.0, 4.0));
    if is_filled {
        large.fill_path(path, &paint, FillRule::EvenOdd, scale, None);
    }
    if width > 0.0 {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = tiny_skia::Stroke { width, line_cap, line_join, ..Default::default() };
        large.stroke_path(path, &paint, &stroke, scale, None);
    }
    let judge = |x: u32, y: u32| {
        let alpha = |part: u32| large.pixel(4 * x + part % 4, 4 * y + part / 4).unwrap().alpha();
        (0..16).map(|part| f64::from(alpha(part))).sum::<f64>() / (16.0 * 255.0)
    };
    let errors = errors(canvas, judge);
    let on_edges = canvas.rgba().iter().step_by(4).filter(|red| (1..255).contains(*red)).count();
    // Coverage from distance is off by up to 0.043 for a diagonal edge, and a pixel of a stroke can
    // hold two edges: both sides of a thin line, or the gap between two lines.
    let edges = if is_filled { on_edges } else { 2 * on_edges };
    let total: f64 = errors.iter().map(|error| error.abs()).sum();
    assert!(total <= 0.043 * edges as f64 + 0.5, "{path:?}, {width}: {total} for {edges} edges");
}

#[test]
fn shapes_and_their_outlines_look_as_in_tiny_skia() {
    for mut rng in rounds(150) {
        let (center, size) = (point(&mut rng), [3.0, 12.0, 60.0][rng.usize(..3)]);
        let count = rng.u8(3..12);
        let mut near = || center + vec2(rng.f32(), rng.f32()) * size;
        let corners: Vec<Vec2> = (0..count).map(|_| near()).collect();
        let polygon = hull_polygon(&corners).unwrap();
        let ring = path(&polygon.vertices().collect::<Vec<_>>(), true);
        let (radius, width) = (size * (0.2 + rng.f32()) / 2.0, 0.5 + 4.0 * rng.f32());
        let circle = Circle::new(center, radius);
        let round = PathBuilder::from_circle(center.x, center.y, radius).unwrap();
        let fill = |shape: Shape| drawn(SIZE, |screen| screen.fill(&shape, Color::WHITE));
        let stroke = Stroke::new(Color::WHITE, width);

        assert_like_skia(&fill(polygon.clone().into()), &ring, true, 0.0);
        assert_like_skia(&fill(polygon.clone().rounded(radius).into()), &ring, true, 2.0 * radius);
        assert_like_skia(&fill(circle.into()), &round, true, 0.0);
        let capsule = Capsule::new(corners[0], corners[1], radius);
        assert_like_skia(&fill(capsule.into()), &path(&corners[..2], false), false, 2.0 * radius);
        if size > 3.0 {
            let outline = |shape: Shape| drawn(SIZE, |screen| screen.outline(&shape, stroke));
            assert_like_skia(&outline(polygon.into()), &ring, false, width);
            assert_like_skia(&outline(circle.into()), &round, radius < width / 2.0, width);
        }
    }
}

#[test]
fn lines_that_cross_themselves_look_as_in_tiny_skia() {
    for mut rng in rounds(100) {
        let mut inside = || vec2(rng.f32() * 70.0, rng.f32() * 55.0) - 4.0;
        let points: Vec<Vec2> = (0..7).map(|_| inside()).collect();
        let filled = drawn(SIZE, |screen| screen.fill_points(&points, Color::WHITE));
        assert_like_skia(&filled, &path(&points, true), true, 0.0);
        let stroke = Stroke::new(Color::WHITE, 0.5 + 6.0 * rng.f32());
        let stroked = drawn(SIZE, |screen| screen.polyline(&points, stroke));
        assert_like_skia(&stroked, &path(&points, false), false, stroke.width);
    }
}

#[test]
fn a_translucent_colour_is_mixed_with_what_is_under_it() {
    for mut rng in rounds(500) {
        let (under, over) = (Color::hex(rng.u32(..)), Color::hex(rng.u32(..)));
        let over = Color { a: rng.u8(..), ..over };
        let mut canvas = Canvas::new(43, 1).unwrap();
        canvas.clear(under);
        canvas.screen().fill(&Aabb::from_corners(Vec2::NEG_ONE, Vec2::splat(50.0)), over);
        let opacity = f64::from(over.a) / 255.0;
        let channels = [(under.r, over.r), (under.g, over.g), (under.b, over.b), (255, 255)];
        for (&found, &(under, over)) in canvas.rgba().iter().zip(channels.iter().cycle()) {
            let mixed = f64::from(under) * (1.0 - opacity) + f64::from(over) * opacity;
            assert!((f64::from(found) - mixed).abs() <= 1.0, "{found} for {mixed}");
        }
    }
}

#[test]
fn text_that_is_cut_by_any_edge_is_a_part_of_the_whole() {
    let write = |size, at| drawn(size, |screen| screen.text(at, "Wg@\n█é", Color::WHITE));
    let whole = write((70, 70), Vec2::splat(20.0));
    for (x, y) in (10..45).flat_map(|x| [10, 27, 44].map(|y| (x, y))) {
        let part = write((9, 11), 20.0 - vec2(x as f32, y as f32));
        let judge = |right, down| f64::from(whole.pixel(x + right, y + down).unwrap().r) / 255.0;
        assert_eq!(worst(&errors(&part, judge)), 0.0, "{x} {y}");
    }
}

/// The tests turn on glam's own assertions, as a game may.
#[test]
fn no_number_makes_it_panic_or_leaves_a_trace_in_the_next_drawing() {
    let odd = [f32::NAN, f32::INFINITY, f32::MAX, 1e30, 1e9, 7e4, 1e-20, 1e-44, 0.0, 1.0, 5.0];
    let later = |canvas: &mut Canvas| {
        canvas.clear(Color::BLACK);
        canvas.screen().outline(&Circle::new(Vec2::splat(3.0), 2.0), Color::WHITE);
        canvas.rgba().to_vec()
    };
    for mut rng in rounds(3000) {
        let mut canvas = Canvas::new(rng.u32(1..10), rng.u32(1..10)).unwrap();
        let expected = later(&mut canvas);
        let mut number = || match rng.u8(..4) {
            0 => odd[rng.usize(..odd.len())],
            1 => -odd[rng.usize(..odd.len())],
            _ => rng.f32() * 8.0 - 2.0,
        };
        canvas.camera_mut().zoom = number();
        let [a, b, c, d] = [(); 4].map(|()| vec2(number(), number()));
        let (stroke, pose) =
            (Stroke::new(Color::WHITE, number()), Pose::new(d, Rot2::from_angle(c.x)));
        let mut shapes: Vec<Shape> = vec![
            Circle::new(a, number()).into(),
            Capsule::new(a, b, number()).into(),
            Aabb::from_corners(a, b).into(),
        ];
        shapes.extend(hull_polygon(&[a, b, c, d]).ok().map(Shape::from));
        let mut world = canvas.world();
        for shape in shapes {
            world.fill(&shape, Color::WHITE);
            world.fill(&shape.at(pose), Color::WHITE);
            world.outline(&shape.at(pose), stroke);
        }
        world.point(a, stroke.width, Color::WHITE);
        world.arrow(a, b, stroke);
        world.polyline(&[a, b, c, d], stroke);
        world.fill_points(&[a, b, c, d], Color::WHITE);
        world.text(a, "ab", TextStyle::new(Color::WHITE, stroke.width).anchor(b));
        assert_eq!(later(&mut canvas), expected);
    }
}
