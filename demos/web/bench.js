// Prints each demo's median time for a frame in Chromium, at 960 × 540: a step, the drawing and
// putImageData. Usage: node demos/web/bench.js SITE_FOLDER

import { launchBrowser } from './browser.js';
import { serve } from './server.js';

/**
 * Runs in the page.
 * @param {string} url Of the site.
 */
async function measure(url) {
  const [width, height, warmUp, frames] = [960, 540, 60, 201];
  /** @type {import('./page/engine.js')} */
  const { Engine } = await import(`${url}page/engine.js`);
  const engine = await Engine.of(await WebAssembly.compileStreaming(fetch(`${url}page/demos.wasm`)));
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = document.body.appendChild(canvas).getContext('2d', { alpha: false });

  engine.call('catalog');
  const rows = [];
  for (const { name, lesson } of engine.reply) {
    engine.call('start', name, false);
    engine.call('resize', width, height, 1);
    const times = Array.from({ length: warmUp + frames }, () => {
      const start = performance.now();
      engine.call('play', 1);
      context?.putImageData(new ImageData(engine.paint(width, height).pixels, width, height), 0, 0);
      return performance.now() - start;
    });
    rows.push({ name, isLesson: Boolean(lesson), median: times.slice(warmUp).sort((a, b) => a - b)[frames >> 1] });
    await new Promise(requestAnimationFrame);
  }
  return rows;
}

if (process.argv.length !== 3) {
  console.error('Usage: node demos/web/bench.js SITE_FOLDER');
  process.exit(2);
}
const browser = await launchBrowser();
const { server, url } = await serve(process.argv[2], 0);
try {
  const page = await browser.newPage();
  await page.goto(`${url}licences/index.html`);
  const rows = await page.evaluate(measure, url);
  console.log(`| Chromium ${browser.version()} | kind | ms a frame |\n|---|---|--:|`);
  for (const { name, isLesson, median } of rows) {
    console.log(`| ${name} | ${isLesson ? 'lesson' : 'game'} | ${median.toFixed(1)} |`);
  }
} finally {
  await browser.close();
  server.close();
}
