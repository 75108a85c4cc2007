//! Messages, observers and the list of what touches.

use bevy::prelude::*;
use math101_bevy::prelude::*;

use crate::game::{Change, Game, at, ball, sorted};

/// What the observers saw: whether it is a start, the target, and the other.
#[derive(Resource, Default)]
struct Observed(Vec<(bool, Entity, Entity)>);

fn observed_game() -> Game {
    let mut game = Game::new();
    game.0.init_resource::<Observed>();
    game.0.add_observer(|own: On<CollisionStart>, mut seen: ResMut<Observed>| {
        seen.0.push((true, own.collider1, own.collider2));
    });
    game.0.add_observer(|own: On<CollisionEnd>, mut seen: ResMut<Observed>| {
        seen.0.push((false, own.collider1, own.collider2));
    });
    game
}

fn observed(game: &mut Game) -> Vec<(bool, Entity, Entity)> {
    std::mem::take(&mut game.world().resource_mut::<Observed>().0)
}

fn touched(game: &Game, entity: Entity) -> Vec<Entity> {
    game.get::<CollidingEntities>(entity).iter().copied().collect()
}

#[test]
fn a_touch_is_one_message_and_an_observer_event_for_each() {
    let mut game = observed_game();
    let a = game.spawn((ball(0.0, 0.0), CollidingEntities::default()));
    let b = game.spawn(ball(1.5, 0.0));
    assert_eq!(game.step(), [(true, sorted([a, b]))]);
    assert_eq!(
        (observed(&mut game), touched(&game, a)),
        (vec![(true, a, b), (true, b, a)], vec![b])
    );
    assert_eq!(game.step(), []);
    game.transform(b).translation.x = 2.5;
    assert_eq!(game.step(), [(false, sorted([a, b]))]);
    assert_eq!(
        (observed(&mut game), touched(&game, a)),
        (vec![(false, a, b), (false, b, a)], vec![])
    );
}

#[test]
fn an_end_follows_a_despawn() {
    let mut game = observed_game();
    let a = game.spawn((ball(0.0, 0.0), CollidingEntities::default()));
    let [b, c] = [1.5, 3.0].map(|x| game.spawn(ball(x, 0.0)));
    game.step();
    observed(&mut game);
    game.entity(b).despawn();
    game.entity(c).despawn();
    // These take the places of the dead, in Bevy and in the collision world.
    game.spawn(ball(50.0, 0.0));
    game.spawn(ball(90.0, 0.0));
    game.frame(0);
    assert_eq!(game.step(), [(false, sorted([a, b])), (false, sorted([b, c]))]);
    assert_eq!((observed(&mut game), touched(&game, a)), (vec![(false, a, b)], vec![]));
}

#[test]
fn a_coin_that_an_observer_despawns_is_collected_once() {
    #[derive(Component)]
    struct Coin;
    #[derive(Component)]
    struct Rich;
    for is_coin_first in [true, false] {
        let mut game = observed_game();
        let spawn_coin = |game: &mut Game| {
            let despawn = |own: On<CollisionStart>, mut commands: Commands| {
                // This would panic if the other were gone.
                commands.entity(own.collider2).insert(Rich);
                commands.entity(own.collider1).despawn();
            };
            game.world().spawn((ball(0.0, 0.0), Sensor, Coin)).observe(despawn).id()
        };
        let first = is_coin_first.then(|| spawn_coin(&mut game));
        let check = |own: On<CollisionStart>, coins: Query<&Coin>| {
            assert!(coins.contains(own.collider2));
        };
        let players = [-1.5, 1.5].map(|x| {
            game.world().spawn((ball(x, 0.0), CollidingEntities::default())).observe(check).id()
        });
        let coin = first.unwrap_or_else(|| spawn_coin(&mut game));

        assert_eq!(game.step(), [(true, sorted([coin, players[0]]))]);
        assert_eq!(observed(&mut game).len(), 2);
        assert_eq!(players.map(|own| game.entity(own).contains::<Rich>()), [true, false]);
        assert_eq!(game.step(), [(false, sorted([coin, players[0]]))]);
        assert_eq!(players.map(|own| touched(&game, own)), [[], []]);
    }
}

