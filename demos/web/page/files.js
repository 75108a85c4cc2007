// Reads the files that the reader drops or picks. Nothing leaves the browser.

export const MAX_MEBIBYTES = 64;
export const MAX_FILES = 10_000;
export const EXTENSIONS = ['tmx', 'tmj', 'tsx', 'tsj', 'tx', 'tj', 'world', 'ldtk', 'ldtkl', 'json', 'xml'];

/** @typedef {{path: string, file: File}} Found */

/** @param {FileList} files */
export function pickedFiles(files) {
  return [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/**
 * Call it during the event, after which the browser empties `transfer`.
 * @param {DataTransfer} transfer
 * @returns {Promise<Found[]>}
 */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return pickedFiles(transfer.files);
  const found = [];
  // The list grows on the way, by what each folder holds.
  for (const entry of entries) {
    if (entry.isFile) {
      const file = await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
      found.push({ path: entry.fullPath.slice(1), file });
    } else if (!entry.name.startsWith('.')) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} */
      const nextBatch = () => new Promise((...ends) => reader.readEntries(...ends));
      for (let batch; (batch = await nextBatch()).length > 0; checkCount(entries)) entries.push(...batch);
    }
  }
  return found;
}

/**
 * Reads those that can be part of a level, and so no pictures.
 * @param {Found[]} found
 * @returns {Promise<(string | Uint8Array)[]>} Each path, followed by its bytes.
 */
export async function readLevelFiles(found) {
  // macOS leaves a "._" twin beside each file on some disks and in archives.
  const wanted = found.filter(
    ({ file: { name } }) => !name.startsWith('._') && EXTENSIONS.some((end) => name.toLowerCase().endsWith(`.${end}`)),
  );
  if (wanted.length === 0) {
    const names = found.slice(0, 3).map(({ path }) => path).join(', ') + (found.length > 3 ? ', …' : '');
    throw new Error(`There is no Tiled or LDtk file in ${names || 'that'}.`);
  }
  checkCount(wanted);
  const mebibytes = wanted.reduce((sum, { file }) => sum + file.size, 0) / 2 ** 20;
  if (mebibytes > MAX_MEBIBYTES) {
    throw new Error(`These files have ${Math.ceil(mebibytes)} MiB, and the limit is ${MAX_MEBIBYTES} MiB.`);
  }
  const read = async (/** @type {Found} */ { path, file }) => {
    const bytes = await file.arrayBuffer().catch((cause) => {
      throw new Error(`${path}: cannot read it: ${cause.message}`, { cause });
    });
    return [path, new Uint8Array(bytes)];
  };
  return (await Promise.all(wanted.map(read))).flat();
}

/** @param {unknown[]} files */
function checkCount(files) {
  if (files.length > MAX_FILES) throw new Error(`That is more than ${MAX_FILES} files. Choose a smaller folder.`);
}
