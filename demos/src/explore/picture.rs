//! Draws the colliders in view, coloured by their meaning, and the text over them.

use math101_collide::prelude::*;
use math101_collide::{Geometry, LineKind};
use math101_draw::prelude::*;

use super::{Explore, describe};
use crate::demo::Extras;
use crate::palette::{BACKGROUND, BLUE, FAINT, GREEN, GRID, PANEL, RED, TEXT, VIOLET, YELLOW};
use crate::ui::{self, MARGIN};

const SOLID: Color = BLUE;
const ONE_WAY: Color = VIOLET;
const SENSOR: Color = YELLOW;

const TEXT_SIZE: f32 = 12.0;
const LINE_HEIGHT: f32 = 16.0;
const MAX_WARNINGS: usize = 3;
/// In characters.
const LABEL_WIDTH: usize = 48;

pub(super) fn draw(explore: &Explore, canvas: &mut Canvas, extras: Extras<'_>) {
    let (Explore { level, world, walker, .. }, camera) = (explore, *canvas.camera());
    let visible = camera.visible_bounds();
    canvas.clear(BACKGROUND);
    let mut painter = canvas.world();
    level.maps().iter().for_each(|map| painter.outline(&map.bounds, Stroke::new(GRID, 2.0)));

    for piece in level.pieces() {
        if overlaps(&visible, &piece.collider.bounds()) {
            fill(&mut painter, &piece.collider, &visible, extras.debug);
        }
    }
    for line in world.debug_lines(&visible) {
        let color = color(line.kind == LineKind::Sensor, line.kind == LineKind::OneWay);
        painter.line(line.from, line.to, Stroke::new(color, 1.5));
    }
    let bare = level.objects().iter().filter(|object| object.pieces.is_empty());
    for object in bare.filter(|object| overlaps(&visible, &object.bounds)) {
        match &object.points[..] {
            [] => painter.outline(&object.bounds, Stroke::new(FAINT, 1.0)),
            points => painter.polyline(points, Stroke::new(FAINT, 1.0)),
        }
        painter.point(object.position, 6.0, FAINT);
    }
    ui::shape(&mut painter, &walker.body().at(walker.position), GREEN);

    // With no mouse, it names the ground.
    let ground = walker.last.and_then(|step| step.ground);
    let (anchor, lines) = match (explore.pointer, ground) {
        (Some(at), _) => {
            (at, describe::at(level, world, camera.screen_to_world(at), 4.0 / camera.zoom))
        }
        (None, Some(ground)) => {
            let piece = world.get(ground.collider).map(|&index| &level.pieces()[index]);
            let lines = piece.map(|piece| describe::of_piece(level, piece, ground.part));
            (camera.world_to_screen(ground.point), lines.unwrap_or_default())
        }
        (None, None) => Default::default(),
    };
    legend(explore, canvas, extras);
    // A web page lists them itself.
    if extras.readings.is_none() {
        messages(explore, canvas);
    }
    label(canvas, anchor, &lines);
}

const fn color(is_sensor: bool, is_one_way: bool) -> Color {
    match (is_sensor, is_one_way) {
        (true, _) => SENSOR,
        (_, true) => ONE_WAY,
        _ => SOLID,
    }
}

/// The debug view outlines each convex part.
fn fill(painter: &mut Painter<'_>, collider: &Collider, visible: &Aabb, shows_parts: bool) {
    let position = collider.pose().position;
    let local = Aabb::from_corners(visible.min() - position, visible.max() - position);
    let mut paint = |shape: &Shape, one_way: Option<Vec2>| {
        let color = color(collider.is_sensor(), one_way.is_some());
        painter.fill(&shape.at(position), color.with_alpha(0.22));
        if shows_parts {
            painter.outline(&shape.at(position), Stroke::new(GREEN, 1.0));
        }
    };
    match collider.geometry() {
        Geometry::Grid(grid) => {
            for (column, row, tile) in grid.cells_in(&local) {
                grid.shape(column, row)
                    .iter()
                    .for_each(|shape| paint(shape, tile.one_way_direction()));
            }
        }
        Geometry::Compound(compound) => {
            let parts = overlapping_parts(&local, &**compound).into_iter();
            parts
                .filter_map(|part| compound.part(part))
                .for_each(|shape| paint(shape, collider.one_way_direction()));
        }
        Geometry::Shape(shape) => paint(shape, collider.one_way_direction()),
        _ => {}
    }
}

