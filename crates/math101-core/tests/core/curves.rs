//! Curves against kurbo and dense sampling, and easings against their usual formulas.

use kurbo::{CubicBez, ParamCurve, ParamCurveDeriv, ParamCurveExtrema, Point, QuadBez};
use math101_core::PathError;
use math101_core::prelude::*;
use proptest::prelude::*;

use crate::{point, seeded};

fn to_kurbo(point: Vec2) -> Point {
    Point::new(point.x.into(), point.y.into())
}

fn from_kurbo(point: Point) -> Vec2 {
    vec2(point.x as f32, point.y as f32)
}

/// Small integer coordinates make cusps, loops, straight lines and repeated points.
fn control() -> impl Strategy<Value = Vec2> {
    prop_oneof![point(2.0), (-1..=1, -1..=1).prop_map(|(x, y)| ivec2(x, y).as_vec2())]
}

fn cubic() -> impl Strategy<Value = (CubicBezier, CubicBez)> {
    let cusp = Just([Vec2::ZERO, Vec2::ONE, Vec2::Y, Vec2::X]);
    prop_oneof![20 => [control(), control(), control(), control()], 1 => cusp].prop_map(
        |[a, b, c, d]| {
            (
                CubicBezier::new(a, b, c, d),
                CubicBez::new(to_kurbo(a), to_kurbo(b), to_kurbo(c), to_kurbo(d)),
            )
        },
    )
}

const SAMPLES: usize = 2000;

/// Points at even steps of `t`, and the distance along the curve to each.
fn samples(curve: &impl ParamCurve) -> Vec<(Vec2, f32)> {
    let at = |index: usize| curve.eval(index as f64 / SAMPLES as f64);
    let walk = |distance: &mut f64, index: usize| {
        *distance += at(index).distance(at(index.saturating_sub(1)));
        Some((from_kurbo(at(index)), *distance as f32))
    };
    (0..=SAMPLES).scan(0.0, walk).collect()
}

fn distance_to_polyline(point: Vec2, corners: &[Vec2]) -> f32 {
    let each = corners.windows(2).map(|edge| {
        let (to, along) = (point - edge[0], edge[1] - edge[0]);
        to.distance(along * (to.dot(along) / along.length_squared().max(1e-30)).clamp(0.0, 1.0))
    });
    each.fold(f32::MAX, f32::min)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_cubic_matches_kurbo((curve, peer) in cubic(), t in 0.0_f32..1.0) {
        prop_assert!(curve.at(t).abs_diff_eq(from_kurbo(peer.eval(t.into())), 1e-6));
        let velocity = from_kurbo(peer.deriv().eval(t.into()));
        prop_assert!(curve.velocity(t).abs_diff_eq(velocity, 1e-5));
        prop_assert!(curve.tangent(t).abs_diff_eq(velocity.normalize_or_zero(), 1e-5));
        let bounds = peer.bounding_box();
        prop_assert!(curve.bounds().min().abs_diff_eq(from_kurbo(bounds.origin()), 1e-6));
        prop_assert!(
            curve.bounds().max().abs_diff_eq(from_kurbo(Point::new(bounds.x1, bounds.y1)), 1e-6)
        );
        let (before, after) = curve.split(t);
        prop_assert!(before.at(0.5).abs_diff_eq(curve.at(t / 2.0), 1e-5));
        prop_assert!(after.at(0.5).abs_diff_eq(curve.at((1.0 + t) / 2.0), 1e-5));
    }

    #[test]
    fn a_quadratic_matches_kurbo(
        [a, b, c] in [control(), control(), control()],
        t in 0.0_f32..1.0,
    ) {
        let (curve, peer) =
            (QuadraticBezier::new(a, b, c), QuadBez::new(to_kurbo(a), to_kurbo(b), to_kurbo(c)));
        prop_assert!(curve.at(t).abs_diff_eq(from_kurbo(peer.eval(t.into())), 1e-6));
        prop_assert!(
            curve.bounds().min().abs_diff_eq(from_kurbo(peer.bounding_box().origin()), 1e-6)
        );
        prop_assert!(curve.split(t).1.at(0.5).abs_diff_eq(curve.at((1.0 + t) / 2.0), 1e-5));
        let length = samples(&peer)[SAMPLES].1;
        prop_assert!((curve.length() - length).abs() <= 1e-3 * length + 1e-9);
    }

    #[test]
    fn length_steps_and_travel_match_sampling((curve, peer) in cubic()) {
        let (samples, track) = (samples(&peer), curve.track());
        let within = 1e-3 * samples[SAMPLES].1 + 1e-9;
        prop_assert!((curve.length() - samples[SAMPLES].1).abs() <= within);
        prop_assert!(
            samples.iter().all(|&(point, distance)| track.at(distance).distance(point) <= within)
        );
        prop_assert_eq!(curve.steps(SAMPLES as u32).count(), samples.len());
        prop_assert!(
            curve
                .steps(SAMPLES as u32)
                .zip(&samples)
                .all(|(step, sample)| step.abs_diff_eq(sample.0, 1e-6))
        );
    }

    #[test]
    fn no_sample_is_nearer_than_the_nearest((curve, peer) in cubic(), from in control()) {
        let best =
            samples(&peer).iter().map(|sample| sample.0.distance(from)).fold(f32::MAX, f32::min);
        prop_assert!(curve.at(curve.nearest(from)).distance(from) <= best + 1e-6);
    }

    #[test]
    fn a_flattened_curve_stays_within_its_tolerance(
        (curve, peer) in cubic(),
        tolerance in 0.002_f32..0.5,
    ) {
        let corners = curve.flatten(tolerance);
        prop_assert_eq!((corners[0], corners[corners.len() - 1]), (curve.a, curve.d));
        prop_assert!(corners.len() < 130);
        prop_assert!(
            samples(&peer)
                .iter()
                .step_by(7)
                .all(|s| distance_to_polyline(s.0, &corners) <= tolerance)
        );
    }

    #[test]
    fn a_path_matches_barry_and_goldmans_pyramid(
        points in [point(9.0), point(9.0), point(9.0), point(9.0)],
        t in 0.0_f32..1.0,
    ) {
        let mut knots = [0.0; 4];
        (1..4).for_each(|i| knots[i] = knots[i - 1] + points[i].distance(points[i - 1]).sqrt());
        let time = knots[1] + (knots[2] - knots[1]) * t;
        let blend = |a: Vec2, b: Vec2, from: usize, to: usize| {
            a.lerp(b, (time - knots[from]) / (knots[to] - knots[from]))
        };
        let [a, b, c] = [0, 1, 2].map(|i| blend(points[i], points[i + 1], i, i + 1));
        let expected = blend(blend(a, b, 0, 2), blend(b, c, 1, 3), 1, 2);
        prop_assert!(CatmullRom::new(&points)?.at((1.0 + t) / 3.0).abs_diff_eq(expected, 1e-4));
        prop_assert!(CatmullRom::closed(&points)?.at((1.0 + t) / 4.0).abs_diff_eq(expected, 1e-4));
    }
}

