import { expect, test } from 'vitest';
import { ROADS } from '#domain/moscow/roads';

const rings = ROADS.filter((road) => road.kind === 'ring');
const segmentsOf = (road) => road.path.slice(1).map((to, index) => [road.path[index], to]);
const side = ([a, b], point) => (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]);
const straddles = (line, [a, b]) => side(line, a) * side(line, b) < 0;

test('each ring ends where it starts', () => {
  expect(rings).toHaveLength(4);
  for (const { path } of rings) expect(path.at(-1)).toEqual(path[0]);
});

test('roads cross only at a vertex that both hold', () => {
  const segments = ROADS.flatMap((road) => segmentsOf(road).map((line) => ({ name: road.name.en, line })));
  const crossings = segments.flatMap((a, index) =>
    segments
      .slice(index + 1)
      .filter((b) => straddles(a.line, b.line) && straddles(b.line, a.line))
      .map((b) => `${a.name} × ${b.name}`),
  );
  expect(crossings).toEqual([]);
});

test('equal coordinates join all roads into one network', () => {
  const reached = new Set([ROADS[0]]);
  for (const road of reached) {
    const vertices = new Set(road.path.map(String));
    for (const other of ROADS) {
      if (other.path.some((point) => vertices.has(String(point)))) reached.add(other);
    }
  }
  expect(reached.size).toBe(ROADS.length);
});

test('no road has a segment of zero length', () => {
  expect(ROADS.flatMap(segmentsOf).filter(([from, to]) => String(from) === String(to))).toEqual([]);
});
