//! A lesson's definition, and the page that it draws on.

use math101_collide::Convex;
use math101_draw::prelude::*;

use crate::palette::{FAINT, TEXT};
use crate::ui::{self, Reading};

/// The part of the world that is always visible.
pub(super) const AREA: Aabb = Aabb::from_corners(vec2(-8.0, -3.9), vec2(8.0, 3.9));

pub(super) struct Lesson {
    /// In the menu, and on the command line.
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    /// Up to four lines.
    pub(super) formula: &'static str,
    /// The points to drag: a label, and where it starts.
    pub(super) handles: &'static [(&'static str, f32, f32)],
    pub(super) start: fn() -> Box<dyn Scene>,
}

/// A lesson's state and drawing. A stateless lesson can be a plain function.
pub(super) trait Scene {
    fn update(&mut self, _handles: &[Vec2], _seconds: f32) {}

    fn draw(&self, page: &mut Page<'_>);
}

impl<F: Fn(&mut Page<'_>)> Scene for F {
    fn draw(&self, page: &mut Page<'_>) {
        self(page);
    }
}

pub(super) struct Page<'a> {
    pub(super) world: Painter<'a>,
    pub(super) handles: &'a [Vec2],
    pub(super) seconds: f32,
    /// Up to six names and values.
    pub(super) readings: Vec<Reading>,
}

impl Page<'_> {
    /// The first `N` handles.
    pub(super) fn handles<const N: usize>(&self) -> [Vec2; N] {
        std::array::from_fn(|index| self.handles[index])
    }

    /// Goes from 0 to 1 in `seconds`, again and again.
    pub(super) fn cycle(&self, seconds: f32) -> f32 {
        (self.seconds / seconds).fract()
    }

    pub(super) fn say(&mut self, name: &str, value: impl ToString, color: Color) {
        self.readings.push((name.to_owned(), value.to_string(), color));
    }

    pub(super) fn number(&mut self, name: &str, value: f32, color: Color) {
        self.say(name, format!("{value:.2}"), color);
    }

    pub(super) fn degrees(&mut self, name: &str, radians: f32, color: Color) {
        self.say(name, format!("{:.0}°", radians.to_degrees()), color);
    }

    pub(super) fn vector(&mut self, name: &str, value: Vec2, color: Color) {
        self.say(name, format!("{:5.2}, {:5.2}", value.x, value.y), color);
    }

    pub(super) fn dot(&mut self, at: Vec2, color: Color) {
        self.world.point(at, 9.0, color);
    }

    pub(super) fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        self.world.line(from, to, Stroke::new(color, 2.0));
    }

    /// A thin line that helps to read the picture.
    pub(super) fn guide(&mut self, from: Vec2, to: Vec2) {
        self.world.line(from, to, Stroke::new(FAINT.with_alpha(0.55), 1.0));
    }

    pub(super) fn circle(&mut self, center: Vec2, radius: f32) {
        self.world.outline(&Circle::new(center, radius), Stroke::new(FAINT.with_alpha(0.55), 1.0));
    }

    pub(super) fn arrow(&mut self, from: Vec2, to: Vec2, color: Color) {
        self.world.arrow(from, to, Stroke::new(color, 2.5));
    }

    pub(super) fn path(&mut self, points: impl IntoIterator<Item = Vec2>, color: Color) {
        self.world.polyline(&points.into_iter().collect::<Vec<_>>(), Stroke::new(color, 2.0));
    }

    /// Draws `point(t)` for `t` from 0 to 1.
    pub(super) fn plot(&mut self, color: Color, point: impl Fn(f32) -> Vec2) {
        self.path((0..=80_u8).map(|step| point(f32::from(step) / 80.0)), color);
    }

    pub(super) fn shape(&mut self, shape: &impl Convex, color: Color) {
        ui::shape(&mut self.world, shape, color);
    }

    pub(super) fn ghost(&mut self, shape: &impl Convex) {
        self.world.outline(shape, Stroke::new(FAINT.with_alpha(0.55), 1.0));
    }

    /// Centred on `at`.
    pub(super) fn label(&mut self, at: Vec2, text: &str, color: Color) {
        self.world.text(at, text, TextStyle::new(color, 13.0).anchor(Vec2::splat(0.5)));
    }

    pub(super) fn handle(&mut self, at: Vec2, label: &str) {
        self.world.outline(&Circle::new(at, 0.15), Stroke::new(TEXT, 2.0));
        self.world.text(at + vec2(0.2, 0.16), label, TextStyle::new(TEXT, 13.0).anchor(Vec2::Y));
    }
}
