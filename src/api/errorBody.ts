import * as t from 'io-ts';

export interface ErrorBody {
  code: number;
  message: string;
  details: { value: string }[];
}

/** The error code is the value of the first item of `details`. */
export function errorCodeOf(body: unknown): string | undefined {
  if (!t.UnknownRecord.is(body) || !t.UnknownArray.is(body.details)) return undefined;
  const [first] = body.details;
  return t.UnknownRecord.is(first) && typeof first.value === 'string' && first.value
    ? first.value
    : undefined;
}
