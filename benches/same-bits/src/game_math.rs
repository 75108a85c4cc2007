//! Core's game math.

use math101_core::prelude::*;

use crate::Script;

pub(crate) fn game_math(script: &mut Script) {
    let mut pose = Pose::IDENTITY;
    for _ in 0..500 {
        let [a, b, c, d] = [(); 4].map(|()| script.point(10.0));
        let (t, angle) = (script.number().abs(), 50.0 * script.number());

        script.record((wrap_angle(angle), lerp_angle(a.x, angle, t), turn_towards(a.x, angle, t)));
        script.record((
            heading(a),
            bearing(a),
            angle_between(a, b),
            snap_direction(a, 8),
            Polar::from(a),
        ));
        pose = pose * script.pose(1.0);
        script.record((pose, pose.lerp(a.into(), t), two_bone_ik(a, 6.0, 5.0, b, Side::Left)));
        script.record(slerp(
            turn_about_axis(a.extend(1.0), t),
            turn_about_axis(b.extend(2.0), angle),
            t,
        ));

        let scaled = Aabb::from_corners(a, b).transformed(pose.with_scale(c));
        script.record((scaled, Pose::from_affine(pose.into())));

        let curve = CubicBezier::new(a, b, c, d);
        script.record((curve.at(t), curve.length(), curve.bounds(), curve.nearest(pose.position)));
        script.record(CatmullRom::new(&[a, b, c, d]).map(|path| path.track().at(20.0 * t)));
        script.record(
            [Ease::SineInOut, Ease::ExpoOut, Ease::ElasticOut, Ease::BounceIn]
                .map(|ease| ease.at(t)),
        );

        script.record((accelerate(a, b, c, t), Friction::with_drag(2.0, 0.1).step(a, b, t)));
        script.record((
            Attractor::new(c, 50.0, 1.0).step(a, b, t),
            Jump::new(2.0, 0.4).step(a.y, b.y, true, t),
        ));
        script.record((
            launch_at_speed(a, b, c, 15.0),
            intercept(a, 12.0, b, c),
            closest_approach(a, b, c, d),
        ));
        script.record((Spring::new(3.0, 2.0 * t).step(a, b, c, 0.1), smooth_towards(a, b, 0.3, t)));
        script.record((
            arrive(a, 3.0, b, 5.0),
            tile_and_offset(a, Vec2::splat(0.7)),
            ByteAngle::from_radians(angle),
        ));

        let mut camera = Camera::new(vec2(320.0, 180.0));
        camera.rotation = pose.rotation;
        camera.follow(a, Vec2::ONE, 0.2, t);
        script.record(camera.snapped().world_to_screen(b));
    }
}
