import * as t from 'io-ts';
import { flag, id, list, nested, text } from './codecs';

const Translated = t.type({ ru: id, en: id });

/** The content of `config.json`. Addresses may be relative to the console's own. */
export const Config = t.type({
  /** With the version segment: `https://fleet.example/api/v2`. */
  api: id,
  /** The events socket is `<ws>/events`. Empty means the same address as `api`. */
  ws: text,
  /** The data parser of the live chart. */
  parser: text,
  captcha: nested(
    t.partial({
      provider: t.keyof({ builtin: null, smartcaptcha: null, recaptcha: null, none: null }),
      key: text,
    }),
  ),
  mapStyles: list(t.intersection([t.type({ id, name: Translated, url: id }), t.partial({ darkUrl: text })])),
  /** Markdown or PDF files, for the guide. */
  manuals: list(t.type({ id, title: Translated, url: Translated, isSample: flag })),
  demoAccounts: list(t.type({ login: id, password: id, role: Translated })),
});
export type Config = t.TypeOf<typeof Config>;
