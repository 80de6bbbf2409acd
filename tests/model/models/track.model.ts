import { trackMachine } from '#machines/track';
import { defineModel, starts } from '../harness/model';
import { failed, FORBIDDEN, NO_CONNECTION, replied } from './replies';

const page = (cursor: string, hasMore: boolean, progress: number) =>
  replied({ size: 500, skipped: 1, cursor, hasMore, progress });

const addPage = ({ size, skipped, cursors }, { reply }) => ({
  size: size + 500,
  skipped: skipped + 1,
  cursors: [...cursors, reply.cursor],
  progress: reply.progress,
});

export default defineModel({
  machine: trackMachine,
  samples: {
    'load Monday': { type: 'LOAD', key: 'monday' },
    'load Friday': { type: 'LOAD', key: 'friday' },
    cancel: { type: 'CANCEL' },
    'a page ends at A': page('A', true, 0.3),
    'a page ends at B': page('B', true, 0.6),
    'a page has no cursor': page('', true, 0.3),
    'the last page': page('B', false, 1),
    'a page fails': failed(FORBIDDEN),
  },
  situation: ({ key, cursors, failure }) => [key, [...new Set(cursors)], failure],
  start: { to: 'idle' },
  effects: { page: ['loading'] },
  tags: { busy: ['loading'], ready: ['ready'], cancelled: ['cancelled'] },
  rules: {
    'starts a new range from nothing, also while another loads': {
      on: ['load Monday', 'load Friday'],
      to: 'loading',
      does: ['restart', starts('page', { cursor: undefined })],
      sets: (_, { key }) => ({
        key,
        cursors: [],
        size: 0,
        skipped: 0,
        progress: undefined,
        failure: undefined,
      }),
    },
    'asks for the page after the cursor, and publishes nothing yet': {
      in: 'loading',
      on: ['a page ends at A', 'a page ends at B'],
      if: ({ cursors }, { reply }) => !cursors.includes(reply.cursor),
      does: (_, { reply }) => [starts('page', { cursor: reply.cursor })],
      sets: addPage,
    },
    'fails rather than loops when the cursor does not advance': {
      in: 'loading',
      on: ['a page ends at A', 'a page ends at B', 'a page has no cursor'],
      to: 'failed',
      does: ['discard'],
      sets: { failure: { code: 'ECursor' } },
    },
    'publishes the whole track after the last page': {
      in: 'loading',
      on: 'the last page',
      to: 'ready',
      does: ['publish'],
      sets: addPage,
    },
    'publishes once, and never after a cancel or a failure': {
      in: ['ready', 'cancelled', 'failed'],
      on: 'the last page',
    },
    'discards the pages when one fails': {
      in: 'loading',
      on: 'a page fails',
      to: 'failed',
      does: ['discard'],
      sets: { failure: FORBIDDEN },
    },
    'gives a page 20 s': {
      in: 'loading',
      after: 20_000,
      to: 'failed',
      does: ['discard'],
      sets: { failure: NO_CONNECTION },
    },
    'discards the pages when cancelled': { in: 'loading', on: 'cancel', to: 'cancelled', does: ['discard'] },
  },
});
