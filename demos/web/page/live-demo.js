// The <live-demo> element: loads its demo when it comes into view, and runs it while it is there.

import { listenToButtons } from './buttons.js';
import { find, messageOf, setText } from './dom.js';
import { compiledModule } from './download.js';
import { Engine } from './engine.js';
import { listenToKeys } from './keys.js';
import { listenForLevels } from './levels.js';
import { listenToPointer } from './pointer.js';
import { watchSize } from './size.js';
import { showStatus } from './status.js';

/** In milliseconds. A slow device then runs the demo slowly, and does not stall to catch up. */
const LONGEST_FRAME = 50;

export class LiveDemo extends HTMLElement {
  canvas = find(this, 'canvas', HTMLCanvasElement);
  /** @type {import('./engine.js').Status | undefined} */
  status;
  /** @type {Engine | undefined} */
  #engine;
  /** @type {Promise<void> | undefined} */
  #loading;
  /** @type {import('./size.js').Size | undefined} */
  #size;
  #isInView = false;
  #isLooping = false;

  constructor() {
    super();
    listenToKeys(this);
    listenToPointer(this);
    listenToButtons(this);
    if (this.querySelector('.levels')) listenForLevels(this);
    find(this, '.retry', HTMLElement).addEventListener('click', () => this.load());
    watchSize(this.canvas, (size) => {
      this.#size = size;
      this.#resize();
    });
    new IntersectionObserver((entries) => {
      this.#isInView = entries[entries.length - 1].isIntersecting;
      if (this.#isInView && !this.dataset.state) this.load();
      this.#loop();
    }).observe(this);
  }

  /** Starts the demo, unless it has started. */
  load() {
    return (this.#loading ??= this.#start().catch((error) => this.#fail('cannot start', error)));
  }

  /**
   * Uses the engine, if there is one. A panic stops this demo alone.
   * @template T
   * @param {(engine: Engine) => T} action
   */
  use(action) {
    try {
      return this.#engine && action(this.#engine);
    } catch (error) {
      this.#fail('has stopped', error);
      return undefined;
    }
  }

  /**
   * @param {import('./engine.js').Export} name
   * @param {import('./engine.js').Argument[]} values
   */
  call(name, ...values) {
    return this.use((engine) => engine.call(name, ...values));
  }

  paint() {
    this.use((engine) => {
      if (!this.#size) return;
      const { width, height } = this.#size;
      const { pixels, status } = engine.paint(width, height);
      this.canvas.getContext('2d', { alpha: false })?.putImageData(new ImageData(pixels, width, height), 0, 0);
      this.status = status;
      showStatus(this, status);
      if (this.dataset.state !== 'live') this.#show('live', '');
    });
  }

  async #start() {
    this.#show('loading', 'Loading…');
    const progress = find(this, 'progress', HTMLProgressElement);
    const module = await compiledModule((bytes) => (progress.value = bytes));
    const engine = await Engine.of(module);
    engine.call('start', this.dataset.name ?? '', matchMedia('(prefers-reduced-motion: reduce)').matches);
    this.#engine = engine;
    this.#resize();
    this.#loop();
  }

  #resize() {
    if (!this.#engine || !this.#size) return;
    const { width, height, ratio } = this.#size;
    Object.assign(this.canvas, { width, height });
    this.call('resize', width, height, ratio);
    this.paint();
  }

  async #loop() {
    if (this.#isLooping) return;
    this.#isLooping = true;
    let before = await new Promise(requestAnimationFrame);
    while (this.#isInView && this.#engine) {
      const now = await new Promise(requestAnimationFrame);
      if (this.call('advance', Math.min(now - before, LONGEST_FRAME))) this.paint();
      before = now;
    }
    this.#isLooping = false;
  }

  /**
   * @param {string} what
   * @param {unknown} error
   */
  #fail(what, error) {
    this.#engine = this.#loading = undefined;
    this.#show('failed', `This is a still picture. The demo ${what}: ${messageOf(error)}`);
  }

  /**
   * @param {'loading' | 'live' | 'failed'} state
   * @param {string} message
   */
  #show(state, message) {
    this.dataset.state = state;
    setText(find(this, '.message', HTMLElement), message);
  }
}
