// The frame that all pages share.
//
// Pages are written with links from the site's root, such as "/course/index.html". They are made
// relative at the end, so that the site works under any path.

import { posix } from 'node:path';
import { parseHTML } from 'linkedom';
import MarkdownIt from 'markdown-it';

export const escape = new MarkdownIt().utils.escapeHtml;

/** @typedef {{path: string, title: string, body: string}} Page */
/** @typedef {{path: string, title: string}} Link */

const SECTIONS = { Course: /^\/(course|lessons)\//, Demos: /^\/demos\//, Manual: /^\/manual\// };

/** @param {Page} page */
export function wholePage({ path, title, body }) {
  const sections = Object.entries(SECTIONS).map(
    ([name, pattern]) =>
      `<a href="/${name.toLowerCase()}/index.html"${pattern.test(path) ? ' aria-current="true"' : ''}>${name}</a>`,
  );
  const script = `<script>document.documentElement.className = ''</script>
<script type="module" src="/page/main.js" onerror="document.documentElement.className = 'no-script'"></script>`;
  const { document } = parseHTML(`<!doctype html>
<html lang="en" class="no-script">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="theme-color" content="#12161f">
<title>${escape(title.startsWith('math101') ? title : `${title} · math101`)}</title>
<link rel="icon" href="/page/icon.svg">
<link rel="stylesheet" href="/page/site.css">
<link rel="stylesheet" href="/page/demo.css">
${body.includes('<live-demo') ? script : ''}
</head>
<body>
<a class="skip" href="#content">Skip to the content</a>
<header>
<a class="brand" href="/index.html"><img src="/page/icon.svg" alt="" width="28" height="28">math101</a>
<nav aria-label="Site">${sections.join('')}</nav>
</header>
<main id="content">${body}</main>
<footer>math101 is under the MIT or Apache-2.0 licence, as you choose. <a href="/licences/index.html">Licences</a></footer>
</body>
</html>
`);
  mapLinks(document, (link) => (link.startsWith('/') ? posix.relative(posix.dirname(path), link) : link));
  return document.toString();
}

/**
 * @param {ParentNode} parent
 * @param {(link: string) => string} change
 */
export function mapLinks(parent, change) {
  for (const attribute of ['href', 'src']) {
    for (const element of parent.querySelectorAll(`[${attribute}]`)) {
      element.setAttribute(attribute, change(element.getAttribute(attribute) ?? ''));
    }
  }
}

/**
 * Links to the pages before and after one.
 * @param {Link[]} links
 * @param {number} index
 */
export function neighbours(links, index) {
  /** @type {(link: Link | undefined, rel: string, label: string) => string} */
  const anchor = (link, rel, label) =>
    link ? `<a rel="${rel}" href="${link.path}"><small>${label}</small> ${escape(link.title)}</a>` : '';
  const both = anchor(links[index - 1], 'prev', 'Previous') + anchor(links[index + 1], 'next', 'Next');
  return `<nav class="neighbours" aria-label="Previous and next">${both}</nav>`;
}

/** @param {(Link & {text: string, still: import('./stills.js').Still})[]} items */
export function cards(items) {
  const card = (/** @type {items[0]} */ { path, title, text, still }) =>
    `<li><a href="${path}">${image(still, '')}<strong>${escape(title)}</strong> <span>${escape(text)}</span></a></li>`;
  return `<ul class="cards">${items.map(card).join('\n')}</ul>`;
}

/**
 * @param {import('./stills.js').Still} still
 * @param {string} description
 */
export function image({ path, width, height }, description) {
  return `<img src="${path}" alt="${escape(description)}" width="${width}" height="${height}" loading="lazy">`;
}

/** @param {import('./stills.js').Demo} demo */
export function desktopCommand({ name, program }) {
  const command = `cargo run --release --bin ${program}${name === program ? '' : ` -- ${name}`}`;
  return `<p>To run it on your desktop, in a clone of the project:</p>\n<pre class="command"><code>${command}</code></pre>`;
}
