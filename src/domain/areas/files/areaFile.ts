import type { Position } from '../../geo/position';

export const AREA_FILE_MAX_BYTES = 20 * 1024 * 1024;
export const AREA_FILE_MAX_PARTS = 5000;

export type Part =
  | { kind: 'point' | 'line' | 'ring'; points: Position[]; hasHoles?: boolean }
  | { kind: 'noGeometry' | 'unreadable'; points: []; hasHoles?: undefined };

/** A feature of a file, with its geometry taken apart into single points, lines and rings. */
export interface FileFeature {
  properties: Record<string, string>;
  parts: Part[];
}

/** Why a whole file cannot be used. */
export class FileRefusal extends Error {
  constructor(
    readonly code:
      | 'empty'
      | 'tooLarge'
      | 'tooMany'
      | 'archive'
      | 'format'
      | 'json'
      | 'xml'
      | 'kmlCoordinates'
      | 'crs'
      | 'meters'
      | 'noFeatures',
    readonly detail = '',
  ) {
    super(code);
  }
}
