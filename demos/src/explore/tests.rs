use std::fs;

use super::*;
use crate::demo::Bot;

fn play(explore: &mut Explore, bot: &mut Bot, steps: u32) {
    (0..steps).for_each(|_| bot.step(explore));
}

#[test]
fn it_strolls_across_the_meadow_and_back() {
    let (mut explore, mut bot) = (Explore::meadow(0), Bot::default());
    assert_eq!(explore.level.warnings(), []);
    let mut farthest: f32 = 0.0;
    for _ in 0..10 * HZ {
        bot.step(&mut explore);
        farthest = farthest.max(explore.walker.position.x);
        assert!(!explore.walker.is_flying && !explore.walker.last.unwrap().crushed);
    }
    assert!(farthest > 700.0 && explore.walker.position.x < 400.0, "{farthest}");
}

#[test]
fn flying_stops_at_walls_unless_shift_is_held() {
    let (mut explore, mut bot) = (Explore::meadow(0), Bot::default());
    bot.hold(Button::F, true);
    bot.hold(Button::ArrowLeft, true);
    play(&mut explore, &mut bot, HZ);
    assert!((explore.walker.position.x - 20.8).abs() < 0.1, "{}", explore.walker.position);
    bot.hold(Button::ShiftLeft, true);
    play(&mut explore, &mut bot, HZ);
    assert!(explore.walker.position.x < 0.0);
}

#[test]
fn pointing_names_tiles_colliders_and_points() {
    let Explore { level, world, .. } = Explore::meadow(0);
    let at = |x, y| describe::at(&level, &world, vec2(x, y), 1.0);
    let plank = [
        "plank",
        "one-way, in layer ground",
        "tile 4 of meadow, at column 18, row 9",
        "one_way = true",
    ];
    assert_eq!(at(296.0, 146.0), plank);
    assert_eq!(
        at(735.0, 200.0)[..3],
        ["exit (door)", "sensor, in layer things", "leads_to = cave.tmx"]
    );
    assert_eq!(at(470.0, 90.0), ["rail (path)", "no collider, in layer things"]);
    assert_eq!(at(200.0, 20.0), [""; 0]);
}

#[test]
fn it_reloads_on_a_save_and_keeps_the_last_good_level() {
    let folder = std::env::temp_dir().join(format!("math101-explore-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    let (map, set) = (folder.join("map.tmx"), folder.join("set.tsx"));
    let map_using = |source: &str| {
        format!(
            r#"<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="{source}"/>
            <layer name="floor"><data encoding="csv">1</data></layer></map>"#
        )
    };
    let solid = r#"<tileset tilewidth="8" tileheight="8"><tile id="0"><objectgroup>
        <object width="8" height="8"/></objectgroup></tile></tileset>"#;
    fs::write(&map, map_using("set.tsx")).unwrap();
    fs::write(&set, r#"<tileset tilewidth="8" tileheight="8"/>"#).unwrap();
    let mut explore = Explore::open(&map, &Rules::default()).unwrap();
    let advice = describe::warning(&explore.level.warnings()[0], describe::BLOCK_OPTION);
    assert!(advice.contains(r#".layer("floor", Meaning::BLOCK)"#) && advice.contains("--block"));

    let mut after_saving = |path: &Path, text: &str| {
        fs::write(path, text).unwrap();
        play(&mut explore, &mut Bot::default(), WATCH_INTERVAL);
        (explore.world.iter().count(), explore.failure.clone().unwrap_or_default())
    };
    assert_eq!(after_saving(&set, solid), (1, String::new()));
    let (count, failure) = after_saving(&map, "<map");
    assert!(count == 1 && failure.contains("map.tmx"), "{failure}");
    let (count, failure) = after_saving(&map, &map_using("later.tsx"));
    assert!(count == 1 && failure.contains("later.tsx"), "{failure}");
    assert_eq!(after_saving(&folder.join("later.tsx"), "<tileset/>"), (0, String::new()));
    fs::remove_dir_all(folder).unwrap();
}
