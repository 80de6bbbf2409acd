import { ownsArea } from '#server/places/ownership';
import type { Topics } from '#server/platform/db/changes';
import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';
import type { User } from '#api/entities/user';
import { ClientFrame, serverFrame } from '#api/frames';
import { parseJson } from '#api/json';
import type { CarStore } from '#server/cars/carStore';
import type { Caller } from '#server/identity/caller';
import { ById } from '#server/platform/byId';
import { ApiError } from '#server/platform/errors';
import { decodeInput } from '#server/platform/http/decode';
import { type Broadcast, viewOf, type Watch } from './broadcast';
import { Subscriptions } from './subscriptions';

/** Several seconds of 5,000 updates a second. */
const MAX_UNSENT_BYTES = 16 * 1024 * 1024;
const LOG_NOTICE_GAP_MS = 1500;
const NORMAL_CLOSE = 1000;

/** One open events socket of a signed-in user. */
export class Client {
  private readonly subscriptions = new Subscriptions();
  /** By car id: what goes to this socket, or null for nothing. It holds until rights or subscriptions change. */
  private readonly watches = new ById<Watch | null>();

  private log: { restsUntil: number; isDue: boolean } | undefined;

  constructor(
    readonly caller: Caller,
    private readonly cars: CarStore,
    private readonly socket: WebSocket,
    private readonly connection: Socket,
    private readonly maxUnsentBytes = MAX_UNSENT_BYTES,
  ) {}

  receive(text: string): void {
    // One message for each reason, however many cars a frame names.
    const refusals = new Map<string, ApiError>();
    const attempt = (step: () => void): void => {
      try {
        step();
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        refusals.set(error.code, error);
      }
    };
    attempt(() => {
      const frame = decodeInput(ClientFrame, parseJson(text));
      // Making an error is slow, so only the first unknown car and the first forbidden one get theirs.
      const refused = new Map<boolean, string>();
      const isAllowed = (uuid: string): boolean => {
        const car = this.cars.get(uuid);
        if (car && this.caller.may('seeState', car)) return true;
        if (!refused.has(!car)) refused.set(!car, uuid);
        return false;
      };
      if (frame.unsSubArray?.length || frame.addSubArray?.length) this.forgetViews();
      for (const { carArray } of frame.unsSubArray ?? []) this.subscriptions.remove(carArray);
      for (const { carArray, keyArray } of frame.addSubArray ?? [])
        this.subscriptions.add(carArray.filter(isAllowed), keyArray);
      for (const uuid of refused.values()) attempt(() => this.caller.car(uuid, 'seeState'));
      if (frame.watchLog) this.log ??= { restsUntil: 0, isDue: false };
      if (frame.ping) this.send(serverFrame.pong());
    });
    for (const refusal of refusals.values()) this.send(serverFrame.error(refusal.body));
  }

  forgetViews(): void {
    this.watches.clear();
  }

  sendPoints(broadcast: Broadcast): void {
    if (this.subscriptions.isEmpty) return;
    const bytes = broadcast.framesFor((car) => this.watchOf(car));
    // One write for all frames: each queued write would have to be failed by itself when the socket is dropped.
    if (bytes.length > 0 && this.hasRoom()) this.connection.write(bytes);
  }

  sendUser(user: User): void {
    if (this.caller.maySeeUser(user)) this.send(serverFrame.user(user));
  }

  sendChangedCars(uuids: string[]): void {
    this.send(serverFrame.changedCars(this.caller.user, uuids));
  }

  /** The notice holds nothing, so what may be read is judged by the log's own call. */
  noteLogChange(changed: Topics['logChanged']): void {
    const { log, caller } = this;
    const isOwn = ({ car: id, owner }: (typeof changed)[number]): boolean => {
      const car = this.cars.withId(id);
      return car !== undefined && caller.may('seeCar', car) && (owner === null || ownsArea(caller, owner));
    };
    if (!log || log.isDue || !changed.some(isOwn)) return;
    log.isDue = true;
    setTimeout(
      () => {
        [log.isDue, log.restsUntil] = [false, performance.now() + LOG_NOTICE_GAP_MS];
        this.send(serverFrame.logChanged());
      },
      Math.max(0, log.restsUntil - performance.now()),
    ).unref();
  }

  endSession(): void {
    this.send(serverFrame.user({ ...this.caller.user, sessionIsDeleted: true }));
    this.socket.close(NORMAL_CLOSE);
  }

  private watchOf(id: number): Watch | null {
    let watch = this.watches.get(id);
    if (watch !== undefined) return watch;
    const car = this.cars.withId(id);
    const keys = car && this.subscriptions.keysOf(car.uuid);
    watch =
      keys && this.caller.may('seeState', car)
        ? { uuid: car.uuid, view: viewOf(keys, this.caller.may('seePosition', car)) }
        : null;
    this.watches.set(id, watch);
    return watch;
  }

  private send(frame: string): void {
    if (this.hasRoom()) this.socket.send(frame);
  }

  /** A client that has fallen behind is dropped; a console then reconnects and reads the current state. */
  private hasRoom(): boolean {
    if (this.socket.readyState !== this.socket.OPEN) return false;
    if (this.socket.bufferedAmount <= this.maxUnsentBytes) return true;
    // Given the error, the stream does not make one for each write that is waiting.
    this.connection.destroy(new Error('The client has stopped reading'));
    this.socket.terminate();
    return false;
  }
}
