import type { ArgsOf } from '#api/endpoint';
import {
  createUser,
  deleteUser,
  endUserSessions,
  getUser,
  listUsers,
  updateUser,
} from '#api/endpoints/users';
import type { User } from '#api/entities/user';
import { asOld, type LogDetails } from '#domain/logs';
import { isSuper } from '#domain/rights';
import type { Transaction } from '#server/platform/db/database';
import { forbidden } from '#server/platform/errors';
import { readPaging, scanPage } from '#server/platform/http/paging';
import { logAction } from '../actionLog';
import { type Context, handle, handleProfile, type Route } from '../handle';
import { hashPassword } from '../passwords';
import { userMatcher, uuidMatcher } from '../search';
import { refuseOneTimePassword, type Session } from '../sessions';
import type { UserFields } from '../userStore';
import { visibleUser, visibleUserGroup } from '../visible';
import { endLinksOfMove } from './changeLink';
import { outranksCaller } from './delegation';
import {
  checkCurrentPassword,
  checkNewPassword,
  checkRightToSetPassword,
  wrongPassword,
} from './newPassword';
import { changedFields, checkUserReferences, cleanUserFields } from './userRules';

export function editableUser(uuid: string, context: Context): User {
  const user = visibleUser(uuid, context);
  if (uuid !== context.caller.user.uuid && outranksCaller(user, context))
    throw forbidden('EUserOutranks', 'This user has a type, an attribute or a right that you lack');
  return user;
}

/** Blocking someone, or ending their sessions, gives the caller none of their rights. */
function blockableUser(uuid: string, context: Context): User {
  const user = visibleUser(uuid, context);
  return isSuper(user) ? editableUser(uuid, context) : user;
}

/** A code that is on its way would open a new session. */
async function endSessions(
  tx: Transaction,
  uuid: string,
  { sessions, codes }: Context,
  keep?: Session,
): Promise<void> {
  await sessions.endAll(tx, uuid, keep);
  await codes.withdraw(uuid);
}

/** `uuid` is the user whom the fields are for, and is empty for a new one. */
function checkDelegation(uuid: string, fields: UserFields, context: Context): void {
  if (!context.caller.administers(fields.ugroup))
    throw forbidden('EUserPermissionDenied', 'The user must be in a group that you administer');
  if (outranksCaller({ ...fields, uuid }, context))
    throw forbidden('ERightNotHeld', 'The user would have a type, an attribute or a right that you lack');
}

type Changed = ReturnType<typeof changedFields>;

const changesLogin = (changed: Changed): boolean => 'email' in changed || 'phone' in changed;

function refuseOwnAccessChange(changed: Changed): void {
  if ('locked' in changed) throw forbidden('EUserSelfLock', 'You cannot lock yourself');
  if ('ugroup' in changed) throw forbidden('EUserSelfUGroup', 'You cannot change your own group');
  if ('attr' in changed || 'type' in changed)
    throw forbidden('EUserPermissionDenied', 'You cannot change your own type or attributes');
}

function groupNameOf({ ugroup }: UserFields, { groups }: Context): string {
  return groups.userGroups.get(ugroup)?.name ?? '';
}

/** Returns whether the caller has given their current password. */
async function checkOwnChange(
  changed: Changed,
  { password, oldPassword = '' }: ArgsOf<typeof updateUser>,
  context: Context,
): Promise<boolean> {
  refuseOwnAccessChange(changed);
  // Whoever holds the address or the phone can sign in by code.
  if (changesLogin(changed)) await checkCurrentPassword(oldPassword, context);
  else if (password) await checkRightToSetPassword(oldPassword, context);
  return changesLogin(changed);
}

function checkChangeOfOther(before: User, fields: UserFields, setsPassword: boolean, context: Context): void {
  const { locked, ...others } = changedFields(before, fields);
  const isBlockAlone =
    (locked !== undefined || fields.locked) && !setsPassword && Object.keys(others).length === 0;
  if (isBlockAlone) return void blockableUser(before.uuid, context);
  editableUser(before.uuid, context);
  checkDelegation(before.uuid, fields, context);
}

async function logUpdate(
  tx: Transaction,
  before: User,
  fields: UserFields,
  more: LogDetails,
  context: Context,
): Promise<void> {
  const [changed, old] = [changedFields(before, fields), changedFields(fields, before)];
  const isMoved = 'ugroup' in changed;
  await logAction(tx, {
    action: 'UPDATE',
    user: context.caller.user.uuid,
    subject: before.uuid,
    // The group that loses a member reads of it too.
    readers: isSuper(before) ? [] : [before.ugroup],
    details: {
      object: 'user',
      ...changed,
      ...(isMoved && { ugroup: groupNameOf(fields, context) }),
      ...asOld({ ...old, ...(isMoved && { ugroup: groupNameOf(before, context) }) }),
      ...more,
    },
  });
}

