import { match } from 'fp-ts/Either';
import { map, Observable, of, switchMap } from 'rxjs';
import type { Endpoint } from '#api/endpoint';
import { endsSession, type Failure, type Outcome, unsent } from '#api/failure';
import type { CallOptions, Http } from '#api/http';

/** How requests get their token from the session. */
export interface Access {
  /** The handle of a usable access token, after the shared refresh if one is due. */
  token$: Observable<Outcome<string>>;
  /** Reports that the server refused a token. True when the session has a better one to offer. */
  rejected: (token: string, failure: Failure) => boolean;
}

/** A call as a stream of one outcome. Unsubscribing aborts it. */
export type Rest = <Args extends object, Reply>(
  endpoint: Endpoint<Args, Reply>,
  args: Args,
  options?: Omit<CallOptions, 'signal'>,
) => Observable<Outcome<Reply>>;

export type ReplyEvent<Reply = unknown> =
  | { type: 'REPLIED'; reply: Reply }
  | { type: 'FAILED'; failure: Failure };

export function createRest(http: Http): Rest {
  return <Args extends object, Reply>(endpoint: Endpoint<Args, Reply>, args: Args, options = {}) =>
    new Observable<Outcome<Reply>>((subscriber) => {
      const controller = new AbortController();
      const toOutcome = match<Failure, Reply, Outcome<Reply>>(
        (failure) => ({ ok: false, failure }),
        (reply) => ({ ok: true, reply }),
      );
      void http(endpoint, args, { ...options, signal: controller.signal }).then((answer) => {
        subscriber.next(toOutcome(answer));
        subscriber.complete();
      });
      return () => controller.abort();
    });
}

export function withAccess(rest: Rest, access: Access): Rest {
  return <Args extends object, Reply>(endpoint: Endpoint<Args, Reply>, args: Args, options = {}) => {
    if (endpoint.isPublic) return rest(endpoint, args, options);

    function attempt(mayRepeat: boolean): Observable<Outcome<Reply>> {
      return access.token$.pipe(
        switchMap((token) => {
          if (!token.ok) {
            const { code } = token.failure;
            const failure = unsent(code === 'EUnauthRequest' ? (endpoint.noTokenCode ?? code) : code);
            return of({ ok: false as const, failure });
          }
          return rest(endpoint, args, { ...options, token: token.reply }).pipe(
            switchMap((outcome) => {
              const wasStale =
                !outcome.ok && endsSession(outcome.failure) && access.rejected(token.reply, outcome.failure);
              return wasStale && mayRepeat ? attempt(false) : of(outcome);
            }),
          );
        }),
      );
    }
    // A read that crossed a refresh, in this tab or another, goes again with the new token. A write never does.
    return attempt(endpoint.kind === 'read');
  };
}

/** Turns an outcome into the event that a machine gets, with `describe` choosing what of the reply it sees. */
export function toReplyEvent<Reply, Seen>(
  describe: (reply: Reply) => Seen,
): (outcome$: Observable<Outcome<Reply>>) => Observable<ReplyEvent<Seen>> {
  return map((outcome) =>
    outcome.ok
      ? { type: 'REPLIED', reply: describe(outcome.reply) }
      : { type: 'FAILED', failure: outcome.failure },
  );
}
