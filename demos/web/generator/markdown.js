// Renders the project's Markdown as GitHub would, with links that lead into the site.

import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import GithubSlugger from 'github-slugger';
import hljs from 'highlight.js';
import { parseHTML } from 'linkedom';
import MarkdownIt from 'markdown-it';
import { mapLinks } from './html.js';

/**
 * @param {string} code
 * @param {string} language
 */
export function highlight(code, language) {
  return hljs.highlight(code, { language: hljs.getLanguage(language) ? language : 'text' }).value;
}

const markdown = new MarkdownIt({
  html: true,
  highlight(code, info) {
    const [language] = info.split(',');
    // As in rustdoc, these lines are only there for the tests.
    return highlight(language === 'rust' ? code.replace(/^ *#( .*)?\n/gm, '') : code, language);
  },
});

/**
 * Where a file of the project is on the site.
 * @param {string} source
 */
export function pathOf(source) {
  if (source === 'README.md') return '/manual/index.html';
  if (source.startsWith('LICENSE')) return `/licences/${source}.txt`;
  const path = source.startsWith('docs/course/') ? source.slice('docs'.length) : `/manual/${source.replace(/^docs\//, '')}`;
  if (/\.(png|gif|jpg|svg)$/.test(path)) return path;
  return path.endsWith('.md') ? path.replace(/md$/, 'html') : `${path}.txt`;
}

/**
 * @param {string} source A path from the project's root.
 * @returns {{title: string, article: Element, linked: string[]}} `linked` are the files that it needs.
 */
export function render(source) {
  const html = markdown.render(readFileSync(source, 'utf8'));
  const { document } = parseHTML(`<article class="prose">${html}</article>`);
  const article = document.documentElement;

  const slugger = new GithubSlugger();
  for (const heading of article.querySelectorAll('h1, h2, h3, h4, h5, h6')) heading.id = slugger.slug(heading.textContent);
  // A wide table scrolls by itself, and not with the page.
  for (const table of article.querySelectorAll('table')) table.outerHTML = `<div class="table">${table.outerHTML}</div>`;
  for (const picture of article.querySelectorAll('img')) picture.setAttribute('loading', 'lazy');

  /** @type {string[]} */
  const linked = [];
  mapLinks(article, (link) => {
    if (/^(#|[a-z]+:)/.test(link)) return link;
    const [file, anchor] = link.split('#');
    const target = posix.join(posix.dirname(source), decodeURI(file));
    linked.push(target);
    return encodeURI(pathOf(target)) + (anchor ? `#${anchor}` : '');
  });
  return { title: article.querySelector('h1')?.textContent ?? source, article, linked };
}
