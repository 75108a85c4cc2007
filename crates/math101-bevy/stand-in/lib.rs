//! Bevy's own crates, under the paths that the `bevy` crate gives them.
//!
//! That crate asks for a newer Rust than its parts do. With this in its place, the tests, the
//! examples and the manual are written just as a game is.

pub use {
    bevy_app as app, bevy_asset as asset, bevy_camera as camera, bevy_ecs as ecs,
    bevy_gizmos as gizmos, bevy_input as input, bevy_math as math, bevy_time as time,
};

bevy_app::plugin_group! {
    /// What an app needs to run without a window.
    #[derive(Debug)]
    pub struct MinimalPlugins {
        bevy_app:::TaskPoolPlugin,
        bevy_time:::TimePlugin,
        bevy_app:::ScheduleRunnerPlugin,
    }
}

/// The preludes of those crates.
pub mod prelude {
    pub use {
        bevy_app::prelude::*, bevy_asset::prelude::*, bevy_camera::prelude::*,
        bevy_color::prelude::*, bevy_ecs::prelude::*, bevy_gizmos::prelude::*,
        bevy_input::prelude::*, bevy_math::prelude::*, bevy_shape::prelude::*,
        bevy_time::prelude::*, bevy_transform::prelude::*,
    };

    pub use crate::MinimalPlugins;
}