#[test]
fn a_cusp_has_a_tangent_and_a_known_length() {
    let cusp = CubicBezier::new(Vec2::ZERO, Vec2::ONE, Vec2::Y, Vec2::X);
    assert_eq!((cusp.velocity(0.5), cusp.tangent(0.5)), (Vec2::ZERO, Vec2::NEG_Y));
    assert!((cusp.length() - (8_f32.sqrt() - 1.0)).abs() < 1e-4);
    assert!(cusp.flatten(0.0).len() < 10_000);
}

#[test]
fn a_path_takes_any_finite_points() {
    assert_eq!(CatmullRom::new(&[]), Err(PathError::Empty));
    assert_eq!(CatmullRom::closed(&[Vec2::X, Vec2::NAN]), Err(PathError::NotFinite { index: 1 }));
    assert_eq!(CatmullRom::closed(&[Vec2::X; 3]).unwrap().track().at(1.0), Vec2::X);
    assert_eq!(CatmullRom::closed(&[Vec2::ZERO, Vec2::X, Vec2::ZERO]).unwrap().length(), 2.0);
}

#[test]
fn easings_run_from_zero_to_one_without_a_jump() {
    for ease in Ease::ALL {
        assert_eq!([-5.0, 0.0, 1.0, 5.0].map(|t| ease.at(t)), [0.0, 0.0, 1.0, 1.0]);
        assert!(ease.at(1e-12).abs() < 1e-5 && (ease.at(1.0_f32.next_down()) - 1.0).abs() < 4e-4);
        let at = |step: u16| ease.at(f32::from(step) / 10_000.0);
        assert!((0..10_000).all(|step| (at(step + 1) - at(step)).abs() < 0.015), "{ease:?}");
    }
}

#[test]
fn easings_have_their_usual_values() {
    use Ease::*;
    for (ease, at_a_quarter) in [
        (Smoothstep, 0.15625),
        (Smootherstep, 0.1035),
        (QuadIn, 0.0625),
        (CubicOut, 0.5781),
        (QuartInOut, 0.03125),
        (QuintOut, 0.7627),
        (SineInOut, 0.1464),
        (ExpoOut, 0.8232),
        (CircOut, 0.6614),
        (BackIn, -0.0641),
        (ElasticOut, 0.9116),
        (BounceOut, 0.4727),
        (BounceIn, 0.0273),
    ] {
        assert!((ease.at(0.25) - at_a_quarter).abs() < 1e-3, "{ease:?}");
    }
}
