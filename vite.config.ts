import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { messagesPlugin } from './scripts/messagesPlugin';

export default defineConfig({
  // Relative addresses leave it to the page's <base href> under which path the console is served.
  base: './',
  plugins: [react(), messagesPlugin()],
  resolve: { tsconfigPaths: true },
  build: { outDir: 'dist/console', manifest: true },
});
