import { expect, test, vi } from 'vitest';
import { createForm } from '#machines/runtime/forms';
import { settle } from '../support/clock';
import { newWorld } from './story';

function editedForm() {
  const { app } = newWorld().openTab();
  const [submit, onDone] = [vi.fn(), vi.fn()];
  const parts = { name: 'car', fieldByCode: { EVin: 'vin' }, secrets: ['password'], submit, onDone };
  const form = createForm(app.core, parts);
  form.edit('vin', 'WVG');
  const press = (invalidFields: string[] = []) => form.actor.send({ type: 'SUBMIT', invalidFields });
  return { form, submit, onDone, press, state: () => form.actor.getSnapshot() };
}

test('an invalid form is not sent, and shows its problems', () => {
  const { submit, press, state } = editedForm();
  press(['vin', 'imei']);
  expect(submit).not.toHaveBeenCalled();
  expect(state().context.touched).toEqual(['vin', 'imei']);
});

test('a double submit saves once, and leaves nothing unsaved', async () => {
  const { submit, onDone, press, state } = editedForm();
  submit.mockResolvedValue({ ok: true, reply: 'saved' });
  press();
  press();
  await settle();
  expect([submit.mock.calls.length, onDone.mock.calls, state().context.edits]).toEqual([1, [['saved']], {}]);
});

test("a server's code stays on its field until that field is edited", async () => {
  const { form, submit, press, state } = editedForm();
  submit.mockResolvedValue({ ok: false, failure: { code: 'EVin' } });
  press();
  await settle();
  form.edit('name', 'Сенат');
  expect(state().context).toMatchObject({ failedField: 'vin', edits: { vin: 'WVG' } });
  form.edit('vin', 'WVGZ');
  expect(state().context.failure).toBeUndefined();
});

test('a submit that throws gives the form back with its edits', async () => {
  const { submit, press, state } = editedForm();
  submit.mockRejectedValue(new Error('The file could not be read'));
  press();
  await settle();
  expect(state().hasTag('busy')).toBe(false);
  expect(state().context).toMatchObject({ failure: { code: 'EUnknown' }, edits: { vin: 'WVG' } });
});

test('unsaved edits are left only with consent', async () => {
  const { form } = editedForm();
  const leave = vi.fn();
  form.askToLeave(leave);
  form.actor.send({ type: 'STAY' });
  await settle();
  expect(leave).not.toHaveBeenCalled();
  form.askToLeave(leave);
  form.actor.send({ type: 'DISCARD' });
  await settle();
  expect(leave).toHaveBeenCalledOnce();
});

test('secrets and files come back as they were entered', () => {
  const { form, state } = editedForm();
  const file = new Blob(['firmware']);
  form.edit('password', 'Secret');
  form.edit('file', file);
  expect(form.open(state().context.edits)).toEqual({ vin: 'WVG', password: 'Secret', file });
  expect(state().context.edits.file).toMatchObject({ size: 8 });
});
