import { MARKS, STATUS_MASKS } from './marks';
import type { Places } from './mercator';

/** The width of the world at zoom 0, as MapLibre draws it. */
const WORLD_PX = 512;
const CELL_PX = 60;
/** Keeps the badges of neighbouring cells apart. */
const CELL_MARGIN_PX = 19;
/** So few cars in view are drawn one by one, unless the view is wider than a region. */
const FEW_CARS = 150;
const REGION_ZOOM = 8;

/** The centre in world units, and the size in pixels. */
export interface Viewport {
  x: number;
  y: number;
  zoom: number;
  width: number;
  height: number;
}

/** One car or several, at a pixel of the viewport. */
export interface Cluster {
  left: number;
  top: number;
  slots: number[];
  driving: number;
  parked: number;
  needsAttention: boolean;
}

/**
 * Groups the cars in view by a grid that is fixed to the ground, so that panning does not regroup them. It takes
 * one pass and no index, which moving cars would only make stale.
 */
export function clustersIn(
  view: Viewport,
  { x, y }: Places,
  slots: Int32Array,
  marksOf: (slot: number) => number,
): Cluster[] {
  const scale = WORLD_PX * 2 ** view.zoom;
  const cell = CELL_PX * 2 ** (view.zoom % 0.5);
  const originLeft = -((((view.x * scale - view.width / 2) % cell) + cell) % cell) - cell;
  const originTop = -((((view.y * scale - view.height / 2) % cell) + cell) % cell) - cell;
  const columns = Math.ceil((view.width - originLeft) / cell) + 1;
  const rows = Math.ceil((view.height - originTop) / cell) + 1;

  function leftOf(slot: number): number {
    const east = (x[slot] ?? NaN) - view.x;
    return (east - Math.round(east)) * scale + view.width / 2;
  }
  const topOf = (slot: number): number => ((y[slot] ?? NaN) - view.y) * scale + view.height / 2;
  const empty = (): Cluster => ({ left: 0, top: 0, slots: [], driving: 0, parked: 0, needsAttention: false });
  function add(cluster: Cluster, slot: number, left: number, top: number): Cluster {
    const marks = marksOf(slot);
    cluster.slots.push(slot);
    cluster.left += left;
    cluster.top += top;
    if (marks & MARKS.driving) cluster.driving += 1;
    if (marks & MARKS.parked) cluster.parked += 1;
    if (marks & STATUS_MASKS.attention) cluster.needsAttention = true;
    return cluster;
  }

  const cells = Array.from<Cluster | undefined>({ length: columns * rows });
  let inView = 0;
  for (const slot of slots) {
    const left = leftOf(slot);
    const top = topOf(slot);
    const column = Math.floor((left - originLeft) / cell);
    const row = Math.floor((top - originTop) / cell);
    if (!(column >= 0 && column < columns && row >= 0 && row < rows)) continue;
    add((cells[row * columns + column] ??= empty()), slot, left, top);
    inView += 1;
  }

  if (inView <= FEW_CARS && view.zoom >= REGION_ZOOM) {
    const seen = cells.flatMap((cluster) => cluster?.slots ?? []);
    return seen.map((slot) => add(empty(), slot, leftOf(slot), topOf(slot)));
  }
  const within = (start: number, value: number): number =>
    Math.max(start + CELL_MARGIN_PX, Math.min(start + cell - CELL_MARGIN_PX, value));
  return cells.flatMap((cluster, index) => {
    if (!cluster || cluster.slots.length === 1) return cluster ?? [];
    cluster.left = within(originLeft + (index % columns) * cell, cluster.left / cluster.slots.length);
    cluster.top = within(originTop + Math.floor(index / columns) * cell, cluster.top / cluster.slots.length);
    return cluster;
  });
}
