//! A frame of the Bevy plug-in, beside the same frame of a bare `World` and of avian2d.

#[cfg(feature = "avian")]
mod avian;
mod game;
#[allow(dead_code, reason = "the world's benchmark uses the rest")]
#[path = "../../world/scene.rs"]
mod scene;

use std::hint::black_box;
use std::time::{Duration, Instant};

use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use game::{Layout, Pass};
use math101_bevy::prelude::*;
use scene::{FRAMES, Kind, Scene};

/// The layer of what stands still. It does not meet itself.
const SCENERY: u32 = 2;

fn bare(scene: &Scene) -> Pass<'_> {
    let (mut world, ids) = scene.world();
    for &id in &ids[scene.frames[0].len()..] {
        world.set_layers(id, SCENERY, !SCENERY).unwrap();
    }
    world.update();
    let mut touching = world.touching().count() as i64;
    Box::new(move || {
        for poses in &scene.frames {
            ids.iter().zip(poses).for_each(|(&id, &pose)| world.set_pose(id, pose).unwrap());
            let is_start = |kind| kind == math101_collide::EventKind::Began;
            touching += world
                .update()
                .iter()
                .map(|own| if is_start(own.kind) { 1 } else { -1 })
                .sum::<i64>();
        }
        touching
    })
}

fn plug_in(scene: &Scene, layout: Layout) -> Pass<'_> {
    let app = game::app::<Transform, _>(
        scene,
        layout,
        CollisionPlugin::default(),
        |entity, shape, moves| {
            let layers = if moves {
                CollisionLayers::DEFAULT
            } else {
                CollisionLayers::new(SCENERY, !SCENERY)
            };
            entity.insert((Collider::from(shape.clone()), layers));
        },
    );
    game::play::<CollisionStart, CollisionEnd>(app)
}

/// What Bevy spends on the same entities without any collision.
fn bevy_alone(scene: &Scene, layout: Layout) -> Pass<'_> {
    #[derive(Message)]
    struct Never;
    let mut app = game::app::<Transform, _>(scene, layout, TransformPlugin, |_, _, _| {});
    app.add_message::<Never>();
    game::play::<Never, Never>(app)
}

/// The quickest frame of each in microseconds, and its touches. They take turns, so that other load
/// on the machine affects all alike.
fn race<const N: usize>(
    mut passes: [Option<Pass<'_>>; N],
    time: Duration,
) -> [Option<(f64, i64)>; N] {
    let (mut best, start): ([Option<(f64, i64)>; N], _) = ([None; N], Instant::now());
    for round in 0.. {
        for (pass, best) in passes.iter_mut().zip(&mut best) {
            let Some(pass) = pass else { continue };
            let start = Instant::now();
            let touches = black_box(pass());
            let micros = start.elapsed().as_secs_f64() * 1e6 / FRAMES as f64;
            *best = Some((best.map_or(micros, |(best, _)| micros.min(best)), touches));
        }
        if round > 0 && start.elapsed() > time {
            break;
        }
    }
    best
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let seconds: f32 = arguments.next().map_or(6.0, |own| own.parse().expect("seconds for a row"));
    let only = arguments.next().unwrap_or_default();
    let rows: [(&str, Kind, usize, usize, Layout); 10] = [
        ("10,000 moving circles", Kind::Circles, 10_000, 10_000, Layout::Alone),
        ("10,000 moving upright boxes", Kind::UprightBoxes, 10_000, 10_000, Layout::Alone),
        ("10,000 moving mixed shapes", Kind::Mixed, 10_000, 10_000, Layout::Alone),
        (
            "the same, each with a child that has no collider",
            Kind::Mixed,
            10_000,
            10_000,
            Layout::Parents,
        ),
        ("the same, as children of one entity", Kind::Mixed, 10_000, 10_000, Layout::Children),
        (
            "the same, each carried by a parent of its own",
            Kind::Mixed,
            10_000,
            10_000,
            Layout::Carried,
        ),
        ("10,000 moving among 100,000 still", Kind::Mixed, 110_000, 10_000, Layout::Alone),
        ("100 moving among 100,000 still", Kind::Mixed, 100_100, 100, Layout::Alone),
        ("100,000 still", Kind::Mixed, 100_000, 0, Layout::Alone),
        ("100,000 still children", Kind::Mixed, 100_000, 0, Layout::Children),
    ];
    println!(
        "| µs per frame | bare `World` | plug-in | over bare | avian2d | over plug-in | Bevy's transforms |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (name, kind, count, moving, layout) in rows.into_iter().filter(|row| row.0.contains(&only))
    {
        let scene = Scene::of(kind, count, moving);
        #[cfg(feature = "avian")]
        let peer = matches!(layout, Layout::Alone).then(|| avian::pass(&scene));
        #[cfg(not(feature = "avian"))]
        let peer = None;
        let passes = [
            Some(bare(&scene)),
            Some(plug_in(&scene, layout)),
            peer,
            Some(bevy_alone(&scene, layout)),
        ];
        let [Some(bare), Some(ours), peer, Some(alone)] =
            race(passes, Duration::from_secs_f32(seconds))
        else {
            unreachable!("only the peer is optional")
        };
        // A rotation is rounded on its way through a quaternion, which can tip a grazing pair.
        for (_, touches) in [ours].into_iter().chain(peer) {
            let is_same = 1000 * touches.abs_diff(bare.1) <= bare.1.unsigned_abs();
            assert!(is_same, "{name}: {touches} pairs touch, not {}", bare.1);
        }
        let over_bare = if moving > 0 { format!("{:.2}×", ours.0 / bare.0) } else { "–".into() };
        let peer = peer
            .map_or("– | –".into(), |(time, _)| format!("{time:.0} | {:.1}×", time / ours.0));
        println!(
            "| {name} | {:.0} | {:.0} | {over_bare} | {peer} | {:.0} |",
            bare.0, ours.0, alone.0
        );
    }
}
