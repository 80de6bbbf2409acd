import { expect, test } from 'vitest';
import { cleanPhone, isEmail, isPhone } from '#domain/identifiers';

test.each(['+7 (916) 123-45-67', '8 916 123 45 67', '9161234567', ' 79161234567 '])(
  '%s is the same phone',
  (text) => expect([cleanPhone(text), isPhone(text)]).toEqual(['+79161234567', true]),
);

test('a foreign number keeps its country, and other text is no phone', () => {
  expect(cleanPhone('+81 3 1234 5678')).toBe('+81312345678');
  expect(['', '12345', 'anna9161234567@sky.test'].filter(isPhone)).toEqual([]);
});

test('an e-mail address is one address, with no room for a header', () => {
  const texts = ['a@sky.test', 'иван@почта.рф', 'a@sky', 'a@sky.test,b@sky.test', 'a@sky.test\nBcc: b'];
  expect(texts.filter(isEmail)).toEqual(['a@sky.test', 'иван@почта.рф']);
});
