use math101_core::{Camera, Vec2};

use crate::{Canvas, Input};

/// A game that is updated at a fixed time step, and drawn on a [`Canvas`].
///
/// ```
/// use math101_draw::prelude::*;
///
/// struct Ball(Vec2);
///
/// impl Game for Ball {
///     fn update(&mut self, input: &Input, seconds: f32) {
///         if input.is_down(Button::ArrowRight) {
///             self.0.x += 120.0 * seconds;
///         }
///     }
///
///     fn draw(&self, canvas: &mut Canvas) {
///         canvas.clear(Color::BLACK);
///         canvas.world().fill(&Circle::new(self.0, 20.0), Color::WHITE);
///     }
/// }
///
/// // A test needs no window.
/// let (mut ball, mut input) = (Ball(Vec2::ZERO), Input::default());
/// input.press(Button::ArrowRight);
/// ball.update(&input, 0.5);
/// assert_eq!(ball.0.x, 60.0);
/// ```
pub trait Game {
    /// Advances the game by one step, which always lasts the same `seconds`.
    #[doc(alias("FixedUpdate", "_physics_process"))]
    fn update(&mut self, input: &Input, seconds: f32);

    /// Draws the game over the previous frame. The canvas has the game's [`camera`](Self::camera).
    #[doc(alias("_draw", "render"))]
    fn draw(&self, canvas: &mut Canvas);

    /// The camera for drawing and for the mouse. By default it looks at the origin, at one screen
    /// unit per world unit.
    fn camera(&self, screen_size: Vec2) -> Camera {
        Camera::new(screen_size)
    }

    /// Whether the window should close.
    fn should_quit(&self) -> bool {
        false
    }
}
