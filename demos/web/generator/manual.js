// The README and the docs as pages, with every file that they link to.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { pathOf, render } from './markdown.js';

/**
 * @param {import('./site.js').Site} site
 * @param {string[]} alsoLinked Files that other pages link to.
 */
export function addManual(site, alsoLinked) {
  const docs = readdirSync('docs').filter((name) => name.endsWith('.md'));
  const sources = new Set(['README.md', ...docs.map((name) => `docs/${name}`), ...alsoLinked]);
  for (const source of sources) {
    const path = pathOf(source);
    // The check of the links reports one that is not there, with the page that has it.
    if (site.has(path) || source.startsWith('..') || !statSync(source, { throwIfNoEntry: false })?.isFile()) continue;
    if (source.endsWith('.md')) {
      const { title, article, linked } = render(source);
      site.addPage({ path, title, body: article.outerHTML });
      for (const file of linked) sources.add(file);
    } else {
      site.add(path, readFileSync(source));
    }
  }
}
