//! The wasm module's exports, which `page/engine.js` calls. An instance holds one `Embed`.
//!
//! Numbers pass directly. Text and files come in through `argument`, and text goes out through
//! the host's `reply`.

#![cfg(target_arch = "wasm32")]

use std::cell::RefCell;
use std::time::Duration;

use math101_demos::Embed;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn now() -> f64;
    safe fn reply(text: *const u8, length: usize);
}

thread_local! {
    static EMBED: RefCell<Option<Embed>> = const { RefCell::new(None) };
    static ARGUMENTS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

fn with_embed<T>(action: impl FnOnce(&mut Embed) -> T) -> T {
    EMBED.with_borrow_mut(|embed| action(embed.as_mut().expect("`start` comes first")))
}

fn texts<const N: usize>() -> [String; N] {
    let arguments = ARGUMENTS.take();
    std::array::from_fn(|index| String::from_utf8_lossy(&arguments[index]).into_owned())
}

fn send(text: &str) {
    reply(text.as_ptr(), text.len());
}

/// Makes room for one more argument of the next call, and returns where to write it.
#[unsafe(no_mangle)]
pub extern "C" fn argument(length: usize) -> *mut u8 {
    ARGUMENTS.with_borrow_mut(|arguments| {
        arguments.push(vec![0; length]);
        arguments.last_mut().expect("it was just added").as_mut_ptr()
    })
}

/// Replies with the catalog.
#[unsafe(no_mangle)]
pub extern "C" fn catalog() {
    send(&math101_demos::catalog());
}

/// Takes the demo's name.
#[unsafe(no_mangle)]
pub extern "C" fn start(is_paused: bool) {
    // Without this, the page would see only "unreachable".
    std::panic::set_hook(Box::new(|panic| send(&panic.to_string())));
    math101_demos::set_clock(|| now());
    let [name] = texts();
    let embed = Embed::new(&name, is_paused).unwrap_or_else(|| panic!("there is no demo {name:?}"));
    EMBED.set(Some(embed));
}

/// See [`Embed::resize`].
#[unsafe(no_mangle)]
pub extern "C" fn resize(width: u32, height: u32, pixel_ratio: f32) {
    with_embed(|embed| embed.resize(width, height, pixel_ratio)).expect("the canvas has a size");
}

/// Takes the event's `code` and `key`. See [`Embed::key`].
#[unsafe(no_mangle)]
pub extern "C" fn key(is_down: bool) -> bool {
    let [code, key] = texts();
    with_embed(|embed| embed.key(&code, &key, is_down))
}

/// See [`Embed::point`].
#[unsafe(no_mangle)]
pub extern "C" fn point(x: f32, y: f32) {
    with_embed(|embed| embed.point(x, y));
}

/// See [`Embed::click`].
#[unsafe(no_mangle)]
pub extern "C" fn click(is_right: bool, is_down: bool) {
    with_embed(|embed| embed.click(is_right, is_down));
}

/// See [`Embed::scroll`].
#[unsafe(no_mangle)]
pub extern "C" fn scroll(notches: f32) {
    with_embed(|embed| embed.scroll(notches));
}

/// See [`Embed::release_all`].
#[unsafe(no_mangle)]
pub extern "C" fn release_all() {
    with_embed(Embed::release_all);
}

/// See [`Embed::advance`].
#[unsafe(no_mangle)]
pub extern "C" fn advance(milliseconds: f64) -> bool {
    let elapsed = Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default();
    with_embed(|embed| embed.advance(elapsed))
}

/// See [`Embed::play`].
#[unsafe(no_mangle)]
pub extern "C" fn play(steps: u32) {
    with_embed(|embed| embed.play(steps));
}

/// Returns where the pixels are, and replies with the status.
#[unsafe(no_mangle)]
pub extern "C" fn paint() -> *const u8 {
    with_embed(|embed| {
        let pixels = embed.paint().as_ptr();
        send(&embed.status());
        pixels
    })
}

/// Takes a path and its content for each file. See [`Embed::drop_files`].
#[unsafe(no_mangle)]
pub extern "C" fn drop_files() {
    let mut arguments = ARGUMENTS.take().into_iter();
    let next = || Some((String::from_utf8_lossy(&arguments.next()?).into(), arguments.next()?));
    let files = std::iter::from_fn(next).collect();
    send(&with_embed(|embed| embed.drop_files(files)));
}

/// Takes a path and a layer's name. See [`Embed::open`].
#[unsafe(no_mangle)]
pub extern "C" fn open_level() {
    let [path, block_layer] = texts();
    send(&with_embed(|embed| embed.open(&path, &block_layer)));
}
