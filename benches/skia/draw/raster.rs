//! Fills and strokes by tiny-skia, each through its fastest call.

use glam::Vec2;
use math101_core::raw::{Core, View};
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, PixmapMut, Rect, Stroke, Transform,
};

use crate::Color;
use crate::pixmap::Pixmap;
use crate::projection::Projection;

/// tiny-skia keeps nothing between calls.
#[derive(Clone)]
pub(crate) struct Scanline;

impl Scanline {
    pub(crate) const fn new(_width: usize) -> Self {
        Self
    }
}

/// Circles are not flattened, since tiny-skia has curves.
pub(crate) fn fill_small(
    pixmap: &mut Pixmap,
    shape: &View<'_>,
    projection: &Projection,
    color: Color,
) -> bool {
    let Core::Point(&center) = shape.core else { return false };
    let center = projection.of_shape(shape).point(center).as_vec2();
    let radius = shape.radius * projection.zoom() as f32;
    fill_path(pixmap, PathBuilder::from_circle(center.x, center.y, radius), color);
    true
}

pub(crate) fn fill(pixmap: &mut Pixmap, _: &mut Scanline, ring: &[Vec2], color: Color) {
    if let [a, b, c, d] = *ring
        && [[b, d], [d, b]].contains(&[a.with_x(c.x), a.with_y(c.y)])
        && let (min, max) = (a.min(c), a.max(c))
        && let Some(rect) = Rect::from_ltrb(min.x, min.y, max.x, max.y)
    {
        return borrow(pixmap).fill_rect(rect, &paint(color), Transform::identity(), None);
    }
    fill_path(pixmap, path(ring.windows(2).map(|ends| [ends[0], ends[1]])), color);
}

pub(crate) fn stroke(
    pixmap: &mut Pixmap,
    _: &mut Scanline,
    lines: &[[Vec2; 2]],
    radius: f32,
    color: Color,
) {
    let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
    let stroke = Stroke { width: 2.0 * radius, line_cap, line_join, ..Stroke::default() };
    if let Some(path) = path(lines.iter().copied()) {
        borrow(pixmap).stroke_path(&path, &paint(color), &stroke, Transform::identity(), None);
    }
}

fn fill_path(pixmap: &mut Pixmap, path: Option<Path>, color: Color) {
    if let Some(path) = path {
        let rule = FillRule::EvenOdd;
        borrow(pixmap).fill_path(&path, &paint(color), rule, Transform::identity(), None);
    }
}

fn path(lines: impl Iterator<Item = [Vec2; 2]>) -> Option<Path> {
    let (mut path, mut pen) = (PathBuilder::new(), None);
    for [from, to] in lines {
        if pen.replace(to) != Some(from) {
            path.move_to(from.x, from.y);
        }
        path.line_to(to.x, to.y);
    }
    path.finish()
}

fn paint(Color { r, g, b, a }: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, a);
    paint
}

fn borrow(pixmap: &mut Pixmap) -> PixmapMut<'_> {
    let (width, height) = (pixmap.width as u32, pixmap.height as u32);
    PixmapMut::from_bytes(pixmap.all_mut().as_flattened_mut(), width, height).expect("a valid size")
}
