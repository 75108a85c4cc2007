import assert from 'node:assert/strict';
import { openDemo, pageTest, passFrames, pictureOf, pointIn, runSteps, showDemo, statusOf, STILL, until, untilHandleIsAt } from './harness.js';

pageTest('a drag moves a ring, and the readings follow', STILL, async (page) => {
  const demo = await openDemo(page, 'lessons/dot.html');
  const [picture, readings] = [await pictureOf(demo), await demo.locator('.readings').textContent()];
  const from = await pointIn(demo.locator('canvas'), (await statusOf(demo)).handles[0]);
  const to = await pointIn(demo.locator('canvas'), [0.2, 0.7]);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
  await untilHandleIsAt(demo, [0.2, 0.7]);
  assert.notEqual(await pictureOf(demo), picture);
  assert.notEqual(await demo.locator('.readings').textContent(), readings);
});

pageTest('the keyboard alone moves a ring of the focused lesson, and leaves it', STILL, async (page) => {
  const other = await openDemo(page, 'course/3-products.html', 'cross');
  const demo = await showDemo(page, 'dot');
  const [picture, { handles }] = [await pictureOf(demo), await statusOf(demo)];
  const focused = () => page.evaluate(() => document.activeElement.localName);
  for (let tabs = 0; (await focused()) !== 'canvas'; tabs++) {
    assert(tabs < 20);
    await page.keyboard.press('Tab');
  }
  const top = await page.evaluate(() => scrollY);
  for (const key of ['Space', 'Space', 'ArrowDown']) {
    const { steps } = await statusOf(demo);
    await page.keyboard.press(key);
    await until(demo, ({ status }, before) => status.steps > before, steps);
    await passFrames(page, 3);
  }
  const moved = (await statusOf(demo)).handles;
  assert.deepEqual(moved[0], handles[0]);
  assert(moved[1][1] > handles[1][1]);
  assert.notEqual(await pictureOf(demo), picture);
  assert.equal((await statusOf(other)).steps, 0);
  assert.equal(await page.evaluate(() => scrollY), top);

  await page.keyboard.press('Tab');
  assert.equal(await focused(), 'button');
  await page.keyboard.press('Shift+Tab');
  assert.equal(await focused(), 'canvas');
  await page.keyboard.press('Escape');
  assert.equal(await focused(), 'body');
});

pageTest('a game takes its own keys, by letter where they are named so', {}, async (page) => {
  const demo = await openDemo(page, 'demos/platformer.html');
  const canvas = demo.locator('canvas');
  const isTaken = (init) =>
    canvas.evaluate((element, init) => {
      const send = (type) => element.dispatchEvent(new KeyboardEvent(type, { ...init, cancelable: true }));
      return ![send('keydown'), send('keyup')][0];
    }, init);
  for (const modifier of ['ctrlKey', 'metaKey', 'altKey']) assert(!(await isTaken({ code: 'KeyR', key: 'r', [modifier]: true })));
  for (const key of ['F5', 'Tab', 'PageDown']) assert(!(await isTaken({ code: key, key })));
  await runSteps(demo, 2);
  assert((await statusOf(demo)).isPlayingItself);

  await canvas.press('ArrowRight');
  await until(demo, ({ status }) => !status.isPlayingItself);
  assert(await isTaken({ code: 'KeyR', key: 'p' }), 'Dvorak’s P');
  await until(demo, ({ status }) => status.isPaused);
});

pageTest('losing the focus releases the keys', STILL, async (page) => {
  const demo = await openDemo(page, 'lessons/dot.html');
  await demo.locator('canvas').focus();
  await page.keyboard.down('ArrowLeft');
  await runSteps(demo, 2);
  await demo.locator('canvas').blur();
  await passFrames(page, 5);
  const { steps } = await statusOf(demo);
  await passFrames(page, 10);
  // A paused demo steps only while something is held.
  assert.equal((await statusOf(demo)).steps, steps);
});

pageTest('a button does what Tab does on the desktop', STILL, async (page) => {
  const demo = await openDemo(page, 'demos/playground.html');
  const before = await demo.locator('.heading').first().textContent();
  await demo.getByRole('button', { name: 'Next shape' }).press('Enter');
  await until(demo.locator('.heading').first(), (heading, text) => heading.textContent !== text, before);
});
