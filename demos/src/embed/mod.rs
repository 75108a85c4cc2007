//! A demo in a web page. It draws the bare stage, and leaves all other text to the page.

mod catalog;
mod dropped;
mod keyboard;

use std::cell::Cell;
use std::time::Duration;

pub use catalog::catalog;
use dropped::Dropped;
use math101_draw::SizeError;
use math101_draw::prelude::*;
use serde_json::{Value, json};

use crate::demo::Extras;
use crate::explore::{self, describe};
use crate::ui::{self, KEY_BAR, LAYOUT, Reading};
use crate::{EXPLORE, HZ, Run, STEP};

/// The fewest CSS pixels in a screen unit. Below that, labels could not be read, so a narrow canvas
/// has fewer units instead.
const MIN_SCALE: f32 = 0.7;
/// In CSS pixels. From this width on, text is at least as large as on the desktop.
const FULL_SCALE_WIDTH: f32 = 800.0;

/// One demo or lesson, with its canvas, input and clock.
#[derive(Debug)]
pub struct Embed {
    run: Run,
    /// The demos leave room for the key bar, so this is higher than `rows` by that much.
    canvas: Canvas,
    rows: u32,
    input: Input,
    /// As a fraction of the picture's size.
    pointer: Option<Vec2>,
    clock: FixedTimestep,
    steps: u32,
    /// Whether there has been input since the last step.
    is_touched: bool,
    readings: Vec<Reading>,
    dropped: Dropped,
}

impl Embed {
    /// Starts the demo or lesson that has this name in the [`catalog()`].
    #[must_use]
    pub fn new(name: &str, is_paused: bool) -> Option<Self> {
        let (program, page, _) = crate::entries().find(|entry| entry.2 == name)?;
        let mut run = Run::new(program, 0, page);
        run.is_paused = is_paused;
        run.embed(LAYOUT);
        Some(Self {
            run,
            canvas: Canvas::new(1, 1).ok()?,
            rows: 1,
            input: Input::default(),
            pointer: None,
            clock: FixedTimestep::from_hz(HZ),
            steps: 0,
            is_touched: false,
            readings: Vec::new(),
            dropped: Dropped::default(),
        })
    }

    /// Sets the picture's size in device pixels, of which `pixel_ratio` make a CSS pixel.
    ///
    /// # Errors
    ///
    /// If a canvas cannot have that size.
    pub fn resize(&mut self, width: u32, height: u32, pixel_ratio: f32) -> Result<(), SizeError> {
        let scale = (width as f32 / pixel_ratio / FULL_SCALE_WIDTH).clamp(MIN_SCALE, 1.0);
        let density = (width as f32 / LAYOUT.x).max(scale * pixel_ratio);
        let hidden_rows = (KEY_BAR * density).round() as u32;
        self.canvas = Canvas::new(width, height.saturating_add(hidden_rows))?.with_density(density);
        self.rows = height;
        self.run.embed(self.canvas.size());
        Ok(())
    }

    /// Takes a `KeyboardEvent`'s `code` and `key`. Returns whether demos use that key.
    pub fn key(&mut self, code: &str, key: &str, is_down: bool) -> bool {
        self.is_touched = true;
        keyboard::apply(&mut self.input, code, key, is_down)
    }

    /// Moves the mouse to this fraction of the picture's width and height.
    pub fn point(&mut self, x: f32, y: f32) {
        (self.pointer, self.is_touched) = (Some(vec2(x, y)), true);
    }

    /// Presses or releases the left or the right mouse button.
    pub fn click(&mut self, is_right: bool, is_down: bool) {
        let button = if is_right { Button::MouseRight } else { Button::MouseLeft };
        if is_down {
            self.input.press(button)
        } else {
            self.input.release(button)
        }
        self.is_touched = true;
    }

    /// Turns the wheel.
    pub fn scroll(&mut self, notches: f32) {
        self.input.scroll(notches);
        self.is_touched = true;
    }