/** Hashing a password takes time, so rights are judged before it and again in the transaction. */
export const userRoutes: Route[] = [
  handle(listUsers, ({ search, uuidArray, ugroup, c }, context) => {
    const { users, caller } = context;
    caller.need('administerGroup');
    if (ugroup) visibleUserGroup(ugroup, context);
    const [matches, isNamed] = [userMatcher(search), uuidMatcher(uuidArray)];
    return scanPage(
      users.all(),
      readPaging(c),
      ({ user }) =>
        caller.maySeeUser(user) && isNamed(user.uuid) && (!ugroup || user.ugroup === ugroup) && matches(user),
      ({ user }) => user,
    );
  }),

  handleProfile(getUser, ({ uuid }, context) => {
    const { session, user: own } = context.caller;
    if (uuid === own.uuid)
      return session.openedBy === 'oneTimePassword' ? { ...own, mustSetPassword: true } : own;
    refuseOneTimePassword(session);
    const user = visibleUser(uuid, context);
    return outranksCaller(user, context) ? { ...user, outranksCaller: true } : user;
  }),

  handle(createUser, async (args, context) => {
    const { database, users, caller } = context;
    caller.need('administerGroup');
    const ugroup = args.ugroup || (caller.may('administerFleet') ? '' : caller.user.ugroup);
    const fields = cleanUserFields({ ...args, ugroup });
    checkNewPassword(args.password);
    checkDelegation('', fields, context);
    const passwordHash = await hashPassword(args.password);

    return database.write(async (tx) => {
      checkDelegation('', fields, context);
      checkUserReferences('', fields, context);
      const { uuid, email, type, attr } = await users.add(tx, fields, passwordHash);
      const details = {
        object: 'user',
        email,
        type,
        ugroup: groupNameOf(fields, context),
        attr: attr.array.join(','),
      };
      await logAction(tx, { action: 'INSERT', user: caller.user.uuid, subject: uuid, details });
      return { uuid };
    });
  }),

  handleProfile(updateUser, async (args, context) => {
    const { database, users, sessions, codes, caller } = context;
    const { uuid, password, keepLinks = false } = args;
    const isOwn = uuid === caller.user.uuid;
    if (!isOwn || !password) refuseOneTimePassword(caller.session);
    const user = password ? editableUser(uuid, context) : blockableUser(uuid, context);
    const fields = cleanUserFields(args);
    if (password) checkNewPassword(password);
    const gavePassword = isOwn && (await checkOwnChange(changedFields(user, fields), args, context));
    const passwordHash = password ? await hashPassword(password) : undefined;

    return database.write(async (tx) => {
      const before = visibleUser(uuid, context);
      const changed = changedFields(before, fields);
      if (isOwn) refuseOwnAccessChange(changed);
      else checkChangeOfOther(before, fields, Boolean(password), context);
      if (isOwn && changesLogin(changed) && !gavePassword) throw wrongPassword();
      checkUserReferences(uuid, fields, context);

      const leavesGroup = 'ugroup' in changed && before.ugroup !== '';
      if (leavesGroup && !keepLinks) await endLinksOfMove(tx, before, context);
      await users.update(tx, uuid, fields, passwordHash);
      const changesAccess =
        'attr' in changed || 'type' in changed || 'ugroup' in changed || changed.locked === 'true';
      const endsSessions = changesAccess || passwordHash !== undefined;
      if (endsSessions) await endSessions(tx, uuid, context, caller.session);
      // Whoever had the old password may have made one.
      if (fields.locked || password) await context.apiTokens.removeAll(tx, uuid);
      if (isOwn && password) await sessions.notePasswordSet(tx, caller.session);
      if (changesLogin(changed)) await codes.withdraw(uuid);
      const more = { ...(leavesGroup && { keepLinks }), ...(password && { password: 'changed' }) };
      await logUpdate(tx, before, fields, more, context);
      return { sessionIsDeleted: endsSessions && !isOwn };
    });
  }),

  handle(deleteUser, ({ uuid }, context) => {
    const { database, users, caller } = context;
    return database.write(async (tx) => {
      if (uuid === caller.user.uuid) throw forbidden('EUserSelfDelete', 'You cannot delete yourself');
      const user = editableUser(uuid, context);
      const details = { object: 'user', email: user.email };
      // The record and the message to the user's sockets both need the user, so they come first.
      await logAction(tx, { action: 'DELETE', user: caller.user.uuid, subject: uuid, details });
      await endSessions(tx, uuid, context);
      await context.apiTokens.removeAll(tx, uuid);
      await users.remove(tx, user);
      return {};
    });
  }),

  handle(endUserSessions, ({ uuid }, context) => {
    const { database, caller } = context;
    return database.write(async (tx) => {
      blockableUser(uuid, context);
      await endSessions(tx, uuid, context);
      await context.apiTokens.removeAll(tx, uuid);
      await logAction(tx, {
        action: 'DELETE',
        user: caller.user.uuid,
        subject: uuid,
        details: { object: 'sessions' },
      });
      return {};
    });
  }),
];
