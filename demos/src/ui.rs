//! The look that the demos share. Sizes are for a screen of 960 by 540, which the window scales.

use math101_collide::prelude::*;
use math101_collide::{Convex, LineKind};
use math101_draw::prelude::*;

use crate::demo::Extras;
use crate::palette::{FAINT, GREEN, GRID, PANEL, RED, TEXT, VIOLET, YELLOW};

/// The minimum size of the screen. A window with another aspect ratio extends one side.
pub const LAYOUT: Vec2 = vec2(960.0, 540.0);
pub(crate) const MARGIN: f32 = 14.0;
pub(crate) const KEY_BAR: f32 = 28.0;

/// A name, its value, and the value's colour.
pub(crate) type Reading = (String, String, Color);

/// The part of the screen above the key bar.
pub(crate) fn stage(screen_size: Vec2) -> Aabb {
    Aabb::from_min_size(Vec2::ZERO, screen_size - vec2(0.0, KEY_BAR))
}

/// The camera that shows all of `area` in `stage`, a part of the screen.
pub(crate) fn fit(screen_size: Vec2, stage: &Aabb, area: &Aabb) -> Camera {
    let mut camera = Camera::fit(stage.size(), area);
    camera.screen_size = screen_size;
    camera.pan(stage.center() - screen_size / 2.0);
    camera
}

/// Covers what lies outside `area`, for a world with an edge.
pub(crate) fn frame(canvas: &mut Canvas, area: &Aabb) {
    let corners =
        [area.min(), area.max()].map(|corner| canvas.camera().world_to_screen(corner).round());
    let (inside, size) = (Aabb::from_corners(corners[0], corners[1]), canvas.size());
    for (from, to) in [(Vec2::ZERO, inside.min()), (size, inside.max())] {
        canvas.screen().fill(&Aabb::from_corners(from, vec2(to.x, size.y - from.y)), PANEL);
        canvas.screen().fill(&Aabb::from_corners(from, vec2(size.x - from.x, to.y)), PANEL);
    }
}

/// Writes names and values in a row. Returns where it ends.
pub(crate) fn row(
    screen: &mut Painter<'_>,
    mut at: Vec2,
    size: f32,
    words: &[(&str, &str, Color, Color)],
) -> f32 {
    for &(first, second, first_color, second_color) in words {
        for (text, color) in
            [(format!("{first} "), first_color), (format!("{second}  "), second_color)]
        {
            let style = TextStyle::new(color, size);
            screen.text(at, &text, style);
            at.x += style.measure(&text).x;
        }
    }
    at.x
}

pub(crate) fn key_bar(canvas: &mut Canvas, own: &[(&str, &str)], shared: &[(&str, &str)]) {
    let (size, top) = (canvas.size(), stage(canvas.size()).max().y);
    let mut screen = canvas.screen();
    screen.fill(&Aabb::from_corners(vec2(0.0, top), size), PANEL);
    let width = |(key, action): &(&str, &str)| {
        TextStyle::new(TEXT, 12.0).measure(&format!("{key} {action}  ")).x
    };
    for (keys, left) in [(own, MARGIN), (shared, size.x - shared.iter().map(width).sum::<f32>())] {
        let words: Vec<_> = keys.iter().map(|&(key, action)| (key, action, TEXT, FAINT)).collect();
        row(&mut screen, vec2(left, top + 7.0), 12.0, &words);
    }
}

/// Names and values along the top.
pub(crate) fn scores(canvas: &mut Canvas, extras: Extras<'_>, scores: &[(&str, String, Color)]) {
    if let Some(readings) = extras.readings {
        let owned = scores.iter().cloned().map(|(name, value, color)| (name.into(), value, color));
        return readings.set(owned.collect());
    }
    let words: Vec<_> =
        scores.iter().map(|(name, value, color)| (*name, value.as_str(), FAINT, *color)).collect();
    let text: String = scores.iter().map(|(name, value, _)| format!("{name} {value}  ")).collect();
    let (at, size) = (vec2(MARGIN, 10.0), TextStyle::new(TEXT, 15.0).measure(text.trim_end()));
    plate(&mut canvas.screen(), at + size / 2.0, size);
    row(&mut canvas.screen(), at, 15.0, &words);
}

