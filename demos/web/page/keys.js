// Gives a demo the keys while its canvas has the focus.

/** @param {import('./live-demo.js').LiveDemo} demo */
export function listenToKeys(demo) {
  const { canvas } = demo;
  const releaseAll = () => demo.call('release_all');

  canvas.addEventListener('keydown', (event) => {
    // macOS sends no keyup for a key that comes up while Meta is held.
    if (event.key === 'Meta') releaseAll();
    // Tab moves the focus. What it does on the desktop has a button here.
    if (event.ctrlKey || event.metaKey || event.altKey || event.code === 'Tab') return;
    if (event.key === 'Escape') canvas.blur();
    // A repeat types nothing, or holding P would flicker between paused and not.
    else if (demo.call('key', event.code, event.repeat ? '' : event.key, true)) event.preventDefault();
  });
  canvas.addEventListener('keyup', (event) => demo.call('key', event.code, event.key, false));

  canvas.addEventListener('blur', releaseAll);
  addEventListener('blur', releaseAll);
  addEventListener('pagehide', releaseAll);
}
