/** At this zoom a tile holds all the detail that the atlas has; closer views magnify it. */
export const LAND_MAX_ZOOM = 3;
export const LAND_LAYER = 'land';
