import type { AnyStateMachine } from 'xstate';
import { commandMachine } from './command';
import { formMachine } from './form';
import { mutationMachine } from './mutation';
import { queryMachine } from './query';
import { sessionMachine } from './session';
import { socketMachine } from './socket';
import { trackMachine } from './track';

export const MACHINES: readonly AnyStateMachine[] = [
  sessionMachine,
  socketMachine,
  trackMachine,
  commandMachine,
  queryMachine,
  mutationMachine,
  formMachine,
];
