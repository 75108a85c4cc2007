// Turns a mouse, a pen or a finger on the canvas into the demo's mouse.
//
// A finger may also mean to scroll. It drags at once only on a handle, or in a demo that is all
// dragging. Elsewhere it waits, until it taps or moves sideways, or the browser takes it to scroll.

/** In CSS pixels: how near to a handle a finger must land, and how far it must move sideways. */
const REACH = 32;
const SLOP = 10;
/** One notch of a wheel, in each of `WheelEvent`'s modes: pixels, lines and pages. */
const NOTCH = [100, 3, 1];

/** @typedef {{clientX: number, clientY: number}} Place */

/** @param {import('./live-demo.js').LiveDemo} demo */
export function listenToPointer(demo) {
  const { canvas } = demo;
  /** @type {{start: PointerEvent, isRight: boolean, isPressed: boolean} | undefined} */
  let drag;

  /** @param {Place} place */
  function point({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    demo.call('point', (clientX - left) / width, (clientY - top) / height);
  }

  /** @param {Place} place */
  function dragsAt({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const isNear = (/** @type {number[]} */ [x, y]) =>
      Math.hypot(left + x * width - clientX, top + y * height - clientY) <= REACH;
    return 'drags' in demo.dataset || demo.status?.handles.some(isNear);
  }

  function press() {
    if (!drag || drag.isPressed) return;
    drag.isPressed = true;
    canvas.focus({ preventScroll: true });
    point(drag.start);
    demo.call('click', drag.isRight, true);
    // A step sees only the last place, and a quick drag would grab whatever is at its end.
    demo.call('play', 1);
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (drag?.start.pointerId !== event.pointerId) return;
    if (event.type === 'pointerup') press();
    demo.call('click', drag.isRight, false);
    drag = undefined;
  }

  canvas.addEventListener('pointerdown', (event) => {
    if (drag || ![0, 2].includes(event.button)) return;
    const isRight = event.button === 2 || demo.querySelector('[data-right][aria-pressed=true]') !== null;
    drag = { start: event, isRight, isPressed: false };
    canvas.setPointerCapture(event.pointerId);
    if (event.pointerType !== 'touch' || dragsAt(event)) press();
  });
  canvas.addEventListener('pointermove', (event) => {
    if (drag && drag.start.pointerId !== event.pointerId) return;
    if (drag && Math.abs(event.clientX - drag.start.clientX) > SLOP) press();
    if (drag?.isPressed || event.pointerType !== 'touch') point(event);
  });
  canvas.addEventListener('pointerup', end);
  canvas.addEventListener('pointercancel', end);
  canvas.addEventListener('lostpointercapture', end);

  const keepFromScrolling = (/** @type {TouchEvent} */ event) => {
    if (event.cancelable && dragsAt(event.changedTouches[0])) event.preventDefault();
  };
  canvas.addEventListener('touchstart', keepFromScrolling, { passive: false });

  if (demo.querySelector('[data-right]')) canvas.addEventListener('contextmenu', (event) => event.preventDefault());

  const zoom = (/** @type {WheelEvent} */ event) => {
    // Without the focus the wheel scrolls the page, and with Ctrl it zooms the page.
    if (document.activeElement !== canvas || event.ctrlKey) return;
    event.preventDefault();
    demo.call('scroll', -event.deltaY / NOTCH[event.deltaMode]);
  };
  if (demo.querySelector('[data-zoom]')) canvas.addEventListener('wheel', zoom, { passive: false });
}
