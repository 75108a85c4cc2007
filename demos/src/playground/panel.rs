//! The numbers beside the picture.

use crate::palette::{FAINT, GREEN, PANEL, RED, TEXT, VIOLET, YELLOW};
use math101_draw::prelude::*;

use super::answers::{About, Answers};
use super::scene::Scene;
use crate::ui::{self, MARGIN};

const PANEL_WIDTH: f32 = 262.0;
const LINE_HEIGHT: f32 = 18.0;

/// The part of the screen that is left for the picture.
pub(super) fn stage(screen_size: Vec2) -> Aabb {
    ui::stage(screen_size - vec2(PANEL_WIDTH, 0.0))
}

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, answers: &Answers<'_>) {
    let (size, left) = (canvas.size(), stage(canvas.size()).max().x);
    let mut screen = canvas.screen();
    screen.fill(&Aabb::from_corners(vec2(left, 0.0), size), PANEL);
    let mut pen = Pen { screen, at: vec2(left + MARGIN, MARGIN) };
    numbers(&mut pen, scene.bodies[scene.selected].name, answers);
}

fn numbers(pen: &mut Pen<'_>, selected: &str, answers: &Answers<'_>) {
    pen.line("math101 playground", TEXT, 18.0);
    pen.at.y += LINE_HEIGHT;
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

fn number(value: f32) -> String {
    format!("{value:6.2}")
}

fn vector(value: Vec2) -> String {
    format!("{:6.2},{:6.2}", value.x, value.y)
}

/// A text cursor, which advances as it writes.
struct Pen<'a> {
    screen: Painter<'a>,
    at: Vec2,
}

impl Pen<'_> {
    fn word(&mut self, text: &str, color: Color) {
        let style = TextStyle::new(color, 13.0);
        self.screen.text(self.at, text, style);
        self.at.x += style.measure(text).x;
    }

    fn line(&mut self, text: &str, color: Color, size: f32) {
        self.screen.text(self.at, text, TextStyle::new(color, size));
        self.at.y += LINE_HEIGHT;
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
        self.at.y = top + 6.2 * LINE_HEIGHT;
    }
}
