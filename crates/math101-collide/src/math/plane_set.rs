use math101_core::Vec2;
use math101_core::glam::DVec2;

/// Up to `N` contact planes, each as its normal and a penetration depth. It allocates nothing.
#[derive(Clone, Copy)]
pub(crate) struct PlaneSet<const N: usize> {
    planes: [(Vec2, f32); N],
    count: usize,
}

impl<const N: usize> PlaneSet<N> {
    pub(crate) const EMPTY: Self = Self { planes: [(Vec2::ZERO, 0.0); N], count: 0 };

    pub(crate) fn planes(&self) -> &[(Vec2, f32)] {
        &self.planes[..self.count]
    }

    /// Keeps the deepest plane for each normal. A full set drops its shallowest.
    pub(crate) fn add(&mut self, normal: Vec2, depth: f32) {
        let same = self.planes().iter().position(|plane| plane.0 == normal);
        let shallowest =
            || (0..self.count).min_by(|&a, &b| self.planes[a].1.total_cmp(&self.planes[b].1));
        match same.or_else(|| shallowest().filter(|_| self.count == N)) {
            Some(index) if depth > self.planes[index].1 => self.planes[index] = (normal, depth),
            Some(_) => {}
            None => {
                self.planes[self.count] = (normal, depth);
                self.count += 1;
            }
        }
    }

    pub(crate) fn deepest(&self) -> f32 {
        self.planes().iter().map(|plane| plane.1).fold(f32::MIN, f32::max)
    }

    /// The shortest push, of at most `limit`, that leaves `gap` to every plane, give or take
    /// `slack`.
    ///
    /// The answer lies on one plane or where two meet, so this tries all of those.
    pub(crate) fn shortest_push(&self, gap: f32, slack: f32, limit: f32) -> Option<Vec2> {
        let lines = || {
            self.planes().iter().map(|&(normal, depth)| (normal.as_dvec2(), f64::from(depth + gap)))
        };
        let singles = lines().map(|(normal, need)| normal * need);
        let corners = lines().enumerate().flat_map(|(index, (a, need_a))| {
            lines()
                .take(index)
                .map(move |(b, need_b)| (a.perp() * need_b - b.perp() * need_a) / a.perp_dot(b))
        });
        let is_enough = |push: &DVec2| {
            push.length() <= f64::from(limit)
                && lines().all(|(normal, need)| normal.dot(*push) >= need - f64::from(slack))
        };
        let pushes = singles.chain(corners).filter(is_enough);
        // The last part of the key makes the choice independent of the order of the planes.
        let key = |push: &DVec2| {
            (push.length().to_bits(), (push.x + 0.0).to_bits(), (push.y + 0.0).to_bits())
        };
        pushes.min_by_key(key).map(|push| push.as_vec2())
    }
}
