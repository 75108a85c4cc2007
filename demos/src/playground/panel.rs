//! The numbers beside the picture.

use crate::palette::{FAINT, GREEN, PANEL, RED, TEXT, VIOLET, YELLOW};
use math101_draw::prelude::*;

use super::answers::{About, Answers};
use super::scene::Scene;
use crate::ui::{self, MARGIN, Reading};

const PANEL_WIDTH: f32 = 262.0;
const LINE_HEIGHT: f32 = 18.0;

/// The part of the screen that is left for the picture.
pub(super) fn stage(screen_size: Vec2) -> Aabb {
    ui::stage(screen_size - vec2(PANEL_WIDTH, 0.0))
}

/// Each call gets a block of the same height, whatever its result.
pub(super) fn draw(canvas: &mut Canvas, calls: &[Vec<Reading>]) {
    let (size, left) = (canvas.size(), stage(canvas.size()).max().x);
    let mut screen = canvas.screen();
    screen.fill(&Aabb::from_corners(vec2(left, 0.0), size), PANEL);
    let mut corner = vec2(left + MARGIN, MARGIN);
    screen.text(corner, "math101 playground", TextStyle::new(TEXT, 18.0));
    corner.y += 2.0 * LINE_HEIGHT;
    for call in calls {
        for (row, (name, value, color)) in (0_u8..).zip(call) {
            let at = corner + vec2(0.0, f32::from(row) * LINE_HEIGHT);
            let name = if row == 0 { String::new() } else { format!("  {name:10}") };
            let style = TextStyle::new(FAINT, 13.0);
            screen.text(at, &name, style);
            screen.text(at + Vec2::X * style.measure(&name).x, value, TextStyle::new(*color, 13.0));
        }
        corner.y += 6.2 * LINE_HEIGHT;
    }
}

/// For each query, the call and then the fields of its result.
pub(super) fn calls(scene: &Scene, answers: &Answers<'_>) -> [Vec<Reading>; 4] {
    let selected = scene.bodies[scene.selected].name;
    [
        call("contact", selected, RED, answers.contact, |manifold| {
            let points = manifold.points();
            vec![
                ("depth", number(manifold.depth)),
                ("normal", vector(manifold.normal)),
                ("points", vector(points[0].position)),
                ("", points.get(1).map_or(String::new(), |point| vector(point.position))),
            ]
        }),
        call("separation", selected, GREEN, answers.separation, |gap| {
            vec![
                ("distance", number(gap.distance)),
                ("normal", vector(gap.normal)),
                ("point_a", vector(gap.point_a)),
                ("point_b", vector(gap.point_b)),
            ]
        }),
        call("raycast", "ray", YELLOW, answers.rays[0].1, |hit| {
            vec![
                ("distance", number(hit.distance)),
                ("normal", vector(hit.normal)),
                ("point", vector(hit.point)),
                ("inside", format!("{:>6}", hit.started_inside)),
            ]
        }),
        call("sweep", selected, VIOLET, answers.sweep, |hit| {
            vec![
                ("fraction", number(hit.fraction)),
                ("normal", vector(hit.normal)),
                ("point", vector(hit.point)),
            ]
        }),
    ]
}

fn call<T>(
    query: &str,
    first: &str,
    color: Color,
    answer: About<'_, T>,
    fields: fn(&T) -> Vec<(&'static str, String)>,
) -> Vec<Reading> {
    let second = answer.as_ref().map_or("…", |(body, _)| body.name);
    let mut lines = vec![(String::new(), format!("{query}({first}, {second})"), color)];
    let fields = answer.map_or(vec![("none", String::new())], |(_, found)| fields(&found));
    lines.extend(fields.into_iter().map(|(name, value)| (name.to_owned(), value, TEXT)));
    lines
}

fn number(value: f32) -> String {
    format!("{value:6.2}")
}

fn vector(value: Vec2) -> String {
    format!("{:6.2},{:6.2}", value.x, value.y)
}
