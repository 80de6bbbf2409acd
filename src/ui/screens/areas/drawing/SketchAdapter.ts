import type { Map as MapLibreMap } from 'maplibre-gl';
import { type GeoJSONStoreFeatures, type TerraDrawChanges, TerraDrawExtend } from 'terra-draw';
import { DRAWN_DECIMALS } from './sketchGeometry';

/**
 * Gives terra-draw the map's pointer and camera, and hands what it draws to React. The stock adapter
 * keeps layers of its own, and throws once a change of theme or base map has replaced the style.
 */
export class SketchAdapter extends TerraDrawExtend.TerraDrawBaseAdapter {
  readonly #map: MapLibreMap;
  readonly #show: (features: GeoJSONStoreFeatures[]) => void;

  constructor(map: MapLibreMap, show: (features: GeoJSONStoreFeatures[]) => void) {
    // A hand that shakes during a click must not swallow the point.
    super({ coordinatePrecision: DRAWN_DECIMALS, minPixelDragDistance: 4 });
    this.#map = map;
    this.#show = show;
  }

  /** A drag starts where the button went down: a quick pointer is already out of a handle's reach at its first move. */
  override register(callbacks: TerraDrawExtend.TerraDrawCallbacks): void {
    super.register({
      ...callbacks,
      onDragStart: (event, setDraggable) => callbacks.onDragStart(this._lastDrawEvent ?? event, setDraggable),
    });
  }

  render({ created, updated, unchanged }: TerraDrawChanges): void {
    this.#show([...unchanged, ...updated, ...created]);
  }

  clear(): void {
    this.#show([]);
  }

  getMapEventElement(): HTMLElement {
    return this.#map.getCanvas();
  }

  getLngLatFromEvent(event: MouseEvent): { lng: number; lat: number } {
    const { containerX, containerY } = this.getMapElementXYPosition(event);
    return this.unproject(containerX, containerY);
  }

  project(longitude: number, latitude: number): { x: number; y: number } {
    return this.#map.project([longitude, latitude]);
  }

  unproject(x: number, y: number): { lng: number; lat: number } {
    return this.#map.unproject([x, y]);
  }

  setCursor(cursor: string): void {
    this.#map.getCanvas().style.cursor = cursor === 'unset' ? '' : cursor;
  }

  /** Never on again, or the double click that finishes a figure would also zoom the map. */
  setDoubleClickToZoom(): void {
    this.#map.doubleClickZoom.disable();
  }

  setDraggability(enabled: boolean): void {
    this.#map.dragPan[enabled ? 'enable' : 'disable']();
  }
}
