// A page for the playground and for each game, and the gallery of them.

import { gameFigure } from './figure.js';
import { cards, desktopCommand, escape, neighbours } from './html.js';

/**
 * @param {import('./site.js').Site} site
 * @param {import('./stills.js').Demo[]} games
 * @returns {string} The gallery's cards.
 */
export function addGallery(site, games) {
  const items = games.map(({ name, title, about, still }) => ({ path: `/demos/${name}.html`, title, text: about, still }));
  games.forEach((game, index) => {
    const { path, title, text } = items[index];
    const body = `<p class="eyebrow"><a href="/demos/index.html">Demos</a></p>
<h1>${escape(title)}</h1>
<p class="lead">${escape(text)}</p>
${gameFigure(game)}
${desktopCommand(game)}`;
    site.addPage({ path, title, body: body + neighbours(items, index) });
  });

  const gallery = cards(items);
  const lead = 'Each uses only the public API, and runs here as it does on the desktop. A game plays itself until you take over.';
  site.addPage({ path: '/demos/index.html', title: 'The demos', body: `<h1>The demos</h1><p class="lead">${lead}</p>${gallery}` });
  return gallery;
}
