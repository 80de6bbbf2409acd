function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== undefined)) return 'utf-16be';
  return 'utf-8';
}

function declaredDecoder(bytes: Uint8Array): InstanceType<typeof TextDecoder> {
  const head = String.fromCodePoint(...bytes.subarray(0, 200));
  try {
    return new TextDecoder(/<\?xml[^>]+encoding=["'](?!utf)([\w-]+)/i.exec(head)?.[1] ?? 'windows-1251');
  } catch {
    return new TextDecoder('windows-1251');
  }
}

/** The text of a user's file: UTF-8 or UTF-16, else the encoding that its XML declaration names, else Windows-1251. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: encoding === 'utf-8' }).decode(bytes);
  } catch {
    return declaredDecoder(bytes).decode(bytes);
  }
}
