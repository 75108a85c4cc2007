//! The demos as programs.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use math101_demos::{LESSONS, PROGRAMS};

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn run(program: &str, folder: &Path, arguments: &[&str]) -> Output {
    let binary = Path::new(env!("CARGO_BIN_EXE_playground"));
    let name = format!("{program}{}", std::env::consts::EXE_SUFFIX);
    let mut command = Command::new(binary.with_file_name(name));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command.current_dir(folder).args(arguments).output().unwrap()
}

fn picture(program: &str, folder: &Path, arguments: &[&str]) -> Vec<u8> {
    assert!(run(program, folder, &[arguments, &["--png", "out.png"]].concat()).status.success());
    fs::read(folder.join("out.png")).unwrap()
}

#[test]
fn a_picture_depends_on_the_arguments_alone() {
    let folder = folder("frames");
    for program in PROGRAMS {
        // Its seed places the moving platforms, and the first lift is soon out of view.
        let late = if program.name == "platformer" { "60" } else { "150" };
        let [first, again, later, other] = [("30", "1"), ("30", "1"), (late, "1"), (late, "2")]
            .map(|(frames, seed)| {
                picture(program.name, &folder, &["--frames", frames, "--seed", seed])
            });
        let is_right = first.starts_with(b"\x89PNG") && first == again;
        assert!(is_right && first != later && later != other, "{}", program.name);
    }
}

#[test]
fn every_lesson_has_its_own_picture_and_is_in_the_help_and_the_course() {
    let (folder, pages) = (folder("lessons"), (LESSONS.pages)());
    let pictures = pages.iter().map(|page| picture("lessons", &folder, &[page, "--frames", "40"]));
    assert_eq!(pictures.collect::<BTreeSet<_>>().len(), pages.len());

    let help = String::from_utf8(run("lessons", &folder, &["--help"]).stdout).unwrap();
    let course = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/course")).unwrap();
    let course: String =
        course.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    for page in pages {
        assert!(help.contains(page) && course.contains(&format!("| `{page}` |")), "{page}");
    }
}

#[test]
fn a_film_has_twenty_different_pictures_a_second() {
    let folder = folder("film");
    let [film, again] = [0, 1].map(|_| {
        assert!(run("spacewar", &folder, &["--gif", "out.gif", "--frames", "12"]).status.success());
        fs::read(folder.join("out.gif")).unwrap()
    });
    let frames = gif::Decoder::new(&film[..]).unwrap().into_iter().map(Result::unwrap);
    let different: BTreeSet<_> = frames.map(|frame| (frame.delay, frame.buffer)).collect();
    assert!(film == again && different.len() == 4 && different.iter().all(|frame| frame.0 == 5));
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_writes_a_picture_and_says_where() {
    let folder = folder("headless");
    let output = run("playground", &folder, &[]);
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success() && said.contains("no display") && said.contains("playground.png")
    );
    assert!(folder.join("playground.png").is_file());
}

#[test]
fn explore_opens_a_file_with_rules_and_names_what_is_wrong() {
    let folder = folder("explore");
    let map = r#"<map width="2" height="1" tilewidth="8" tileheight="8"><tileset/>
        <layer name="floor"><data encoding="csv">1,1</data></layer></map>"#;
    fs::write(folder.join("map.tmx"), map).unwrap();
    let said = |arguments: &[&str]| {
        let output = run("explore", &folder, &[arguments, &["--png", "out.png"]].concat());
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(said(&["map.tmx", "--block", "FLOOR"]), (true, String::new()));
    for (arguments, succeeds, cause) in [
        (&["map.tmx"][..], true, r#".layer("floor", Meaning::BLOCK)"#),
        (&["map.tmx", "--ignore", "flor"], true, r#""flor" matches nothing"#),
        (&["map.tmx", "--level", "cave"], false, r#"no level "cave""#),
        (&["gone.tmx"], false, "gone.tmx"),
        (&["--block", "floor"], false, "need a FILE"),
    ] {
        let (has_succeeded, said) = said(arguments);
        assert!(has_succeeded == succeeds && said.contains(cause), "{said}");
    }
}

#[test]
fn a_bad_argument_gets_one_line_that_names_it() {
    for (arguments, cause) in [
        (&["--frames", "-1"][..], "--frames"),
        (&["--frames", "99999999"], "1000000"),
        (&["--png"], "--png"),
        (&["--seed", "x"], "--seed"),
        (&["knitting"], "knitting"),
        (&["dot", "cross"], "cross"),
        (&["--gif", "missing/out.gif"], "missing/out.gif"),
        (&["--gif", "out.gif", "--frames", "9999"], "7200"),
        (&["--fast"], "--fast"),
        (&["--png", "missing/out.png"], "missing/out.png"),
    ] {
        let output = run("lessons", &folder("errors"), arguments);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && said.contains(cause) && said.lines().count() == 1,
            "{said}"
        );
    }
}
