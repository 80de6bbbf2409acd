import { queryMachine } from '#machines/query';
import { defineModel, starts } from '../harness/model';
import { failed, FORBIDDEN, NO_CONNECTION, replied, SERVER_FAULT } from './replies';

const FETCHING = ['loading', 'refreshing'];

const restsIn = (state: string) => (expected) => (expected.pollMs ? 'polling' : state);
const readsAgain = {
  to: ({ data }) => (data ? 'refreshing' : 'loading'),
  does: [starts('request')],
  sets: { failure: undefined },
};

export default defineModel({
  machine: queryMachine,
  inputs: {
    'a list': { operation: 'listCars', key: '/cars', isList: true },
    'one car': { operation: 'getCar', key: '/cars/1', isList: false },
    'a polled list': { operation: 'listFirmware', key: '/devices/firmware', isList: true, pollMs: 3000 },
  },
  samples: {
    'a view arrives': { type: 'WATCH' },
    'the last view leaves': { type: 'UNWATCH' },
    refetch: { type: 'REFETCH' },
    'the server answers': replied('old rows'),
    'the server answers anew': replied('new rows'),
    'the server refuses': failed(FORBIDDEN),
    'the server is down': failed(SERVER_FAULT),
  },
  start: { to: 'loading', does: [starts('request')], sets: { data: undefined, failure: undefined } },
  effects: { request: FETCHING },
  tags: { busy: FETCHING },
  rules: {
    'shows the reply': {
      in: FETCHING,
      on: ['the server answers', 'the server answers anew'],
      to: restsIn('ready'),
      sets: (_, { reply }) => ({ data: reply, failure: undefined }),
    },
    'keeps one thing through a passing fault': {
      in: FETCHING,
      on: 'the server is down',
      if: ({ isList }) => !isList,
      to: 'failed',
      sets: { failure: SERVER_FAULT },
    },
    'empties a failed list, and drops whatever is refused': {
      in: FETCHING,
      on: ['the server refuses', 'the server is down'],
      to: restsIn('failed'),
      sets: (_, { failure }) => ({ data: undefined, failure }),
    },
    'gives a read 20 s': {
      in: FETCHING,
      after: 20_000,
      to: restsIn('failed'),
      sets: ({ isList, data }) => ({ data: isList ? undefined : data, failure: NO_CONNECTION }),
    },
    'replaces a request that a write has made stale': {
      in: FETCHING,
      on: 'refetch',
      does: [starts('request')],
    },
    'keeps its rows while it reads again': {
      in: ['ready', 'failed', 'polling'],
      on: 'refetch',
      ...readsAgain,
    },
    'polls at its interval': { in: 'polling', after: 3000, to: 'refreshing', does: [starts('request')] },
    'stops reading when nobody watches': { on: 'the last view leaves', to: 'unwatched' },
    'shows kept rows at once and reads again': { in: 'unwatched', on: 'a view arrives', ...readsAgain },
    'is evicted after a minute unwatched': { in: 'unwatched', after: 60_000, to: 'evicted', does: ['evict'] },
  },
});
