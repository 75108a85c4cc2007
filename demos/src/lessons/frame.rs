//! The menu beside a lesson, and the formula and numbers under it.

use math101_draw::prelude::*;

use super::GROUPS;
use super::page::Lesson;
use crate::palette::{BLUE, FAINT, PANEL, TEXT, YELLOW};
use crate::ui::{self, MARGIN, Reading};

const MENU_WIDTH: f32 = 128.0;
const ENTRY_HEIGHT: f32 = 15.0;
const NOTES_HEIGHT: f32 = 108.0;
const READINGS_WIDTH: f32 = 290.0;

/// The part of the screen that shows the lesson.
pub(super) fn stage(screen_size: Vec2) -> Aabb {
    Aabb::from_corners(
        vec2(MENU_WIDTH, 0.0),
        ui::stage(screen_size).max() - vec2(0.0, NOTES_HEIGHT),
    )
}

/// Each lesson with its rectangle in the menu. A gap separates the groups.
pub(super) fn entries() -> impl Iterator<Item = (&'static Lesson, Aabb)> {
    let lessons = (0_u8..)
        .zip(GROUPS)
        .flat_map(|(group, lessons)| lessons.iter().map(move |own| (group, own)));
    (0_u8..).zip(lessons).map(|(index, (group, lesson))| {
        let top = 8.0 + ENTRY_HEIGHT * f32::from(index) + 5.0 * f32::from(group);
        (lesson, Aabb::from_min_size(vec2(0.0, top), vec2(MENU_WIDTH, ENTRY_HEIGHT)))
    })
}

pub(super) fn draw(canvas: &mut Canvas, shown: &Lesson, readings: &[Reading]) {
    let (size, stage) = (canvas.size(), stage(canvas.size()));
    let mut screen = canvas.screen();
    screen.fill(&Aabb::from_corners(Vec2::ZERO, vec2(MENU_WIDTH, size.y)), PANEL);
    screen.fill(&Aabb::from_corners(vec2(MENU_WIDTH, stage.max().y), size), PANEL);
    for (lesson, place) in entries() {
        let is_shown = lesson.name == shown.name;
        if is_shown {
            screen.fill(&place, BLUE.with_alpha(0.3));
        }
        let style = TextStyle::new(if is_shown { TEXT } else { FAINT }, 12.5);
        screen.text(place.min() + vec2(MARGIN, 0.0), lesson.name, style);
    }

    let corner = vec2(MENU_WIDTH + MARGIN, stage.max().y + 10.0);
    screen.text(corner, shown.title, TextStyle::new(TEXT, 17.0));
    screen.text(corner + vec2(0.0, 28.0), shown.formula, TextStyle::new(YELLOW, 13.5));
    for (row, (name, value, color)) in (0_u8..).zip(readings) {
        let left = vec2(size.x - READINGS_WIDTH, corner.y + 16.0 * f32::from(row));
        screen.text(left, name, TextStyle::new(FAINT, 13.0));
        screen.text(
            vec2(size.x - MARGIN, left.y),
            value,
            TextStyle::new(*color, 13.0).anchor(Vec2::X),
        );
    }
}

#[cfg(test)]
pub(super) fn fits(lesson: &Lesson, readings: &[Reading]) -> bool {
    let size = |text: &str, size: f32| TextStyle::new(TEXT, size).measure(text);
    let room = vec2(ui::LAYOUT.x - MENU_WIDTH - READINGS_WIDTH - 2.0 * MARGIN, NOTES_HEIGHT - 38.0);
    let has_room = |(name, value, _): &Reading| {
        size(&format!("{name} {value}"), 13.0).x <= READINGS_WIDTH - MARGIN
    };
    size(lesson.formula, 13.5).max(size(lesson.title, 17.0)).cmple(room).all()
        && readings.len() <= 6
        && readings.iter().all(has_room)
}
