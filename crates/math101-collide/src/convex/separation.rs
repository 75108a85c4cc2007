use math101_core::Vec2;

/// How far apart two shapes are: the result of [`separation()`](crate::separation()).
#[doc(alias("ClosestPoints", "b2DistanceOutput", "ColliderDistance2D"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Separation {
    /// The gap between the shapes. Where they overlap, minus the shortest move that parts them.
    pub distance: f32,
    /// The unit vector from the first shape towards the second.
    pub normal: Vec2,
    /// The first shape's closest point; its deepest, where they overlap.
    pub point_a: Vec2,
    /// The same for the second shape: `point_a + normal * distance`.
    pub point_b: Vec2,
    /// The piece or tile of the second shape, or of the only one that has parts. Otherwise 0.
    pub part: u32,
}

impl Separation {
    pub(crate) const UNKNOWN: Self = Self {
        distance: f32::NAN,
        normal: Vec2::Y,
        point_a: Vec2::NAN,
        point_b: Vec2::NAN,
        part: 0,
    };
}
