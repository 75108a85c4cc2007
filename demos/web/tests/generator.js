import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { Site } from '../generator/site.js';

test('a dead link, a dead anchor or a picture from elsewhere fails the build', () => {
  const check = (html) => () => {
    const site = new Site();
    site.add('/a/from.html', `<html><body>${html}</body></html>`);
    site.add('/to.html', '<html><body><h1 id="top"></h1></body></html>');
    site.checkLinks();
  };
  check('<a href="../to.html#top"></a><a href="https://example.invalid/"></a>')();
  assert.throws(check('<a href="to.html"></a>'), /from\.html: to\.html/);
  assert.throws(check('<a href="../to.html#bottom"></a>'), /#bottom/);
  assert.throws(check('<img src="https://example.invalid/a.png">'), /a\.png/);
});

test('a build writes over its own files and no others', (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'math101-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const write = (...paths) => {
    const site = new Site();
    paths.forEach((path) => site.add(path, 'built'));
    site.write(folder);
  };
  writeFileSync(join(folder, 'mine.txt'), 'mine');
  write('/index.html');
  write('/index.html');
  assert.throws(() => write('/new.html', '/mine.txt'), /mine\.txt is not from an earlier build/);
  assert.equal(readFileSync(join(folder, 'mine.txt'), 'utf8'), 'mine');
  assert(!existsSync(join(folder, 'new.html')));
});
