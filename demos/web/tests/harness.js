// What the tests share. They wait for conditions and count frames, and never depend on time.

import assert from 'node:assert/strict';
import { basename, dirname, resolve } from 'node:path';
import { after, test } from 'node:test';
import { launchBrowser } from '../browser.js';
import { serve } from '../server.js';

assert(process.env.SITE, 'SITE must name the folder of a built site');
export const folder = resolve(process.env.SITE);

// Its parent is served, so that the site is under a path.
const { server, url } = await serve(dirname(folder), 0);
export const site = `${url}${encodeURIComponent(basename(folder))}/`;

const browser = await launchBrowser();
after(async () => {
  await browser.close();
  server.close();
});

export const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2.625, isMobile: true, hasTouch: true };
/** Demos then start paused, so only input can change the picture. */
export const STILL = { reducedMotion: 'reduce' };

/** A test in a page of its own. It also fails on anything in the console, or a request to elsewhere. */
export function pageTest(name, { expectedInConsole, ...options }, body) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1100, height: 900 }, ...options });
    context.setDefaultTimeout(120_000);
    const page = await context.newPage();
    const faults = [];
    page.on('console', (message) => expectedInConsole?.test(message.text()) || faults.push(`${page.url()}: ${message.text()}`));
    page.on('pageerror', (error) => faults.push(`${page.url()}: ${error.stack}`));
    page.on('request', (request) => request.url().startsWith(site) || faults.push(`request to ${request.url()}`));
    try {
      await body(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

/** Goes to a page, and waits until the demo of this name runs. */
export async function openDemo(page, path, name = basename(path, '.html')) {
  await page.goto(site + path);
  return showDemo(page, name);
}

export async function showDemo(page, name) {
  const demo = page.locator(`live-demo[data-name=${name}]`);
  await demo.evaluate((element) => element.canvas.scrollIntoView({ block: 'center' }));
  await until(demo, ({ dataset }) => ['live', 'failed'].includes(dataset.state));
  assert.equal(await demo.locator('.message').textContent(), '');
  return demo;
}

/** Waits until `condition(element, argument)` holds in the page. */
export async function until(locator, condition, argument) {
  const handles = { element: await locator.elementHandle(), argument, source: String(condition) };
  await locator.page().waitForFunction(({ element, argument, source }) => (0, eval)(source)(element, argument), handles);
}

export const statusOf = (demo) => demo.evaluate((element) => element.status);

export const pictureOf = (demo) => demo.evaluate((element) => element.canvas.toDataURL());

export async function runSteps(demo, count) {
  await until(demo, ({ status }, steps) => status.steps >= steps, (await statusOf(demo)).steps + count);
}

export function passFrames(page, count) {
  return page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

/** A point in the window, from fractions of an element's size. */
export async function pointIn(locator, [x, y] = [0.5, 0.5]) {
  const box = await locator.boundingBox();
  return { x: box.x + x * box.width, y: box.y + y * box.height };
}

export function untilHandleIsAt(demo, place) {
  return until(demo, ({ status }, [x, y]) => status.handles.some((at) => Math.hypot(at[0] - x, at[1] - y) < 0.01), place);
}

/** Records the calls that reach the wasm module. Returns a function that takes those so far. */
export async function recordCalls(demo, name) {
  await demo.evaluate((element, wanted) => {
    const call = element.call.bind(element);
    element.calls = [];
    element.call = (name, ...values) => {
      if (name === wanted) element.calls.push(values);
      return call(name, ...values);
    };
  }, name);
  return () => demo.evaluate((element) => element.calls.splice(0));
}
