// The site's files, in memory until all are made and checked.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseHTML } from 'linkedom';
import { wholePage } from './html.js';

/** Lists what builds have written to a folder. Only those files may be written over. */
const MANIFEST = '.math101-site';

export class Site {
  /** @type {Map<string, string | Uint8Array>} */
  #files = new Map();

  /** @param {string} path From the site's root, with a leading slash. */
  has(path) {
    return this.#files.has(path);
  }

  /**
   * @param {string} path
   * @param {string | Uint8Array} content
   */
  add(path, content) {
    if (this.has(path)) throw new Error(`two files would be ${path}`);
    this.#files.set(path, content);
  }

  /** @param {import('./html.js').Page} page */
  addPage(page) {
    this.add(page.path, wholePage(page));
  }

  /** Throws if a link or an anchor leads nowhere, or a page would load something from elsewhere. */
  checkLinks() {
    const pages = [...this.#files].filter(([path]) => path.endsWith('.html'));
    const documents = new Map(pages.map(([path, html]) => [path, parseHTML(html).document]));
    const faults = [];
    for (const [path, document] of documents) {
      for (const element of document.querySelectorAll('[href], [src]')) {
        const link = element.getAttribute('href') ?? element.getAttribute('src') ?? '';
        const { protocol, pathname, hash } = new URL(link, `file://${path}`);
        const [target, anchor] = [pathname, hash.slice(1)].map(decodeURIComponent);
        const isFound = this.has(target) && (!anchor || documents.get(target)?.getElementById(anchor));
        if (protocol === 'file:' ? !isFound : element.localName !== 'a') faults.push(`${path}: ${link}`);
      }
    }
    if (faults.length > 0) throw new Error(`these links lead to nothing on the site:\n${faults.join('\n')}`);
  }

  /** @param {string} folder */
  write(folder) {
    const manifest = join(folder, MANIFEST);
    const ours = new Set(existsSync(manifest) ? readFileSync(manifest, 'utf8').split('\n') : []);
    const paths = [...this.#files.keys()];
    const theirs = paths.find((path) => !ours.has(path) && existsSync(join(folder, path)));
    if (theirs) throw new Error(`${join(folder, theirs)} is not from an earlier build: move it, or choose another folder`);

    mkdirSync(folder, { recursive: true });
    writeFileSync(manifest, [...new Set([...ours, ...paths])].join('\n'));
    for (const [path, content] of this.#files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
  }
}