fn plate(screen: &mut Painter<'_>, center: Vec2, size: Vec2) {
    let half = vec2(size.x / 2.0 - 4.0, 0.0);
    screen.fill(&Capsule::new(center - half, center + half, size.y / 2.0 + 4.0), PANEL);
}

fn announce(canvas: &mut Canvas, center: Vec2, text: &str, style: TextStyle) {
    plate(&mut canvas.screen(), center, style.measure(text));
    canvas.screen().text(center, text, style.anchor(Vec2::splat(0.5)));
}

pub(crate) fn banner(canvas: &mut Canvas, text: &str) {
    announce(canvas, stage(canvas.size()).center(), text, TextStyle::new(TEXT, 24.0));
}

pub(crate) fn notice(canvas: &mut Canvas, text: &str) {
    let stage = stage(canvas.size());
    announce(
        canvas,
        vec2(stage.center().x, stage.max().y - 18.0),
        text,
        TextStyle::new(YELLOW, 12.0),
    );
}

/// Grid lines at integer coordinates.
pub(crate) fn grid(canvas: &mut Canvas) {
    // Limit the number of lines: a very wide or tall window shows a huge area.
    let visible = canvas.camera().visible_bounds();
    let (min, max) =
        (visible.min().max(Vec2::splat(-200.0)), visible.max().min(Vec2::splat(200.0)));
    let (mut world, stroke) = (canvas.world(), Stroke::new(GRID, 1.0));
    for x in min.x as i16..=max.x as i16 {
        world.line(vec2(x.into(), min.y), vec2(x.into(), max.y), stroke);
    }
    for y in min.y as i16..=max.y as i16 {
        world.line(vec2(min.x, y.into()), vec2(max.x, y.into()), stroke);
    }
}

/// A tinted shape with a bright edge.
pub(crate) fn shape(world: &mut Painter<'_>, shape: &impl Convex, color: Color) {
    world.fill(shape, color.with_alpha(0.22));
    world.outline(shape, Stroke::new(color, 2.0));
}

/// The same for the closed outlines of a compound or a grid.
pub(crate) fn outlines(world: &mut Painter<'_>, lines: &[Vec<Vec2>], pose: Pose, color: Color) {
    let place = |line: &Vec<Vec2>| line.iter().map(|&point| pose.transform_point(point)).collect();
    let lines: Vec<Vec<Vec2>> = lines.iter().map(place).collect();
    // Join all outlines into one ring, by bridges that are traversed once in each direction. The
    // even-odd rule then leaves the holes empty.
    let ring = lines.iter().flat_map(|line| line.iter().chain(&lines[0][..1]));
    world.fill_points(&ring.copied().collect::<Vec<_>>(), color.with_alpha(0.22));
    lines.iter().for_each(|line| world.polyline(line, Stroke::new(color, 2.0)));
}

pub(crate) fn debug_parts(world: &mut Painter<'_>, compound: &Compound, pose: Pose) {
    compound.parts().for_each(|part| world.outline(&part.at(pose), Stroke::new(GREEN, 1.0)));
}

pub(crate) fn debug_world<T>(canvas: &mut Canvas, world: &World<T>) {
    for line in world.debug_lines(&canvas.camera().visible_bounds()) {
        let color = match line.kind {
            LineKind::Solid => GREEN,
            LineKind::Sensor => YELLOW,
            LineKind::OneWay => VIOLET,
            _ => RED,
        };
        canvas.world().line(line.from, line.to, Stroke::new(color, 1.0));
    }
}
