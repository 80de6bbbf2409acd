import { DAY_S } from './constants';

export const TOKEN_LIMITS = { nameLength: 100, perUser: 50, usualS: 90 * DAY_S, longestS: 732 * DAY_S };
export const SHARE_LIMITS = { perCar: 20, usualS: DAY_S, longestS: 31 * DAY_S };
export const CHANNEL_LIMITS = { nameLength: 100, urlLength: 2000, perUser: 50 };
export const COMMENT_MAX_LENGTH = 500;
export const RELAY_NAME_MAX_LENGTH = 100;
