import { createContext, use } from 'react';
import type { Console } from '#app';

/** Holds the handle of the console, never its data, so it never causes a render. */
export const ConsoleContext = createContext<Console | undefined>(undefined);

export function useConsole(): Console {
  const console = use(ConsoleContext);
  if (!console) throw new Error('A view is outside the ConsoleContext');
  return console;
}
