import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { MACHINES } from '#machines/catalogue';
import { ROOT } from './lib/paths.js';
import { statechartsPage } from './lib/statechartsPage';

writeFileSync(path.join(ROOT, 'docs', 'statecharts.md'), statechartsPage(MACHINES));
console.log('Wrote docs/statecharts.md');
