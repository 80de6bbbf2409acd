/** What Excel's kinds of CSV are written in on Russian Windows, in MS-DOS, on a Mac and on Western Windows. */
const CODE_PAGES = ['windows-1251', 'ibm866', 'x-mac-cyrillic', 'windows-1252'];
const SAMPLE_BYTES = 64 * 1024;

/** What a wrong code page makes of words: rare signs, a capital after a small letter, mixed alphabets, runs of accents. */
const GARBLED =
  /[^\0-~А-яЁёІіЇїЄєÀ-ÿ\u00A0«»№–—“”„’…°•]|[а-я][А-Я]|[a-z][А-я]|[А-я][a-z]|[”…][А-я]|[À-ÿ]{2}/g;

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== undefined)) return 'utf-16be';
  return 'utf-8';
}

function likeliestCodePage(bytes: Uint8Array): string | undefined {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 1);
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const faults = CODE_PAGES.map((page) => new TextDecoder(page).decode(sample).match(GARBLED)?.length ?? 0);
  return CODE_PAGES[faults.indexOf(Math.min(...faults))];
}

function legacyDecoder(bytes: Uint8Array): InstanceType<typeof TextDecoder> {
  const head = String.fromCodePoint(...bytes.subarray(0, 200));
  const declared = /<\?xml[^>]+encoding=["'](?!utf)([\w-]+)/i.exec(head)?.[1];
  try {
    return new TextDecoder(declared ?? likeliestCodePage(bytes));
  } catch {
    return new TextDecoder(likeliestCodePage(bytes));
  }
}

/** The text of a user's file: UTF-8 or UTF-16, else the encoding that its XML declaration names, else the likeliest. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: encoding === 'utf-8' }).decode(bytes);
  } catch {
    return legacyDecoder(bytes).decode(bytes);
  }
}
