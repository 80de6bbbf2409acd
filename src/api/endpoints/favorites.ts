import * as t from 'io-ts';
import { id, list, nothing } from '../codecs';
import { endpoint } from '../endpoint';

export const listFavorites = endpoint({
  method: 'GET',
  path: '/cars/favorites',
  summary: "List the caller's favourite cars",
  kind: 'read',
  args: nothing,
  reply: t.type({ uuidCarArray: list(id) }),
  resources: ['favorites'],
  emptyCodes: ['EFavoriteFound', 'ENotFound'],
});

export const addFavorite = endpoint({
  method: 'POST',
  path: '/cars/favorites',
  summary: 'Add a car to the favourites',
  kind: 'write',
  args: t.type({ uuidCar: id }),
  reply: nothing,
  resources: ['favorites'],
  success: 'FAVORITE_CREATE_SUCCESS',
});

export const removeFavorite = endpoint({
  method: 'DELETE',
  path: '/cars/favorites',
  summary: 'Remove a car from the favourites',
  kind: 'write',
  args: t.type({ uuidCar: id }),
  reply: nothing,
  resources: ['favorites'],
  success: 'FAVORITE_DELETE_SUCCESS',
});
