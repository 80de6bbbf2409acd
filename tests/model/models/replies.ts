import type { Failure } from '#api/failure';

export const NO_CONNECTION = { code: 'EConnection' };
export const FORBIDDEN = { code: 'EPermissionDenied', status: 403 };
export const SERVER_FAULT = { code: 'EUnknown', status: 503 };

export const failed = (failure: Failure) => ({ type: 'FAILED', failure });
export const replied = (reply?: unknown) => ({ type: 'REPLIED', reply });

/** For `sets`: the context holds the failure that the event brought. */
export const itsFailure = (_, { failure }: Record<string, unknown>) => ({ failure });
