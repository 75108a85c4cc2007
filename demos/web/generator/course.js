// The chapters of docs/course with their lessons live, and a page for each lesson's code.

import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { lessonFigure } from './figure.js';
import { cards, desktopCommand, escape, neighbours } from './html.js';
import { highlight, pathOf, render } from './markdown.js';

/** @typedef {import('./stills.js').Demo} Demo */

/**
 * @param {import('./site.js').Site} site
 * @param {Demo[]} lessons
 * @returns {{contents: string, start: string, linked: string[]}}
 */
export function addCourse(site, lessons) {
  const sources = readdirSync('docs/course').filter((name) => name.endsWith('.md'));
  sources.sort((a, b) => parseInt(a) - parseInt(b));
  const chapters = sources.map((name) => readChapter(`docs/course/${name}`, lessons));
  const rows = chapters.flatMap((chapter) => chapter.rows.map((row) => ({ ...row, chapter })));
  const forgotten = lessons.find((lesson) => !rows.some((row) => row.lesson === lesson));
  if (forgotten) throw new Error(`no chapter of docs/course has a row for the lesson ${forgotten.name}`);

  chapters.forEach(({ path, title, article }, index) => {
    const place = `<p class="eyebrow"><a href="/course/index.html">Course</a> · Chapter ${index + 1} of ${chapters.length}</p>`;
    site.addPage({ path, title, body: place + article.outerHTML + neighbours(chapters, index) });
  });

  rows.forEach(({ path, title, lesson, advice, chapter }, index) => {
    const source = `demos/src/lessons/pages/${lesson.name}.rs`;
    const body = `<p class="eyebrow"><a href="/course/index.html">Course</a> ·
<a href="${chapter.path}#${lesson.name}">${escape(chapter.title)}</a></p>
<h1>${escape(title)}</h1>
${lessonFigure(lesson, `<p>${advice}</p>`, '')}
<h2 id="code">The code</h2>
<p><code>${source}</code></p>
<pre><code>${highlight(readFileSync(source, 'utf8'), 'rust')}</code></pre>
${desktopCommand(lesson)}`;
    site.addPage({ path, title, body: body + neighbours(rows, index) });
  });

  const contents = cards(
    chapters.map(({ path, title, rows, cover }, index) => {
      const text = rows.map(({ lesson }) => lesson.name).join(' · ');
      return { path, title: `${index + 1}. ${title}`, text, still: cover.still };
    }),
  );
  const lead = `${lessons.length} live lessons in ${chapters.length} short chapters. Drag the rings, and watch the numbers.`;
  site.addPage({ path: '/course/index.html', title: 'The course', body: `<h1>The course</h1><p class="lead">${lead}</p>${contents}` });
  return { contents, start: chapters[0].path, linked: chapters.flatMap((chapter) => chapter.linked) };
}

/**
 * Replaces the chapter's table of lessons with the lessons themselves.
 * @param {string} source
 * @param {Demo[]} lessons
 */
function readChapter(source, lessons) {
  const { title, article, linked } = render(source);
  const table = [...article.querySelectorAll('.table')].find((it) => it.querySelector('th')?.textContent === 'lesson');
  if (!table) throw new Error(`${source} has no table of lessons`);

  const rows = [...table.querySelectorAll('tbody tr')].map(({ children: [name, advice] }) => {
    const lesson = lessons.find((it) => it.name === name.textContent);
    if (!lesson) throw new Error(`${source}: there is no lesson ${name.textContent}`);
    return { lesson, advice: advice.innerHTML, path: `/lessons/${lesson.name}.html`, title: lesson.title };
  });

  // A picture of a lesson only stands in for it where it cannot run.
  const pictured = [...article.querySelectorAll('p > img')].flatMap((picture) => {
    const row = rows.find(({ lesson }) => lesson.name === posix.basename(picture.getAttribute('src') ?? '', '.png'));
    if (row) picture.parentElement?.remove();
    return row ?? [];
  });

  const figures = rows.map(({ lesson, advice, path }) => {
    const about = `<h3><a href="#${lesson.name}">${escape(lesson.title)}</a></h3><p>${advice}</p>`;
    const link = `<a class="button" href="${path}#code" aria-label="Code of ${lesson.name}">Code</a>`;
    return lessonFigure(lesson, about, link);
  });
  table.outerHTML = figures.join('\n');
  return { path: pathOf(source), title, article, linked, rows, cover: (pictured[0] ?? rows[0]).lesson };
}
