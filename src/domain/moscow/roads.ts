import type { Language } from '../constants';
import { curveThrough, loopThrough } from '../geo/curve';
import type { Coordinates } from '../geo/position';
import { CITY } from './scenery';

export interface Road {
  name: Record<Language, string>;
  kind: 'ring' | 'radial';
  speedLimitKmh: number;
  /** Roads that meet share a vertex. A ring ends where it starts; a radial leads out of town. */
  path: Coordinates[];
}

type RingId = 'boulevard' | 'garden' | 'third' | 'mkad';
/** A point that names a ring is a junction: the ring is drawn through it too. */
type Waypoint = [longitude: number, latitude: number, ring?: RingId];

// prettier-ignore
const RADIALS: { ru: string; en: string; limit: number; via: Waypoint[] }[] = [
  { ru: 'Ленинградский проспект', en: 'Leningradsky Avenue', limit: 80, via: [
    [37.6055, 55.765, 'boulevard'], [37.596, 55.77, 'garden'], [37.583, 55.777], [37.567, 55.785, 'third'], [37.535, 55.799],
    [37.511, 55.807], [37.497, 55.823], [37.483, 55.843], [37.463, 55.865], [37.445, 55.882, 'mkad'], [37.415, 55.906]] },
  { ru: 'Дмитровское шоссе', en: 'Dmitrovskoye Highway', limit: 60, via: [
    [37.613, 55.768, 'boulevard'], [37.606, 55.7728, 'garden'], [37.597, 55.783], [37.587, 55.7925, 'third'], [37.579, 55.812],
    [37.572, 55.838], [37.556, 55.862], [37.544, 55.883], [37.544, 55.908, 'mkad'], [37.547, 55.935]] },
  { ru: 'Проспект Мира', en: 'Mira Avenue', limit: 80, via: [
    [37.631, 55.7665, 'boulevard'], [37.6325, 55.7728, 'garden'], [37.635, 55.7925, 'third'], [37.638, 55.812], [37.648, 55.825],
    [37.668, 55.844], [37.699, 55.865], [37.726, 55.882, 'mkad'], [37.762, 55.904]] },
  { ru: 'Щёлковское шоссе', en: 'Shchyolkovskoye Highway', limit: 60, via: [
    [37.6375, 55.7648, 'boulevard'], [37.649, 55.7695, 'garden'], [37.658, 55.776], [37.672, 55.783, 'third'], [37.695, 55.793],
    [37.715, 55.7965], [37.75, 55.803], [37.798, 55.81], [37.839, 55.814, 'mkad'], [37.885, 55.821]] },
  { ru: 'Шоссе Энтузиастов', en: 'Entuziastov Highway', limit: 60, via: [
    [37.643, 55.75, 'boulevard'], [37.6555, 55.748, 'garden'], [37.68, 55.7468], [37.699, 55.749, 'third'], [37.72, 55.7515],
    [37.752, 55.759], [37.795, 55.768], [37.843, 55.777, 'mkad'], [37.888, 55.787]] },
  { ru: 'Рязанский проспект', en: 'Ryazansky Avenue', limit: 60, via: [
    [37.653, 55.742, 'garden'], [37.675, 55.7385], [37.703, 55.735, 'third'], [37.74, 55.729], [37.79, 55.717],
    [37.835, 55.708, 'mkad'], [37.877, 55.691]] },
  { ru: 'Волгоградский проспект', en: 'Volgogradsky Avenue', limit: 80, via: [
    [37.653, 55.742, 'garden'], [37.667, 55.7315], [37.696, 55.7225, 'third'], [37.73, 55.71], [37.768, 55.705],
    [37.805, 55.697], [37.831, 55.687, 'mkad'], [37.872, 55.67]] },
  { ru: 'Варшавское шоссе', en: 'Varshavskoye Highway', limit: 60, via: [
    [37.6255, 55.74, 'boulevard'], [37.624, 55.73, 'garden'], [37.6225, 55.716], [37.621, 55.705, 'third'], [37.625, 55.688],
    [37.624, 55.674], [37.62, 55.65], [37.612, 55.62], [37.602, 55.595], [37.597, 55.576, 'mkad'], [37.585, 55.55]] },
  { ru: 'Каширское шоссе', en: 'Kashirskoye Highway', limit: 60, via: [
    [37.624, 55.674], [37.637, 55.663], [37.658, 55.652], [37.688, 55.641], [37.709, 55.621], [37.729, 55.592, 'mkad'],
    [37.748, 55.568]] },
  { ru: 'Ленинский проспект', en: 'Leninsky Avenue', limit: 60, via: [
    [37.616, 55.7395, 'boulevard'], [37.612, 55.73, 'garden'], [37.599, 55.7185], [37.585, 55.7085, 'third'], [37.578, 55.7045],
    [37.543, 55.686], [37.505, 55.664], [37.459, 55.639, 'mkad'], [37.425, 55.621]] },
  { ru: 'Профсоюзная улица', en: 'Profsoyuznaya Street', limit: 60, via: [
    [37.578, 55.7045], [37.574, 55.689], [37.562, 55.677], [37.54, 55.655], [37.519, 55.633], [37.492, 55.611, 'mkad'],
    [37.472, 55.587]] },
  { ru: 'Проспект Вернадского', en: 'Vernadskogo Avenue', limit: 60, via: [
    [37.603, 55.7445, 'boulevard'], [37.594, 55.7358, 'garden'], [37.582, 55.726], [37.569, 55.7185, 'third'], [37.555, 55.708],
    [37.534, 55.6925], [37.505, 55.677], [37.483, 55.663], [37.472, 55.652], [37.459, 55.639, 'mkad']] },
  { ru: 'Кутузовский проспект', en: 'Kutuzovsky Avenue', limit: 80, via: [
    [37.6005, 55.7525, 'boulevard'], [37.5835, 55.7527, 'garden'], [37.568, 55.7515], [37.553, 55.7455], [37.535, 55.74, 'third'],
    [37.505, 55.734], [37.465, 55.727], [37.425, 55.721], [37.385, 55.714, 'mkad'], [37.342, 55.701]] },
  { ru: 'Звенигородское шоссе', en: 'Zvenigorodskoye Highway', limit: 80, via: [
    [37.5985, 55.7575, 'boulevard'], [37.585, 55.759, 'garden'], [37.563, 55.7635], [37.54, 55.766, 'third'], [37.515, 55.773],
    [37.48, 55.776], [37.445, 55.777], [37.41, 55.783], [37.372, 55.79, 'mkad'], [37.328, 55.795]] },
  { ru: 'Волоколамское шоссе', en: 'Volokolamskoye Highway', limit: 60, via: [
    [37.511, 55.807], [37.485, 55.812], [37.455, 55.819], [37.425, 55.826], [37.395, 55.832, 'mkad'], [37.352, 55.828]] },
];

