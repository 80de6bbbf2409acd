import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** `SKY_DIST` names another build folder. Keep it inside the checkout: the server imports from `node_modules`. */
export const DIST = path.resolve(ROOT, process.env.SKY_DIST || 'dist');

export const CLI = path.join(DIST, 'server', 'cli.js');
