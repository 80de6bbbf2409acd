import { expect, test } from 'vitest';
import { ATTRIBUTES } from '#domain/rights';
import { ATTRIBUTE_GROUPS, userEmailProblem, userPhoneProblem, withAttributeEdits } from '#domain/userRules';

test('each attribute is offered in exactly one group', () => {
  expect(ATTRIBUTE_GROUPS.flatMap(({ attributes }) => [...attributes]).toSorted()).toEqual(
    ATTRIBUTES.toSorted(),
  );
});

test('edits leave the other attributes alone, even unknown ones', () => {
  const edits = { GEODATA: false, PARAM: true, COMMAND: true, FIRMWARE: false };
  expect(withAttributeEdits(['GEODATA', 'FUTURE', 'PARAM'], edits)).toEqual(['FUTURE', 'PARAM', 'COMMAND']);
});

test.each([
  [' ', 'required'],
  ['anna@sky', 'user.email'],
  ['a@b.ru', 'user.emailTooShort'],
  [' ab@c.ru ', undefined],
])('the e-mail address "%s" gives %s', (email, problem) => {
  expect(userEmailProblem(email)).toBe(problem);
});

test('a phone number is optional, but must be whole', () => {
  expect(['', '+7 916 123-45-67', '123'].map(userPhoneProblem)).toEqual([undefined, undefined, 'car.phone']);
});
