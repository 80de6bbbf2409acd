export const SDM_COMMAND_MAX_BYTES = 1024;
const NAME_LENGTH = 40;

export const isCommandTooLong = (command: string): boolean =>
  new TextEncoder().encode(command).length > SDM_COMMAND_MAX_BYTES;

/** Names a raw command in its result, so that a typed `LOCK` cannot pass for remote control. */
export const sdmCommandName = (command: string): string =>
  `SDM ${command.length > NAME_LENGTH ? `${command.slice(0, NAME_LENGTH)}…` : command}`;
