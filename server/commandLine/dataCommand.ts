/** What the commands that work on a server's data folder have in common. */
import { join } from 'node:path';
import { Command } from 'commander';
import { nonEmpty } from './values';

export const DEFAULT_DATA = join('.sky-web', 'data');

export interface DataFlags {
  data: string;
}

export function dataCommand(name: string): Command {
  return new Command(name).option('--data <folder>', "the server's data folder", nonEmpty, DEFAULT_DATA);
}
