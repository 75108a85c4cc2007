//! What a canvas draws, pixel by pixel.

use math101_draw::prelude::*;

const WHITE: Color = Color::WHITE;

/// 100 × 80 pixels, at 10 pixels per unit.
fn drawn(draw: impl FnOnce(&mut Painter<'_>)) -> Canvas {
    let mut canvas = Canvas::new(100, 80).unwrap();
    canvas.camera_mut().zoom = 10.0;
    draw(&mut canvas.world());
    canvas
}

/// The area that was painted white, in pixels, and its centre on the screen.
fn painted_area(canvas: &Canvas) -> (f32, Vec2) {
    let (mut area, mut moment) = (0.0, Vec2::ZERO);
    for (x, y) in (0..canvas.height()).flat_map(|y| (0..canvas.width()).map(move |x| (x, y))) {
        let cover = f32::from(canvas.pixel(x, y).unwrap().r) / 255.0;
        area += cover;
        moment += (vec2(x as f32, y as f32) + 0.5) * cover;
    }
    (area, moment / area)
}

fn filled_shapes() -> [Shape; 5] {
    let triangle = Polygon::new(&[Vec2::ZERO, vec2(2.0, 0.0), vec2(0.0, 1.5)]).unwrap();
    [
        Circle::new(Vec2::X, 1.5).into(),
        Aabb::from_corners(Vec2::NEG_ONE, vec2(2.0, 1.0)).into(),
        Capsule::new(Vec2::NEG_X, Vec2::ONE, 0.8).into(),
        triangle.clone().into(),
        triangle.rounded(0.7).into(),
    ]
}

#[test]
fn a_fill_has_the_area_and_centroid_of_its_shape() {
    for shape in filled_shapes() {
        let shape = shape.at(Pose::new(vec2(0.5, -0.5), Rot2::from_angle(0.6)));
        let mut canvas = drawn(|_| ());
        canvas.camera_mut().rotation = Rot2::from_angle(-2.0);
        canvas.camera_mut().center = vec2(0.3, 0.2);
        canvas.world().fill(&shape, WHITE);
        let (area, center) = painted_area(&canvas);
        assert!((area / (shape.area() * 100.0) - 1.0).abs() < 0.01, "{shape:?} {area}");
        assert!(center.distance(canvas.camera().world_to_screen(shape.centroid())) < 0.2);
    }
}

#[test]
fn an_outline_is_as_wide_as_asked_and_hollow() {
    let canvas =
        drawn(|world| world.outline(&Circle::new(Vec2::ZERO, 3.0), Stroke::new(WHITE, 4.0)));
    assert!((painted_area(&canvas).0 / (std::f32::consts::TAU * 30.0 * 4.0) - 1.0).abs() < 0.01);
    assert_eq!(canvas.pixel(50, 40), Some(Color::BLACK));
    assert!(canvas.rgba().chunks(4).any(|pixel| (60..200).contains(&pixel[0])), "not anti-aliased");
}

#[test]
fn points_segments_and_arrows_land_where_they_are_put() {
    let (area, center) = painted_area(&drawn(|world| world.point(vec2(2.0, 1.0), 10.0, WHITE)));
    assert!((area - 78.5).abs() < 1.5 && center.distance(vec2(70.0, 30.0)) < 0.2);
    let wall = Segment::new(vec2(-2.0, 1.0), vec2(2.0, 1.0));
    let (area, center) =
        painted_area(&drawn(|world| world.outline(&wall, Stroke::new(WHITE, 2.0))));
    assert!((area - 83.0).abs() < 1.5 && center.distance(vec2(50.0, 30.0)) < 0.2);
    assert!(painted_area(&drawn(|world| world.arrow(wall.a, wall.b, WHITE))).1.x > 52.0, "no head");
}

#[test]
fn huge_shapes_are_right_where_they_show() {
    let lower_half = |canvas: Canvas| {
        let (area, center) = painted_area(&canvas);
        assert!((area - 4000.0).abs() < 10.0 && center.distance(vec2(50.0, 60.0)) < 0.1, "{area}");
    };
    lower_half(drawn(|world| world.fill(&Circle::new(vec2(0.0, -1e9), 1e9), WHITE)));
    lower_half(drawn(|world| {
        world.fill(&Aabb::from_corners(vec2(-1e30, -1e30), vec2(1e30, 0.0)), WHITE)
    }));
    let horizon =
        drawn(|world| world.line(Vec2::X * -1e30, Vec2::X * 1e30, Stroke::new(WHITE, 2.0)));
    assert_eq!(painted_area(&horizon).0, 200.0);
}

#[test]
fn what_is_far_away_or_not_finite_draws_nothing() {
    let canvas = drawn(|world| {
        for bad in [f32::NAN, f32::INFINITY, 1e9, -f32::MAX] {
            let at = vec2(bad, 1.0);
            for shape in filled_shapes() {
                world.fill(&shape.at(at), WHITE);
                world.outline(&shape.at(at), WHITE);
            }
            world.point(at, 5.0, WHITE);
            world.arrow(at, at + Vec2::Y, WHITE);
            world.text(at, "lost", WHITE);
        }
        for bad in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
            world.fill(&Circle::new(Vec2::ZERO, bad), WHITE);
            world.arrow(Vec2::ZERO, Vec2::ONE, Stroke::new(WHITE, bad));
            world.text(Vec2::ZERO, "lost", TextStyle::new(WHITE, bad));
        }
        for outline in [&[][..], &[Vec2::ZERO, Vec2::ONE, Vec2::NAN, Vec2::X]] {
            world.fill_points(outline, WHITE);
            world.outline_points(outline, WHITE);
        }
    });
    assert_eq!(painted_area(&canvas).0, 0.0);
}

