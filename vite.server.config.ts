import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

/** Only `dependencies` are installed with the package, so everything else is bundled. */
export default defineConfig({
  publicDir: false,
  resolve: { tsconfigPaths: true },
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: 'server/cli.ts',
    outDir: 'dist/server',
    target: 'node20',
    rolldownOptions: { output: { entryFileNames: 'cli.js', postBanner: '#!/usr/bin/env node' } },
  },
});
