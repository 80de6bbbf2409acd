import type { ServerOptions } from '../options';
import { startServer, type RunningServer } from '../server';
import { createFirstAdmin } from './firstAdmin';

export interface StandaloneOptions extends Omit<ServerOptions, 'kind' | 'demoAccounts'> {
  /** The e-mail address of the administrator whom an empty database gets. */
  admin: string;
  onFirstAdmin: (login: string, oneTimePassword: string) => void;
}

/** The server for real cars and people: nothing is seeded or simulated. */
export function startStandalone({
  admin,
  onFirstAdmin,
  ...options
}: StandaloneOptions): Promise<RunningServer> {
  return startServer({ ...options, kind: 'real' }, async (services) => {
    const password = await createFirstAdmin(services, admin);
    if (password) onFirstAdmin(admin, password);
    return { stop: async () => undefined };
  });
}
