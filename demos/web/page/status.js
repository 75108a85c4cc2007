// Writes what goes with a demo's picture: its readings, a hint, and the state of its buttons.

import { find, setText } from './dom.js';

/**
 * @param {HTMLElement} demo
 * @param {import('./engine.js').Status} status
 */
export function showStatus(demo, { readings, isPaused, isDebugging, isPlayingItself }) {
  showReadings(find(demo, '.readings', HTMLElement), readings);
  setText(find(demo, '[data-tap=KeyP]', HTMLElement), isPaused ? 'Play' : 'Pause');
  find(demo, '[data-tap=KeyV]', HTMLElement).setAttribute('aria-pressed', String(isDebugging));
  const hint = isPlayingItself ? 'Playing itself. Click or tap to take over.' : '';
  setText(find(demo, '.hint', HTMLElement), isPaused ? 'Paused' : hint);
}

/**
 * Rows are emptied and never removed, so that the page below does not jump about.
 * @param {HTMLElement} list
 * @param {import('./engine.js').Reading[]} readings
 */
function showReadings(list, readings) {
  while (list.children.length < readings.length) list.append(list.children[0].cloneNode(true));
  [...list.children].forEach((row, index) => {
    const [name, value, color] = readings[index] ?? ['', '', ''];
    const [nameCell, valueCell] = /** @type {HTMLElement[]} */ ([...row.children]);
    setText(nameCell, name);
    setText(valueCell, value);
    valueCell.style.color = color;
    row.classList.toggle('heading', isHeading(name, value));
  });
}

/**
 * Words without a name head the rows below them. Numbers without one continue the row above.
 * @param {string} name
 * @param {string} value
 */
export function isHeading(name, value) {
  return !name && /^[a-z]/.test(value);
}
