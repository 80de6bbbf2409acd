import type { Plugin } from 'vite';
import { defineConfig } from 'vitest/config';
import { EDITS } from './edits.ts';

const editIn = (id = '') => /\?edit=(\d+)$/.exec(id)?.[1];

/** `machine.ts?edit=3` is a copy of that module and of its imports with one edit. No file is ever written. */
const editInMemory: Plugin = {
  name: 'edit-in-memory',
  enforce: 'pre',
  async resolveId(source, importer) {
    const index = editIn(importer);
    if (!index || !/^[.#]/.test(source)) return undefined;
    const resolved = await this.resolve(source, importer?.split('?')[0]);
    return resolved && `${resolved.id}?edit=${index}`;
  },
  transform(code, id) {
    const index = editIn(id);
    if (!index) return undefined;
    const { machine, file = `machines/${machine}`, from, to } = EDITS[Number(index)];
    if (!id.includes(`/src/${file}.ts?`)) return undefined;
    const parts = code.split(from);
    if (parts.length !== 2) throw new Error(`"${from}" occurs ${parts.length - 1} times in src/${file}.ts`);
    return parts.join(to);
  },
};

export default defineConfig({
  plugins: [editInMemory],
  resolve: { tsconfigPaths: true },
  test: { include: ['tests/model/mutants/*.mutants.ts'], testTimeout: 60_000 },
});
