// Shrinks the font inside the wasm module, where all of it would take 200 kB of the download.

import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import subsetFont from 'subset-font';

/** For the names in the reader's own levels: Latin, Greek and Cyrillic. */
const RANGES = [[0x20, 0x17f], [0x218, 0x21b], [0x384, 0x3ce], [0x400, 0x45f], [0x490, 0x491], [0x2010, 0x2026]];

/**
 * The folder that has the font and its licence.
 * @param {string[]} crates The folders of the crates that were compiled.
 */
export function findFont(crates) {
  const crate = crates.find((folder) => /^dejavu\b/.test(basename(folder)));
  if (!crate) throw new Error('the font is no longer from the dejavu crate');
  return join(crate, 'assets', readdirSync(join(crate, 'assets'))[0]);
}

/**
 * Writes a subset over the font, in place. Zeros fill the rest, so that no address changes.
 * @param {Buffer} wasm
 * @param {string} folder
 */
export async function shrinkFont(wasm, folder) {
  const font = readFileSync(join(folder, 'ttf/DejaVuSansMono.ttf'));
  const start = wasm.indexOf(font);
  if (start < 0) throw new Error('the wasm module does not hold DejaVu Sans Mono');

  const alphabets = RANGES.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, index) => first + index));
  const names = readdirSync('demos/src', { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.rs'));
  const sources = names.map((name) => readFileSync(join('demos/src', name), 'utf8'));
  const characters = new Set(String.fromCodePoint(...alphabets) + sources.join(''));
  // The canvas uses no hints.
  const options = /** @type {const} */ ({ targetFormat: 'sfnt', noHinting: true, noLayoutClosure: true });
  const subset = await subsetFont(font, [...characters].join(''), options);
  wasm.fill(0, start, start + font.length).set(subset, start);
}
