// Runs each demo in the wasm module, for its still picture and the words that go with it.

import { PNG } from 'pngjs';
import { Engine } from '../page/engine.js';
import { GAMES } from './games.js';

/**
 * @typedef {{path: string, width: number, height: number}} Still
 *
 * @typedef {object} Demo
 * @property {string} name
 * @property {string} program
 * @property {string} title
 * @property {string} about
 * @property {string} formula Empty for a game.
 * @property {Still} still
 * @property {import('../page/engine.js').Status} status
 * @property {number} downloadSize Of the module. The server's own count may be of compressed bytes.
 */

/** The sizes of their stages on the desktop. */
const LESSON_SIZE = { width: 832, height: 404 };
const GAME_SIZE = { width: 960, height: 512 };
/** Enough for trails and paths to show. */
const LESSON_STEPS = 100;

/**
 * @param {import('./site.js').Site} site
 * @param {Uint8Array<ArrayBuffer>} wasm
 * @returns {Promise<Demo[]>}
 */
export async function addStills(site, wasm) {
  const engine = await Engine.of(await WebAssembly.compile(wasm));
  engine.call('catalog');
  /** @type {{name: string, program: string, about: string, lesson: {title: string, formula: string} | null}[]} */
  const catalog = engine.reply;
  return catalog.map(({ name, program, about, lesson }) => {
    const { width, height } = lesson ? LESSON_SIZE : GAME_SIZE;
    engine.call('start', name, false);
    engine.call('resize', width, height, 1);
    engine.call('play', GAMES[name]?.steps ?? LESSON_STEPS);
    const { pixels, status } = engine.paint(width, height);

    const png = new PNG({ width, height });
    png.data.set(pixels);
    const still = { path: `/stills/${name}.png`, width, height };
    // Flat colours pack best with no filter, and zlib's default strategy.
    site.add(still.path, PNG.sync.write(png, { filterType: 0, deflateStrategy: 0, deflateLevel: 6 }));
    const words = { title: name[0].toUpperCase() + name.slice(1), formula: '', ...lesson };
    return { name, program, ...words, about: GAMES[name]?.about ?? about, still, status, downloadSize: wasm.length };
  });
}