    /// Releases all keys and buttons.
    pub fn release_all(&mut self) {
        self.input.release_all();
        self.is_touched = true;
    }

    /// Runs the steps that are due. Returns whether the picture may have changed.
    pub fn advance(&mut self, elapsed: Duration) -> bool {
        let steps = self.clock.advance(elapsed);
        let is_due =
            steps > 0 && (!self.run.is_paused || self.is_touched || self.input.is_any_down());
        if is_due {
            self.play(steps);
        }
        is_due
    }

    /// Runs this many steps.
    pub fn play(&mut self, steps: u32) {
        for _ in 0..steps {
            // The camera can move while the mouse is still.
            if let Some(pointer) = self.pointer {
                let camera = self.run.camera(self.canvas.size());
                self.input.move_mouse(pointer * self.stage_size(), &camera);
            }
            self.run.update(&self.input, STEP);
            self.input.end_step();
            (self.steps, self.is_touched) = (self.steps.wrapping_add(1), false);
        }
    }

    /// Draws the picture, and returns its pixels as RGBA.
    pub fn paint(&mut self) -> &[u8] {
        let readings = Cell::default();
        let extras =
            Extras { debug: self.run.is_debugging, timings: true, readings: Some(&readings) };
        *self.canvas.camera_mut() = self.run.camera(self.canvas.size());
        self.run.demo.draw(&mut self.canvas, extras);
        self.readings = readings.take();
        &self.canvas.rgba()[..self.canvas.width() as usize * self.rows as usize * 4]
    }

    /// What goes with the last picture, as JSON.
    #[must_use]
    pub fn status(&self) -> String {
        let reading = |(name, value, Color { r, g, b, .. }): &Reading| {
            json!([name, value, format!("#{r:02x}{g:02x}{b:02x}")])
        };
        let place = |&at: &Vec2| {
            json!((self.canvas.camera().world_to_screen(at) / self.stage_size()).to_array())
        };
        json!({
            "steps": self.steps,
            "isPaused": self.run.is_paused,
            "isDebugging": self.run.is_debugging,
            "isPlayingItself": self.run.is_playing_itself(),
            "keys": self.run.demo.keys(),
            "readings": self.readings.iter().map(reading).collect::<Value>(),
            "handles": self.run.demo.handles().iter().map(place).collect::<Value>(),
        })
        .to_string()
    }

    /// Takes the paths and contents of dropped files, and opens the likeliest level among them.
    /// Returns what [`open`](Self::open) does.
    pub fn drop_files(&mut self, files: Vec<(String, Vec<u8>)>) -> String {
        self.dropped.take_in(files);
        self.load()
    }

    /// Explores one of the dropped levels, with a block for each tile of `block_layer` unless that
    /// is empty. If it does not load, the last level stays. Returns the outcome as JSON.
    pub fn open(&mut self, path: &str, block_layer: &str) -> String {
        self.dropped.choose(path, block_layer);
        self.load()
    }

    fn load(&mut self) -> String {
        let (mut warnings, mut error) = (Vec::new(), None);
        match self.dropped.load() {
            Ok(level) => {
                let how_to_block = "type the layer's name in “Solid layer”";
                warnings
                    .extend(level.warnings().iter().map(|it| describe::warning(it, how_to_block)));
                let is_paused = self.run.is_paused;
                self.run = Run::of(&EXPLORE, 0, explore::showing(level));
                self.run.is_paused = is_paused;
            }
            Err(cause) => error = Some(cause.to_string()),
        }
        let Dropped { levels, chosen, block_layer, lacks_file, .. } = &self.dropped;
        json!({
            "levels": levels,
            "chosen": chosen,
            "blockLayer": block_layer,
            "lacksFile": lacks_file,
            "warnings": warnings,
            "error": error,
        })
        .to_string()
    }

    fn stage_size(&self) -> Vec2 {
        ui::stage(self.canvas.size()).size()
    }
}

#[cfg(test)]
mod tests;
