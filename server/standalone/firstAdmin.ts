import { ATTRIBUTES } from '#domain/rights';
import { hashPassword } from '../auth/passwords';
import { randomId } from '../auth/signedText';
import type { Services } from '../services';

/** Returns the new administrator's one-time password, or nothing if the database already has users. */
export async function createFirstAdmin(
  { database, users }: Services,
  email: string,
): Promise<string | undefined> {
  if (users.all().length > 0) return undefined;
  const password = randomId();
  const passwordHash = await hashPassword(password);
  const person = { email, phone: '', name: '', surname: '', lastName: '', addressForm: '' };
  const access = { type: 'SUPER', ugroup: '', attr: { array: [...ATTRIBUTES] }, locked: false };
  await database.write((tx) => users.add(tx, { ...person, ...access }, passwordHash));
  return password;
}
