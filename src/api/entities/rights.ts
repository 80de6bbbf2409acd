import * as t from 'io-ts';
import { flag } from '../codecs';

export const Rights = t.type({
  read: flag,
  append: flag,
  write: flag,
  delete: flag,
  private: flag,
  point: flag,
  state: flag,
  coords: flag,
  cmd: flag,
});
