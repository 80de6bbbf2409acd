import type { Observable } from 'rxjs';

/** Local storage that never throws: when it is blocked, it holds nothing. */
export interface Storage {
  get: (key: string) => string | undefined;
  set: (key: string, value: string) => void;
  remove: (key: string) => void;
  /** Fires when another tab has changed anything. */
  changes$: Observable<unknown>;
}

/** The browser tab in which the console runs. */
export interface Page {
  isOnline: () => boolean;
  /** Starts with the present value. */
  isVisible$: Observable<boolean>;
  networkReturned$: Observable<unknown>;
  /** Loads the console afresh, after a session that the server ended with this code. */
  reload: (code: string) => void;
}
