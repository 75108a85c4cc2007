// The buttons under a demo. Tools act on a click. The pad's are held, by several fingers at once.

/** @typedef {import('./live-demo.js').LiveDemo} LiveDemo */

/** @param {LiveDemo} demo */
export function listenToButtons(demo) {
  for (const button of demo.querySelectorAll('button')) {
    const { tap, hold, zoom, right } = button.dataset;
    button.addEventListener('click', (event) => {
      // A click with no count comes from a keyboard or a screen reader, which hold nothing.
      const code = tap ?? (event.detail === 0 ? hold : undefined);
      if (code) [true, false].forEach((isDown) => sendKey(demo, code, isDown));
      if (zoom) {
        demo.call('point', 0.5, 0.5);
        demo.call('scroll', Number(zoom));
      }
      if (right !== undefined) {
        button.setAttribute('aria-pressed', String(button.getAttribute('aria-pressed') !== 'true'));
      }
    });
    // The keys go on working after a click on a button.
    button.addEventListener('mousedown', (event) => {
      event.preventDefault();
      demo.canvas.focus({ preventScroll: true });
    });
  }
  const pad = demo.querySelector('.pad');
  if (pad instanceof HTMLElement) listenToPad(demo, pad);
}

/**
 * @param {LiveDemo} demo
 * @param {HTMLElement} pad
 */
function listenToPad(demo, pad) {
  /** @type {Map<number, Element | null>} What each finger is on. */
  const fingers = new Map();

  function update() {
    for (const button of pad.querySelectorAll('button')) {
      const isHeld = [...fingers.values()].includes(button);
      if (isHeld === button.classList.contains('held')) continue;
      button.classList.toggle('held', isHeld);
      sendKey(demo, button.dataset.hold ?? '', isHeld);
    }
  }

  /**
   * A thumb can slide from one button to the next.
   * @param {PointerEvent} event
   */
  function follow({ pointerId, clientX, clientY }) {
    fingers.set(pointerId, document.elementFromPoint(clientX, clientY));
    update();
  }

  /** @param {PointerEvent} event */
  function lift({ pointerId }) {
    if (fingers.delete(pointerId)) update();
  }

  pad.addEventListener('pointerdown', (event) => event.target instanceof HTMLButtonElement && follow(event));
  pad.addEventListener('contextmenu', (event) => event.preventDefault());
  addEventListener('pointermove', (event) => fingers.has(event.pointerId) && follow(event));
  addEventListener('pointerup', lift);
  addEventListener('pointercancel', lift);
  addEventListener('blur', () => {
    fingers.clear();
    update();
  });
}

/**
 * @param {LiveDemo} demo
 * @param {string} code A letter's key also types that letter.
 * @param {boolean} isDown
 */
function sendKey(demo, code, isDown) {
  demo.call('key', code, code.replace(/^Key/, ''), isDown);
}
