//! No function gives NaN for finite input, however odd, and none panics on input that is not
//! finite.

use math101_core::prelude::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::seeded;

/// The result of every function for these numbers, as text.
fn results(numbers: [f32; 12]) -> Vec<String> {
    let [a, b, c, d] = [0, 2, 4, 6].map(|i| vec2(numbers[i], numbers[i + 1]));
    let [.., w, x, y, z] = numbers;
    let (turn, area) = (Rot2::from_angle(x), Aabb::from_corners(c, d));
    let (curve, arch) = (CubicBezier::new(a, b, c, d), QuadraticBezier::new(a, b, c));
    let (sun, jump) = (Attractor::new(a, x, y), Jump::new(x, y).tap_height(z).held_height(w));
    let mut camera = Camera::new(vec2(320.0, 180.0));
    (camera.center, camera.zoom) = (a, z.abs().max(1e-3));
    camera.follow(b, c, x, y);
    camera.keep_inside(&area);

    macro_rules! each {
        ($($call:expr),* $(,)?) => { vec![$(format!("{} = {:?}", stringify!($call), $call)),*] };
    }
    each![
        (wrap_angle(x), shortest_turn(x, y), lerp_angle(x, y, z), turn_towards(x, y, z)),
        (angle_between(a, b), heading(a), bearing(a), from_bearing(x), Polar::from(a)),
        (direction_to(a, b), snap_direction(a, x as u32), rotate_about(a, b, turn)),
        (Pose::new(a, turn).lerp(b.into(), y), turn.turn_towards(Rot2::from_direction(a), y)),
        (Pose::new(a, turn).with_scale(b), Pose::from_affine(Affine2::from_cols(a, b, c))),
        Capsule::new(a, b, y).transformed(Pose::new(c, turn).with_scale(d)),
        two_bone_ik(a, x, y, b, Side::Left),
        Ease::ALL.iter().map(|ease| ease.at(x)).collect::<Vec<_>>(),
        (curve.at(x), curve.velocity(x), curve.tangent(x), curve.split(x), curve.bounds()),
        (curve.length(), curve.nearest(vec2(x, y)), curve.steps(3).collect::<Vec<_>>()),
        (arch.split(x), arch.track().at(x), arch.flatten(y).iter().find(|point| point.is_nan())),
        CatmullRom::closed(&[a, b, c]).map(|path| (path.at(x), path.tangent(x), path.nearest(d))),
        (accelerate(a, b, c, x), bounce(a, b, x)),
        (sun.acceleration(b), sun.orbit_speed(z), sun.step(b, c, z)),
        (Friction::new(x).step(a, b, z), Friction::with_drag(x, y).step(a, b, z)),
        (jump.speed(), jump.gravity(), [true, false].map(|held| jump.step(a.x, a.y, held, b.y))),
        (launch_in_time(a, b, c, x), launch_at_speed(a, b, c, x)),
        (move_towards(a, b, x), smooth_towards(a, b, x, y), Spring::new(x, y).step(a, b, c, z)),
        (seek(a, x, b), flee(a, x, b), arrive(a, x, b, y), pursue(a, x, b, c)),
        (intercept(a, x, b, c), closest_approach(a, b, c, d)),
        (WrapAround::new(area).wrap(a), WrapAround::new(area).offset(a, b), tile_and_offset(a, b)),
        camera.snapped(),
    ]
}

fn finite() -> impl Strategy<Value = f32> {
    let sizes = [0.0, 0.0, 1.0, 1.0, 1e-45, 1e-20, 1e20, f32::MAX];
    prop_oneof![-3.0_f32..3.0, select(sizes.to_vec()), select(sizes.map(|size| -size).to_vec())]
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn finite_input_gives_no_nan(numbers in proptest::array::uniform12(finite())) {
        prop_assert_eq!(results(numbers).into_iter().find(|result| result.contains("NaN")), None);
    }
}

#[test]
fn non_finite_input_does_not_panic_or_hang() {
    for (index, bad) in
        (0..12).flat_map(|i| [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].map(|bad| (i, bad)))
    {
        let mut numbers = [1.0, 2.0, -3.0, 0.5, 4.0, 1.5, -2.0, 3.0, 2.5, 0.3, 0.7, 1.2];
        let before = results(numbers);
        numbers[index] = bad;
        assert_ne!(results(numbers), before);
    }
}
