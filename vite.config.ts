import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { messagesPlugin } from './scripts/messagesPlugin';

export default defineConfig({
  plugins: [react(), messagesPlugin()],
  resolve: { tsconfigPaths: true },
  build: { outDir: 'dist/console', manifest: true },
});
