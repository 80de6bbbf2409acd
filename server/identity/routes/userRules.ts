import { cleanPhone, isEmail, isPhone } from '#domain/identifiers';
import { isOneOf } from '#domain/oneOf';
import { ATTRIBUTES, USER_TYPES } from '#domain/rights';
import { USER_NAME_MAX_LENGTH } from '#domain/userRules';
import { conflict, invalid, notFound } from '#server/platform/errors';
import { checkMember } from '#server/platform/http/decode';
import type { IdentityServices } from '../services';
import type { UserFields } from '../userStore';

const NAME_FIELDS = ['name', 'surname', 'lastName', 'addressForm'] as const;
const PLAIN_FIELDS = [...NAME_FIELDS, 'email', 'phone', 'type', 'ugroup', 'locked'] as const;

/** The fields in the spelling in which they are stored. */
export function cleanUserFields(given: UserFields): UserFields {
  const tooLong = NAME_FIELDS.find((field) => given[field].length > USER_NAME_MAX_LENGTH);
  if (tooLong)
    throw invalid('EInvalidArgument', `"${tooLong}" is longer than ${USER_NAME_MAX_LENGTH} characters`);
  const email = given.email.trim().toLowerCase();
  if (!isEmail(email)) throw invalid('EUserEmail', '"email" is not an e-mail address');
  const phone = cleanPhone(given.phone);
  if (phone && !isPhone(phone)) throw invalid('EPhone', '"phone" is not a phone number');
  checkMember('type', given.type, USER_TYPES);
  if (!given.attr.array.every((name) => isOneOf(ATTRIBUTES, name))) {
    throw invalid('EInvalidArgument', `"attr.array" may hold only ${ATTRIBUTES.join(', ')}`);
  }
  return {
    name: given.name.trim(),
    surname: given.surname.trim(),
    lastName: given.lastName.trim(),
    addressForm: given.addressForm.trim(),
    email,
    phone,
    type: given.type,
    ugroup: given.ugroup,
    attr: { array: ATTRIBUTES.filter((name) => given.attr.array.includes(name)) },
    locked: given.locked,
  };
}

/** Checks what depends on other records. `uuid` is the user whom the fields are for. */
export function checkUserReferences(
  uuid: string,
  fields: UserFields,
  { users, groups }: IdentityServices,
): void {
  const isTaken = (login: string): boolean => (users.withLogin(login)?.uuid ?? uuid) !== uuid;
  if (isTaken(fields.email)) throw conflict('EUserEmailAlreadyExist', 'Another user has this e-mail address');
  if (isTaken(fields.phone)) throw conflict('EUserPhoneAlreadyExist', 'Another user has this phone number');
  if (fields.ugroup && !groups.userGroups.has(fields.ugroup))
    throw notFound('EUGroupNotFound', 'There is no such user group');
}

/** The fields that differ, with their new values. */
export function changedFields(
  user: UserFields,
  fields: UserFields,
): Partial<Record<keyof UserFields, string>> {
  const changed = PLAIN_FIELDS.filter((field) => user[field] !== fields[field]).map((field) => [
    field,
    String(fields[field]),
  ]);
  const [old, attr] = [user, fields].map((person) => person.attr.array.toSorted().join(','));
  return { ...Object.fromEntries(changed), ...(old !== attr && { attr }) };
}
