import { createContext } from 'react';

/** Decides whether, and when, a move to another page goes ahead. */
export type LeaveGuard = (leave: () => void) => void;

/** The guards of the forms that have unsaved edits. The router asks one of them before it leaves the page. */
export const LeaveGuardsContext = createContext(new Set<LeaveGuard>());
