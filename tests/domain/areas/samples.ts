import fc from 'fast-check';
import { areaProblems } from '#domain/areas/areaProblems';
import { DEFAULT_AREA_STYLE, FIGURE_TYPES, hasRadius } from '#domain/areas/figures';

export const SEED = 20_260_302;

export const at = (latitude: number, longitude: number) => ({ latitude, longitude });
export const BOW_TIE = [at(55.7, 37.5), at(55.8, 37.7), at(55.7, 37.7), at(55.8, 37.5)];

export function area(figureType: string, points: ReturnType<typeof at>[], radius = 0) {
  return { name: 'Гараж', description: '', figureType, points, radius, ...DEFAULT_AREA_STYLE };
}

const degrees = (limit: number) =>
  fc.integer({ min: -limit * 1e6, max: limit * 1e6 }).map((value) => value / 1e6);
const color = fc.stringMatching(/^#[\da-f]{6}$/);

/** Valid areas of every figure, some kilometres across. */
export const anyArea = fc
  .record({
    name: fc.string({ unit: 'grapheme', maxLength: 12 }).map((name) => name.trim()),
    description: fc.string({ unit: 'grapheme' }),
    figureType: fc.constantFrom(...FIGURE_TYPES),
    origin: fc.tuple(degrees(70), degrees(179)),
    steps: fc.array(fc.tuple(degrees(0.05), degrees(0.05)), { minLength: 3, maxLength: 6 }),
    radius: fc.integer({ min: 200, max: 5000 }),
    strokeColor: color,
    fillColor: color,
    thickness: fc.integer({ min: 1, max: 10 }),
  })
  .map(({ origin, steps, radius, ...rest }) => ({
    ...rest,
    radius: hasRadius(rest.figureType) ? radius : 0,
    points: steps
      .slice(0, { CIRCLE: 1, RECTANGLE: 2, POLYGON: 6, CORRIDOR: 6 }[rest.figureType])
      .map(([north, east]) => at(origin[0] + north, origin[1] + east)),
  }))
  .filter((made) => Object.keys(areaProblems(made)).length === 0);