#[test]
fn a_concave_outline_keeps_its_dent() {
    let arrowhead = [vec2(-2.0, 0.0), vec2(0.0, 1.0), vec2(2.0, 0.0), vec2(0.0, 3.0)];
    assert!(
        (painted_area(&drawn(|world| world.fill_points(&arrowhead, WHITE))).0 - 400.0).abs() < 3.0
    );
}

#[test]
fn text_sits_on_its_anchor_and_is_cut_at_the_edge() {
    let style = TextStyle::new(WHITE, 20.0).anchor(vec2(0.5, 0.5));
    let (whole, center) = painted_area(&drawn(|world| world.text(Vec2::ZERO, "HOH\nHOH", style)));
    assert!(whole > 200.0 && center.distance(vec2(50.0, 40.0)) < 2.0, "{center}");
    let (half, _) = painted_area(&drawn(|world| world.text(vec2(5.0, 0.0), "HOH\nHOH", style)));
    assert!((half / whole - 0.5).abs() < 0.03);
}

#[test]
fn density_keeps_the_layout() {
    let mut canvas = Canvas::new(200, 160).unwrap().with_density(2.0);
    assert_eq!(canvas.size(), vec2(100.0, 80.0));
    canvas.screen().fill(&Aabb::from_min_size(Vec2::ZERO, vec2(10.0, 5.0)), WHITE);
    assert_eq!(painted_area(&canvas), (200.0, vec2(10.0, 5.0)));
}

#[test]
fn a_saved_png_holds_the_pixels() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("saved.png");
    let canvas =
        drawn(|world| world.fill(&filled_shapes()[0], Color::hex(0x3388ff).with_alpha(0.5)));
    canvas.save_png(&path).unwrap();
    assert_eq!(tiny_skia::Pixmap::load_png(&path).unwrap().data(), canvas.rgba());
    let error = canvas.save_png(path.join("inside.png")).unwrap_err();
    assert!(error.to_string().contains("inside.png"));
}

#[test]
fn impossible_sizes_are_refused() {
    for (width, height) in [(0, 5), (5, 0), (16_385, 1), (u32::MAX, u32::MAX)] {
        assert!(Canvas::new(width, height).unwrap_err().to_string().contains("16384"));
    }
    assert_eq!(Canvas::new(4, 4).unwrap().pixel(4, 0), None);
}

/// Small shapes take the signed distance fast path, which must cover the same area.
#[test]
fn small_shapes_cover_their_area() {
    let triangle = Polygon::new(&[vec2(-1.0, -1.0), vec2(1.0, -0.5), vec2(0.0, 1.0)]).unwrap();
    let pill = Capsule::new(vec2(-0.5, 0.0), vec2(0.5, 0.0), 0.5);
    let block = Aabb::from_corners(-Vec2::ONE, Vec2::ONE);
    let shapes: [Shape; 4] =
        [Circle::new(Vec2::ZERO, 1.0).into(), pill.into(), triangle.into(), block.into()];
    for (shape, zoom) in shapes.iter().flat_map(|shape| [3.0, 10.0, 25.0].map(|zoom| (shape, zoom)))
    {
        let mut canvas = Canvas::new(80, 80).unwrap();
        canvas.camera_mut().zoom = zoom;
        canvas
            .world()
            .fill(&shape.at(Pose::new(vec2(0.03, 0.07), Rot2::from_angle(0.4))), Color::WHITE);
        let covered: f32 = canvas.rgba().iter().step_by(4).map(|&red| f32::from(red) / 255.0).sum();
        assert!(
            approx_eq_relative(covered, shape.area() * zoom * zoom, 0.03),
            "{shape:?} {zoom} {covered}"
        );
    }
}

#[test]
fn a_turned_camera_with_y_down_draws_where_it_says() {
    let mut canvas = Canvas::new(101, 81).unwrap();
    let camera = canvas.camera_mut();
    (camera.is_y_down, camera.zoom, camera.center) = (true, 10.0, vec2(1.03, 2.01));
    assert!(camera.world_to_screen(vec2(1.0, 3.0)).y > 50.0);
    camera.rotation = Rot2::from_angle(0.7);
    let (camera, spot) = (*camera, vec2(3.0, 4.0));
    let pixel = camera.world_to_screen(spot);
    assert!(camera.screen_to_world(pixel).abs_diff_eq(spot, 1e-5));
    let origin = camera.snapped().world_to_screen(Vec2::ZERO);
    assert!(origin.abs_diff_eq(origin.round(), 1e-4));

    canvas.world().fill(&Circle::new(spot, 0.3), Color::WHITE);
    assert_eq!(canvas.pixel(pixel.x as u32, pixel.y as u32), Some(Color::WHITE));
}
