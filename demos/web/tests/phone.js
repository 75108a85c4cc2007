import assert from 'node:assert/strict';
import { openDemo, pageTest, PHONE, pictureOf, pointIn, recordCalls, statusOf, STILL, until, untilHandleIsAt } from './harness.js';

async function touchscreen(page) {
  const protocol = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    protocol.send('Input.dispatchTouchEvent', { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  async function swipe(from, to) {
    await touch('touchStart', from);
    for (const t of [0.25, 0.5, 0.75, 1]) {
      await touch('touchMove', { x: from.x + (to.x - from.x) * t, y: from.y + (to.y - from.y) * t });
    }
    await touch('touchEnd');
  }
  return { touch, swipe };
}

pageTest('a finger on a ring drags it, and elsewhere scrolls the page', { ...PHONE, ...STILL }, async (page) => {
  const demo = await openDemo(page, 'course/3-products.html', 'dot');
  const [canvas, { swipe }] = [demo.locator('canvas'), await touchscreen(page)];
  const [picture, top] = [await pictureOf(demo), await page.evaluate(() => scrollY)];
  const ring = (await statusOf(demo)).handles[0];
  await swipe(await pointIn(canvas, ring), await pointIn(canvas, [ring[0], 0.85]));
  await untilHandleIsAt(demo, [ring[0], 0.85]);
  assert.notEqual(await pictureOf(demo), picture);
  assert.equal(await page.evaluate(() => scrollY), top);

  const clicks = await recordCalls(demo, 'click');
  await swipe(await pointIn(canvas, [0.1, 0.9]), await pointIn(canvas, [0.1, 0.1]));
  await page.waitForFunction((before) => scrollY > before, top);
  assert.deepEqual((await clicks()).filter(([, isDown]) => isDown), []);
});

pageTest('two thumbs run and jump at once', PHONE, async (page) => {
  const demo = await openDemo(page, 'demos/platformer.html');
  const [{ touch }, keys] = [await touchscreen(page), await recordCalls(demo, 'key')];
  const [right, jump] = await Promise.all(['Right', 'Jump'].map((name) => pointIn(demo.getByRole('button', { name }))));
  await touch('touchStart', right);
  await touch('touchStart', right, jump);
  await until(demo, (element) => !element.status.isPlayingItself && element.querySelectorAll('.held').length === 2);
  assert.deepEqual((await keys()).map(([code, , isDown]) => [code, isDown]), [['ArrowRight', true], ['Space', true]]);
  await touch('touchEnd');
  await until(demo, (element) => !element.querySelector('.held'));
  assert.deepEqual((await keys()).map(([, , isDown]) => isDown), [false, false]);
});

pageTest('buttons zoom, and stand in for the right mouse button', { ...PHONE, ...STILL }, async (page) => {
  const demo = await openDemo(page, 'demos/playground.html');
  const picture = await pictureOf(demo);
  await demo.getByRole('button', { name: 'Zoom in' }).tap();
  await until(demo, ({ canvas }, before) => canvas.toDataURL() !== before, picture);

  const clicks = await recordCalls(demo, 'click');
  await demo.getByRole('button', { name: 'Drag turns' }).tap();
  await demo.getByRole('button', { name: 'Drag turns', pressed: true }).waitFor();
  await demo.locator('canvas').tap();
  await until(demo, ({ calls }) => calls.length === 2);
  assert.deepEqual(await clicks(), [[true, true], [true, false]]);
});
