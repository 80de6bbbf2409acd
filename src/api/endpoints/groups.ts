import * as t from 'io-ts';
import { id, list, nothing, optional, page, paging, text } from '../codecs';
import { endpoint } from '../endpoint';
import { CarGroup, GroupFields, UserGroup } from '../entities/group';

export const listUserGroups = endpoint({
  method: 'GET',
  path: '/ugroups',
  summary: 'List the user groups that the caller may see; one group is read with `uuid_array`',
  kind: 'read',
  args: t.partial({ search: text, uuidArray: list(id), ...paging }),
  reply: page(UserGroup),
  resources: ['groups', 'users'],
  emptyCodes: ['EGroupsNotFound', 'EUGroupNotFound'],
});

export const createUserGroup = endpoint({
  method: 'POST',
  path: '/ugroups',
  summary: 'Create a user group',
  kind: 'write',
  args: GroupFields,
  reply: t.type({ uuid: text }),
  resources: ['groups'],
  success: 'UGROUP_CREATE_SUCCESS',
});

export const updateUserGroup = endpoint({
  method: 'PUT',
  path: '/ugroups',
  summary: 'Replace the name and the description of a user group',
  kind: 'write',
  args: t.type({ uuid: id, ...GroupFields.props }),
  reply: nothing,
  resources: ['groups'],
  success: 'UGROUP_UPDATE_SUCCESS',
});

export const deleteUserGroup = endpoint({
  method: 'DELETE',
  path: '/ugroups/{uuid}',
  summary: 'Delete a user group that has no users, with its links',
  kind: 'write',
  args: t.type({ uuid: id }),
  reply: nothing,
  resources: ['groups', 'links'],
  success: 'UGROUP_DELETE_SUCCESS',
});

export const listCarGroups = endpoint({
  method: 'GET',
  path: '/cgroups',
  summary:
    'List the car groups that the caller may see, by owner or by car; one group is read with `uuid_array`',
  kind: 'read',
  args: t.partial({ search: text, uuidArray: list(id), ugroup: text, uuidCar: text, ...paging }),
  reply: page(CarGroup),
  resources: ['groups', 'links', 'cars'],
  emptyCodes: ['EGroupsNotFound', 'ECGroupNotFound'],
});

export const createCarGroup = endpoint({
  method: 'POST',
  path: '/cgroups',
  summary: "Create a car group; without `ugroup`, the caller's user group owns it",
  kind: 'write',
  args: t.intersection([GroupFields, t.partial({ ugroup: optional(text) })]),
  reply: t.type({ uuid: text }),
  resources: ['groups'],
  success: 'CGROUP_CREATE_SUCCESS',
});

export const updateCarGroup = endpoint({
  method: 'PUT',
  path: '/cgroups',
  summary: 'Replace a car group; without `ugroup`, its owner stays',
  kind: 'write',
  args: t.intersection([t.type({ uuid: id, ...GroupFields.props }), t.partial({ ugroup: optional(text) })]),
  reply: nothing,
  resources: ['groups'],
  success: 'CGROUP_UPDATE_SUCCESS',
});

export const deleteCarGroup = endpoint({
  method: 'DELETE',
  path: '/cgroups/{uuid}',
  summary: 'Delete a car group with its links; the cars stay',
  kind: 'write',
  args: t.type({ uuid: id }),
  reply: nothing,
  resources: ['groups', 'links'],
  success: 'CGROUP_DELETE_SUCCESS',
});
