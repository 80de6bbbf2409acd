import type { Outcome } from '#api/failure';

/** Gives two general codes the meaning that they have at sign-in. */
export function explainRefusal<Reply>(outcome: Outcome<Reply>, lacksCaptcha = false): Outcome<Reply> {
  if (outcome.ok) return outcome;
  const { code } = outcome.failure;
  if (code === 'EUserPermissionDenied') return { ok: false, failure: { code: 'ESignInDenied' } };
  if (code.startsWith('ECaptcha') && lacksCaptcha)
    return { ok: false, failure: { code: 'ECaptchaNotSetUp' } };
  return outcome;
}
