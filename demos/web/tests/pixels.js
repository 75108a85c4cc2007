import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { PNG } from 'pngjs';
import { openDemo, pageTest, PHONE, pictureOf, runSteps, STILL, until } from './harness.js';

const NATIVE = `${process.env.CARGO_TARGET_DIR ?? 'target'}/release/examples/embedded_frame`;

async function compareWithNative(page, path) {
  const demo = await openDemo(page, path);
  await runSteps(demo, 15);
  const { name, url, ratio, steps } = await demo.evaluate(({ dataset, canvas, status }) => {
    return { name: dataset.name, url: canvas.toDataURL(), ratio: devicePixelRatio, steps: status.steps };
  });
  const { width, height, data } = PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));
  const native = execFileSync(NATIVE, [name, width, height, ratio, steps].map(String), { maxBuffer: Infinity });
  assert(new Set(data).size > 50, `${name} is blank`);
  assert(data.equals(native), `${name} differs at ${width} × ${height}, after ${steps} steps`);
}

pageTest('frames equal the native build’s', {}, async (page) => {
  for (const name of ['bezier', 'booleans', 'sight', 'chasers']) await compareWithNative(page, `lessons/${name}.html`);
  for (const name of ['playground', 'platformer', 'toy', 'horde']) await compareWithNative(page, `demos/${name}.html`);
});

pageTest('frames equal the native build’s on a phone', PHONE, async (page) => {
  for (const path of ['lessons/cube.html', 'demos/explore.html']) await compareWithNative(page, path);
});

pageTest('the canvas has the device’s pixels, also when their ratio changes', STILL, async (page) => {
  const demo = await openDemo(page, 'lessons/dot.html');
  const protocol = await page.context().newCDPSession(page);
  for (const [width, ratio] of [[701, 1.25], [702, 3], [360, 2.625]]) {
    const before = await pictureOf(demo);
    await protocol.send('Emulation.setDeviceMetricsOverride', { width, height: 900, deviceScaleFactor: ratio, mobile: false });
    const fits = ({ canvas }, ratio) => {
      const box = canvas.getBoundingClientRect();
      return ['width', 'height'].every((side) => Math.abs(canvas[side] - box[side] * ratio) <= 1);
    };
    await until(demo, fits, ratio);
    assert.notEqual(await pictureOf(demo), before);
  }
});
