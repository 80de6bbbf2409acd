import { createSharedStorage } from '../support/browser';
import { createSimulatedClock } from '../support/clock';
import { createLedger } from './ledger';
import { createNetwork } from './network';
import { createServer } from './server';

/** Everything around the tabs: a PC with its browser's storage, a network and a platform. */
export function createWorld(accessLifeS: number) {
  const clock = createSimulatedClock(Date.parse('2026-03-02T12:00:00Z'));
  const ledger = createLedger();
  const server = createServer(clock, ledger, accessLifeS);
  const network = createNetwork(clock, server, ledger);
  return { clock, ledger, server, network, accessLifeS, storage: createSharedStorage() };
}

export type World = ReturnType<typeof createWorld>;
