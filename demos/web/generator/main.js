// Writes the site. `../build` runs it from the project's root, with cargo's messages as its input.

import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { messageOf } from '../page/dom.js';
import { addCourse } from './course.js';
import { gameFigure } from './figure.js';
import { findFont, shrinkFont } from './font.js';
import { addGallery } from './gallery.js';
import { addLicences } from './licences.js';
import { addManual } from './manual.js';
import { Site } from './site.js';
import { addStills } from './stills.js';

/** @returns {Promise<{wasm: string, crates: string[]}>} */
async function readBuild() {
  const messages = (await text(process.stdin)).split('\n').filter(Boolean).map((line) => JSON.parse(line));
  const artifacts = messages.filter(({ reason }) => reason === 'compiler-artifact');
  const wasm = artifacts.flatMap(({ filenames }) => filenames).find((name) => name.endsWith('.wasm'));
  if (!wasm) throw new Error('cargo built no wasm module');
  return { wasm, crates: [...new Set(artifacts.map((artifact) => dirname(artifact.manifest_path)))] };
}

/** @param {string} folder */
async function generate(folder) {
  const build = await readBuild();
  const wasm = readFileSync(build.wasm);
  await shrinkFont(wasm, findFont(build.crates));
  const site = new Site();
  site.add('/page/demos.wasm', wasm);
  for (const name of readdirSync('demos/web/page')) site.add(`/page/${name}`, readFileSync(`demos/web/page/${name}`));

  const demos = await addStills(site, wasm);
  const course = addCourse(site, demos.filter((demo) => demo.formula));
  const gallery = addGallery(site, demos.filter((demo) => !demo.formula));
  addLicences(site, build.crates);
  addManual(site, course.linked);

  const body = `<div class="hero">
<h1>Game math and collision, <em>live</em></h1>
<p>math101 is a Rust library for 2D games that want collision without a physics engine.</p>
<div class="actions">
<a href="${course.start}">Start the course</a>
<a href="/demos/explore.html">Try your own level</a>
<a href="/manual/index.html">Use the library</a>
</div>
</div>
${demos.filter(({ name }) => name === 'platformer').map(gameFigure).join('')}
<h2><a href="/course/index.html">The course</a></h2>
<p class="lead">From vectors to sweeps. Each lesson has rings to drag, live numbers, and its code.</p>
${course.contents}
<h2><a href="/demos/index.html">The demos</a></h2>
<p class="lead">Small games on the public API, compiled to WebAssembly.</p>
${gallery}`;
  site.addPage({ path: '/index.html', title: 'math101: game math and 2D collision in Rust', body });

  site.checkLinks();
  site.write(folder);
}

try {
  await generate(process.argv[2]);
} catch (error) {
  console.error(`build: ${messageOf(error)}`);
  process.exitCode = 1;
}
