//! Levels as entities, against the same level in a bare world.

use bevy::prelude::*;
use math101_bevy::collide::{self, Filter, Ray};
use math101_bevy::levels::Level;
use math101_bevy::prelude::*;

use crate::game::{ALL, Game, assert_one_warning, at};

const MEADOW: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../demos/levels/meadow.tmx");

fn meadow() -> LevelRoot {
    LevelRoot::load(MEADOW, &Rules::default()).unwrap()
}

fn from_text(name: &str, text: &str, rules: &Rules) -> LevelRoot {
    let no_file = |_: &_| Err(std::io::ErrorKind::NotFound.into());
    LevelRoot::from_bytes(name, text.as_bytes(), rules, no_file).unwrap()
}

fn all_named(game: &mut Game, name: &str) -> Vec<Entity> {
    let mut items = game.world().query::<(Entity, &LevelItem)>();
    items.iter(game.world()).filter(|(_, item)| item.is(name)).map(|(entity, _)| entity).collect()
}

#[test]
fn rays_meet_the_same_pieces_and_cells_as_in_a_bare_world_with_y_down() {
    let level = Level::load(MEADOW, &Rules::default()).unwrap();
    let mut world = collide::World::new();
    level
        .pieces()
        .iter()
        .for_each(|piece| _ = world.insert(piece.collider.clone(), piece).unwrap());

    for root in [Transform::IDENTITY, at(-300.0, 99.0).with_scale(vec3(-2.0, 2.0, 1.0))] {
        let mut game = Game::new();
        game.spawn((meadow(), root));
        let mut names = std::collections::BTreeSet::new();
        for (x, is_down) in (0..380_u16).map(|own| (2.0 * f32::from(own) + 0.3, own % 3 > 0)) {
            let (y, way) = if is_down { (-9.0, 1.0) } else { (190.5, -1.0) };
            let ray = Ray::new(collide::vec2(x, y), collide::Vec2::Y * way, 999.0);
            let origin = root.transform_point(vec3(x, -y, 0.0)).xy();
            let way = if is_down { Dir2::NEG_Y } else { Dir2::Y };
            let ours = game.ask(move |spatial| spatial.cast_ray(origin, way, 9999.0, ALL));
            let theirs = world.raycast(&ray, Filter::ALL);
            assert_eq!(ours.is_some(), theirs.is_some(), "at {x}");
            let Some((ours, theirs)) = ours.zip(theirs) else { continue };
            assert!((ours.distance / root.scale.y - theirs.distance).abs() < 0.01, "at {x}");
            let (item, piece) =
                (game.get::<LevelItem>(ours.entity), world.get(theirs.collider).unwrap());
            assert_eq!(
                (item.layer(), item.cell(ours.part)),
                (&*piece.layer, piece.cell(theirs.part))
            );
            names.insert(game.get::<Name>(ours.entity).to_string());
            assert_eq!(game.entity(ours.entity).contains::<Sensor>(), piece.collider.is_sensor());
        }
        assert_eq!(Vec::from_iter(names), ["beam", "cloud", "coin", "exit", "ground", "hill"]);
    }
}

#[test]
fn objects_have_their_places_properties_and_references() {
    let mut game = Game::new();
    let root = game.spawn(meadow());
    game.run(1);
    let [hero, beam, rail, exit] =
        ["Hero", "beam", "path", "door"].map(|own| all_named(&mut game, own)[0]);
    game.assert_at(hero, 56.0, -240.0);
    assert_eq!(game.get::<LevelRoot>(root).bounds(), Rect::new(0.0, -288.0, 768.0, 0.0));
    assert_eq!(game.get::<LevelItem>(exit).bounds(), Rect::new(728.0, -224.0, 744.0, -196.0));
    assert_eq!(game.get::<LevelItem>(rail).points(), [vec2(470.0, -140.0), vec2(470.0, -70.0)]);
    assert!(game.get::<LevelProperties>(beam).entities("follows").eq([rail]));
    let bridge = all_named(&mut game, "bridge")[0];
    assert_eq!(game.get::<OneWay>(bridge), &OneWay::UP);
    let door: &LevelProperties = game.get(exit);
    assert_eq!((door.text("leads_to"), door.flag("sensor")), (Some("cave.tmx"), Some(true)));
    assert_eq!((door.number("leads_to"), door.iter().count()), (None, 2));
    assert_eq!(
        (all_named(&mut game, "coin").len(), all_named(&mut game, "Ground").is_empty()),
        (6, false)
    );
}

