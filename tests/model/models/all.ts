import type { Model } from '../harness/model';

export const MODELS = Object.values(
  import.meta.glob<Model>('./*.model.ts', { eager: true, import: 'default' }),
);
