//! Flights, against the closed forms of free fall, bounces and friction.

use math101_collide::prelude::*;
use math101_collide::{Flight, Projectile, WorldError};

use crate::common::{Rng, block, bodies};
use crate::forms::{Placement, placements};

const GRAVITY: f32 = 30.0;

struct Ball {
    place: Placement,
    projectile: Projectile,
    shape: Shape,
    position: Vec2,
    velocity: Vec2,
}

impl Ball {
    fn new(
        place: Placement,
        shape: &Shape,
        [restitution, friction]: [f32; 2],
        at: Vec2,
        velocity: Vec2,
    ) -> Self {
        let projectile = Projectile::new(place.vector(vec2(0.0, -GRAVITY)))
            .restitution(restitution)
            .friction(friction);
        Self {
            place,
            projectile,
            shape: place.body(shape.clone()),
            position: place.point(at),
            velocity: place.vector(velocity),
        }
    }

    fn fly(&mut self, world: &World<()>, seconds: f32) -> Flight {
        let flight = self
            .projectile
            .fly(world, &self.shape, self.position, self.velocity, seconds, Filter::SOLID)
            .unwrap();
        (self.position, self.velocity) = (flight.position, flight.velocity);
        flight
    }

    /// Flies until it rests, which must then hold to the bit.
    #[track_caller]
    fn come_to_rest(&mut self, world: &World<()>) {
        let rest = (0..3000).map(|_| self.fly(world, 1.0 / 60.0)).find(|flight| flight.is_resting);
        let rest = rest.unwrap_or_else(|| {
            panic!("{:?} is restless at {}, {}", self.shape, self.at(), self.velocity)
        });
        for flight in (0..20).map(|_| self.fly(world, 1.0 / 60.0)) {
            assert!(flight.is_resting && flight.impact_speed == 0.0 && !flight.hits().is_empty());
            assert_eq!((flight.position, flight.velocity), (rest.position, Vec2::ZERO));
        }
    }

    fn at(&self) -> Vec2 {
        self.place.in_level(self.position)
    }
}

fn for_each_ball(level: &[Shape], play: impl Fn(&World<()>, Placement, &Shape)) {
    for place in placements(1.0) {
        for (form, shape) in place.parts(level).iter().zip(&bodies(0.5)) {
            println!("{}: {shape:?}", form.name);
            play(&form.world, place, shape);
        }
    }
}

fn floor() -> Shape {
    block((-99.0, -1.0), (99.0, -0.25)).into()
}

#[test]
fn a_bounce_rises_by_the_square_of_its_restitution() {
    for_each_ball(&[floor()], |world, place, shape| {
        for (restitution, seconds) in [(0.5, 1.0 / 60.0), (0.8, 1.0 / 20.0), (1.0, 1.0 / 60.0)] {
            let mut ball = Ball::new(place, shape, [restitution, 0.0], vec2(0.0, 5.0), Vec2::X);
            let (mut height, mut bounces) = (5.0, 0);
            while bounces < 3 {
                let flight = ball.fly(world, seconds);
                if !flight.hits().is_empty() {
                    let speed = flight.impact_speed / place.length(1.0);
                    assert!(
                        (speed * speed / (2.0 * GRAVITY) - height).abs() < 0.01,
                        "{speed} from {height}"
                    );
                    (height, bounces) = (height * restitution * restitution, bounces + 1);
                }
            }
        }
    });
}

#[test]
fn friction_stops_it_where_the_formula_says() {
    for_each_ball(&[floor()], |world, place, shape| {
        let mut ball = Ball::new(place, shape, [0.5, 0.2], vec2(0.0, 0.001), vec2(6.0, 0.0));
        ball.come_to_rest(world);
        assert!(
            ball.at().abs_diff_eq(vec2(36.0 / (2.0 * 0.2 * GRAVITY), 0.0), 0.01),
            "{}",
            ball.at()
        );
    });
}

#[test]
fn it_rolls_down_a_slope_that_friction_cannot_hold_it_on() {
    let ramp = Polygon::new(&[vec2(-40.0, -20.0), vec2(40.0, -20.0), vec2(40.0, 20.0)]).unwrap();
    for_each_ball(&[ramp.into()], |world, place, shape| {
        Ball::new(place, shape, [0.3, 0.55], Vec2::Y, Vec2::ZERO).come_to_rest(world);
        let mut ball = Ball::new(place, shape, [0.0, 0.25], vec2(0.0, 0.4), Vec2::ZERO);
        let speeds = [0; 2].map(|_| {
            (0..60).map(|_| ball.fly(world, 1.0 / 60.0)).last().unwrap().velocity.length()
        });
        let expected = GRAVITY * (1.0 - 0.25 * 2.0) / 5.0_f32.sqrt();
        assert!(
            ((speeds[1] - speeds[0]) / place.length(1.0) - expected).abs() < 0.05,
            "{speeds:?}"
        );
    });
}

