// Downloads and compiles the wasm module, once for all demos of a page.

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Set<(bytes: number) => void>} */
const watchers = new Set();

/** @param {(bytes: number) => void} onProgress */
export async function compiledModule(onProgress) {
  watchers.add(onProgress);
  try {
    return await (compiled ??= compile());
  } catch (error) {
    // So that the reader can try again.
    compiled = undefined;
    throw error;
  } finally {
    watchers.delete(onProgress);
  }
}

async function compile() {
  if (typeof WebAssembly !== 'object') throw new Error('this browser has no WebAssembly');
  const bytes = await download().catch((cause) => {
    throw new Error(`the download failed (${cause.message})`, { cause });
  });
  return WebAssembly.compile(bytes).catch((cause) => {
    throw new Error('the download is damaged, or this browser has no WebAssembly SIMD', { cause });
  });
}

async function download() {
  const response = await fetch(new URL('demos.wasm', import.meta.url));
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  const reader = response.body.getReader();
  const chunks = [];
  let bytes = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    bytes += next.value.length;
    for (const watcher of watchers) watcher(bytes);
  }
  return new Blob(chunks).arrayBuffer();
}
