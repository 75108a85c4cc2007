use super::*;

fn start(name: &str) -> Embed {
    let mut embed = Embed::new(name, true).unwrap();
    embed.resize(336, 163, 1.0).unwrap();
    embed
}

fn tap(embed: &mut Embed, code: &str, key: &str) {
    assert!(embed.key(code, key, true) && embed.key(code, key, false));
    embed.play(1);
}

fn status(embed: &mut Embed) -> Value {
    embed.paint();
    serde_json::from_str(&embed.status()).unwrap()
}

#[test]
fn each_demo_fills_the_size_that_it_is_given_and_has_readings() {
    for (.., name) in crate::entries() {
        let mut embed = start(name);
        embed.resize(101, 57, 2.625).unwrap();
        assert_eq!(embed.paint().len(), 101 * 57 * 4);
        assert!(!embed.readings.is_empty(), "{name}");
    }
    assert!(Embed::new("nothing", false).is_none());
}

#[test]
fn keys_move_the_chosen_handle_and_never_turn_the_page_even_after_a_restart() {
    let mut embed = start("vectors");
    tap(&mut embed, "KeyR", "r");
    let before = embed.run.demo.handles().to_vec();
    for (code, key) in [("Space", " "), ("Space", " "), ("ArrowUp", "ArrowUp")] {
        tap(&mut embed, code, key);
    }
    let after = embed.run.demo.handles();
    assert!(after[0] == before[0] && after[1].x == before[1].x && after[1].y > before[1].y);
}

#[test]
fn a_handle_goes_where_the_pointer_is() {
    let mut embed = start("dot");
    embed.point(0.75, 0.25);
    embed.click(false, true);
    embed.play(1);
    let place: [f32; 2] = serde_json::from_value(status(&mut embed)["handles"][0].take()).unwrap();
    assert!(Vec2::from(place).abs_diff_eq(vec2(0.75, 0.25), 1e-4), "{place:?}");
}

#[test]
fn a_paused_demo_rests_until_the_key_marked_p_is_pressed() {
    let (mut embed, frame) = (start("toy"), Duration::from_millis(20));
    assert!(!embed.advance(frame));
    assert!(!embed.key("Escape", "Escape", true) && !embed.key("PageDown", "PageDown", true));
    tap(&mut embed, "KeyP", "l");
    assert!(!embed.advance(frame), "Dvorak's L");
    tap(&mut embed, "KeyR", "p");
    assert!(embed.advance(frame), "Dvorak's P");
}

#[test]
fn a_dropped_level_outlasts_a_restart_and_a_bad_file() {
    let mut embed = start("explore");
    let file = |name: &str, bytes: &[u8]| (name.to_owned(), bytes.to_vec());
    let map = file("mine.tmx", include_bytes!("../../levels/meadow.tmx"));
    embed.drop_files(vec![map, file("meadow.tsx", include_bytes!("../../levels/meadow.tsx"))]);
    assert!(embed.drop_files(vec![file("bad.tmx", b"<map")]).contains(r#""error":"bad.tmx"#));
    tap(&mut embed, "KeyR", "r");
    assert_eq!(status(&mut embed)["readings"][0][1], "mine.tmx");
}
