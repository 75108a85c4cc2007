// One instance of the wasm module. The page and the generator both drive the demos through it.

/**
 * @typedef {[name: string, value: string, color: string]} Reading
 *
 * @typedef {object} Status
 * @property {number} steps
 * @property {boolean} isPaused
 * @property {boolean} isDebugging
 * @property {boolean} isPlayingItself
 * @property {[key: string, action: string][]} keys
 * @property {Reading[]} readings
 * @property {[x: number, y: number][]} handles As fractions of the picture's size.
 *
 * @typedef {'catalog' | 'start' | 'resize' | 'key' | 'point' | 'click' | 'scroll' | 'release_all'
 *   | 'advance' | 'play' | 'paint' | 'drop_files' | 'open_level'} Export
 * @typedef {number | boolean | string | Uint8Array} Argument
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Engine {
  /** @type {WebAssembly.Exports} */
  #exports = {};
  #reply = '';

  /** @param {WebAssembly.Module} module */
  static async of(module) {
    const engine = new Engine();
    const host = {
      now: () => performance.now(),
      /** @type {(address: number, length: number) => void} */
      reply: (address, length) => {
        engine.#reply = decoder.decode(engine.#view(address, length));
      },
    };
    engine.#exports = (await WebAssembly.instantiate(module, { host })).exports;
    return engine;
  }

  /**
   * Calls an export of src/lib.rs. A panic throws its message.
   * @param {Export} name
   * @param {Argument[]} values
   * @returns {number}
   */
  call(name, ...values) {
    const exports = /** @type {Record<string, Function>} */ (this.#exports);
    this.#reply = '';
    try {
      const numbers = [];
      for (const value of values) {
        const bytes = typeof value === 'string' ? encoder.encode(value) : value;
        if (typeof bytes === 'object') this.#view(exports.argument(bytes.length), bytes.length).set(bytes);
        else numbers.push(bytes);
      }
      return exports[name](...numbers);
    } catch (cause) {
      throw this.#reply ? new Error(this.#reply, { cause }) : cause;
    }
  }

  /** What the last call replied. */
  get reply() {
    return JSON.parse(this.#reply);
  }

  /**
   * The pixels are valid until the next call.
   * @param {number} width As last given to `resize`.
   * @param {number} height
   * @returns {{pixels: Uint8ClampedArray<ArrayBuffer>, status: Status}}
   */
  paint(width, height) {
    return { pixels: this.#view(this.call('paint'), width * height * 4), status: this.reply };
  }

  /**
   * Made anew each time, since growing the memory detaches older views.
   * @param {number} address Signed, as wasm passes it.
   * @param {number} length
   */
  #view(address, length) {
    const memory = /** @type {WebAssembly.Memory} */ (this.#exports.memory);
    return new Uint8ClampedArray(memory.buffer, address >>> 0, length);
  }
}
