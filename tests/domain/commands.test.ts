import { expect, test } from 'vitest';
import { commandResultStyle } from '#domain/commands';

test.each(['SEND_IN_PROCESS', 'RESULT_OK', 'RESULT_DEL', 'RESULT_NOT_CONFIG', 'RESULT_IN_PROCESS'])(
  '%s is shown as a success',
  (status) => expect(commandResultStyle(status)).toBe('ok'),
);

test.each([
  'NOT_SET',
  'SEND_TIMEOUT',
  'SEND_CONFIRMED',
  'RESULT_ERROR',
  'RESULT_ILL',
  'RESULT_NOT_FOUND',
  'SOMETHING_NEW',
  'constructor',
])('%s is shown as a failure', (status) => expect(commandResultStyle(status)).toBe('fail'));
