// The form on explore's page, which takes the reader's own level.

import { find, messageOf } from './dom.js';
import { droppedFiles, pickedFiles, readLevelFiles } from './files.js';

const MAX_WARNINGS = 50;

/**
 * @typedef {object} Outcome
 * @property {string[]} levels
 * @property {string} chosen
 * @property {string} blockLayer
 * @property {boolean} lacksFile
 * @property {string[]} warnings
 * @property {string | null} error
 */

/** @param {import('./live-demo.js').LiveDemo} demo */
export function listenForLevels(demo) {
  const form = find(demo, '.levels', HTMLFormElement);
  const choice = find(form, 'select', HTMLSelectElement);
  const layer = find(form, '[name=layer]', HTMLInputElement);
  const report = find(form, '.report', HTMLElement);
  let drops = 0;

  /**
   * Names come from the reader's files, so they go in as text and never as markup.
   * @param {[kind: string, text: string][]} lines
   */
  function say(lines) {
    report.replaceChildren(
      ...lines.map(([className, textContent]) => Object.assign(document.createElement('p'), { className, textContent })),
    );
    // A file can be dropped anywhere on the page, while the report is out of view.
    report.querySelector('.error, .warning')?.scrollIntoView({ block: 'nearest' });
  }

  /**
   * @param {'drop_files' | 'open_level'} name
   * @param {import('./engine.js').Argument[]} values
   */
  function open(name, values) {
    /** @type {Outcome | undefined} */
    const outcome = demo.use((engine) => {
      engine.call(name, ...values);
      return engine.reply;
    });
    if (!outcome) return say([['error', 'The level cannot be shown, since the demo is not running.']]);
    const { levels, chosen, blockLayer, lacksFile, warnings, error } = outcome;
    choice.replaceChildren(...levels.map((path) => new Option(path, path, false, path === chosen)));
    layer.value = blockLayer;
    find(form, '.options', HTMLElement).hidden = levels.length === 0;
    demo.paint();

    if (error) {
      const advice = lacksFile ? 'Drop or choose that file too.' : 'The last good level stays.';
      return say([['error', error], ['advice', advice]]);
    }
    const shown = warnings.slice(0, MAX_WARNINGS);
    if (warnings.length > shown.length) shown.push(`and ${warnings.length - shown.length} more warnings`);
    say([['loaded', `Loaded ${chosen}.`], ...shown.map((text) => /** @type {[string, string]} */ (['warning', text]))]);
  }

  /** @param {Promise<import('./files.js').Found[]> | import('./files.js').Found[]} found */
  async function take(found) {
    const drop = ++drops;
    say([['advice', 'Reading…']]);
    try {
      const files = await readLevelFiles(await found);
      await demo.load();
      // A later drop may have been read sooner.
      if (drop === drops) open('drop_files', files);
    } catch (error) {
      if (drop === drops) say([['error', messageOf(error)]]);
    }
  }

  for (const picker of form.querySelectorAll('input')) {
    picker.addEventListener('change', () => {
      if (!picker.files?.length) return;
      take(pickedFiles(picker.files));
      // So that choosing the same files again, after a save, is a change too.
      picker.value = '';
    });
  }
  const reopen = () => open('open_level', [choice.value, layer.value]);
  choice.addEventListener('change', reopen);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    reopen();
  });

  // Anywhere on the page: a near miss would make the browser leave it, to show the file.
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    demo.classList.add('dropping');
  });
  addEventListener('dragleave', () => demo.classList.remove('dropping'));
  addEventListener('drop', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    demo.classList.remove('dropping');
    take(droppedFiles(event.dataTransfer));
  });
}
