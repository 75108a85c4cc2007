//! One level in each form that a game might choose, and in several places.

use math101_collide::glam::Affine2;
use math101_collide::prelude::*;

/// Takes a level that is written with y up into the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    scale: Vec2,
    pub(crate) pose: Pose,
}

/// As it is, mirrored, with y down, scaled, turned, and far from the origin. `unit` is a tile's size.
pub(crate) fn placements(unit: f32) -> [Placement; 8] {
    let turned = |angle: f32| Pose::new(vec2(3.0, -7.0) * unit, Rot2::from_angle(angle));
    [
        (Vec2::ONE, Pose::IDENTITY),
        (vec2(-1.0, 1.0), Pose::IDENTITY),
        (vec2(32.0, -32.0), vec2(300.0, 300.0).into()),
        (Vec2::splat(0.03), Pose::IDENTITY),
        (Vec2::ONE, Pose::new(Vec2::ZERO, Rot2::from_direction(Vec2::Y))),
        (Vec2::ONE, turned(0.7)),
        (vec2(-1.7, 1.7), turned(4.0)),
        (Vec2::ONE, (vec2(500.0, -300.0) * unit).into()),
    ]
    .map(|(scale, pose)| Placement { scale, pose })
}

impl Placement {
    pub(crate) fn length(&self, length: f32) -> f32 {
        length * self.scale.x.abs()
    }

    pub(crate) fn vector(&self, vector: Vec2) -> Vec2 {
        self.pose.rotation * (vector * self.scale)
    }

    pub(crate) fn direction(&self, direction: Vec2) -> Vec2 {
        self.vector(direction).normalize()
    }

    pub(crate) fn tilted(&self, point: Vec2, angle: f32) -> Pose {
        Pose::new(
            self.point(point),
            Rot2::from_angle(angle * (self.scale.x * self.scale.y).signum()),
        )
    }

    pub(crate) fn point(&self, point: Vec2) -> Vec2 {
        self.pose.transform_point(point * self.scale)
    }

    /// The inverse of `point`.
    pub(crate) fn in_level(&self, point: Vec2) -> Vec2 {
        self.pose.inverse_transform_point(point) / self.scale
    }

    /// Scaled and turned, to be put `.at(self.point(..))`.
    pub(crate) fn body(&self, shape: impl Into<Shape>) -> Shape {
        let (shape, turn) = (self.scaled(&shape.into()), Pose::new(Vec2::ZERO, self.pose.rotation));
        if turn == Pose::IDENTITY { shape } else { shape.transformed(turn).unwrap() }
    }

    fn scaled(&self, shape: &Shape) -> Shape {
        shape.transformed(Affine2::from_scale(self.scale)).unwrap()
    }

    pub(crate) fn collider(&self, shape: impl Into<Shape>) -> Collider {
        Collider::new(self.scaled(&shape.into())).at(self.pose)
    }

    pub(crate) fn one_way(&self, collider: Collider) -> Collider {
        collider.one_way(Vec2::Y * self.scale.signum())
    }

    /// Convex parts as a compound, and as loose colliders in either order.
    pub(crate) fn parts(&self, parts: &[Shape]) -> Vec<Form> {
        let compound = Compound::new(parts.iter().map(|part| self.scaled(part))).unwrap();
        let loose = parts.iter().map(|part| self.collider(part.clone()));
        vec![
            self.form("compound", [Collider::new(compound).at(self.pose)]),
            self.form("loose", loose.clone()),
            self.form("loose, last first", loose.rev()),
        ]
    }

    pub(crate) fn outline(&self, points: &[Vec2]) -> Form {
        let points: Vec<Vec2> = points.iter().map(|point| point * self.scale).collect();
        self.form(
            "outline",
            [Collider::new(Compound::from_outline(&points, &[]).unwrap()).at(self.pose)],
        )
    }

    pub(crate) fn polyline(&self, points: &[Vec2]) -> Vec<Form> {
        let segments = points.windows(2).map(|ends| Segment::new(ends[0], ends[1]).into());
        let mut forms = self.parts(&segments.collect::<Vec<_>>());
        let points: Vec<Vec2> = points.iter().map(|point| point * self.scale).collect();
        forms.push(self.form(
            "polyline",
            [Collider::new(Compound::from_polyline(&points).unwrap()).at(self.pose)],
        ));
        forms
    }

