import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { MAX_MEBIBYTES } from '../page/files.js';
import { openDemo, pageTest, pictureOf, statusOf, STILL, until } from './harness.js';

const TILESET = readFileSync('demos/levels/meadow.tsx', 'utf8');
const MAP = `<map width="3" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../sets/meadow.tsx"/>
<layer name="floor"><data encoding="csv">1,1,1</data></layer></map>`;

/** The lines of the report, once it has a new outcome. */
async function reportAfter(page, action) {
  await page.locator('.report').evaluate((report) => report.replaceChildren());
  await action();
  await page.locator('.report :is(.loaded, .error)').waitFor();
  return page.locator('.report p').allTextContents();
}

/** Each file is a name with its text, or with its size. */
function drop(page, files) {
  const send = (files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of Object.entries(files)) {
      dataTransfer.items.add(new File([typeof content === 'number' ? new ArrayBuffer(content) : content], name));
    }
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  };
  return reportAfter(page, () => page.evaluate(send, files));
}

const shownLevel = async (demo) => (await statusOf(demo)).readings[0][1];

pageTest('a dropped level shows, and outlasts bad files and a restart', STILL, async (page) => {
  const demo = await openDemo(page, 'demos/explore.html');
  const meadow = await pictureOf(demo);
  assert.deepEqual(await drop(page, { 'cave.tmx': MAP, 'meadow.tsx': TILESET, 'art.png': 9 }), ['Loaded cave.tmx.']);
  const cave = await pictureOf(demo);
  assert.notEqual(cave, meadow);

  const name = '<img src=x onerror=alert(1)>.tmx';
  assert((await drop(page, { [name]: '<map' }))[0].startsWith(name));
  assert.equal(await page.locator('.levels img').count(), 0);
  await until(page.locator('.report .error'), (error) => error.getBoundingClientRect().bottom < innerHeight + 1);
  assert.match((await drop(page, { 'art.png': 9 }))[0], /no Tiled or LDtk file in art\.png/);
  assert.match((await drop(page, { 'huge.tmx': MAX_MEBIBYTES * 2 ** 20 + 1 }))[0], /the limit is 64 MiB/);
  assert.equal(await pictureOf(demo), cave);

  await demo.locator('canvas').press('r');
  await until(demo, ({ status }) => status.steps > 0);
  assert.equal(await shownLevel(demo), 'cave.tmx');
});

pageTest('a missing tileset is named, and a warning tells how to make a layer solid', STILL, async (page) => {
  const demo = await openDemo(page, 'demos/explore.html');
  assert.match((await drop(page, { 'cave.tmx': MAP }))[0], /sets\/meadow\.tsx/);
  assert.equal(await shownLevel(demo), 'meadow.tmx');
  const [loaded, warning] = await drop(page, { 'meadow.tsx': '<tileset tilewidth="16" tileheight="16"/>' });
  assert.equal(loaded, 'Loaded cave.tmx.');
  assert.match(warning, /"floor".*Solid layer/);
  await page.getByLabel('Solid layer').fill('floor');
  assert.deepEqual(await reportAfter(page, () => page.getByLabel('Solid layer').press('Enter')), [loaded]);
});

pageTest('files in UTF-16 and folders can be picked, and a folder dropped', STILL, async (page) => {
  const demo = await openDemo(page, 'demos/explore.html');
  const file = (name, text) => ({ name, mimeType: 'text/xml', buffer: Buffer.from(`\ufeff${text}`, 'utf16le') });
  const pick = (label, files) => reportAfter(page, () => page.getByLabel(label).setInputFiles(files));
  assert.deepEqual(await pick('Choose files', [file('höhle.tmx', MAP), file('meadow.tsx', TILESET)]), ['Loaded höhle.tmx.']);
  assert.equal(await shownLevel(demo), 'höhle.tmx');
  assert.equal((await pick('Choose a folder', 'demos/levels'))[0], 'Loaded levels/meadow.tmx.');

  const protocol = await page.context().newCDPSession(page);
  const data = { items: [], files: [resolve('demos/levels')], dragOperationsMask: 1 };
  const dropFolder = async () => {
    for (const type of ['dragEnter', 'dragOver', 'drop']) await protocol.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  };
  assert.equal((await reportAfter(page, dropFolder))[0], 'Loaded levels/meadow.tmx.');
});
