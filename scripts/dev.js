import { buildOrFail } from './lib/bundles.js';
import { spawnDemo } from './lib/demoProcess.js';
import { installDependencies } from './lib/dependencies.js';
import { ROOT } from './lib/paths.js';
import { fail } from './lib/run.js';
import { stopWithNpm } from './lib/stopWithNpm.js';

installDependencies();
buildOrFail({ onlyIfChanged: true });

const demo = await spawnDemo(['--port', '0', ...process.argv.slice(2)], {
  cwd: process.env.INIT_CWD,
  onOutput: (text) => process.stdout.write(text),
}).catch(() => fail('The demo server did not start: see above.'));
void demo.ended.then(() => process.exit());

const { createServer } = await import('vite');
const toDemo = { target: demo.url, ws: true };
const vite = await createServer({
  root: ROOT,
  clearScreen: false,
  server: { host: '127.0.0.1', proxy: { '/api/': toDemo, '/parser': toDemo, '/config.json': toDemo } },
});
await vite.listen();
console.log('\nThe console with hot reload:');
vite.printUrls();
process.once('SIGINT', () => process.exit());
stopWithNpm();
