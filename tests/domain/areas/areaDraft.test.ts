import { describe, expect, test } from 'vitest';
import {
  areaOf,
  draftOf,
  draftProblems,
  editedFields,
  figureOf,
  NEW_AREA_DRAFT,
} from '#domain/areas/areaDraft';
import { parseCoordinates } from '#domain/areas/coordinateText';

const at = (latitude: number, longitude: number) => ({ latitude, longitude });
const draft = { ...NEW_AREA_DRAFT, name: 'Двор', points: '55.7, 37.5\n55.8, 37.5\n55.8, 37.7' };

describe('typed coordinates', () => {
  test.each([
    '55.7, 37.5',
    '55.7,37.5',
    ' 55.7   37.5 \r\n\r\n',
    '55,7\t37,5',
    '55,7; 37,5',
    '55,7, 37,5',
    '55.7°, 37.5°',
    '(55.7, 37.5),',
  ])('%j is one point', (text) => {
    expect(parseCoordinates(text)).toEqual({ points: [at(55.7, 37.5)] });
  });

  test('bracketed pairs may share a line, and a typographic minus is a minus', () => {
    expect(parseCoordinates('(1, 2), (−3.5, -4)')).toEqual({ points: [at(1, 2), at(-3.5, -4)] });
  });

  test.each([
    '55,7',
    '55.7',
    '55,7,37,5',
    '55.7, 37.5, 120',
    '[37.5, 55.7]',
    '33.9 S, 18.4 E',
    "55°45', 37°37'",
  ])('%j is refused by its line, not guessed at', (text) => {
    expect(parseCoordinates(`1, 2\n\n${text}`).unreadableLine).toBe(3);
    expect(draftProblems({ ...draft, points: `${draft.points}\n${text}` })).toHaveProperty('points');
  });
});

test('an area comes back from its form with every digit', () => {
  const points = Array.from({ length: 700 }, (_, index) => at(55 + index / 701, 1e-7 + index / 3001));
  const area = { ...areaOf(draft), figureType: 'CORRIDOR', points, radius: 1000 / 3 };
  expect(areaOf(draftOf(area))).toEqual(area);
});

test('any two opposite corners make a rectangle, also across the antimeridian', () => {
  const corners = (points: string) => figureOf({ figureType: 'RECTANGLE', points, radius: '' }).points;
  expect(corners('55.7, 37.7\n55.8, 37.5')).toEqual([at(55.7, 37.5), at(55.8, 37.7)]);
  expect(corners('66, -179\n65, 179')).toEqual([at(65, 179), at(66, -179)]);
});

test('a save sends the figure whole when it was edited, and not at all otherwise', () => {
  expect(editedFields(draft, { name: 'Двор' })).toEqual({ name: 'Двор' });
  const circle = { ...draft, figureType: 'CIRCLE', points: '55.7 37.5', radius: '1 250,5' };
  expect(editedFields(circle, { radius: circle.radius })).toEqual({
    figureType: 'CIRCLE',
    points: [at(55.7, 37.5)],
    radius: 1250.5,
  });
});
