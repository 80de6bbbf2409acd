import * as t from 'io-ts';
import { id, nothing, page, paging, text } from '../codecs';
import { endpoint } from '../endpoint';
import { CarUser, Grant, Link } from '../entities/link';

/** `search` looks in the names and notes of whichever ends are not given. */
const LinkFilter = t.partial({ uuidHolder: text, uuidTarget: text, search: text, ...paging });
const LinkEnds = t.type({ uuidHolder: id, uuidTarget: id });
const LinkFields = t.type({ ...LinkEnds.props, ...Grant.props });

export const listUserCarLinks = endpoint({
  method: 'GET',
  path: '/users/links/cars',
  summary: 'List the links from a user to a car',
  kind: 'read',
  args: LinkFilter,
  reply: page(Link),
  resources: ['links', 'users', 'groups', 'cars'],
  emptyCodes: ['ELinkNotFound', 'EUserCarsNotFound'],
});

export const createUserCarLink = endpoint({
  method: 'POST',
  path: '/users/links/cars',
  summary: 'Link a user to a car',
  kind: 'write',
  args: LinkFields,
  reply: nothing,
  resources: ['links'],
  success: 'LINK_CREATE_SUCCESS',
});

export const updateUserCarLink = endpoint({
  method: 'PUT',
  path: '/users/links/cars',
  summary: 'Replace the rights of a link from a user to a car',
  kind: 'write',
  args: LinkFields,
  reply: nothing,
  resources: ['links'],
  success: 'LINK_UPDATE_SUCCESS',
});

export const deleteUserCarLink = endpoint({
  method: 'DELETE',
  path: '/users/links/cars',
  summary: 'Remove a link from a user to a car',
  kind: 'write',
  args: LinkEnds,
  reply: nothing,
  resources: ['links'],
  success: 'LINK_DELETE_SUCCESS',
});

export const listUserGroupCarLinks = endpoint({
  method: 'GET',
  path: '/ugroups/links/cars',
  summary: 'List the links from a user group to a car',
  kind: 'read',
  args: LinkFilter,
  reply: page(Link),
  resources: ['links', 'users', 'groups', 'cars'],
  emptyCodes: ['ELinkNotFound', 'EGroupCarsNotFound'],
});

export const createUserGroupCarLink = endpoint({
  method: 'POST',
  path: '/ugroups/links/cars',
  summary: 'Link a user group to a car',
  kind: 'write',
  args: LinkFields,
  reply: nothing,
  resources: ['links'],
  success: 'LINK_CREATE_SUCCESS',
});

export const updateUserGroupCarLink = endpoint({
  method: 'PUT',
  path: '/ugroups/links/cars',
  summary: 'Replace the rights of a link from a user group to a car',
  kind: 'write',
  args: LinkFields,
  reply: nothing,
  resources: ['links'],
  success: 'LINK_UPDATE_SUCCESS',
});

export const deleteUserGroupCarLink = endpoint({
  method: 'DELETE',
  path: '/ugroups/links/cars',
  summary: 'Remove a link from a user group to a car',
  kind: 'write',
  args: LinkEnds,
  reply: nothing,
  resources: ['links'],
  success: 'LINK_DELETE_SUCCESS',
});

export const listUserGroupCarGroupLinks = endpoint({
  method: 'GET',
  path: '/ugroups/links/cgroups',
  summary: 'List the links from a user group to a car group',
  kind: 'read',
  args: LinkFilter,
  reply: page(Link),
  resources: ['links', 'users', 'groups', 'cars'],
  emptyCodes: ['ELinkNotFound', 'EGroupsNotFound'],
});

export const createUserGroupCarGroupLink = endpoint({
  method: 'POST',
  path: '/ugroups/links/cgroups',
  summary: 'Link a user group to a car group',
  kind: 'write',
  args: LinkFields,
  reply: nothing,
  resources: ['links'],
  success: 'LINK_CREATE_SUCCESS',
});

export const updateUserGroupCarGroupLink = endpoint({
  method: 'PUT',
  path: '/ugroups/links/cgroups',
  summary: 'Replace the rights of a link from a user group to a car group',
  kind: 'write',
  args: LinkFields,
  reply: nothing,
  resources: ['links'],
  success: 'LINK_UPDATE_SUCCESS',
});

export const deleteUserGroupCarGroupLink = endpoint({
  method: 'DELETE',
  path: '/ugroups/links/cgroups',
  summary: 'Remove a link from a user group to a car group',
  kind: 'write',
  args: LinkEnds,
  reply: nothing,
  resources: ['links'],
  success: 'LINK_DELETE_SUCCESS',
});

export const listCarGroupCarLinks = endpoint({
  method: 'GET',
  path: '/cgroups/links/cars',
  summary: 'List the cars of a car group, or the car groups of a car',
  kind: 'read',
  args: LinkFilter,
  reply: page(Link),
  resources: ['links', 'users', 'groups', 'cars'],
  emptyCodes: ['ELinkNotFound', 'EGroupCarsNotFound'],
});

/** The rights are the most that the group passes on for this car. There is no call that changes them. */
export const createCarGroupCarLink = endpoint({
  method: 'POST',
  path: '/cgroups/links/cars',
  summary: 'Put a car into a car group; without `access`, with all the rights that the caller holds on it',
  kind: 'write',
  args: t.intersection([LinkEnds, t.partial(Grant.props)]),
  reply: nothing,
  resources: ['links'],
  success: 'GROUP_CAR_CREATE_SUCCESS',
});

export const deleteCarGroupCarLink = endpoint({
  method: 'DELETE',
  path: '/cgroups/links/cars',
  summary: 'Take a car out of a car group',
  kind: 'write',
  args: LinkEnds,
  reply: nothing,
  resources: ['links'],
  success: 'GROUP_CAR_DELETE_SUCCESS',
});

export const listCarUsers = endpoint({
  method: 'GET',
  path: '/links/cars/{uuidCar}/users',
  summary:
    'List who has a car, with their rights and each path that grants or blocks; the user named by `uuid_user` is listed even with no path',
  kind: 'read',
  args: t.intersection([t.type({ uuidCar: id }), t.partial({ uuidUser: text, search: text, ...paging })]),
  reply: page(CarUser),
  resources: ['links', 'users', 'groups'],
  emptyCodes: ['ELinkNotFound', 'ECarUserNotFound'],
});
