import { once } from 'node:events';
import { expect } from 'vitest';
import { WebSocket } from 'ws';
import type { TestServer } from '../support/server';

export const now = () => Math.floor(Date.now() / 1000);

export async function openEvents(server: Pick<TestServer, 'apiUrl'>, token: string) {
  const socket = new WebSocket(`${server.apiUrl.replace('http', 'ws')}/events`, ['Bearer', token]);
  const frames: any[] = [];
  socket.on('message', (data: Buffer) => frames.push(JSON.parse(data.toString())));
  const closed = new Promise<number>((resolve) => socket.on('close', resolve));
  await once(socket, 'open');
  const pongs = () => frames.filter((frame) => frame.pong).length;
  const objects = (type: string) =>
    frames.map((frame) => frame.event?.object).filter((object) => object?.type === type);

  return {
    socket,
    closed,
    points: () => objects('CAR_POINT'),
    users: () => objects('USER').map((object) => object.user),
    errors: () => frames.filter((frame) => frame.error).map((frame) => frame.error.details[0].value),
    /** Resolves once the server has dealt with the frame, and all that it sent before has arrived. */
    async exchange(frame = {}) {
      const before = pongs();
      socket.send(JSON.stringify({ ...frame, ping: {} }));
      await expect.poll(pongs).toBe(before + 1);
    },
  };
}

export const keysOf = (point: any): string[] => point.state.map((entry: any) => entry.key).toSorted();

export const readLog = (server: TestServer) =>
  server.services.database.read.selectFrom('actionLog').selectAll().orderBy('id').execute();

export const codeIn = (text: string) => /\d{6}/.exec(text)![0];
