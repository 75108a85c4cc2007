import assert from 'node:assert/strict';
import { openDemo, pageTest, runSteps, showDemo, site } from './harness.js';

async function expectStill(demo, message) {
  await demo.locator('.notice').getByText(message).waitFor();
  assert(await demo.locator('.stage img').isVisible());
  assert(!(await demo.locator('canvas').isVisible()));
}

pageTest('without scripts there is a still picture', { javaScriptEnabled: false }, async (page) => {
  await page.goto(`${site}lessons/dot.html`);
  await expectStill(page.locator('#dot'), /needs JavaScript/);
});

pageTest('without WebAssembly there is a still picture', {}, async (page) => {
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.goto(`${site}lessons/dot.html`);
  await expectStill(page.locator('#dot'), /no WebAssembly/);
});

pageTest('a download shows its progress, and can be tried again', { expectedInConsole: /503/ }, async (page) => {
  let route;
  const asked = new Promise((resolve) => (route = resolve));
  await page.route('**/demos.wasm', route, { times: 1 });
  await page.goto(`${site}lessons/dot.html`);
  const demo = page.locator('#dot');
  await demo.getByRole('progressbar').waitFor();
  await (await asked).fulfill({ status: 503 });
  await expectStill(demo, /download failed \(HTTP 503\)/);
  await demo.getByRole('button', { name: 'Try again' }).click();
  await runSteps(await showDemo(page, 'dot'), 3);
  assert.equal(await demo.locator('progress').evaluate((bar) => bar.position), 1);
});

pageTest('a panic shows its message, and stops only its own demo', {}, async (page) => {
  const other = await openDemo(page, 'course/3-products.html', 'cross');
  const demo = await showDemo(page, 'dot');
  await demo.evaluate((element) => element.call('resize', 0, 0, 1));
  await expectStill(demo, /has stopped: panicked at .*the canvas has a size/s);
  await showDemo(page, 'cross');
  await runSteps(other, 3);
});
