import { executeCommand, sendSdmCommand } from '#api/endpoints/commands';
import { sdmCommandName } from '#domain/sdm/rawCommand';
import { toReplyEvent } from '#streams/rest';
import { commandMachine } from '../command';
import type { Actor } from './actors';
import type { Core } from './core';
import type { OnChanged } from './writes';

const CHANNELS = {
  remote: { endpoint: executeCommand, nameOf: String },
  sdm: { endpoint: sendSdmCommand, nameOf: sdmCommandName },
};
type Channel = keyof typeof CHANNELS;

export interface CarCommands {
  actor: Actor<typeof commandMachine>;
  confirm: () => void;
}

/** The application owns each car's command, so its result arrives wherever the user has gone. */
export interface Commands {
  of: (car: string, channel?: Channel) => CarCommands;
  clear: () => void;
}

export function createCommands(
  { actors, rest, page, serverTime, toast }: Core,
  onChanged: OnChanged,
): Commands {
  const byCar = new Map<string, CarCommands>();

  function create(uuidCar: string, channel: Channel): CarCommands {
    const { endpoint, nameOf } = CHANNELS[channel];
    const actor = actors.create((effect) =>
      commandMachine.provide({
        actors: {
          send: effect(({ command }) =>
            rest(endpoint, { uuidCar, cmd: command }).pipe(
              // An empty reply is a success, but says only that the platform took the command.
              toReplyEvent(({ status }) => ({ status: status || 'SEND_IN_PROCESS' })),
            ),
          ),
        },
        actions: {
          report({ context: { carName, command, result, isWatched } }) {
            onChanged(endpoint.resources);
            if (result && !isWatched)
              toast({ type: 'COMMAND_ENDED', carName, command: nameOf(command), result });
          },
        },
      }),
    );
    return {
      actor,
      confirm: () => actor.send({ type: 'CONFIRM', isOnline: page.isOnline(), now: serverTime.now() }),
    };
  }

  return {
    of(car, channel = 'remote') {
      const key = `${channel} ${car}`;
      const commands = byCar.get(key) ?? create(car, channel);
      byCar.set(key, commands);
      return commands;
    },
    clear: () => byCar.clear(),
  };
}
