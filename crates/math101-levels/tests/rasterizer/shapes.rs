//! Random shapes, as Tiled's XML and as outlines to paint.

use fastrand::Rng;
use math101_collide::prelude::*;

pub(crate) struct Drawn {
    pub(crate) position: Vec2,
    pub(crate) degrees: i32,
    /// Its size attributes, and then the element inside.
    xml: (String, String),
    /// From its position, before it is turned.
    pub(crate) outline: Vec<Vec2>,
}

fn towards(turns: f32) -> Vec2 {
    Rot2::from_angle(turns * std::f32::consts::TAU).direction()
}

impl Drawn {
    pub(crate) fn polygon(position: Vec2, points: Vec<Vec2>, tag: &str) -> Self {
        let text: Vec<String> =
            points.iter().map(|point| format!("{},{}", point.x, point.y)).collect();
        let xml = (String::new(), format!(r#"<{tag} points="{}"/>"#, text.join(" ")));
        Self { position, degrees: 0, xml, outline: points }
    }

    /// A rectangle, an ellipse, a capsule or a concave polygon, of up to `most` in size.
    pub(crate) fn random(rng: &mut Rng, position: Vec2, most: Vec2, has_ellipses: bool) -> Self {
        let size = (most * (0.5 + 0.5 * vec2(rng.f32(), rng.f32()))).round();
        let size = if rng.u8(..4) == 0 { Vec2::splat(size.min_element()) } else { size };
        let ring = (0..64).map(|step| towards((step as f32 + 0.5) / 64.0));
        let (inside, outline): (_, Vec<Vec2>) = match rng.u8(..5) {
            0 if has_ellipses => ("<ellipse/>", ring.map(|way| (way + 1.0) * size / 2.0).collect()),
            1 if has_ellipses && crate::is_new() => {
                let radius = size.min_element() / 2.0;
                let place =
                    |way: Vec2| size / 2.0 + way.signum() * (size / 2.0 - radius) + way * radius;
                ("<capsule/>", ring.map(place).collect())
            }
            0..3 => ("", Aabb::from_min_size(Vec2::ZERO, size).corners().to_vec()),
            _ => {
                let count = rng.u8(4..9);
                let way = |step: u8| {
                    towards(f32::from(step) / f32::from(count)) * (0.55 + 0.45 * rng.f32())
                };
                let points = (0..count).map(way).map(|way| ((way + 1.0) * size).round() / 2.0);
                return Self::polygon(position, points.collect(), "polygon");
            }
        };
        let xml = (format!(r#"width="{}" height="{}""#, size.x, size.y), inside.to_owned());
        Self { position, degrees: 0, xml, outline }
    }

    /// `attributes` come first.
    pub(crate) fn xml(&self, attributes: &str) -> String {
        let (Self { position: Vec2 { x, y }, degrees, .. }, (size, inside)) = (self, &self.xml);
        format!(
            r#"<object {attributes} x="{x}" y="{y}" rotation="{degrees}" {size}>{inside}</object>"#
        )
    }
}

pub(crate) fn angle(rng: &mut Rng) -> i32 {
    [0, 0, 90, 180, -90, rng.i32(-200..400)][rng.usize(..6)]
}
