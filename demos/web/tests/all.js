// One process, so that one browser serves all. Run it through `.ci/site`.

import './pages.js';
import './pixels.js';
import './desktop.js';
import './phone.js';
import './levels.js';
import './fallbacks.js';
import './generator.js';
