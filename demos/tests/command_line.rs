//! The playground as a program.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn run(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_playground"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command.current_dir(folder).args(arguments).output().unwrap()
}

#[test]
fn the_picture_depends_on_the_frame_count_alone() {
    let folder = folder("frames");
    let [first, again, later] = ["30", "30", "90"].map(|frames| {
        assert!(run(&folder, &["--png", "out.png", "--frames", frames]).status.success());
        fs::read(folder.join("out.png")).unwrap()
    });
    assert!(first.starts_with(b"\x89PNG") && first == again && first != later);
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_writes_a_picture_and_says_where() {
    let folder = folder("headless");
    let output = run(&folder, &[]);
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success() && said.contains("no display") && said.contains("playground.png")
    );
    assert!(folder.join("playground.png").is_file());
}

#[test]
fn a_bad_argument_gets_one_line_that_names_it() {
    for (arguments, cause) in [
        (&["--frames", "-1"][..], "--frames"),
        (&["--frames", "99999999"], "1000000"),
        (&["--png"], "--png"),
        (&["--fast"], "--fast"),
        (&["--png", "missing/out.png"], "missing/out.png"),
    ] {
        let output = run(&folder("errors"), arguments);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && said.contains(cause) && said.lines().count() == 1,
            "{said}"
        );
    }
}
