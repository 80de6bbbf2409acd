import * as t from 'io-ts';
import { id, nothing, page, paging, text } from '../codecs';
import { endpoint } from '../endpoint';
import { Area, AreaFields, AreaLink, AreaLinkFields } from '../entities/area';

export const listAreas = endpoint({
  method: 'GET',
  path: '/areas',
  summary: "List the areas of the caller's user group; `search` needs three characters",
  kind: 'read',
  args: t.partial({ search: text, ...paging }),
  reply: page(Area),
  resources: ['areas'],
  emptyCodes: ['EAreaNotFound'],
});

export const getArea = endpoint({
  method: 'GET',
  path: '/areas/{uuid}',
  summary: 'Read one area',
  kind: 'read',
  args: t.type({ uuid: id }),
  reply: Area,
  resources: ['areas'],
});

export const createArea = endpoint({
  method: 'POST',
  path: '/areas',
  summary: 'Create an area',
  kind: 'write',
  args: AreaFields,
  reply: t.type({ uuid: text }),
  resources: ['areas'],
  success: 'AREA_CREATE_SUCCESS',
});

export const updateArea = endpoint({
  method: 'PUT',
  path: '/areas',
  summary: 'Replace an area',
  kind: 'write',
  args: Area,
  reply: nothing,
  resources: ['areas'],
  success: 'AREA_UPDATE_SUCCESS',
});

export const deleteArea = endpoint({
  method: 'DELETE',
  path: '/areas/{uuid}',
  summary: 'Delete an area and its links to cars',
  kind: 'write',
  args: t.type({ uuid: id }),
  reply: nothing,
  resources: ['areas', 'areaLinks'],
  success: 'AREA_DELETE_SUCCESS',
});

export const listAreaLinks = endpoint({
  method: 'GET',
  path: '/cars/events/params',
  summary: 'List the links between cars and areas, by car or by area',
  kind: 'read',
  args: t.partial({ uuidCar: text, uuidArea: text, ...paging }),
  reply: page(AreaLink),
  resources: ['areaLinks', 'areas'],
  emptyCodes: ['EEventParamNotFound'],
});

export const createAreaLink = endpoint({
  method: 'POST',
  path: '/cars/events/params',
  summary: 'Link a car to an area, so that entering or leaving it raises events',
  kind: 'write',
  args: AreaLinkFields,
  reply: t.type({ uuid: text }),
  resources: ['areaLinks'],
  success: 'AREA_LINK_CREATE_SUCCESS',
});

export const deleteAreaLink = endpoint({
  method: 'DELETE',
  path: '/cars/events/params/{uuid}',
  summary: 'Unlink a car from an area',
  kind: 'write',
  args: t.type({ uuid: id }),
  reply: nothing,
  resources: ['areaLinks'],
  success: 'AREA_LINK_DELETE_SUCCESS',
});
