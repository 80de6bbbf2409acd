import type { Socket } from 'node:net';
import { isDeepStrictEqual } from 'node:util';
import { HOUR_S } from '#domain/constants';
import type { Refusal } from '#domain/devices/protocols';
import type { StoredCar } from '#server/identity/carDirectory';
import { isRefusedWrite } from '#server/platform/db/database';
import { ApiError, conflict } from '#server/platform/errors';
import { reportFault } from '#server/platform/problems';
import { nowSeconds } from '#server/platform/time';
import { trueTime } from '#server/telemetry/deviceTime';
import type { Claim } from './admission';
import { Framer } from './framer';
import { type Conversation, type Link, ProtocolError, type Sender, type StreamProtocol } from './protocol';
import type { Devices } from './services';
import { SessionActor } from './sessionActor';

/** What the listener knows of the other end. */
export type Peer = Pick<Claim, 'address' | 'isForeign' | 'fingerprint'> & { isRelay: boolean };

const LIMITS = {
  bytesBeforeSignIn: 4096,
  /** For the rest of a frame to come. */
  frameMs: 30_000,
  silenceMs: 2 * HOUR_S * 1000,
  /** Frames whose points are not on disk yet. Past this the socket is not read. */
  framesInFlight: 8,
  unsentBytes: 1024 * 1024,
  /** For a last reply to get out. */
  closeMs: 2000,
};

const REFUSALS = {
  busy: (): ApiError => conflict('ECommandBusy', 'The device has not finished the last request yet'),
  offline: (): ApiError => conflict('ECarNotOnLine', 'The car is offline'),
};

const outcomeUnknown = (): ApiError => new ApiError(504, 'ECommandSendTimeOut', 'The car did not answer');

/** One connection of a device or a relay. Nothing that goes wrong in it reaches beyond it. */
export class DeviceSession {
  readonly openedAt = nowSeconds();
  readonly conversation: Conversation;
  /** Once it has signed in. */
  holder: { car: number; claim: Claim; sender: Sender } | undefined;
  private readonly actor: SessionActor;
  private readonly framer: Framer;
  private inFlight = 0;
  /** Present while it waits for the intake to have room. */
  private leaveLine: (() => void) | undefined;
  private isClosed = false;
  /** `performance.now()` of the last whole frame, and of the first byte after it. */
  private frameAt = performance.now();
  private partSince: number | undefined;

  constructor(
    private readonly devices: Devices,
    readonly protocol: StreamProtocol,
    private readonly socket: Socket,
    private readonly peer: Peer,
  ) {
    this.framer = new Framer(protocol);
    this.conversation = protocol.open(this.link());
    this.actor = new SessionActor({ signInMs: protocol.signInMs, hangUp: () => this.hangUp() });
    if (peer.isRelay) this.actor.send({ type: 'RELAYING' });
    socket
      .on('data', (chunk) => this.hear(chunk))
      .on('end', () => this.read())
      .on('close', () => this.close())
      .on('error', () => undefined);
  }

  close(): void {
    this.actor.send({ type: 'CLOSE' });
  }

  /** Closes a connection that has fallen silent, or stalled within a frame. */
  sweep(now: number): void {
    const isStalled = this.partSince !== undefined && now - this.partSince > LIMITS.frameMs;
    if (!this.socket.isPaused() && !this.leaveLine && (isStalled || now - this.frameAt > LIMITS.silenceMs))
      this.close();
  }

  /** Closes a connection that would not be let in now. */
  recheck(): void {
    const verdict = this.holder && this.devices.admission.judge(this.holder.claim);
    if (verdict !== undefined && (typeof verdict === 'string' || verdict.id !== this.holder?.car))
      this.close();
  }

