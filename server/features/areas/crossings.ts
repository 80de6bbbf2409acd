/** Finds where a car's believed path enters and leaves the areas that it is linked to. */
import { type Position, roundDegrees } from '#domain/geo/position';
import { HALT_S, moveOnto } from '#domain/motion/fix';
import type { EventFinder, Sighting } from '#server/telemetry/findings/fold';
import type { AreaLinkStore, StoredAreaLink } from './areaLinkStore';
import type { AreaStore } from '#server/places/areaStore';
import { fenceOf } from '#server/places/fence';
import { cross, type Moment, type Side } from '#server/places/crossing';

declare module '#server/telemetry/findings/fold' {
  interface FoldMemory {
    areas?: { last: Moment; sides: Side[] };
  }
  interface Search {
    /** How far the car can go before it may touch one of its areas, as they were at a revision. */
    clearance?: { degrees: number; revision: number };
  }
}

const rounded = ({ latitude, longitude }: Position): Position => ({
  latitude: roundDegrees(latitude),
  longitude: roundDegrees(longitude),
});

/** Follows the line for each area. Returns the car's sides of them. */
function crossAll(
  links: readonly StoredAreaLink[],
  areas: AreaStore,
  { last, sides: known }: { last: Moment; sides: readonly Side[] },
  { from, to }: { from: Moment | undefined; to: Moment },
  raise: (event: Sighting) => void,
): Side[] {
  const sides: Side[] = [];
  const found: (Sighting & { endsStep: boolean })[] = [];
  let leftAt = 0;
  for (const { area: uuid, onEnter, onExit } of links) {
    const area = areas.get(uuid);
    if (!area) continue;
    const fence = fenceOf(area);
    const { figure } = fence;
    const next = known[sides.length];
    const former = next?.area === uuid ? next : known.find((side) => side.area === uuid);
    // A new link or a redrawn area is no crossing: the car's side is worked out afresh.
    const side = former?.figure === figure ? former : { area: uuid, figure, isInside: fence.contains(last) };
    sides.push(side);
    const wasInside = side.isInside;
    const crossings = cross(fence, side, from, to);
    for (const crossing of crossings) {
      const { isEntry } = crossing;
      const date = Math.round(crossing.time);
      if (wasInside && crossing === crossings[0]) leftAt = Math.max(leftAt, date);
      if (!(isEntry ? onEnter : onExit)) continue;
      found.push({
        type: isEntry ? 'area_enter' : 'area_exit',
        date: isEntry ? Math.ceil(crossing.time) : date,
        position: rounded(crossing),
        area: { uuid, name: area.fields.name, owner: area.owner },
        endsStep: isEntry && crossing === crossings.at(-1),
      });
    }
  }
  if (found.length === 0) return sides;
  // A car that was in one area and is now in another has left first, though the areas may overlap.
  for (const event of found) if (event.endsStep) event.date = Math.max(event.date, leftAt);
  found.sort((a, b) => a.date - b.date || Number(a.endsStep) - Number(b.endsStep));
  for (const { type, date, position, area } of found) raise({ type, date, position, area });
  return sides;
}

const isSameList = (some: readonly Side[], others: readonly Side[]): boolean =>
  some.length === others.length && some.every((side, at) => side === others[at]);

export function crossingFinder(areas: AreaStore, areaLinks: AreaLinkStore): EventFinder {
  function clearanceOf(sides: readonly Side[], place: Position): number {
    let least = Infinity;
    for (const { area: uuid, isInside } of sides) {
      const area = areas.get(uuid);
      least = Math.min(least, area && !isInside ? fenceOf(area).degreesFrom(place) : 0);
    }
    return least;
  }

  return {
    atFix({ time, isHop }, place, search) {
      const { latitude, longitude, accuracy } = place;
      const known = (search.memory.areas ??= { last: { time, latitude, longitude, accuracy }, sides: [] });
      const { last } = known;
      const clearance = (search.clearance ??= { degrees: 0, revision: -1 });
      const revision = areas.revision + areaLinks.revision;
      clearance.degrees -= Math.max(Math.abs(latitude - last.latitude), Math.abs(longitude - last.longitude));
      if (clearance.degrees <= 0 || clearance.revision !== revision) {
        const from = isHop || time - last.time >= HALT_S ? undefined : last;
        const step = { from, to: { time, latitude, longitude, accuracy } };
        const sides = crossAll(areaLinks.ofCar(search.car.uuid), areas, known, step, search.raise);
        if (!isSameList(sides, known.sides)) known.sides = sides;
        clearance.degrees = clearanceOf(sides, place);
        clearance.revision = revision;
      }
      moveOnto(last, place);
      last.time = time;
      last.accuracy = accuracy;
    },

    vouchesFor: ({ type, area }, car) =>
      areaLinks
        .ofCar(car.uuid)
        .some((link) => link.area === area && (type === 'area_enter' ? link.onEnter : link.onExit)),
  };
}
