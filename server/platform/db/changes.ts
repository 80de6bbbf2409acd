import { reportFault } from '../problems';

/** What a change record says, by its topic. Each owner of data adds its topics. A payload must survive JSON. */
export interface Topics {}

export type Topic = keyof Topics;
export type Change = [topic: Topic, payload: Topics[Topic]];

/** `record` is the id of the transaction's change record; 0 for a change that is not stored. `isForeign`: another process made it. */
type Listener<Name extends Topic> = (payload: Topics[Name], record: number, isForeign: boolean) => void;

interface Codec<Payload, Stored> {
  encode(payload: Payload): Stored;
  decode(stored: Stored): Payload;
}

/** Whatever is held in memory is updated only from here, by this process's writes and by those of others alike. */
export class Changes {
  private readonly listeners: { [Name in Topic]?: Listener<Name>[] } = {};
  private readonly watchers: ((topic: Topic) => void)[] = [];
  private readonly codecs = new Map<Topic, Codec<Topics[Topic], unknown>>();

  /** For a topic that is too bulky as plain JSON. A process that does not give this must not listen to it. */
  storeAs<Name extends Topic, Stored>(topic: Name, codec: Codec<Topics[Name], Stored>): void {
    this.codecs.set(topic, codec);
  }

  toBody(changes: readonly Change[]): string {
    return JSON.stringify(
      changes.map(([topic, payload]) => [topic, this.codecs.get(topic)?.encode(payload) ?? payload]),
    );
  }

  fromBody(body: string): Change[] {
    const stored: Change[] = JSON.parse(body);
    return stored.map(([topic, payload]) => [topic, this.codecs.get(topic)?.decode(payload) ?? payload]);
  }

  /** Listeners hear in the order in which they were added, so stores come before what depends on them. */
  on<Name extends Topic>(topic: Name, listener: Listener<Name>): void {
    const listeners: { [One in Name]?: Listener<One>[] } = this.listeners;
    listeners[topic] = [...(listeners[topic] ?? []), listener];
  }

  /** Hears of every change, for what depends on too many topics to name them. */
  onAny(listener: (topic: Topic) => void): void {
    this.watchers.push(listener);
  }

  /** The change is made by now, so one listener's failure reaches neither the others nor the writer. */
  apply<Name extends Topic>(topic: Name, payload: Topics[Name], record = 0, isForeign = false): void {
    for (const watcher of this.watchers) watcher(topic);
    for (const listener of this.listeners[topic] ?? []) {
      try {
        listener(payload, record, isForeign);
      } catch (error) {
        reportFault(`Applying the change "${topic}" failed`, error);
      }
    }
  }
}
