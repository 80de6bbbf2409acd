import * as t from 'io-ts';
import { id, text, time } from '../codecs';

export const Certificate = t.type({
  imei: id,
  /** PEM: the device's certificate, then any that issued it. */
  crt: text,
  /** PEM. The console holds it as a vault handle. */
  key: text,
  startDate: time,
  endDate: time,
  description: text,
});
export type Certificate = t.TypeOf<typeof Certificate>;
