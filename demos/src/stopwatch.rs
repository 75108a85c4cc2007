//! Times a piece of work, by a clock that a web page can supply.

use std::sync::{LazyLock, OnceLock};
use std::time::Instant;

static CLOCK: OnceLock<fn() -> f64> = OnceLock::new();

/// Gives the demos a clock that counts milliseconds. On wasm they need one, since `Instant::now`
/// panics there. It has no effect once a clock is in use.
pub fn set_clock(milliseconds: fn() -> f64) {
    CLOCK.get_or_init(|| milliseconds);
}

fn system_clock() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64() * 1000.0
}

fn now() -> f64 {
    CLOCK.get_or_init(|| system_clock)()
}

#[derive(Clone, Copy)]
pub(crate) struct Stopwatch(f64);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(now())
    }

    pub(crate) fn milliseconds(self) -> f32 {
        (now() - self.0) as f32
    }
}
