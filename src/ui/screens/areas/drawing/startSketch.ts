import {
  TerraDraw,
  TerraDrawCircleMode,
  TerraDrawLineStringMode,
  TerraDrawPolygonMode,
  TerraDrawRectangleMode,
  TerraDrawSelectMode,
} from 'terra-draw';
import type { AreaFigure } from '#domain/areas/figures';
import type { SketchAdapter } from './SketchAdapter';
import { sketchOf } from './sketchGeometry';

/** How near a click must be to a vertex to mean it. */
const REACH = { pointerDistance: 14 };

const EDITABLE = {
  feature: {
    // A crossing is let through so that it can be shown and explained. The form refuses to save it.
    selfIntersectable: true,
    coordinates: { draggable: true, deletable: true, midpoints: { draggable: true } },
  },
};

/** Draws a new figure of the same type, or puts handles on the vertices of this one. */
export function startSketch(adapter: SketchAdapter, figure: AreaFigure, isDrawing: boolean): TerraDraw {
  const draw = new TerraDraw({
    adapter,
    modes: [
      new TerraDrawCircleMode({ modeName: 'CIRCLE', projection: 'globe' }),
      new TerraDrawRectangleMode({ modeName: 'RECTANGLE' }),
      new TerraDrawPolygonMode({ ...REACH, modeName: 'POLYGON', showCoordinatePoints: true }),
      new TerraDrawLineStringMode({ ...REACH, modeName: 'CORRIDOR', showCoordinatePoints: true }),
      new TerraDrawSelectMode({
        ...REACH,
        keyEvents: null,
        allowManualDeselection: false,
        flags: { POLYGON: EDITABLE, CORRIDOR: EDITABLE },
      }),
    ],
  });
  draw.start();
  if (isDrawing) {
    draw.setMode(figure.figureType);
  } else {
    const id = draw.getFeatureId();
    const geometry = sketchOf(figure);
    const mode = geometry.type === 'Polygon' ? 'POLYGON' : 'CORRIDOR';
    const [added] = draw.addFeatures([{ type: 'Feature', id, geometry, properties: { mode } }]);
    if (added?.valid) draw.selectFeature(id);
  }
  return draw;
}
