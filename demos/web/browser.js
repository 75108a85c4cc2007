// Starts the Chromium that is on the path, for the tests and the benchmark.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export function launchBrowser() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const names = ['google-chrome', 'chromium', 'chromium-browser'];
  const executablePath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!executablePath) throw new Error(`none of ${names.join(', ')} is on the path`);
  return chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic'],
    // Readers have the cache, so Back is tested with it.
    ignoreDefaultArgs: ['--disable-back-forward-cache'],
  });
}
