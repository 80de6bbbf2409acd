import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import {
  isPluralElement,
  isSelectElement,
  isTagElement,
  type MessageFormatElement,
  type PluralElement,
} from '@formatjs/icu-messageformat-parser';
import { DEFAULT_LANGUAGE, LANGUAGES, type Language } from '#domain/constants';
import { compileMessage, readMessages, reasonOf } from './messagesPlugin';

type Catalogue = { language: Language; messages: Map<string, string> };

function pluralsIn(elements: MessageFormatElement[]): PluralElement[] {
  return elements.flatMap((element) => {
    if (isTagElement(element)) return pluralsIn(element.children);
    if (!isPluralElement(element) && !isSelectElement(element)) return [];
    const nested = Object.values(element.options).flatMap((option) => pluralsIn(option.value));
    return isPluralElement(element) ? [element, ...nested] : nested;
  });
}

function missingPluralForms(language: Language, plural: PluralElement): string[] {
  const rules = new Intl.PluralRules(language, { type: plural.pluralType });
  return rules.resolvedOptions().pluralCategories.filter((form) => !(form in plural.options));
}

/** The faults that `formatjs verify` does not look for. */
function messageFaults(language: Language, id: string, text: string): string[] {
  try {
    const faults = pluralsIn(compileMessage(language, id, text))
      .flatMap((plural) => missingPluralForms(language, plural))
      .map((form) => `${language}: ${id} lacks the plural form "${form}"`);
    if (language === 'en' && /\p{Script=Cyrillic}/u.test(text)) faults.push(`en: ${id} contains Cyrillic`);
    return faults;
  } catch (error) {
    return [reasonOf(error)];
  }
}

/** Has FormatJS compare the languages: the same ids, with the same placeholders of the same types. */
function mismatches(catalogues: Catalogue[]): string[] {
  const folder = mkdtempSync(path.join(tmpdir(), 'sky-web-locales-'));
  try {
    const files = catalogues.map(({ language, messages }) => {
      writeFileSync(path.join(folder, `${language}.json`), JSON.stringify(Object.fromEntries(messages)));
      return `${language}.json`;
    });
    const formatjs = createRequire(import.meta.url).resolve('@formatjs/cli/bin/formatjs');
    const checks = ['--missing-keys', '--extra-keys', '--structural-equality'];
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [formatjs, 'verify', ...files, '--source-locale', DEFAULT_LANGUAGE, ...checks],
      { cwd: folder, encoding: 'utf8' },
    );
    return status === 0 ? [] : [`formatjs verify failed:\n${stdout}${stderr}`.trim()];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function findFaults(folder: string): string[] {
  try {
    const catalogues = LANGUAGES.map((language) => ({ language, messages: readMessages(folder, language) }));
    const faults = catalogues.flatMap(({ language, messages }) =>
      [...messages].flatMap(([id, text]) => messageFaults(language, id, text)),
    );
    return [...faults, ...mismatches(catalogues)];
  } catch (error) {
    return [reasonOf(error)];
  }
}

const faults = findFaults(process.argv[2] ?? 'locales');
if (faults.length > 0) {
  console.error(faults.join('\n'));
  process.exitCode = 1;
} else {
  console.log('The locales are complete and consistent.');
}