    /// One grid, and then the other forms of it. Its one-way tiles must face up.
    pub(crate) fn tiles(&self, grid: &TileGrid) -> Vec<Form> {
        let (columns, rows) = (grid.columns(), grid.rows());
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        let corners = cells.clone().filter(|(column, row)| column % 2 == 0 && row % 2 == 0);
        let chunks: Vec<_> = corners.map(|corner| self.chunk(grid, corner, (2, 2))).collect();
        let mut forms = vec![
            self.form("one grid", [self.chunk(grid, (0, 0), (columns, rows))]),
            self.form("chunks", chunks.iter().cloned()),
            self.form("chunks, last first", chunks.into_iter().rev()),
        ];
        let shapes = cells.filter_map(|(column, row)| {
            Some((grid.shape(column, row)?, grid.get(column, row)?.one_way_direction().is_some()))
        });
        if shapes.clone().any(|(_, is_one_way)| is_one_way) {
            let loose = shapes.map(|(shape, is_one_way)| match is_one_way {
                true => self.one_way(self.collider(shape)),
                false => self.collider(shape),
            });
            forms.extend([
                self.form("loose", loose.clone()),
                self.form("loose, last first", loose.rev()),
            ]);
        } else {
            forms.extend(self.parts(&shapes.map(|(shape, _)| shape).collect::<Vec<_>>()));
        }
        forms
    }

    fn chunk(&self, grid: &TileGrid, (x, y): (u32, u32), (columns, rows): (u32, u32)) -> Collider {
        let tile = |column: u32, row: u32| {
            let column = if self.scale.x < 0.0 { columns - 1 - column } else { column };
            let row = if self.scale.y < 0.0 { rows - 1 - row } else { row };
            let tile = grid.get(x + column, y + row).unwrap_or(Tile::EMPTY);
            let tile = if self.scale.x < 0.0 { tile.flip_x() } else { tile };
            if self.scale.y < 0.0 { tile.flip_y() } else { tile }
        };
        let size = grid.tile_size() * self.scale;
        let [first, last] =
            [(x, y), (x + columns, y + rows)].map(|(x, y)| vec2(x as f32, y as f32) * size);
        let chunk = TileGrid::from_fn(columns, rows, size.abs(), tile).unwrap();
        Collider::new(chunk).at(self.pose * Pose::from(first.min(last)))
    }

    pub(crate) fn form(&self, name: &str, colliders: impl IntoIterator<Item = Collider>) -> Form {
        let mut world = World::new();
        let ids: Vec<_> = colliders.into_iter().map(|own| world.insert(own, ()).unwrap()).collect();
        let name = format!(
            "{name}, scaled by {} and turned by {} at {}",
            self.scale,
            self.pose.rotation.angle(),
            self.pose.position
        );
        Form { name, world, only: (ids.len() == 1).then(|| ids[0]) }
    }
}

pub(crate) struct Form {
    pub(crate) name: String,
    pub(crate) world: World<()>,
    /// Its collider, if it has just one. The plain queries are then asked, and not the world's.
    only: Option<ColliderId>,
}

impl Form {
    pub(crate) fn lone_collider(&self) -> Option<(ColliderId, &Collider)> {
        Some((self.only?, self.world.collider(self.only?)?))
    }

    pub(crate) fn contacts(
        &self,
        body: &Shape,
        at: impl Into<Pose>,
        margin: f32,
    ) -> Vec<(ColliderId, Manifold)> {
        if let Some((id, solid)) = self.lone_collider() {
            return contacts_within(&body.at(at), solid, margin)
                .into_iter()
                .map(|own| (id, own))
                .collect();
        }
        let all = self.world.contacts_within(&body.at(at), margin, Filter::SOLID);
        all.into_iter().map(|own| (own.collider, own.manifold)).collect()
    }

    pub(crate) fn deepest(
        &self,
        body: &Shape,
        at: impl Into<Pose>,
        margin: f32,
    ) -> Option<Manifold> {
        match self.lone_collider() {
            Some((_, solid)) => contact_within(&body.at(at), solid, margin),
            None => Some(self.contacts(body, at, margin).first()?.1),
        }
    }

    /// The middle of a part in the world, which is the same in every form.
    pub(crate) fn middle(&self, id: ColliderId, part: u32) -> Vec2 {
        let collider = self.world.collider(id).unwrap();
        let middle = match collider.geometry() {
            math101_collide::Geometry::Compound(compound) => {
                compound.part(part).unwrap().centroid()
            }
            _ => match collider.grid() {
                Some(grid) => {
                    grid.cell(part).and_then(|(x, y)| grid.shape(x, y)).unwrap().centroid()
                }
                None => return collider.bounds().center(),
            },
        };
        collider.pose().transform_point(middle)
    }
}

/// Collects faults, so that one run shows how many of a kind are wrong.
#[derive(Default)]
pub(crate) struct Tally {
    count: u32,
    faults: Vec<String>,
}

impl Tally {
    pub(crate) fn check(&mut self, form: &Form, is_right: bool, details: impl FnOnce() -> String) {
        self.count += 1;
        if !is_right {
            self.faults.push(format!("{}: {}", form.name, details()));
        }
    }

    #[track_caller]
    pub(crate) fn finish(self) {
        let Self { count, faults } = self;
        assert!(count > 0, "nothing was checked");
        let some: Vec<&str> =
            faults.iter().step_by(faults.len() / 4 + 1).map(String::as_str).collect();
        assert!(faults.is_empty(), "{} of {count} are wrong:\n{}", faults.len(), some.join("\n"));
    }
}