fn legend(explore: &Explore, canvas: &mut Canvas, extras: Extras<'_>) {
    let name = explore.level.files().first().and_then(|path| path.file_name());
    let name = name.unwrap_or_default().to_string_lossy();
    let state = if explore.walker.is_flying { "flying" } else { "walking" };
    let keys = [("solid", SOLID), ("one-way", ONE_WAY), ("sensor", SENSOR), ("no collider", FAINT)];
    let mut words = vec![(state, clipped(&name, 32), TEXT)];
    words.extend(keys.map(|(meaning, color)| ("", format!("■ {meaning}"), color)));
    ui::scores(canvas, extras, &words);
}

/// A failed reload and the level's warnings, above the keys.
fn messages(explore: &Explore, canvas: &mut Canvas) {
    let warnings = explore.level.warnings();
    let failure =
        explore.failure.iter().map(|error| (format!("showing the last good level: {error}"), RED));
    let shown = warnings
        .iter()
        .take(MAX_WARNINGS)
        .map(|warning| (describe::warning(warning, describe::BLOCK_OPTION), YELLOW));
    let more = warnings.len().checked_sub(MAX_WARNINGS).filter(|&more| more > 0);
    let all =
        failure.chain(shown).chain(more.map(|more| (format!("and {more} more warnings"), YELLOW)));

    let stage = ui::stage(canvas.size());
    let width =
        ((stage.size().x - 3.0 * MARGIN) / TextStyle::new(TEXT, TEXT_SIZE).measure("m").x) as usize;
    let wrap = |(text, color): (String, Color)| {
        wrapped(&text, width).into_iter().map(move |line| (line, color))
    };
    let lines: Vec<(String, Color)> = all.flat_map(wrap).collect();
    panel(canvas, &lines, |size| vec2(MARGIN, stage.max().y - size.y - MARGIN / 2.0));
}

fn label(canvas: &mut Canvas, anchor: Vec2, lines: &[String]) {
    let colors = [TEXT].into_iter().chain(std::iter::repeat(FAINT));
    let lines: Vec<(String, Color)> =
        lines.iter().map(|line| clipped(line, LABEL_WIDTH)).zip(colors).collect();
    let stage = ui::stage(canvas.size());
    panel(canvas, &lines, |size| (anchor + MARGIN).min(stage.max() - size).max(Vec2::ZERO));
}

/// `place` gives its top left corner from its size.
fn panel(canvas: &mut Canvas, lines: &[(String, Color)], place: impl Fn(Vec2) -> Vec2) {
    let widths = lines.iter().map(|line| TextStyle::new(TEXT, TEXT_SIZE).measure(&line.0).x);
    let Some(width) = widths.reduce(f32::max) else { return };
    let size = vec2(width, lines.len() as f32 * LINE_HEIGHT) + MARGIN;
    let (corner, mut screen) = (place(size).round(), canvas.screen());
    screen.fill(&Aabb::from_min_size(corner, size), PANEL);
    for (row, (text, color)) in (0_u8..).zip(lines) {
        let at = corner + MARGIN / 2.0 + vec2(0.0, f32::from(row) * LINE_HEIGHT);
        screen.text(at, text, TextStyle::new(*color, TEXT_SIZE));
    }
}

/// One line of at most `width` characters.
fn clipped(text: &str, width: usize) -> String {
    let end = (text.chars().nth(width).is_some()).then_some('…');
    let kept = text.chars().take(width - usize::from(end.is_some()));
    kept.map(|letter| if letter.is_control() { ' ' } else { letter }).chain(end).collect()
}

/// The first few lines of `text`, broken between words where it can be.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let (width, mut lines) = (width.max(8), Vec::new());
    let mut rest: Vec<char> = clipped(text, 4 * width).chars().collect();
    while rest.len() > width {
        let end = rest[..width]
            .iter()
            .rposition(|&letter| letter == ' ')
            .map_or(width, |space| space + 1);
        lines.push(rest.drain(..end).collect());
    }
    lines.push(rest.into_iter().collect());
    lines
}
