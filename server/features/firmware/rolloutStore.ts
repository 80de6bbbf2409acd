/** A rollout is its machine's state and context. Each event is one pure transition, stored with a line of history. */
import type { Generated, Selectable } from 'kysely';
import { initialTransition, transition } from 'xstate';
import type { RolloutStep } from '#api/endpoints/rollouts';
import { MINUTE_S } from '#domain/constants';
import type { RolloutPlan } from '#domain/rollouts/plan';
import {
  type RolloutContext,
  type RolloutEvent,
  rolloutMachine,
  type RolloutState,
} from '#domain/rollouts/rolloutMachine';
import type { Database, Transaction } from '#server/platform/db/database';
import type { Schema } from '#server/platform/db/schema';
import { nowSeconds } from '#server/platform/time';

export interface StoredRollout {
  readonly firmware: number;
  /** Who is told when it halts. */
  readonly owner: string | null;
  /** What the upload said of the plan. The rest follows from the number of cars. */
  readonly given: Partial<RolloutPlan>;
  readonly plan: RolloutPlan;
  readonly state: RolloutState;
  readonly context: RolloutContext;
  readonly startedAt: number;
  /** The firmware that takes its cars back. */
  readonly rollback: number | null;
}

declare module '#server/platform/db/schema' {
  interface Schema {
    rollouts: Omit<StoredRollout, 'given' | 'plan' | 'context'> &
      Record<'given' | 'plan' | 'context', string> & { noticeDueAt: number | null };
    rolloutSteps: RolloutStep & { id: Generated<number>; firmware: number };
  }
}

declare module '#server/platform/db/changes' {
  interface Topics {
    rolloutSaved: StoredRollout;
    firmwareRemoved: { id: number };
  }
}

const parsed = ({
  given,
  plan,
  context,
  noticeDueAt: _due,
  ...row
}: Selectable<Schema['rollouts']>): StoredRollout => ({
  ...row,
  given: JSON.parse(given),
  plan: JSON.parse(plan),
  context: JSON.parse(context),
});

/** By the firmware's id. */
export async function loadRollouts({ read, changes }: Database): Promise<ReadonlyMap<number, StoredRollout>> {
  const rows = await read.selectFrom('rollouts').selectAll().execute();
  const rollouts = new Map(rows.map((row) => [row.firmware, parsed(row)]));
  changes.on('rolloutSaved', (rollout) => rollouts.set(rollout.firmware, rollout));
  changes.on('firmwareRemoved', ({ id }) => rollouts.delete(id));
  // As the database does. With a deleted owner, no later step could be stored.
  changes.on('userRemoved', ({ uuid }) => {
    for (const [id, rollout] of rollouts)
      if (rollout.owner === uuid) rollouts.set(id, { ...rollout, owner: null });
  });
  return rollouts;
}

export const contextOf = ({
  stageArray,
  maxErrorPercent,
  soakMinutes,
}: RolloutPlan): Omit<RolloutContext, 'stage' | 'soakUntil'> => ({
  stageCount: stageArray.length,
  maxErrorPercent,
  soakS: soakMinutes * MINUTE_S,
});

export async function saveRollout(
  tx: Transaction,
  rollout: StoredRollout,
  step: Pick<RolloutStep, 'event'> & Partial<RolloutStep>,
): Promise<StoredRollout> {
  const { firmware, given, plan, state, context } = rollout;
  const row = {
    ...rollout,
    given: JSON.stringify(given),
    plan: JSON.stringify(plan),
    context: JSON.stringify(context),
  };
  await tx.db
    .insertInto('rollouts')
    .values(row)
    .onConflict((known) => known.column('firmware').doUpdateSet(row))
    .execute();
  await tx.db
    .insertInto('rolloutSteps')
    .values({
      firmware,
      date: nowSeconds(),
      state,
      stage: context.stage,
      userName: '',
      failed: 0,
      tried: 0,
      measure: '',
      ...step,
    })
    .execute();
  tx.record('rolloutSaved', rollout);
  return rollout;
}

export function startRollout(
  tx: Transaction,
  fields: Pick<StoredRollout, 'firmware' | 'owner' | 'given' | 'plan' | 'startedAt'>,
  userName: string,
): Promise<StoredRollout> {
  const [{ value: state, context }] = initialTransition(rolloutMachine, contextOf(fields.plan));
  return saveRollout(
    tx,
    { ...fields, state, context, rollback: null },
    { event: 'STARTED', userName, date: fields.startedAt },
  );
}

const snapshotOf = ({ state, context }: StoredRollout) =>
  rolloutMachine.resolveState({ value: state, context });

export const takes = (rollout: StoredRollout, event: RolloutEvent): boolean => snapshotOf(rollout).can(event);

/** An event that the machine ignores leaves no trace. */
export async function advance(
  tx: Transaction,
  rollout: StoredRollout,
  event: RolloutEvent,
  userName = '',
): Promise<StoredRollout> {
  if (!takes(rollout, event)) return rollout;
  const [{ value: state, context }] = transition(rolloutMachine, snapshotOf(rollout), event);
  const cause =
    event.type === 'COUNTED'
      ? { failed: event.failed, tried: event.tried }
      : event.type === 'HARM' && { measure: event.measure };
  if (cause)
    await tx.db
      .updateTable('rollouts')
      .set({ noticeDueAt: nowSeconds() })
      .where('firmware', '=', rollout.firmware)
      .execute();
  return saveRollout(
    tx,
    { ...rollout, state, context },
    { event: event.type, userName, ...cause, ...('now' in event && { date: Math.floor(event.now) }) },
  );
}
