import type { Cluster } from '#domain/fleet/clusters';

const TURN = 2 * Math.PI;
const CAR_RADIUS_PX = 10;
/** The same shapes as on a single car's marker, so that colour is never the only sign. */
const ARROW = new Path2D('M0-6.5 4.5 5 0 2.5-4.5 5Z');
const LETTER_P = new Path2D('M-2.3 4.5v-9h3a2.7 2.7 0 0 1 0 5.4h-3');
const CROSS = new Path2D('M-3.2-3.2 3.2 3.2M3.2-3.2-3.2 3.2');
const WARNING = new Path2D('M0-5.5 5.5 4.5H-5.5Z');

export interface Brush {
  context: CanvasRenderingContext2D;
  colors: Record<'driving' | 'parked' | 'offline' | 'warning' | 'surface' | 'text', string>;
  headingOf: (slot: number) => number | undefined;
}

/** A canvas cannot read CSS variables, so the theme's tokens are resolved through an element. */
export function colorsOf(element: HTMLElement): Brush['colors'] {
  function token(name: string): string {
    element.style.color = `var(--${name})`;
    return getComputedStyle(element).color;
  }
  return {
    driving: token('accent'),
    parked: token('ok'),
    offline: token('text-faint'),
    warning: token('warning'),
    surface: token('panel'),
    text: token('text'),
  };
}

export function radiusOf({ slots }: Cluster): number {
  return slots.length === 1 ? CAR_RADIUS_PX : Math.min(21, 12 + 2.5 * Math.log10(slots.length));
}

function disc(context: CanvasRenderingContext2D, radius: number, color: string): void {
  context.fillStyle = color;
  context.beginPath();
  context.arc(0, 0, radius, 0, TURN);
  context.fill();
}

function paintCar(
  { context, colors, headingOf }: Brush,
  { slots: [slot = -1], driving, parked }: Cluster,
): void {
  const standing = parked ? colors.parked : colors.offline;
  disc(context, CAR_RADIUS_PX, driving ? colors.driving : standing);
  context.strokeStyle = context.fillStyle = colors.surface;
  context.lineWidth = 1.6;
  context.stroke();
  if (!driving) return context.stroke(parked ? LETTER_P : CROSS);
  const heading = headingOf(slot);
  if (heading === undefined) return disc(context, 3, colors.surface);
  context.rotate((heading / 360) * TURN);
  context.fill(ARROW);
  context.rotate((-heading / 360) * TURN);
}

/** The count, in a ring that is shared out between the statuses. */
function paintGroup({ context, colors }: Brush, cluster: Cluster): void {
  const { slots, driving, parked } = cluster;
  const radius = radiusOf(cluster);
  disc(context, radius, colors.surface);
  context.lineWidth = 3.5;
  let angle = -TURN / 4;
  const shares = { driving, parked, offline: slots.length - driving - parked };
  for (const status of ['driving', 'parked', 'offline'] as const) {
    if (shares[status] === 0) continue;
    context.strokeStyle = colors[status];
    context.beginPath();
    context.arc(0, 0, radius - 1, angle, (angle += (shares[status] / slots.length) * TURN));
    context.stroke();
  }
  context.fillStyle = colors.text;
  context.fillText(String(slots.length), 0, 0.5, 2 * radius - 8);
}

export function paintCars(brush: Brush, clusters: readonly Cluster[], pixelRatio: number): void {
  const { context, colors } = brush;
  context.resetTransform();
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  context.font = '600 11px "Inter Variable", system-ui, sans-serif';
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  for (const cluster of clusters) {
    context.setTransform(pixelRatio, 0, 0, pixelRatio, cluster.left * pixelRatio, cluster.top * pixelRatio);
    if (cluster.slots.length === 1) paintCar(brush, cluster);
    else paintGroup(brush, cluster);
    if (!cluster.needsAttention) continue;
    const corner = 0.8 * radiusOf(cluster);
    context.translate(corner, -corner);
    context.strokeStyle = colors.surface;
    context.lineWidth = 2;
    context.stroke(WARNING);
    context.fillStyle = colors.warning;
    context.fill(WARNING);
  }
}
