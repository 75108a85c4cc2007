//! Walks or flies through a Tiled or LDtk level, and shows what it loaded as.

pub(crate) mod describe;
mod picture;
mod walker;
mod watcher;

use std::io::ErrorKind;
use std::path::Path;

use math101_collide::prelude::*;
use math101_draw::prelude::*;
use math101_levels::{Level, LevelError, Meaning, Rules};
use walker::{Controls, Walker};
use watcher::Watcher;

use crate::demo::{Demo, Extras, HZ, Program};
use crate::rng::Rng;
use crate::shortcut::was_typed;

/// Opens a level file.
pub const EXPLORE: Program = Program {
    open: Some(|path, rules| Ok(Box::new(Explore::open(path, rules)?))),
    ..Program::new(
        "explore",
        "Walk or fly through your own level. It reloads when you save it.",
        |seed, _| Box::new(Explore::meadow(seed)),
    )
};

/// The size of a cell on the screen, in pixels: at first, at least and at most. With smaller ones,
/// too many would be in view to draw.
const CELL_PIXELS: [f32; 3] = [24.0, 4.0, 200.0];

/// Steps between two looks at the files.
const WATCH_INTERVAL: u32 = HZ / 4;

/// The level is in the editor's own coordinates: pixels, with y down.
struct Explore {
    level: Level,
    /// Each collider has the index of its piece.
    world: World<usize>,
    walker: Walker,
    /// `None` for a level that is not on a disk.
    watcher: Option<Watcher>,
    is_built_in: bool,
    /// Why the last reload failed.
    failure: Option<String>,
    /// For the level that is built in, until a key is pressed: which way it walks by itself.
    stroll: Option<f32>,
    seed: u64,
    center: Vec2,
    cell_pixels: f32,
    /// On the screen. `None` until there is a mouse.
    pointer: Option<Vec2>,
    steps: u32,
}

impl Explore {
    fn meadow(seed: u64) -> Self {
        let tileset = |path: &Path| match path.to_str() {
            Some("meadow.tsx") => Ok(include_bytes!("../../levels/meadow.tsx").to_vec()),
            _ => Err(ErrorKind::NotFound.into()),
        };
        let map = include_bytes!("../../levels/meadow.tmx");
        let rules = Rules::default().class("path", Meaning::IGNORED);
        let level = Level::from_bytes("meadow.tmx", map, &rules, tileset);
        let mut explore =
            Self { seed, is_built_in: true, ..Self::new(level.expect("the level is sound"), None) };
        explore.restart();
        explore
    }

    fn open(path: &Path, rules: &Rules) -> Result<Self, LevelError> {
        let mut watcher = Watcher::new(path, rules);
        let level = watcher.load()?;
        level.warnings().iter().for_each(|warning| {
            eprintln!("explore: {}", describe::warning(warning, describe::BLOCK_OPTION))
        });
        Ok(Self::new(level, Some(watcher)))
    }

    fn new(level: Level, watcher: Option<Watcher>) -> Self {
        let world = world_of(&level);
        let walker = Walker::new(&level, &world);
        Self {
            center: walker.position,
            level,
            world,
            walker,
            watcher,
            is_built_in: false,
            failure: None,
            stroll: None,
            seed: 0,
            cell_pixels: CELL_PIXELS[0],
            pointer: None,
            steps: 0,
        }
    }

    /// Keeps the last good level if the new one does not load.
    fn reload(&mut self) {
        match self.watcher.as_mut().and_then(Watcher::reload) {
            Some(Ok(level)) => {
                (self.world, self.failure) = (world_of(&level), None);
                self.walker = Walker::new(&level, &self.world).continuing(&self.walker);
                self.level = level;
            }
            Some(Err(error)) => self.failure = Some(error.to_string()),
            None => {}
        }
    }

    /// Walks to and fro, and jumps at walls.
    fn stroll(&mut self, mut way: f32) -> Controls {
        let ahead = self.walker.position.x + way * 3.0 * self.walker.cell;
        if !(0.0..self.level.bounds().max().x).contains(&ahead) {
            way = -way;
        }
        self.stroll = Some(way);
        let is_blocked = self.walker.last.is_some_and(|step| step.wall.is_some());
        Controls { stick: vec2(way, 0.0), jumps: is_blocked, ..Controls::default() }
    }
}

/// The demo on a level that is already loaded.
pub(crate) fn showing(level: Level) -> Box<dyn Demo> {
    Box::new(Explore::new(level, None))
}

fn world_of(level: &Level) -> World<usize> {
    let mut world = World::new();
    for (index, piece) in level.pieces().iter().enumerate() {
        world.insert(piece.collider.clone(), index).expect("a level's colliders are valid");
    }
    world
}

impl Demo for Explore {
    fn update(&mut self, input: &Input, seconds: f32) {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(WATCH_INTERVAL) {
            self.reload();
        }
        self.pointer = input.camera().map(|_| input.mouse_on_screen());
        let notches = input.wheel() + f32::from(input.was_pressed(Button::Equal))
            - f32::from(input.was_pressed(Button::Minus));
        let factor = if notches > 0.0 { 1.0 + 0.2 * notches } else { 1.0 / (1.0 - 0.2 * notches) };
        self.cell_pixels = (self.cell_pixels * factor).clamp(CELL_PIXELS[1], CELL_PIXELS[2]);
        if input.was_pressed(Button::MouseLeft) {
            self.walker.put(input.mouse());
        }
        self.walker.is_flying ^= was_typed(input, 'f', Button::F);

        let mut controls = Controls::of(input);
        if controls != Controls::default()
            || input.was_pressed(Button::MouseLeft)
            || self.walker.is_flying
        {
            self.stroll = None;
        }
        if seconds > 0.0 {
            controls = self.stroll.map_or(controls, |way| self.stroll(way));
            self.walker.update(&self.world, &self.level, controls, seconds);
        }
        self.center = smooth_towards(self.center, self.walker.position, 0.12, seconds);
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras<'_>) {
        picture::draw(self, canvas, extras);
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        let mut camera = Camera::new(screen_size);
        (camera.center, camera.is_y_down) = (self.center, true);
        camera.zoom = self.cell_pixels / self.walker.cell;
        // As much of the level as can be, but never without the walker.
        let (bounds, near) = (self.level.bounds(), Vec2::splat(3.0 * self.walker.cell));
        let (min, max) =
            (bounds.min().min(self.center - near), bounds.max().max(self.center + near));
        camera.keep_inside(&Aabb::from_corners(min, max));
        camera
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("arrows", "move"),
            ("Space", "jump"),
            ("F", "fly"),
            ("Shift", "no walls"),
            ("click", "go"),
            ("wheel", "zoom"),
        ]
    }

    fn restart(&mut self) -> bool {
        self.walker = Walker::new(&self.level, &self.world);
        if self.is_built_in {
            self.walker.position.x += Rng::new(self.seed).between(-1.0, 1.0) * self.walker.cell;
            self.stroll = Some(1.0);
        }
        self.center = self.walker.position;
        true
    }
}

#[cfg(test)]
mod tests;
