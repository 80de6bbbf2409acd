import { assign, setup } from 'xstate';
import { CANCELLED, type Failure } from '#api/failure';
import type { ReplyEvent } from '#streams/rest';
import { action, effect } from './effect';

export interface FormInput {
  name: string;
  /** The field on which a server code belongs, such as `{ EVin: 'vin' }`. */
  fieldByCode: Record<string, string | undefined>;
}

export interface FormContext extends FormInput {
  /** Only what the user changed, so that a refetch never overwrites it. Secrets and files are handles. */
  edits: Record<string, unknown>;
  /** Fields whose problems are shown: the user has left them, or has tried to submit. */
  touched: string[];
  /** Counts refused submits, so that the view can move the focus to the first problem each time. */
  refusals: number;
  failure?: Failure;
  failedField?: string;
}

type FormEvent =
  | { type: 'EDIT'; field: string; value: unknown }
  | { type: 'BLUR'; field: string }
  /** Rules may need secrets, which a machine never sees, so their verdict arrives in the event. */
  | { type: 'SUBMIT'; invalidFields: string[] }
  | { type: 'RESET' }
  | { type: 'LEAVE' }
  | { type: 'STAY' }
  | { type: 'DISCARD' }
  | ReplyEvent;

const types: {
  input?: FormInput;
  context?: FormContext;
  events?: FormEvent;
  tags?: 'busy' | 'askingToLeave';
} = {};

const UNTOUCHED = { edits: {}, touched: [], failure: undefined, failedField: undefined };

export const formMachine = setup({
  types,
  actors: { submit: effect() },
  actions: {
    edit: assign(({ context, event }) => {
      if (event.type !== 'EDIT') return {};
      const isAnswered = context.failedField === event.field;
      const edits = { ...context.edits, [event.field]: event.value };
      return isAnswered ? { edits, failure: undefined, failedField: undefined } : { edits };
    }),
    touch: assign(({ context, event }) => {
      const fields = event.type === 'SUBMIT' ? event.invalidFields : 'field' in event ? [event.field] : [];
      return { touched: [...new Set([...context.touched, ...fields])] };
    }),
    countRefusal: assign({ refusals: ({ context }) => context.refusals + 1 }),
    takeFailure: assign(({ context, event }) =>
      'failure' in event
        ? { failure: event.failure, failedField: context.fieldByCode[event.failure.code] }
        : {},
    ),
    clearFailure: assign({ failure: undefined, failedField: undefined }),
    reset: assign(UNTOUCHED),
    finish: action(),
    leave: action(),
  },
  guards: {
    isInvalid: ({ event }) => event.type === 'SUBMIT' && event.invalidFields.length > 0,
    wasCancelled: ({ event }) => event.type === 'FAILED' && event.failure.code === CANCELLED.code,
    hasEdits: ({ context }) => Object.keys(context.edits).length > 0,
  },
}).createMachine({
  id: 'form',
  context: ({ input }) => ({ ...input, ...UNTOUCHED, refusals: 0 }),
  initial: 'editing',
  states: {
    editing: {
      on: {
        EDIT: { actions: 'edit' },
        BLUR: { actions: 'touch' },
        RESET: { actions: 'reset' },
        SUBMIT: [
          { guard: 'isInvalid', actions: ['touch', 'countRefusal'] },
          { target: 'submitting', actions: 'clearFailure' },
        ],
        LEAVE: [{ guard: 'hasEdits', target: 'askingToLeave' }, { actions: 'leave' }],
      },
    },
    // The write behind this has its own timeout, and outlives the form.
    submitting: {
      tags: 'busy',
      invoke: { id: 'submit', src: 'submit' },
      on: {
        REPLIED: { target: 'editing', actions: ['reset', 'finish'] },
        FAILED: [
          { guard: 'wasCancelled', target: 'editing' },
          { target: 'editing', actions: ['takeFailure', 'countRefusal'] },
        ],
        LEAVE: { actions: 'leave' },
      },
    },
    askingToLeave: {
      tags: 'askingToLeave',
      on: { STAY: 'editing', DISCARD: { target: 'editing', actions: ['reset', 'leave'] } },
    },
  },
});
