/**
 * The built-in captcha: find a counter for which SHA-256 of `<challenge>:<counter>` starts with `difficulty`
 * zero bits. That same text is the answer sent at sign-in.
 */
export function proofText(challenge: string, counter: number): string {
  return `${challenge}:${counter}`;
}

export function meetsDifficulty(hash: Uint8Array, difficulty: number): boolean {
  return Math.clz32(new DataView(hash.buffer, hash.byteOffset).getUint32(0)) >= difficulty;
}
