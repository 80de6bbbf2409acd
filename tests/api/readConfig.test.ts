import { expect, test } from 'vitest';
import { readConfig } from '#api/readConfig';
import shipped from '../../public/config.json';

const read = (changes: object) => readConfig(JSON.stringify({ ...shipped, ...changes }));
const [style, manual] = [shipped.mapStyles[0]!, shipped.manuals[0]!];

test('the shipped file is read as it is, and an address is all that a file needs', () => {
  expect(read({})).toEqual({
    config: {
      ...shipped,
      captcha: expect.objectContaining(shipped.captcha),
      demoAccounts: [],
      mapStyles: [expect.objectContaining(style)],
    },
  });
  expect(readConfig('{"api": "./api", "_note": "ours", "$schema": ""}')).toMatchObject({
    config: { api: './api', ws: '', parser: '', mapStyles: [], manuals: [] },
  });
});

test.each([
  ['', 'notJson'],
  ['[]', 'notJson'],
  ['null', 'notJson'],
  ['{"api": "/api/v2",}', 'notJson'],
  ['\n<!doctype html><html>', 'html'],
])('%j is %s', (text, kind) => {
  expect(readConfig(text)).toEqual({ problem: { kind } });
});

test.each([
  [{ api: undefined }, 'field', 'api'],
  [{ api: true }, 'field', 'api'],
  [{ api: 8080 }, 'address', 'api'],
  [{ api: 'fleet.example/api/v2' }, 'address', 'api'],
  [{ api: 'https://' }, 'address', 'api'],
  [{ api: 'https://fleet.example:port/' }, 'address', 'api'],
  [{ api: 'wss://fleet.example' }, 'address', 'api'],
  [{ api: 'https://fleet.example/api?key=1' }, 'address', 'api'],
  [{ ws: 'wss://user:secret@fleet.example' }, 'address', 'ws'],
  [{ parser: 'ftp://fleet.example' }, 'address', 'parser'],
  [{ captcha: 'builtin' }, 'field', 'captcha'],
  [{ captcha: { provider: 'hcaptcha' } }, 'provider', 'captcha.provider'],
  [{ captcha: { key: 'site' } }, 'provider', 'captcha.provider'],
  [{ captcha: { provider: 'recaptcha' } }, 'field', 'captcha.key'],
  [{ captcha: { provider: 'recaptcha', siteKey: 'site' } }, 'unknown', 'captcha.siteKey'],
  [{ mapstyles: [] }, 'unknown', 'mapstyles'],
  [{ mapStyles: style }, 'field', 'mapStyles'],
  [{ mapStyles: [{ ...style, name: { ru: 'Улицы' } }] }, 'field', 'mapStyles.0.name.en'],
  [{ mapStyles: [{ ...style, darkURL: '/dark' }] }, 'unknown', 'mapStyles.0.darkURL'],
  [{ mapStyles: [{ ...style, darkUrl: 'mapbox://dark' }] }, 'address', 'mapStyles.0.darkUrl'],
  [{ mapStyles: [{ ...style, origins: ['tiles.example'] }] }, 'address', 'mapStyles.0.origins.0'],
  [
    { manuals: [{ ...manual, url: { ru: 'a.md', en: 'javascript:void(0)' } }] },
    'address',
    'manuals.0.url.en',
  ],
  [
    { manuals: [{ ...manual, url: { ru: ' javascript:void(0)', en: 'a.md' } }] },
    'address',
    'manuals.0.url.ru',
  ],
  [{ manuals: [manual, manual] }, 'repeated', 'manuals.1.id'],
])('%j is refused as %s at %s', (changes, kind, field) => {
  expect(read(changes)).toEqual({ problem: { kind, field } });
});
