import * as t from 'io-ts';
import { number } from '../codecs';

export const Coordinates = t.type({ latitude: number, longitude: number });
