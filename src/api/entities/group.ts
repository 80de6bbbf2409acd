import * as t from 'io-ts';
import { id, number, optional, text } from '../codecs';

export const GroupFields = t.type({ name: text, description: text });
export type GroupFields = t.TypeOf<typeof GroupFields>;

export const UserGroup = t.type({
  uuid: id,
  ...GroupFields.props,
  /** Reported to those who administer the group. */
  userCount: optional(number),
});
export type UserGroup = t.TypeOf<typeof UserGroup>;

export const CarGroup = t.type({
  uuid: id,
  ...GroupFields.props,
  /** The user group whose admins manage it. Empty when it has none, or the caller may not see that group. */
  ugroup: text,
  ugroupName: text,
  /** Of the cars that the caller may see. */
  carCount: optional(number),
});
export type CarGroup = t.TypeOf<typeof CarGroup>;