#[test]
fn it_comes_to_rest_in_any_valley() {
    for (left, right) in [(0.25, 0.2), (0.5, 0.3), (1.0, 1.0), (4.0, 0.4), (6.0, 6.0), (0.6, 99.0)]
    {
        let sides = [vec2(-1.0, left), vec2(1.0, right)]
            .map(|end| Segment::new(Vec2::ZERO, end.normalize() * 30.0).into());
        for_each_ball(&sides, |world, place, shape| {
            for material in [[0.0, 0.05], [0.5, 0.2], [0.8, 0.05], [0.3, 0.0]] {
                println!("{left} {right} {material:?}");
                Ball::new(place, shape, material, vec2(-0.3, 5.0), Vec2::NEG_X).come_to_rest(world);
            }
        });
    }
}

#[test]
fn it_never_leaves_a_room_and_never_gains_energy() {
    let mut rng = Rng::new(61);
    for _ in 0..150 {
        let mut outline = rng.star(12, 2.0, 8.0);
        outline.push(outline[0]);
        let place = rng.pick(&placements(1.0));
        let (form, shape) =
            (place.polyline(&outline).swap_remove(rng.0.usize(..4)), rng.pick(&bodies(0.4)));
        let material = [rng.pick(&[0.0, 0.6, 1.0]), rng.pick(&[0.0, 0.3])];
        let velocity = rng.point(1.0) * rng.pick(&[3.0, 30.0, 5000.0]);
        let mut ball = Ball::new(place, &shape, material, Vec2::ZERO, velocity);
        let energy = |ball: &Ball| {
            (ball.velocity / place.length(1.0)).length_squared() / 2.0 + GRAVITY * ball.at().y
        };
        let start = energy(&ball);
        for _ in 0..300 {
            let flight = ball.fly(&form.world, 1.0 / 60.0);
            let nearest = form.world.nearest(&ball.shape.at(ball.position), 0.0, Filter::SOLID);
            assert!(outline_contains(&outline, ball.at()) && !flight.crushed, "{}", form.name);
            assert!(
                nearest.is_none_or(|own| own.distance > -place.length(0.0002)),
                "{}",
                form.name
            );
            assert!(
                energy(&ball) < start * 1.001 + 2.0,
                "{}: {} from {start}",
                form.name,
                energy(&ball)
            );
        }
    }
}

#[test]
fn it_rides_a_lift_and_lands_on_a_one_way_platform() {
    for place in placements(1.0) {
        let mut world = World::new();
        let lift = world.insert(place.one_way(place.collider(floor())), ()).unwrap();
        let mut ball =
            Ball::new(place, &bodies(0.5)[1], [0.4, 0.3], vec2(0.0, -2.0), vec2(0.0, 14.0));
        ball.come_to_rest(&world);
        for frame in 1..=20_u8 {
            let offset = vec2(0.1, 0.2) * f32::from(frame);
            world.set_pose(lift, Pose::new(place.point(offset), place.pose.rotation)).unwrap();
            assert_eq!(ball.fly(&world, 1.0 / 60.0).hits()[0].collider, lift);
        }
        assert!(ball.at().abs_diff_eq(vec2(2.0, 4.0), 0.004), "{}", ball.at());
    }
}

#[test]
fn without_gravity_it_is_reflected() {
    let mut world = World::new();
    let wall = world.insert(Collider::new(block((5.0, -99.0), (5.01, 99.0))), ()).unwrap();
    let (mut puck, shape) =
        (Projectile::new(Vec2::ZERO).restitution(1.0).friction(0.0), Circle::new(Vec2::ZERO, 1.0));
    let flight = puck.fly(&world, &shape, Vec2::ZERO, vec2(10.0, 3.0), 1.0, Filter::SOLID).unwrap();
    assert!(flight.position.abs_diff_eq(vec2(-2.0, 3.0), 0.003), "{flight:?}");
    assert_eq!(
        (flight.velocity, flight.impact_speed, flight.hits()[0].collider),
        (vec2(-10.0, 3.0), 10.0, wall)
    );
}

#[test]
fn bad_input_names_its_cause() {
    let (world, ball) = (World::<()>::new(), Circle::new(Vec2::ZERO, 1.0));
    let fly = |gravity, shape: &Circle, position, velocity, seconds| {
        Projectile::new(gravity)
            .fly(&world, shape, position, velocity, seconds, Filter::SOLID)
            .map(|own| own.position)
    };
    let (zero, nan) = (Vec2::ZERO, Vec2::NAN);
    assert_eq!(fly(zero, &ball, nan, zero, 1.0), Err(WorldError::PoseNotFinite));
    assert_eq!(fly(zero, &Circle::new(nan, 1.0), zero, zero, 1.0), Err(WorldError::ShapeNotFinite));
    for (gravity, velocity, seconds) in
        [(nan, zero, 1.0), (zero, nan, 0.0), (zero, zero, f32::NAN), (zero, Vec2::X, f32::INFINITY)]
    {
        assert_eq!(fly(gravity, &ball, zero, velocity, seconds), Err(WorldError::MotionNotFinite));
    }
    assert_eq!(fly(Vec2::Y, &ball, Vec2::X, Vec2::X, -1.0), Ok(Vec2::X));
}
