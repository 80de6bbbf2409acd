import { formMachine } from '#machines/form';
import { defineModel, starts } from '../harness/model';
import { failed, replied, SERVER_FAULT } from './replies';

const BAD_VIN = { code: 'EVin', status: 400 };
const NO_FAILURE = { failure: undefined, failedField: undefined };
const CLEAN = { edits: {}, touched: [], ...NO_FAILURE };

const edited = ({ edits }, { field, value }) => ({ edits: { ...edits, [field]: value } });
const touching = (touched: string[], field: string) =>
  touched.includes(field) ? touched : [...touched, field];

export default defineModel({
  machine: formMachine,
  inputs: { 'a car form': { name: 'car', fieldByCode: { EVin: 'vin' } } },
  samples: {
    'type a VIN': { type: 'EDIT', field: 'vin', value: 'WVGZZZ5NZEW069297' },
    'type a name': { type: 'EDIT', field: 'name', value: 'Senat' },
    'leave the VIN field': { type: 'BLUR', field: 'vin' },
    submit: { type: 'SUBMIT', invalidFields: [] },
    'submit with a bad name': { type: 'SUBMIT', invalidFields: ['name'] },
    reset: { type: 'RESET' },
    'go away': { type: 'LEAVE' },
    stay: { type: 'STAY' },
    discard: { type: 'DISCARD' },
    'the server saves': replied(),
    'the server refuses the VIN': failed(BAD_VIN),
    'the server is down': failed(SERVER_FAULT),
    'the write is called off': failed({ code: 'ECancelled' }),
  },
  situation: ({ edits, touched, failure }) => [Object.keys(edits).toSorted(), touched.toSorted(), failure],
  start: { to: 'editing', sets: { ...CLEAN, refusals: 0 } },
  effects: { submit: ['submitting'] },
  tags: { busy: ['submitting'], askingToLeave: ['askingToLeave'] },
  rules: {
    "drops the server's objection when its field is edited": {
      in: 'editing',
      on: 'type a VIN',
      if: ({ failedField }) => failedField === 'vin',
      sets: (expected, event) => ({ ...edited(expected, event), ...NO_FAILURE }),
    },
    'keeps what is typed': { in: 'editing', on: ['type a VIN', 'type a name'], sets: edited },
    'shows the problems of a field once it is left': {
      in: 'editing',
      on: 'leave the VIN field',
      sets: ({ touched }) => ({ touched: touching(touched, 'vin') }),
    },
    'sends nothing while a field is invalid, and points at it': {
      in: 'editing',
      on: 'submit with a bad name',
      sets: ({ touched, refusals }) => ({ touched: touching(touched, 'name'), refusals: refusals + 1 }),
    },
    'submits a valid form': {
      in: 'editing',
      on: 'submit',
      to: 'submitting',
      does: [starts('submit')],
      sets: NO_FAILURE,
    },
    'never submits twice': { in: 'submitting', on: 'submit' },
    'is clean after a save': {
      in: 'submitting',
      on: 'the server saves',
      to: 'editing',
      does: ['finish'],
      sets: CLEAN,
    },
    'puts a server code on its field and keeps the input': {
      in: 'submitting',
      on: 'the server refuses the VIN',
      to: 'editing',
      sets: ({ refusals }) => ({ failure: BAD_VIN, failedField: 'vin', refusals: refusals + 1 }),
    },
    'puts any other failure on the form and keeps the input': {
      in: 'submitting',
      on: 'the server is down',
      to: 'editing',
      sets: ({ refusals }) => ({ failure: SERVER_FAULT, refusals: refusals + 1 }),
    },
    'shows no error when the write is called off': {
      in: 'submitting',
      on: 'the write is called off',
      to: 'editing',
    },
    'asks before unsaved changes are lost': {
      in: 'editing',
      on: 'go away',
      if: ({ edits }) => 'vin' in edits || 'name' in edits,
      to: 'askingToLeave',
    },
    'lets the user go when nothing would be lost': {
      in: ['editing', 'submitting'],
      on: 'go away',
      does: ['leave'],
    },
    'keeps the changes when the user stays': { in: 'askingToLeave', on: 'stay', to: 'editing' },
    'leaves when the changes are discarded': {
      in: 'askingToLeave',
      on: 'discard',
      to: 'editing',
      does: ['leave'],
      sets: CLEAN,
    },
    'forgets everything on reset': { in: 'editing', on: 'reset', sets: CLEAN },
  },
});
