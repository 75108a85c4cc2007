//! The `craters` demo.

fn main() -> std::process::ExitCode {
    math101_demos::launch(&math101_demos::CRATERS)
}
