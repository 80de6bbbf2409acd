import { isEmail, isPhone } from './identifiers';
import type { Attribute } from './rights';

export const USER_NAME_MAX_LENGTH = 200;

export const ATTRIBUTE_GROUPS = [
  { name: 'admin', attributes: ['GROUP_ADMIN', 'SUPER_ADMIN', 'EDIT_PRIVATE_CAR'] },
  { name: 'navigation', attributes: ['GEODATA'] },
  { name: 'remoteControl', attributes: ['REMOTE_CONTROL'] },
  { name: 'diagnostics', attributes: ['DIAGNOSTIC'] },
  { name: 'developer', attributes: ['COMMAND', 'FIRMWARE', 'LOGS_CAR', 'PARAM', 'DEVELOPER_MODE'] },
] as const satisfies readonly { name: string; attributes: readonly Attribute[] }[];

/** Attributes given (true) and taken away (false). Kept as differences, so that a save undoes nobody else's. */
export type AttributeEdits = Record<string, boolean>;

export function withAttributeEdits(held: readonly string[], edits: AttributeEdits): string[] {
  return [...new Set([...held, ...Object.keys(edits)])].filter((name) => edits[name] ?? true);
}

export function userNameProblem(name: string): 'user.tooLong' | undefined {
  return name.length > USER_NAME_MAX_LENGTH ? 'user.tooLong' : undefined;
}

const EMAIL_MIN_LENGTH = 7;

export function userEmailProblem(text: string): 'required' | 'user.email' | 'user.emailTooShort' | undefined {
  const email = text.trim();
  if (!email) return 'required';
  if (!isEmail(email)) return 'user.email';
  return email.length < EMAIL_MIN_LENGTH ? 'user.emailTooShort' : undefined;
}

export function userPhoneProblem(phone: string): 'car.phone' | undefined {
  return phone.trim() && !isPhone(phone) ? 'car.phone' : undefined;
}
