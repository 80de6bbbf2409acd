import * as t from 'io-ts';
import { flag, id, list, nested, text, time } from '../codecs';

export const UserFields = t.type({
  name: text,
  /** The middle name. */
  surname: text,
  lastName: text,
  addressForm: text,
  type: text,
  ugroup: text,
  email: text,
  phone: text,
  attr: nested(t.type({ array: list(text) })),
  locked: flag,
});

export const User = t.type({
  uuid: id,
  ...UserFields.props,
  created: time,
  updated: time,
  sessionIsDeleted: flag,
});
export type User = t.TypeOf<typeof User>;
