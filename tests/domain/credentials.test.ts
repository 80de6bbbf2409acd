import { expect, test } from 'vitest';
import { loginProblem, newPasswordProblem, passwordProblem } from '#domain/credentials';

test('a login is longer than 3, and a password is 6 or more', () => {
  expect([' ', 'abc ', 'abcd'].map(loginProblem)).toEqual(['required', 'loginTooShort', undefined]);
  expect(['', '12345', '123456'].map(passwordProblem)).toEqual(['required', 'passwordTooShort', undefined]);
});

test.each([
  ['Abcde', 'passwordTooShort'],
  ['abcdef', 'passwordCases'],
  ['ПАРОЛЬ1', 'passwordCases'],
  ['Пароль', undefined],
])('the new password %s: %s', (password, problem) => expect(newPasswordProblem(password)).toBe(problem));
