import type { ArgsOf } from '#api/endpoint';
import { getUser, updateUser } from '#api/endpoints/users';
import type { User } from '#api/entities/user';
import { MINUTE_S, PASSWORD_MIN_LENGTH } from '#domain/constants';
import { newPasswordProblem } from '#domain/credentials';
import { logAction } from '../actionLog';
import { hashPassword, matchesPassword } from '../auth/passwords';
import { changedFields, checkUserReferences, cleanUserFields } from '../auth/userRules';
import { forbidden, invalid, notFound } from '../http/errors';
import { handle, type Context, type Route } from '../http/handle';
import { nowSeconds } from '../support/time';

/** For this long after signing in with a code, a user may set a password without knowing the old one. */
const PASSWORD_RESET_S = 15 * MINUTE_S;

function visibleUser(uuid: string, { users, caller }: Context): User {
  const user = users.get(uuid);
  if (!user) throw notFound('EUserNotFound', 'There is no such user');
  if (!caller.maySeeUser(user))
    throw forbidden('EUserPermissionDenied', 'This user is not in a group that you administer');
  return user;
}

function editableUser(uuid: string, context: Context): User {
  const user = visibleUser(uuid, context);
  if (uuid === context.caller.user.uuid || context.caller.may('administerFleet')) return user;
  throw forbidden('EUserPermissionDenied', 'This needs the attribute "SUPER_ADMIN"');
}

function refuseOwnAccessChange(changed: ReturnType<typeof changedFields>): void {
  if ('locked' in changed) throw forbidden('EUserSelfLock', 'You cannot lock yourself');
  if ('ugroup' in changed) throw forbidden('EUserSelfUGroup', 'You cannot change your own group');
  if ('attr' in changed || 'type' in changed)
    throw forbidden('EUserPermissionDenied', 'You cannot change your own type or attributes');
}

async function checkOldPassword(oldPassword: string, { caller, users, limits }: Context): Promise<void> {
  const { user, openedBy, opened } = caller.session;
  if (openedBy === 'code' && nowSeconds() - opened <= PASSWORD_RESET_S) return;
  await limits.wrongPasswords.countFailure(user, async () => {
    const isRight = await matchesPassword(oldPassword, await users.passwordHashOf(user));
    if (!isRight) throw forbidden('EPassword', '"oldPassword" is missing or wrong');
  });
}

async function newPasswordHash(
  args: ArgsOf<typeof updateUser>,
  context: Context,
): Promise<string | undefined> {
  const { uuid, password, oldPassword = '' } = args;
  if (!password) return undefined;
  if (newPasswordProblem(password)) {
    throw invalid(
      'EUserPassword',
      `"password" needs ${PASSWORD_MIN_LENGTH} characters, with a lower-case and an upper-case letter`,
    );
  }
  if (uuid === context.caller.user.uuid) await checkOldPassword(oldPassword, context);
  return hashPassword(password);
}

export const userRoutes: Route[] = [
  handle(getUser, ({ uuid }, context) => visibleUser(uuid, context)),

  handle(updateUser, async (args, context) => {
    const { database, users, sessions, caller } = context;
    const { uuid } = editableUser(args.uuid, context);
    const isOwn = uuid === caller.user.uuid;
    const fields = cleanUserFields(args);
    const passwordHash = await newPasswordHash(args, context);

    return database.write(async (tx) => {
      // Read again: the user, or the caller's rights, may have changed while the password was being hashed.
      const changed = changedFields(editableUser(uuid, context), fields);
      if (isOwn) refuseOwnAccessChange(changed);
      await checkUserReferences(tx, users, uuid, fields);

      const changesAccess = 'attr' in changed || 'type' in changed || 'ugroup' in changed || fields.locked;
      const endsSessions = changesAccess || passwordHash !== undefined;
      await users.update(tx, uuid, fields, passwordHash);
      if (endsSessions) await sessions.endAll(tx, uuid, caller.session);
      const details = { object: 'user', ...changed, ...(passwordHash && { password: 'changed' }) };
      await logAction(tx, { action: 'UPDATE', user: caller.user.uuid, subject: uuid, details });
      return { sessionIsDeleted: endsSessions && !isOwn };
    });
  }),
];