#[test]
fn an_ldtk_entity_has_its_fields_with_y_up() {
    let project = r#"{"defaultGridSize":8,"levels":[{"identifier":"A","pxWid":16,"pxHei":16,"layerInstances":[
        {"__identifier":"Things","__type":"Entities","__gridSize":8,"__cWid":2,"__cHei":2,"entityInstances":[
            {"__identifier":"Bat","iid":"a","px":[8,8],"width":8,"height":8,"__pivot":[0,0],"fieldInstances":[
                {"__identifier":"speed","__type":"Float","__value":2.5},
                {"__identifier":"route","__type":"Array<Point>","__value":[{"cx":0,"cy":0},{"cx":1,"cy":1}]}
            ]}]}]}]}"#;
    let mut game = Game::new();
    game.spawn(from_text("bats.ldtk", project, &Rules::default().name("bat", Meaning::SENSOR)));
    let bat = game.at(12.0, -12.0)[0];
    let fields: &LevelProperties = game.get(bat);
    assert_eq!((game.get::<Name>(bat).as_str(), fields.number("speed")), ("Bat", Some(2.5)));
    assert!(fields.points("route").eq([vec2(4.0, -4.0), vec2(12.0, -12.0)]));
}

#[test]
fn another_level_replaces_the_children_and_logs_its_warnings() {
    let mut game = Game::new();
    let root = game.spawn((meadow(), children![Name::new("the game's own")]));
    let map = r#"<map tilewidth="8" tileheight="8"><objectgroup>
        <object id="1" name="slab" x="900" y="0" width="8" height="8"/></objectgroup></map>"#;
    let rules = Rules::default().class("unheard of", Meaning::SENSOR);
    game.entity(root).insert(from_text("tiny.tmx", map, &rules));
    assert_one_warning("tiny.tmx", "unheard of");
    assert_eq!(game.at(904.0, -4.0), all_named(&mut game, "slab"));
    assert_eq!((game.ask(|own| own.world().len()), game.get::<Children>(root).len()), (1, 2));
    game.entity(root).remove::<LevelRoot>();
    assert_eq!((game.ask(|own| own.world().len()), game.get::<Children>(root).len()), (0, 1));
}

#[test]
fn an_observer_finds_each_item_whole_and_may_despawn_it_or_the_level() {
    for despawns_level in [false, true] {
        let mut game = Game::new();
        let on_item = move |added: On<Add<LevelItem>>,
                            items: Query<(&LevelItem, &ChildOf, Has<Sensor>, Has<Collider>)>,
                            mut commands: Commands| {
            let (item, parent, is_sensor, has_collider) = items.get(added.entity).unwrap();
            if item.is("coin") {
                assert!(is_sensor && has_collider);
                commands
                    .entity(if despawns_level { parent.parent() } else { added.entity })
                    .despawn();
            }
        };
        game.0.add_observer(on_item);
        game.world().commands().spawn(meadow());
        game.world().flush();
        assert_eq!(all_named(&mut game, "coin"), []);
        assert_eq!(game.ask(|own| own.world().is_empty()), despawns_level);
    }
}

#[test]
fn a_reload_takes_the_islands_away() {
    let mut game = Game::new();
    let root = game.spawn(meadow());
    let (count, hill) = (game.ask(|own| own.world().len()), all_named(&mut game, "hill")[0]);
    let (cut, at) = (Collider::rectangle(4.0, 99.0), vec2(530.0, -240.0));
    let anchor = Collider::circle(1.0).translated(vec2(500.0, -239.0));
    game.entity(hill).carve(&cut, at).spawn_loose(&cut, at, &anchor, ());
    assert_eq!(game.ask(|own| own.world().len()), count + 1);
    game.entity(root).insert(meadow());
    assert_eq!(game.ask(|own| own.world().len()), count);
}
