import type { StateKey } from './state/keys';

export const REMOTE_COMMANDS = [
  'LOCK',
  'UNLOCK',
  'ENGINE_ON',
  'ENGINE_OFF',
  'TRUNK_OPEN',
  'TRUNK_CLOSE',
  'LIGHT',
  'BEEP',
] as const;
export type RemoteCommand = (typeof REMOTE_COMMANDS)[number];

/** The state key in which the car itself shows whether a command took effect. */
export const COMMAND_EVIDENCE: Record<RemoteCommand, StateKey> = {
  LOCK: 'central_lock',
  UNLOCK: 'central_lock',
  ENGINE_ON: 'engine_running',
  ENGINE_OFF: 'engine_running',
  TRUNK_OPEN: 'trunk',
  TRUNK_CLOSE: 'trunk',
  LIGHT: 'light_hazard',
  BEEP: 'horn',
};

const RESULT_STYLES = {
  NOT_SET: 'fail',
  SEND_IN_PROCESS: 'ok',
  SEND_TIMEOUT: 'fail',
  SEND_CONFIRMED: 'fail',
  RESULT_OK: 'ok',
  RESULT_ERROR: 'fail',
  RESULT_ILL: 'fail',
  RESULT_DEL: 'ok',
  RESULT_NOT_FOUND: 'fail',
  RESULT_NOT_CONFIG: 'ok',
  RESULT_IN_PROCESS: 'ok',
} as const;
export type CommandStatus = keyof typeof RESULT_STYLES;

export function isCommandStatus(status: string): status is CommandStatus {
  return Object.hasOwn(RESULT_STYLES, status);
}

export function commandResultStyle(status: string): 'ok' | 'fail' {
  return isCommandStatus(status) ? RESULT_STYLES[status] : 'fail';
}