  /** If the connection ends or `giveUp` aborts before the work has, its outcome is unknown. */
  ask<Answer>(
    type: 'COMMAND' | 'TRANSFER',
    giveUp: AbortSignal,
    work: (signal: AbortSignal) => Promise<Answer>,
  ): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const start = (cut: AbortSignal): Promise<void> =>
        new Promise((ended, failed) => {
          const signal = AbortSignal.any([cut, giveUp]);
          // Node keeps a joined signal for as long as it has a listener, even after it has aborted.
          signal.addEventListener('abort', () => [reject(outcomeUnknown()), ended()], { once: true });
          (async () => work(signal))().then(
            (answer) => [resolve(answer), ended()],
            (error: unknown) => [
              reject(error),
              error instanceof ApiError || signal.aborted ? ended() : failed(error),
            ],
          );
        });
      this.actor.send({ type, request: { start, refuse: (cause) => reject(REFUSALS[cause]()) } });
      if (this.leaveLine && this.actor.isSendingCommand) this.readOn();
    });
  }

  private link(): Link {
    const { socket, peer, devices } = this;
    const { address, isForeign, fingerprint } = peer;
    const claimOf = (identifier: string): Claim => ({
      protocol: this.protocol.name,
      identifier,
      address,
      isForeign,
      fingerprint,
    });
    return {
      isRelay: peer.isRelay,
      write: (bytes) => {
        if (this.isClosed) return;
        if (socket.writableLength > LIMITS.unsentBytes) this.close();
        else socket.write(bytes);
      },
      close: () => this.close(),
      signIn: ({ imei, password }) => this.signIn({ ...claimOf(imei), key: password }),
      relayed: (tid) => {
        const car = peer.isRelay
          ? devices.admission.admit({ ...claimOf(String(tid)), isTerminalId: true })
          : 'ADDRESS';
        if (typeof car === 'string') return car;
        devices.connections.noteRelayed(car);
        return this.senderFor(car);
      },
    };
  }

  private signIn(claim: Claim): Sender | Refusal {
    // A connection speaks for one car.
    if (this.holder)
      return this.holder.claim.identifier === claim.identifier ? this.holder.sender : 'UNKNOWN';
    const car = this.devices.admission.admit(claim);
    if (typeof car === 'string' || this.isClosed) return typeof car === 'string' ? car : 'UNKNOWN';
    this.holder = { car: car.id, claim, sender: this.senderFor(car) };
    this.actor.send({ type: 'SIGNED_IN' });
    this.devices.connections.take(car, this);
    return this.holder.sender;
  }

  private senderFor({ id, fields: { imei } }: StoredCar): Sender {
    const { telemetry, readings, archive, connections, installed } = this.devices;
    return {
      report(sent) {
        // Its profile may have changed since it signed in.
        const car = telemetry.cars.withId(id);
        return car ? readings.store(car, sent) : Promise.resolve();
      },
      async noteFaults(stated, ecu) {
        const time = trueTime(Math.floor(stated), nowSeconds());
        if (time === undefined) return;
        const last = await archive.lastReport(imei);
        const before = last?.ecus.find(({ name }) => name === ecu.name)?.errors;
        if (time > (last?.time ?? 0) && !isDeepStrictEqual(before, ecu.errors))
          await archive.fileReports([{ imei, time, ecus: [{ ...ecu, lastDiagnostic: time }] }]);
      },
      announce(modules) {
        connections.announce(id, modules);
        installed
          .announce({ imei, modules, time: Date.now() / 1000 })
          .catch((error: unknown) => isRefusedWrite(error) || reportFault('Storing modules failed', error));
      },
    };
  }

  private hear(chunk: Buffer): void {
    if (this.isClosed) return;
    this.framer.add(chunk);
    this.read();
  }

  private readonly read = (): void => {
    const { socket, framer } = this;
    const { intake } = this.devices.telemetry;
    try {
      while (!this.isClosed && !this.leaveLine && this.inFlight < LIMITS.framesInFlight) {
        const isKnown = this.holder !== undefined || this.peer.isRelay;
        // The answer to a command must not wait behind a fleet that is emptying its buffers.
        if (isKnown && framer.heldBytes > 0 && !intake.hasRoom && !this.actor.isSendingCommand) {
          // Most devices wait for their answer, so the socket is paused only if more comes meanwhile.
          this.leaveLine = intake.whenRoom(this.readOn);
          return;
        }
        const frame = framer.next();
        if (!frame) return this.awaitBytes(isKnown);
        this.frameAt = performance.now();
        this.partSince = undefined;
        this.track(this.conversation.receive(frame));
      }
      socket.pause();
    } catch (error) {
      this.fail(error);
    }
  };

  private readonly readOn = (): void => {
    this.leaveLine?.();
    this.leaveLine = undefined;
    this.read();
  };

  private awaitBytes(isKnown: boolean): void {
    const { socket, framer } = this;
    if (framer.heldBytes > 0) this.partSince ??= performance.now();
    const isDone = socket.readableEnded && this.inFlight === 0;
    if (isDone || (!isKnown && framer.heldBytes > LIMITS.bytesBeforeSignIn)) this.close();
    else if (socket.isPaused()) socket.resume();
  }

  private track(handling: void | Promise<void>): void {
    if (!handling) return;
    this.inFlight += 1;
    handling.then(
      () => [(this.inFlight -= 1), this.read()],
      (error: unknown) => this.fail(error),
    );
  }

  /** What was not acknowledged stays with the device, which sends it again. */
  private fail(error: unknown): void {
    if (!(error instanceof ProtocolError || error instanceof ApiError))
      reportFault(`A ${this.protocol.name} connection failed`, error);
    this.close();
  }

  private hangUp(): void {
    const { socket } = this;
    this.isClosed = true;
    this.leaveLine?.();
    this.devices.connections.release(this);
    if (socket.destroyed) return;
    socket.resume().end();
    const timer = setTimeout(() => socket.destroy(), LIMITS.closeMs).unref();
    socket.once('close', () => clearTimeout(timer));
  }
}
