// The licences of what is in the wasm module: the project, the font, and the other crates.

import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { findFont } from './font.js';
import { pathOf } from './markdown.js';

/**
 * @param {import('./site.js').Site} site
 * @param {string[]} crates The folders of the crates that were compiled.
 */
export function addLicences(site, crates) {
  for (const name of ['LICENSE-MIT', 'LICENSE-APACHE']) site.add(pathOf(name), readFileSync(name));

  site.add('/licences/DejaVu.txt', readFileSync(join(findFont(crates), 'LICENSE')));

  const others = crates.filter((folder) => !folder.startsWith(process.cwd())).sort();
  site.add('/licences/crates.txt', others.map(notice).join('\n\n'));

  const body = `<article class="prose"><h1>Licences</h1><ul>
<li>math101 is under the <a href="${pathOf('LICENSE-MIT')}">MIT licence</a> or the
<a href="${pathOf('LICENSE-APACHE')}">Apache License 2.0</a>, as you choose.</li>
<li>The demos write in a subset of DejaVu Sans Mono, which has <a href="/licences/DejaVu.txt">its own licence</a>.</li>
<li>They are built with <a href="/licences/crates.txt">other crates</a>, under theirs.</li>
</ul></article>`;
  site.addPage({ path: '/licences/index.html', title: 'Licences', body });
}

/** @param {string} folder */
function notice(folder) {
  const read = (/** @type {string} */ name) => readFileSync(join(folder, name), 'utf8');
  const files = readdirSync(folder, { withFileTypes: true }).filter((it) => it.isFile() && /^(licen|copy|notice)/i.test(it.name));
  const terms = read('Cargo.toml').match(/^license = "(.*)"/m)?.[1] ?? '';
  return [`======== ${basename(folder)}: ${terms}`, ...files.map(({ name }) => read(name))].join('\n\n');
}
