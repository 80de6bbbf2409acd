import type { FateName } from './fates';
import { unrest } from './settled';
import { createStage, type Stage } from './stage';
import { signIn, signOut, USER_ACTS } from './userActs';
import { setOnline, WORLD_ACTS } from './worldActs';

export type Act = keyof typeof USER_ACTS | keyof typeof WORLD_ACTS;

/** An act, the time until the next, the fates of the requests made meanwhile, and the car that it concerns. */
export type Step = [act: Act, waitMs: number, fates?: FateName[], car?: string];

export interface Scenario {
  accessLifeS: number;
  steps: Step[];
}

/** The slowest answer, then the longest timeout, a retry and a margin. */
const SETTLE_LIMIT_MS = 120_000;
const LOOK_EVERY_MS = 2500;
/** Longer than the pause between retries. */
const CALM_MS = 6000;
/** A console at rest still refreshes its token, renews its socket and polls. One in a loop does far more. */
const CALM_REQUESTS_MAX = 12;

const isUserAct = (act: Act): act is keyof typeof USER_ACTS => act in USER_ACTS;

function perform(stage: Stage, act: Act, car: string) {
  if (!isUserAct(act)) return WORLD_ACTS[act](stage, car);
  const { screen, app } = stage.tab();
  if (screen && !app.session.actor.getSnapshot().hasTag('revoked')) return USER_ACTS[act](stage, screen, car);
  // The sign-in page and the dialog of a revoked session offer nothing else.
  if (screen) signOut(stage);
  signIn(stage);
}

function stopFaults(stage: Stage) {
  stage.network.fates = [];
  setOnline(stage, true);
  stage.tab().page.setVisible(true);
  // Until a platform has answered a ping, silence proves nothing, and it is TCP that gives up.
  for (const tab of stage.tabs) {
    for (const socket of tab.sockets()) if (socket.isSilent && !tab.hasHeardPong) socket.fail();
  }
}

async function checkSettling(stage: Stage) {
  const { clock, ledger, network, tabs } = stage;
  async function comeToRest() {
    const isAtRest = () => network.underWay === 0 && unrest(stage).length === 0;
    for (let waited = 0; waited < SETTLE_LIMIT_MS && !isAtRest(); waited += LOOK_EVERY_MS) {
      // Out of step with the console's timers, so as not to catch it at the same chore each time.
      await clock.advance(LOOK_EVERY_MS + 137);
    }
    for (const problem of unrest(stage)) ledger.check('settles', false, problem);
  }
  await comeToRest();
  for (const tab of tabs) tab.asked.length = 0;
  await clock.advance(CALM_MS);
  for (const { asked } of tabs) ledger.check('settles', asked.length <= CALM_REQUESTS_MAX, 'requests go on');
  await comeToRest();
}

/** Signs in, plays the steps, stops the faults and lets the console settle. The same scenario gives the same run. */
export async function simulate({ accessLifeS, steps }: Scenario) {
  const stage = createStage(accessLifeS);
  const { clock, ledger, network, tabs } = stage;
  const checkReplay = () => tabs.forEach((tab) => tab.checkReplay());
  const noteCrash = (error: unknown) => ledger.check('no crash', false, String(error));
  process.on('uncaughtException', noteCrash);
  try {
    signIn(stage);
    await clock.advance(100);
    for (const [act, waitMs, fates = [], car = 'car-1'] of steps) {
      network.fates = [...fates];
      perform(stage, act, car);
      await clock.advance(waitMs);
      if (tabs.filter((tab) => tab.screen).length > 1) ledger.reached.add('two tabs are signed in');
    }
    checkReplay();
    stopFaults(stage);
    await checkSettling(stage);
    checkReplay();
  } finally {
    process.off('uncaughtException', noteCrash);
  }
  for (const label of ledger.saidToHaveFailed) {
    ledger.check('honest outcome', !ledger.carriedOut.has(label), `${label} "failed", but the car obeyed`);
  }
  return { violations: ledger.violations, reached: ledger.reached };
}
