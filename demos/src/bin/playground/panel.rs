//! The numbers beside the picture, and the keys under it.

use math101_demos::palette::{FAINT, GREEN, PANEL, RED, TEXT, VIOLET, YELLOW};
use math101_draw::prelude::*;

use crate::answers::{About, Answers};
use crate::scene::Scene;

/// The screen that the sizes below are for. On any other, they scale to fit.
const LAYOUT: Vec2 = vec2(960.0, 540.0);
const PANEL_WIDTH: f32 = 262.0;
const KEYS_HEIGHT: f32 = 32.0;
const LINE_HEIGHT: f32 = 18.0;
const MARGIN: f32 = 16.0;

fn scale(screen_size: Vec2) -> f32 {
    (screen_size / LAYOUT).min_element()
}

/// The part of the screen that is left for the picture.
pub(crate) fn stage(screen_size: Vec2) -> Aabb {
    Aabb::from_min_size(
        Vec2::ZERO,
        screen_size - vec2(PANEL_WIDTH, KEYS_HEIGHT) * scale(screen_size),
    )
}

pub(crate) fn draw(canvas: &mut Canvas, scene: &Scene, answers: &Answers<'_>, is_paused: bool) {
    let size = canvas.size();
    let (corner, scale) = (stage(size).max(), scale(size));
    let mut screen = canvas.screen();
    screen.fill(&Aabb::from_corners(vec2(corner.x, 0.0), size), PANEL);
    screen.fill(&Aabb::from_corners(vec2(0.0, corner.y), size), PANEL);

    let mut pen = Pen { screen, at: vec2(corner.x + MARGIN * scale, MARGIN * scale), scale };
    numbers(&mut pen, scene.bodies[scene.selected].name, answers);
    pen.at = vec2(MARGIN * scale, corner.y + 8.0 * scale);
    keys(&mut pen, is_paused);
}

fn numbers(pen: &mut Pen<'_>, selected: &str, answers: &Answers<'_>) {
    pen.line("math101 playground", TEXT, 18.0);
    pen.at.y += LINE_HEIGHT * pen.scale;
    pen.answer("contact", selected, RED, answers.contact, |manifold| {
        let points = manifold.points();
        vec![
            ("depth", number(manifold.depth)),
            ("normal", vector(manifold.normal)),
            ("points", vector(points[0].position)),
            ("", points.get(1).map_or(String::new(), |point| vector(point.position))),
        ]
    });
    pen.answer("separation", selected, GREEN, answers.separation, |gap| {
        vec![
            ("distance", number(gap.distance)),
            ("normal", vector(gap.normal)),
            ("point_a", vector(gap.point_a)),
            ("point_b", vector(gap.point_b)),
        ]
    });
    pen.answer("raycast", "ray", YELLOW, answers.rays[0].1, |hit| {
        vec![
            ("distance", number(hit.distance)),
            ("normal", vector(hit.normal)),
            ("point", vector(hit.point)),
            ("inside", format!("{:>6}", hit.started_inside)),
        ]
    });
    pen.answer("sweep", selected, VIOLET, answers.sweep, |hit| {
        vec![
            ("fraction", number(hit.fraction)),
            ("normal", vector(hit.normal)),
            ("point", vector(hit.point)),
        ]
    });
}

fn keys(pen: &mut Pen<'_>, is_paused: bool) {
    for (key, action) in [
        ("drag", "move"),
        ("right-drag Q E", "turn"),
        ("wheel", "zoom"),
        ("Tab", "select"),
        ("Space", if is_paused { "resume" } else { "pause" }),
        ("R", "reset"),
        ("Esc", "quit"),
    ] {
        pen.word(&format!("{key} "), TEXT);
        pen.word(&format!("{action}    "), FAINT);
    }
}

fn number(value: f32) -> String {
    format!("{value:6.2}")
}

fn vector(value: Vec2) -> String {
    format!("{:6.2},{:6.2}", value.x, value.y)
}

/// Writes text, and moves on.
struct Pen<'a> {
    screen: Painter<'a>,
    at: Vec2,
    scale: f32,
}

impl Pen<'_> {
    fn word(&mut self, text: &str, color: Color) {
        let style = TextStyle::new(color, 13.0 * self.scale);
        self.screen.text(self.at, text, style);
        self.at.x += style.measure(text).x;
    }

    fn line(&mut self, text: &str, color: Color, size: f32) {
        self.screen.text(self.at, text, TextStyle::new(color, size * self.scale));
        self.at.y += LINE_HEIGHT * self.scale;
    }

    /// A call and its result, in a block of the same height whatever the result.
    fn answer<T>(
        &mut self,
        query: &str,
        first: &str,
        color: Color,
        answer: About<'_, T>,
        fields: fn(&T) -> Vec<(&'static str, String)>,
    ) {
        let Vec2 { x: left, y: top } = self.at;
        let second = answer.as_ref().map_or("…", |(body, _)| body.name);
        self.line(&format!("{query}({first}, {second})"), color, 13.0);
        for (name, value) in
            answer.map_or(vec![("none", String::new())], |(_, found)| fields(&found))
        {
            self.word(&format!("  {name:10}"), FAINT);
            self.line(&value, TEXT, 13.0);
            self.at.x = left;
        }
        self.at.y = top + 6.2 * LINE_HEIGHT * self.scale;
    }
}
