// The markup of a <live-demo>. It has the still picture and its readings, so it reads without scripts.

import { EXTENSIONS, MAX_FILES, MAX_MEBIBYTES } from '../page/files.js';
import { isHeading } from '../page/status.js';
import { GAMES } from './games.js';
import { escape, image } from './html.js';

/** @typedef {import('./stills.js').Demo} Demo */
/** @typedef {import('./games.js').Key} Key */

/**
 * @param {Demo} lesson
 * @param {string} about Markup for above the formula.
 * @param {string} link Markup for beside the buttons.
 */
export function lessonFigure(lesson, about, link) {
  const formula = lesson.formula.split('\n').map((line) => `<span>${escape(line)}</span>`);
  return `<live-demo class="lesson" ${attributes(lesson)}>
<div class="about">${about}</div>
${stage(lesson)}
<div class="notes"><p class="formula">${formula.join('\n')}</p>${readings(lesson)}</div>
${controls(lesson, link)}
</live-demo>`;
}

/** @param {Demo} demo */
export function gameFigure(demo) {
  const game = GAMES[demo.name];
  if (!game) throw new Error(`games.js has no entry for ${demo.name}`);
  const tools = [
    ...(game.tools ?? []).map((key) => button('tap', key)),
    game.right && `<button data-right aria-pressed="false">${game.right}</button>`,
    game.zooms && '<button data-zoom="-2">Zoom out</button><button data-zoom="2">Zoom in</button>',
    game.twin && `<a class="button" href="/demos/${game.twin}.html">To the ${game.twin}</a>`,
  ];
  const thumbs = game.pad?.map((keys) => `<div>${keys.map((key) => button('hold', key)).join('')}</div>`);
  const flags = [game.drags && 'data-drags', game.isTall && 'data-tall'].filter(Boolean).join(' ');
  return `<live-demo class="${game.hasPanel ? 'panel' : 'game'}" ${attributes(demo)} ${flags}>
${stage(demo)}
<div class="notes">${readings(demo)}</div>
${thumbs ? `<div class="pad" role="group" aria-label="Game pad">${thumbs.join('')}</div>` : ''}
${controls(demo, tools.filter(Boolean).join(''))}
${game.takesLevels ? LEVEL_FORM : ''}
</live-demo>`;
}

/** @param {Demo} demo */
function attributes({ name, title }) {
  return `id="${name}" data-name="${name}" role="group" aria-label="${escape(title)}"`;
}

/** @param {Demo} demo */
function stage({ name, title, still, downloadSize }) {
  return `<div class="stage" style="--aspect: ${still.width} / ${still.height}">
${image(still, `${title}: a still picture`)}
<canvas tabindex="0" role="application" aria-label="${escape(title)}: live demo" aria-describedby="${name}-keys"></canvas>
<p class="hint"></p>
<div class="notice" role="status">
<p class="needs-script">This is a still picture. The demo needs JavaScript, and a web server to come from.</p>
<p class="message"></p>
<progress value="0" max="${downloadSize}" aria-label="Download"></progress><button class="retry">Try again</button>
</div>
</div>`;
}

/** @param {Demo} demo */
function readings({ status }) {
  const rows = status.readings.map(
    ([name, value, color]) =>
      `<li${isHeading(name, value) ? ' class="heading"' : ''}><span>${escape(name)}</span> <span style="color: ${color}">${escape(value)}</span></li>`,
  );
  return `<ul class="readings" aria-label="Readings">${rows.join('')}</ul>`;
}

/**
 * @param {Demo} demo
 * @param {string} ownTools
 */
function controls({ name, status, formula }, ownTools) {
  const own = status.keys.filter(([key]) => key !== 'Tab' && !(formula && status.handles.length === 0));
  const keys = [...own, ['Esc', 'leave']].map(([key, action]) => {
    const suitsFingers = /^(drag|click)/.test(key);
    return `<span${suitsFingers ? '' : ' class="keyboard"'}><kbd>${escape(key)}</kbd> ${escape(action)}</span>`;
  });
  const shared = Object.entries({ P: 'Pause', N: 'Step', V: 'Debug', R: 'Restart' }).map(
    ([key, label]) => `<button data-tap="Key${key}" title="Key: ${key}" aria-keyshortcuts="${key}">${label}</button>`,
  );
  return `<div class="controls">
<div class="tools">${shared.join('')}${ownTools}</div>
<p class="keys" id="${name}-keys">${keys.join(' ')}</p>
</div>`;
}

/**
 * @param {'tap' | 'hold'} kind
 * @param {Key} key
 */
function button(kind, [label, code, name]) {
  return `<button data-${kind}="${code}"${name ? ` aria-label="${name}"` : ''}>${label}</button>`;
}

const LEVEL_FORM = `<form class="levels" autocomplete="off" aria-label="Your own level">
<p><strong>Drop a level on this page</strong>: a map with its tilesets, a world, an LDtk project, or their folder.
The files stay in your browser. The limit is ${MAX_MEBIBYTES} MiB and ${MAX_FILES.toLocaleString('en')} files.
Only these are read: ${EXTENSIONS.map((end) => `.${end}`).join(' ')}</p>
<div class="row">
<label class="button">Choose files<input type="file" name="files" multiple></label>
<label class="button">Choose a folder<input type="file" name="folder" webkitdirectory></label>
</div>
<div class="row options" hidden>
<label>Level <select></select></label>
<label>Solid layer <input name="layer" size="12" autocapitalize="none" spellcheck="false"></label>
<input class="button" type="submit" value="Apply">
</div>
<div class="report" role="status"></div>
</form>`;