// prettier-ignore
const RINGS: { id: RingId; ru: string; en: string; limit: number; bends: Coordinates[] }[] = [
  { id: 'boulevard', ru: 'Бульварное кольцо', en: 'Boulevard Ring', limit: 40, bends: [
    [37.622, 55.7675], [37.646, 55.759], [37.6475, 55.7545], [37.636, 55.7435]] },
  { id: 'garden', ru: 'Садовое кольцо', en: 'Garden Ring', limit: 60, bends: [
    [37.62, 55.7737], [37.6565, 55.7635], [37.6575, 55.756], [37.645, 55.735], [37.637, 55.7315], [37.587, 55.7395],
    [37.583, 55.7465], [37.589, 55.765]] },
  { id: 'third', ru: 'Третье транспортное кольцо', en: 'Third Ring Road', limit: 80, bends: [
    [37.61, 55.7935], [37.655, 55.79], [37.687, 55.775], [37.695, 55.763], [37.678, 55.713], [37.655, 55.705],
    [37.603, 55.7025], [37.547, 55.728], [37.531, 55.751], [37.549, 55.775]] },
  { id: 'mkad', ru: 'МКАД', en: 'MKAD', limit: 100, bends: [
    [37.588, 55.91], [37.635, 55.898], [37.69, 55.894], [37.78, 55.854], [37.827, 55.829], [37.842, 55.745],
    [37.838, 55.656], [37.795, 55.625], [37.678, 55.573], [37.515, 55.595], [37.432, 55.662], [37.41, 55.688],
    [37.37, 55.748], [37.369, 55.768], [37.388, 55.81], [37.394, 55.851], [37.411, 55.87], [37.49, 55.889]] },
];

const coordinatesOf = ([longitude, latitude]: Waypoint): Coordinates => [longitude, latitude];
const angleOf = ([longitude, latitude]: Coordinates): number =>
  Math.atan2(longitude - CITY.center[0], latitude - CITY.center[1]);

function ringPath(id: RingId, bends: Coordinates[]): Coordinates[] {
  const junctions = RADIALS.flatMap(({ via }) => via.filter(([, , ring]) => ring === id).map(coordinatesOf));
  const distinct = new Map([...junctions, ...bends].map((point) => [point.join(), point]));
  return loopThrough([...distinct.values()].toSorted((a, b) => angleOf(a) - angleOf(b)));
}

/** A schematic Moscow: recognisable, but not for navigation. */
export const ROADS: Road[] = [
  ...RINGS.map(({ id, ru, en, limit, bends }): Road => ({
    name: { ru, en },
    kind: 'ring',
    speedLimitKmh: limit,
    path: ringPath(id, bends),
  })),
  ...RADIALS.map(({ ru, en, limit, via }): Road => ({
    name: { ru, en },
    kind: 'radial',
    speedLimitKmh: limit,
    path: curveThrough(via.map(coordinatesOf)),
  })),
];
