import { setTimeout as pause } from 'node:timers/promises';
import type { ArgsOf } from '#api/endpoint';
import { getCaptchaChallenge, login, logout, refreshAccessToken, sendCode } from '#api/endpoints/auth';
import type { User } from '#api/entities/user';
import { isEmail, isPhone } from '#domain/identifiers';
import { ApiError, forbidden, invalid, unauthenticated } from '#server/platform/errors';
import { bearerTokenOf } from '#server/platform/http/request';
import { reportFault } from '#server/platform/problems';
import { logAction } from '../actionLog';
import { noCodeWaiting } from '../codes';
import { handlePublic, type PublicContext, type Route } from '../handle';
import { hasLapsed } from '../oneTimePassword';
import { matchesPassword } from '../passwords';
import type { Session } from '../sessions';
import { cleanLogin } from '../userStore';
import { codeMessage } from './codeMessage';
import { checkSecondFactor } from './secondFactor';

/** Every request for a code takes this long, so that its time says nothing of the account or of the delivery. */
const CODE_REPLY_MS = 300;

type Credentials = ArgsOf<typeof login>;

interface Proof {
  uuid: string;
  method: Session['openedBy'];
  /** As it was when the proof was checked. */
  passwordHash: string | undefined;
}

function addressOf(text: string): string {
  const address = cleanLogin(text);
  if (isEmail(address) || isPhone(address)) return address;
  throw invalid('EEmailOrPhone', '"login" must be an e-mail address or a phone number');
}

function refuseLocked(user: User | undefined): void {
  if (!user || user.locked) throw forbidden('EUserPermissionDenied', 'The user is blocked');
}

const wrongLogin = (): ApiError => unauthenticated('EPasswordOrCode', 'The login or the password is wrong');

async function checkPassword(args: Credentials, context: PublicContext): Promise<Proof> {
  const { users, limits, captcha, options } = context;
  if (!args.password) throw invalid('EUserEmptyPasswordOrCode', '"password" or "code" is required');
  const { password } = args;
  if (options.captcha === 'builtin') await captcha.spend(args.captcha);
  const address = addressOf(args.login);
  const user = users.withLogin(address);
  return limits.countFailure('wrongPasswords', user?.uuid ?? address, async () => {
    const { passwordHash, oneTimeSince = 0 } = (user && (await users.passwordOf(user.uuid))) ?? {};
    const isRight = await matchesPassword(password, passwordHash);
    if (!user || !isRight) throw wrongLogin();
    if (hasLapsed(oneTimeSince))
      throw unauthenticated('EOneTimePasswordExpired', 'The one-time password has expired');
    return { uuid: user.uuid, method: oneTimeSince ? 'oneTimePassword' : 'password', passwordHash };
  });
}

async function checkCode(args: Credentials, { users, limits, codes }: PublicContext): Promise<Proof> {
  const address = addressOf(args.login);
  const { user, passwordHash } = await limits.countFailure('wrongCodes', address, async () =>
    codes.check(address, args.code ?? ''),
  );
  // The command line changes a password from another process, which cannot withdraw the code.
  if ((await users.passwordOf(user))?.passwordHash !== passwordHash) throw noCodeWaiting();
  return { uuid: user, method: 'code', passwordHash };
}

function noChannelTo(address: string): ApiError {
  return isPhone(address)
    ? new ApiError(503, 'ENoSmsForCode', 'The server has no --sms-url')
    : new ApiError(503, 'ENoMailForCode', 'The server has no --smtp');
}

async function deliverCode(
  address: string,
  language: string | undefined,
  context: PublicContext,
): Promise<void> {
  const { users, codes, messenger } = context;
  const user = users.withLogin(address);
  const password = user && !user.locked ? await users.passwordOf(user.uuid) : undefined;
  const holder = user && password && { user: user.uuid, passwordHash: password.passwordHash };
  const code = await codes.issue(address, holder);
  if (holder) await messenger.send(holder.user, codeMessage(address, code, language));
}

export const authRoutes: Route[] = [
  handlePublic(login, async (args, context) => {
    const { database, users, sessions, limits, request } = context;
    const check = args.code ? checkCode : checkPassword;
    const { uuid, method, passwordHash } = await limits.countFailure('failuresByAddress', request.ip, () =>
      check(args, context),
    );
    if (context.secondFactors.statusOf(uuid).isOn) await checkSecondFactor(uuid, args.totp ?? '', context);
    if (args.code) await context.codes.spend(addressOf(args.login));
    const session = await database.writeOrRemember(async (tx) => {
      // Judged here, because the user may have been locked, or given a new password, while the old one was being checked.
      refuseLocked(users.get(uuid));
      if ((await users.passwordOf(uuid))?.passwordHash !== passwordHash) throw wrongLogin();
      await logAction(tx, { action: 'LOGIN', user: uuid, details: { method, ip: request.ip } });
      return sessions.open(tx, uuid, method, { address: request.ip, agent: request.headers['user-agent'] });
    });
    return { uuid, ...sessions.accessFor(session), ...sessions.refreshFor(session) };
  }),

  // The reply is the same for every login, and so cannot wait for a mail server. The action log has the outcome.
  handlePublic(sendCode, async (args, context) => {
    const { limits, options, request } = context;
    await limits.count('codesByAddress', request.ip);
    const address = addressOf(args.login);
    const isInOutbox = !(isPhone(address) ? options.smsUrl : options.smtp);
    if (isInOutbox && options.kind !== 'demo') throw noChannelTo(address);
    await limits.count('codesByUser', address);
    const replyTime = pause(CODE_REPLY_MS);
    const delivery = deliverCode(address, args.language, context).catch((error: unknown) =>
      reportFault('Sending a code failed', error),
    );
    await Promise.all([replyTime, isInOutbox && delivery]);
    return isInOutbox ? { isInOutbox } : {};
  }),

  // A console that has slept must be able to sign out, so the token's expiry is not judged.
  handlePublic(logout, (_args, { database, sessions, request }) =>
    database.writeOrRemember(async (tx) => {
      const { session } = sessions.find('access', bearerTokenOf(request) ?? '');
      if (session.apiToken)
        throw forbidden('ETokenNotAllowed', 'An API token is ended by its owner, in their profile');
      await sessions.end(tx, session);
      await logAction(tx, {
        action: 'DELETE',
        user: session.user,
        details: { object: 'session', ip: request.ip },
      });
      return {};
    }),
  ),

  // The access token that comes with this call may well have expired, so only the refresh token is judged.
  handlePublic(refreshAccessToken, ({ refresh }, { database, sessions }) => {
    const { session } = sessions.verify('refresh', refresh);
    // A full disk must not keep anyone out, so this is neither waited for nor missed.
    database.rearrange((tx) => sessions.noteUse(tx, session)).catch(() => undefined);
    return sessions.accessFor(session);
  }),

  handlePublic(getCaptchaChallenge, (_args, { captcha }) => captcha.issue()),
];
