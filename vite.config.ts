import react from '@vitejs/plugin-react';
import { defaultClientConditions, defineConfig } from 'vite';
import { deliveryPlugin } from './scripts/deliveryPlugin.js';
import { landTilesPlugin } from './scripts/landTilesPlugin.js';
import { messagesPlugin } from './scripts/messagesPlugin.js';

export default defineConfig({
  // Relative addresses leave it to the page's <base href> under which path the console is served.
  base: './',
  plugins: [react(), messagesPlugin(), landTilesPlugin(), deliveryPlugin()],
  // Without "es2015", RxJS comes compiled down to ES5.
  resolve: { tsconfigPaths: true, conditions: ['es2015', ...defaultClientConditions] },
  build: {
    outDir: 'dist/console',
    manifest: true,
    modulePreload: { polyfill: false },
    // The map is this large and loads on demand. What loads at once has a budget in the browser tests.
    chunkSizeWarningLimit: 2500,
  },
});
