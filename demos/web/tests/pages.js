import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { folder, openDemo, pageTest, passFrames, PHONE, runSteps, showDemo, site, statusOf, STILL } from './harness.js';

/** What reaches past the window or is cut off, apart from code and tables, which scroll by themselves. */
function overflowing() {
  const sticksOut = (element) => {
    const { left, right, width } = element.getBoundingClientRect();
    const isCut = element.matches('.readings span') && element.scrollWidth > element.clientWidth;
    return width > 0 && (left < -0.5 || right > 360.5 || isCut);
  };
  const elements = [...document.querySelectorAll('body *:not(pre *, .table *)')].filter(sticksOut);
  const page = document.documentElement.scrollWidth > 360 ? ['the page'] : [];
  return [...page, ...elements.map((element) => element.outerHTML.slice(0, 80))];
}

pageTest('every page loads, starts its demo, and fits a phone', { ...PHONE, ...STILL, deviceScaleFactor: 1 }, async (page) => {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.html'));
  assert(paths.length > 60);
  for (const path of paths) {
    assert((await page.goto(site + path)).ok(), path);
    const name = await page.evaluate(() => document.querySelector('live-demo')?.dataset.name);
    if (name) await showDemo(page, name);
    assert.deepEqual(await page.evaluate(overflowing), [], path);
  }
});

pageTest('a lesson has an address and its code, and Back returns to it running', {}, async (page) => {
  const demo = await openDemo(page, 'course/3-products.html#cross', 'cross');
  await page.evaluate(() => addEventListener('pageshow', (event) => (window.isFromCache = event.persisted)));
  await demo.getByRole('link', { name: 'Code of cross' }).click();
  await page.waitForURL(`${site}lessons/cross.html#code`);
  assert.match(await page.locator('pre:not(.command)').textContent(), /name: "cross"/);
  assert((await page.locator('pre .hljs-keyword').count()) > 0);

  // Through the protocol, since Playwright loses track of a page that comes from the cache.
  const protocol = await page.context().newCDPSession(page);
  await protocol.send('Page.enable');
  const returned = new Promise((resolve) => protocol.once('Page.frameNavigated', resolve));
  await page.evaluate(() => history.back());
  await returned;
  const runsOn = async () => {
    const steps = () => document.getElementById('cross')?.status?.steps ?? 0;
    const goal = steps() + 10;
    for (let frame = 0; frame < 5000 && steps() < goal; frame++) await new Promise(requestAnimationFrame);
    return [location.hash, window.isFromCache, steps() >= goal];
  };
  const { result } = await protocol.send('Runtime.evaluate', { expression: `(${runsOn})()`, awaitPromise: true, returnByValue: true });
  assert.deepEqual(result.value, ['#cross', true, true]);
});

pageTest('only demos in view load and run', {}, async (page) => {
  const first = await openDemo(page, 'course/6-collision.html', 'rays');
  await runSteps(first, 3);
  assert.equal(await page.locator('#sight').getAttribute('data-state'), null);
  const last = await showDemo(page, 'sight');
  await runSteps(last, 3);
  const { steps } = await statusOf(first);
  await runSteps(last, 10);
  assert.equal((await statusOf(first)).steps, steps);
  await runSteps(await showDemo(page, 'rays'), 3);
});

pageTest('with reduced motion a demo waits to be played', STILL, async (page) => {
  const demo = await openDemo(page, 'demos/swarm.html');
  await passFrames(page, 10);
  assert.equal((await statusOf(demo)).steps, 0);
  await demo.getByRole('button', { name: 'Play' }).click();
  await runSteps(demo, 10);
  const timings = (await statusOf(demo)).readings.filter(([, value]) => value.endsWith(' ms'));
  assert.deepEqual(timings.map(([name, value]) => [name, parseFloat(value) > 0]), [['collision', true], ['drawing', true]]);
});
