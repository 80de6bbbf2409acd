import { executeCommand } from '#api/endpoints/commands';
import { toReplyEvent } from '#streams/rest';
import { commandMachine } from '../command';
import type { Actor } from './actors';
import type { Core } from './core';
import type { OnChanged } from './writes';

export interface CarCommands {
  actor: Actor<typeof commandMachine>;
  confirm: () => void;
}

/** The application owns each car's command, so its result arrives wherever the user has gone. */
export interface Commands {
  of: (car: string) => CarCommands;
  clear: () => void;
}

export function createCommands(
  { actors, rest, page, serverTime, toast }: Core,
  onChanged: OnChanged,
): Commands {
  const byCar = new Map<string, CarCommands>();

  function create(uuidCar: string): CarCommands {
    const actor = actors.create((effect) =>
      commandMachine.provide({
        actors: {
          send: effect(({ command }) =>
            rest(executeCommand, { uuidCar, cmd: command }).pipe(
              // An empty reply is a success, but says only that the platform took the command.
              toReplyEvent(({ status }) => ({ status: status || 'SEND_IN_PROCESS' })),
            ),
          ),
        },
        actions: {
          report({ context: { carName, command, result, isWatched } }) {
            onChanged(executeCommand.resources);
            if (result && !isWatched) toast({ type: 'COMMAND_ENDED', carName, command, result });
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
    of(car) {
      const commands = byCar.get(car) ?? create(car);
      byCar.set(car, commands);
      return commands;
    },
    clear: () => byCar.clear(),
  };
}
