import { TOKEN_REFRESH_MARGIN_S } from './constants';

/** Times are the server's Unix seconds. Inside the console `access` and `refresh` are vault handles. */
export interface Tokens {
  uuid: string;
  access: string;
  accessExpiresAt: number;
  refresh: string;
  refreshExpiresAt: number;
  /** When the access token was received. */
  receivedAt: number;
}

/** A token that arrives already inside the margin is used for this long, or refreshing would never end. */
const NEW_TOKEN_GRACE_S = 5;

export function needsRefresh(tokens: Tokens, now: number): boolean {
  const age = now - tokens.receivedAt;
  const isNew = age >= 0 && age < NEW_TOKEN_GRACE_S;
  return !isNew && tokens.accessExpiresAt - now < TOKEN_REFRESH_MARGIN_S;
}

/** An expiry that the server left out is left for the server to judge. */
export function canRefresh(tokens: Tokens, now: number): boolean {
  return tokens.refreshExpiresAt === 0 || tokens.refreshExpiresAt > now;
}