#[test]
fn observers_may_despawn_both_in_a_crowd() {
    let mut game = observed_game();
    game.0.add_observer(|own: On<CollisionStart>, mut commands: Commands| {
        commands.entity(own.collider1).insert(Sensor).teleport(Vec2::ONE).despawn();
    });
    for _ in 0..9 {
        game.spawn((ball(0.0, 0.0), Character::top_down(), Sensor));
    }
    let (starts, ends) = (game.step(), game.step());
    assert_eq!(starts.len(), 4);
    assert!(starts.iter().map(|own| (false, own.1)).eq(ends));
    assert_eq!((game.at(0.0, 0.0).len(), game.step()), (1, vec![]));
}

#[test]
fn an_observer_of_an_end_may_despawn_and_spawn() {
    let mut game = Game::new();
    game.0.add_observer(|own: On<CollisionEnd>, mut commands: Commands| {
        commands.entity(own.collider1).despawn();
        commands.spawn(ball(99.0, 0.0));
    });
    let hub = game.spawn(ball(0.0, 0.0));
    [-1.5, 1.5].into_iter().for_each(|x| _ = game.spawn(ball(x, 0.0)));
    game.step();
    game.transform(hub).translation.y = 9.0;
    assert_eq!(game.step().len(), 2);
    assert_eq!(game.at(99.0, 0.0).len(), 3);
}

#[test]
fn changes_that_keep_a_touch_send_nothing() {
    let changes: [Change; 5] = [
        |own| _ = own.insert(Collider::rectangle(3.0, 3.0)),
        |own| _ = own.insert(Sensor),
        |own| _ = own.insert(CollisionLayers::ALL),
        |own| _ = own.remove::<Collider>().insert(Collider::circle(1.0)),
        |own| _ = own.insert(ColliderDisabled).remove::<ColliderDisabled>(),
    ];
    let mut game = Game::new();
    let [a, b] = [0.0, 1.5].map(|x| game.spawn((ball(x, 0.0), CollidingEntities::default())));
    game.step();
    for change in changes {
        change(&mut game.entity(a));
        assert_eq!((game.step(), touched(&game, a), touched(&game, b)), (vec![], vec![b], vec![a]));
    }
}

#[test]
fn layers_and_disabling_end_and_start_touches() {
    let mut game = Game::new();
    let a = game.spawn((ball(0.0, 0.0), CollisionLayers::new(2, [1, 4])));
    let b = game.spawn(ball(1.5, 0.0));
    let [start, end] = [true, false].map(|is_start| [(is_start, sorted([a, b]))]);
    assert_eq!(game.step(), start);
    game.world().get_mut::<CollisionLayers>(a).unwrap().filters.remove(1);
    assert_eq!(game.step(), end);
    game.entity(a).remove::<CollisionLayers>();
    assert_eq!(game.step(), start);
    game.entity(b).insert(ColliderDisabled);
    assert_eq!(game.step(), end);
    game.entity(b).remove::<ColliderDisabled>();
    assert_eq!(game.step(), start);
}

#[test]
fn the_colliders_of_one_character_do_not_touch_each_other() {
    let mut game = Game::new();
    let hero = game.spawn((ball(0.0, 0.0), Character::top_down(), CollidingEntities::default()));
    let foe = game.spawn(ball(3.0, 0.0));
    let hand = game.spawn((at(1.0, 0.0), ChildOf(hero)));
    let check = move |own: On<CollisionStart>, spatial: SpatialQuery| {
        assert_eq!((own.collider2, own.body1, own.body2), (foe, Some(hero), None));
        let contacts: Vec<_> = spatial.contacts_of(own.collider1).collect();
        assert_eq!((contacts.len(), contacts[0].entity), (1, foe));
        assert_eq!((contacts[0].normal, contacts[0].depth), (Vec2::NEG_X, 0.5));
    };
    let sword = game.world().spawn((ball(0.5, 0.0), Sensor, ChildOf(hand))).observe(check).id();
    assert_eq!((game.step(), touched(&game, hero)), (vec![(true, sorted([sword, foe]))], vec![]));
}

#[test]
fn picking_something_up_ends_its_touch() {
    let mut game = Game::new();
    let hero = game.spawn((ball(0.0, 0.0), Character::top_down()));
    let key = game.spawn((ball(0.5, 0.0), Sensor));
    game.step();
    game.entity(key).insert(ChildOf(hero));
    assert_eq!(game.step(), [(false, sorted([hero, key]))]);
    game.entity(key).remove::<ChildOf>();
    assert_eq!(game.step(), [(true, sorted([hero, key]))]);
}
