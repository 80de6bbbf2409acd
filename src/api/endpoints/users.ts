import * as t from 'io-ts';
import { flag, id, text } from '../codecs';
import { endpoint } from '../endpoint';
import { User, UserFields } from '../entities/user';

export const getUser = endpoint({
  method: 'GET',
  path: '/users/{uuid}',
  summary: "Read one user, or the caller's own profile",
  kind: 'read',
  args: t.type({ uuid: id }),
  reply: User,
  resources: ['users'],
});

export const updateUser = endpoint({
  method: 'PUT',
  path: '/users',
  summary: "Replace a user or the caller's own profile; an empty password stays as it is",
  kind: 'write',
  args: t.intersection([
    t.type({ uuid: id, ...UserFields.props }),
    t.partial({ password: text, oldPassword: text }),
  ]),
  reply: t.type({ sessionIsDeleted: flag }),
  resources: ['users'],
  success: 'USER_UPDATE_SUCCESS',
  secrets: ['password', 'oldPassword'],
});
