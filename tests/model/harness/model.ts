import type { AnyEventObject, AnyStateMachine } from 'xstate';

/** The step that every model has without naming it. A rule speaks of it with `after`. */
export const TIME_PASSES = 'time passes';

/** What the rules so far say that the context holds. It is never read from the machine. */
export type Expected = Record<string, any>;

type Given<Value> = Value | ((expected: Expected, event: AnyEventObject) => Value);

/** A named action, or the start of an effect. */
export type Deed = string | { starts: string; input: unknown };

/** One sentence of the specification. The first rule that fits a step judges it. */
export interface Rule<Sample extends string = string> {
  /** The state before the step, or a parent of it. Any state when left out. */
  in?: string | string[];
  on?: Sample | Sample[];
  /** In place of `on`: nothing happens a millisecond earlier. */
  after?: Given<number>;
  if?: (expected: Expected, event: AnyEventObject) => boolean;
  /** The state after the step. It stays when left out. */
  to?: Given<string>;
  /** Everything that is done, in order. Nothing when left out. */
  does?: Given<Deed[]>;
  /** What changes in the context. All else stays. */
  sets?: Given<Expected>;
}

export interface Model<Sample extends string = string> {
  machine: AnyStateMachine;
  /** Each is explored by itself, and is the first expected context. */
  inputs?: Record<string, object>;
  /** Every sample is tried in every state, also where the machine should ignore it. */
  samples: Record<Sample, AnyEventObject>;
  /** What of the context tells two situations apart: all of it, unless a counter or a list grows for ever. */
  situation?: (context: any) => unknown;
  start: Pick<Rule, 'does' | 'sets'> & { to: Given<string> };
  /** For each effect, the states in which exactly one runs. Elsewhere none does. */
  effects?: Record<string, string[]>;
  /** For each tag that views ask for, the states that have it. */
  tags?: Record<string, string[]>;
  rules: Record<string, Rule<NoInfer<Sample>>>;
}

export function defineModel<Sample extends string>(model: Model<Sample>): Model {
  return model;
}

export function starts(effect: string, input?: unknown): Deed {
  return { starts: effect, input };
}
