/** What a timeline-only export keeps. A field that is not listed, or whose value has another shape, is left out. */
import * as t from 'io-ts';
import { REMOTE_COMMANDS } from '#domain/commands';
import { isOneOf } from '#domain/oneOf';
import { TOASTS_TARGET } from '#streams/toasts';
import { MACHINES } from '../catalogue';

type Rule = ((value: unknown) => boolean) | { [field: string]: Rule };

const MACHINE_IDS = MACHINES.map(({ id }) => id);
const like = (pattern: RegExp) => (value: unknown) => typeof value === 'string' && pattern.test(value);

const code = like(/^(E[A-Z]+[a-z][A-Za-z]*|[A-Z_]+_SUCCESS)$/);
const command = (value: unknown): boolean => isOneOf(REMOTE_COMMANDS, value);

/** An operation is a template from the endpoint table. The cache key, which has the arguments in it, is not kept. */
const INPUT: Rule = {
  operation: like(/^(GET|POST|PUT|DELETE) (\/([a-z][a-zA-Z_-]*|\{\w+\}))+$/),
  name: like(/^[a-z][A-Za-z]*$/),
  command,
  pollMs: Number.isInteger,
  timeoutMs: Number.isInteger,
};

const EVENT: Rule = {
  machine: (value) => isOneOf(MACHINE_IDS, value),
  input: INPUT,
  command,
  code,
  failure: { code, status: Number.isInteger, unsent: t.boolean.is },
  result: { code, kind: like(/^(answered|failed|unknown)$/) },
  isOnline: t.boolean.is,
  isVisible: t.boolean.is,
  wasClean: t.boolean.is,
  silenceMs: Number.isInteger,
};

function keep(value: unknown, rule: Rule): unknown {
  if (typeof rule === 'function') return rule(value) ? value : undefined;
  return t.UnknownRecord.is(value) ? keepFields(value, rule) : undefined;
}

function keepFields(value: unknown, rules: Rule): Record<string, unknown> {
  const fields = t.UnknownRecord.is(value) ? value : {};
  const kept = Object.entries(rules).map(([name, rule]) => [name, keep(fields[name], rule)] as const);
  return Object.fromEntries(kept.filter(([, item]) => item !== undefined));
}

export const redactEvent = (event: unknown): Record<string, unknown> => keepFields(event, EVENT);
export const redactContext = (context: unknown): Record<string, unknown> => keepFields(context, INPUT);

/** Ids are a machine and a number. Any other is replaced, the same way each time. */
export function createIdRedactor(): (id: string) => string {
  const replaced = new Map<string, string>();
  return (id) => {
    if (id === TOASTS_TARGET || isOneOf(MACHINE_IDS, /^(\w+)#\d{1,9}$/.exec(id)?.[1])) return id;
    const standIn = replaced.get(id) ?? `other#${replaced.size + 1}`;
    replaced.set(id, standIn);
    return standIn;
  };
}
