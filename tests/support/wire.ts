/** The wire format, written by hand so that tests do not check the codecs against themselves. */

export const errorBody = (code: string) => ({ code: 2, message: 'refused', details: [{ value: code }] });

export const refusal = (code: string, status = 400) => Response.json(errorBody(code), { status });

export const listOf = (array: unknown[], nextCursor?: string) => ({
  array,
  ...(nextCursor && { c: { stop: nextCursor, isAfter: true } }),
});

export const entriesOf = (values: Record<string, number>, seconds: number) =>
  Object.entries(values).map(([key, d]) => ({ key, value: { d }, valid: true, updateAt: { seconds } }));

export const pointOf = (uuid: string, values: Record<string, number>, seconds: number) => ({
  car: { uuid },
  state: entriesOf(values, seconds),
});

export const pointFrame = (point: object) => ({ event: { object: { type: 'CAR_POINT', ...point } } });

export const userFrame = (user: object) => ({ event: { object: { type: 'USER', user } } });
