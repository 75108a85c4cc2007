use glam::{DVec2, Vec2};
use math101_core::raw::View;
use math101_core::{Circle, Convex};

use crate::clip::Viewport;
use crate::flatten::flatten;
use crate::projection::Projection;
use crate::{Canvas, Color, Stroke, TextStyle, raster};

/// Draws on a [`Canvas`], anti-aliased, in world or in screen coordinates.
///
/// Widths and sizes are in screen units either way, so they don't change with the zoom. What is
/// off screen is skipped, and so is anything with a NaN or an infinity in it.
#[doc(alias("Gizmos", "b2DebugDraw", "debug_draw"))]
#[derive(Debug)]
pub struct Painter<'a> {
    canvas: &'a mut Canvas,
    projection: Projection,
}

impl<'a> Painter<'a> {
    pub(crate) const fn new(canvas: &'a mut Canvas, projection: Projection) -> Self {
        Self { canvas, projection }
    }

    /// A dot, `diameter` screen units across.
    pub fn point(&mut self, position: Vec2, diameter: f32, color: Color) {
        let center = self.projection.point(position).as_vec2() / self.canvas.density;
        self.canvas.screen().fill(&Circle::new(center, diameter / 2.0), color);
    }

    /// A straight line.
    #[doc(alias("DrawLine", "draw_line", "line_2d"))]
    pub fn line(&mut self, from: Vec2, to: Vec2, stroke: impl Into<Stroke>) {
        self.polyline(&[from, to], stroke);
    }

    /// Lines from each point to the next.
    #[doc(alias("draw_polyline", "linestrip_2d"))]
    pub fn polyline(&mut self, points: &[Vec2], stroke: impl Into<Stroke>) {
        self.stroke(&self.project(points), stroke.into());
    }

    /// A line with a head at `to`.
    #[doc(alias = "arrow_2d")]
    pub fn arrow(&mut self, from: Vec2, to: Vec2, stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        if !stroke.is_visible() {
            return;
        }
        let (tail, tip) = (self.projection.point(from), self.projection.point(to));
        let head = f64::from((6.0 + 2.5 * stroke.width) * self.canvas.density);
        let back = (tail - tip).clamp_length_max(head);
        let (neck, barb) = (tip + back, back.perp() * 0.42);
        self.stroke(&[tail, neck], stroke);
        self.fill_ring(vec![tip, neck + barb, neck - barb], stroke.color);
    }

    /// The inside of any shape. A segment has no inside, so draw it with
    /// [`outline`](Self::outline).
    #[doc(alias("draw_circle", "draw_rect"))]
    pub fn fill(&mut self, shape: &impl Convex, color: Color) {
        self.fill_view(&shape.view(), color);
    }

    /// The edge of any shape.
    #[doc(alias("stroke", "wireframe"))]
    pub fn outline(&mut self, shape: &impl Convex, stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        let ring = flatten(&shape.view(), &self.projection, self.viewport(stroke.width));
        self.stroke_ring(ring, stroke);
    }

    /// The inside of an outline, which may be concave. If it crosses itself, it is filled by the
    /// even-odd rule.
    #[doc(alias = "draw_colored_polygon")]
    pub fn fill_points(&mut self, outline: &[Vec2], color: Color) {
        self.fill_ring(self.project(outline), color);
    }

    /// Lines from each point to the next, and from the last to the first.
    pub fn outline_points(&mut self, outline: &[Vec2], stroke: impl Into<Stroke>) {
        self.stroke_ring(self.project(outline), stroke.into());
    }

    /// Unrotated text, of one or more lines. Sizes over 2,048 pixels are not drawn.
    #[doc(alias("draw_string", "draw_text"))]
    pub fn text(&mut self, position: Vec2, text: &str, style: impl Into<TextStyle>) {
        let (style, canvas): (TextStyle, _) = (style.into(), &mut *self.canvas);
        let before_anchor = style.measure(text) * style.anchor * canvas.density;
        let corner = self.projection.point(position).as_vec2() - before_anchor;
        canvas.glyphs.draw(
            &mut canvas.pixmap,
            corner,
            text,
            style.size * canvas.density,
            style.color,
        );
    }

    fn project(&self, points: &[Vec2]) -> Vec<DVec2> {
        points.iter().map(|&point| self.projection.point(point)).collect()
    }

    fn pixel_width(&self, stroke_width: f32) -> f32 {
        (stroke_width * self.canvas.density).clamp(0.0, 4.0 * Canvas::LONGEST_SIDE as f32)
    }

    fn viewport(&self, stroke_width: f32) -> Viewport {
        let margin = 2.0 + self.pixel_width(stroke_width) / 2.0;
        Viewport::new(self.canvas.width(), self.canvas.height(), margin.into())
    }

    fn fill_view(&mut self, shape: &View<'_>, color: Color) {
        if !raster::fill_small(&mut self.canvas.pixmap, shape, &self.projection, color) {
            self.fill_ring(flatten(shape, &self.projection, self.viewport(0.0)), color);
        }
    }

    fn fill_ring(&mut self, ring: Vec<DVec2>, color: Color) {
        let ring = Viewport::new(self.canvas.width(), self.canvas.height(), 0.0).clip_ring(ring);
        let ring: Vec<Vec2> = ring.iter().map(|point| point.as_vec2()).collect();
        raster::fill(&mut self.canvas.pixmap, &mut self.canvas.scanline, &ring, color);
    }

    fn stroke_ring(&mut self, mut ring: Vec<DVec2>, stroke: Stroke) {
        ring.extend(ring.first().copied());
        self.stroke(&ring, stroke);
    }

    fn stroke(&mut self, points: &[DVec2], stroke: Stroke) {
        let Stroke { color, width } = stroke;
        if !(stroke.is_visible() && points.iter().all(|point| point.is_finite())) {
            return;
        }
        let (viewport, radius) = (self.viewport(width), self.pixel_width(width) / 2.0);
        let lines = points.windows(2).filter_map(|line| viewport.clip_line(line[0], line[1]));
        let lines: Vec<[Vec2; 2]> =
            lines.map(|(from, to)| [from.as_vec2(), to.as_vec2()]).collect();
        raster::stroke(&mut self.canvas.pixmap, &mut self.canvas.scanline, &lines, radius, color);
    }
}
