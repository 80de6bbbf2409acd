/** Readers of option values. Commander puts the option's name and the value before each message. */
import { InvalidArgumentError } from 'commander';
import { isEmail } from '#domain/identifiers';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

export function urlWith(...schemes: string[]): (text: string) => string {
  return (text) => {
    const url = URL.canParse(text) ? new URL(text) : undefined;
    if (url?.hostname && schemes.includes(url.protocol.slice(0, -1))) return text;
    throw new InvalidArgumentError(`Expected a URL that starts with ${schemes.join(':// or ')}://.`);
  };
}

/** An empty host would listen on every interface, and an empty folder would be the current one. */
export function nonEmpty(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError('It cannot be empty.');
}

export function emailAddress(text: string): string {
  const address = text.trim().toLowerCase();
  if (isEmail(address)) return address;
  throw new InvalidArgumentError('Expected an e-mail address.');
}
