import { join } from 'node:path';
import type { Command } from 'commander';
import { startStandalone } from '../standalone/standalone';
import { addGatewayOptions, runGatewayIfAsked } from './gatewayOptions';
import { print, runUntilSignal, serverCommand, type ServerFlags } from './serverCommand';
import { emailAddress } from './values';

interface ServeFlags extends ServerFlags {
  admin: string;
}

export function serveCommand(consoleFolder: string): Command {
  const command = serverCommand('serve', join('.sky-web', 'data'))
    .description('run the console and the server for your own cars and users, or the console alone (--api)')
    .option('--admin <email>', 'login of the first administrator', emailAddress, 'admin@sky.local');
  return addGatewayOptions(command).action(async (flags: ServeFlags) => {
    if (await runGatewayIfAsked(command, consoleFolder)) return;
    const server = await startStandalone({
      ...flags,
      consoleFolder,
      onFirstAdmin: (login, password) => print(`Sign in as ${login} with the one-time password ${password}`),
    });
    runUntilSignal(server);
  });
}
