// Brings the page's demos to life.

import { LiveDemo } from './live-demo.js';

customElements.define('live-demo', LiveDemo);
