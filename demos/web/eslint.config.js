import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
  { files: ['page/**'], languageOptions: { globals: globals.browser } },
  { ignores: ['page/**'], languageOptions: { globals: globals.node } },
  // These also hold functions that run in the page.
  { files: ['tests/**', 'bench.js'], languageOptions: { globals: globals.browser } },
];
