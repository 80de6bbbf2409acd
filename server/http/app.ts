import type { RequestListener } from 'node:http';
import compress from '@fastify/compress';
import multipart from '@fastify/multipart';
import fastify, { type FastifyInstance } from 'fastify';
import type { Config } from '#api/config';
import { parseJson } from '#api/json';
import { serveEvents } from '../live/eventsSocket';
import { serveParser } from '../parser/serveParser';
import { ROUTES } from '../routes';
import type { Services } from '../services';
import { serveConsole } from './consoleFiles';
import { invalid } from './errors';
import { refuseUnreadableRequest, replyWithFailure } from './failures';
import type { Listener } from './listener';
import { securityHeaders } from './securityHeaders';

const API_BASE = '/api/v2';
const PARSER_BASE = '/parser';
const MAX_BODY_BYTES = 1024 * 1024;
/** Room for a percent-encoded Cyrillic file name. */
const MAX_PATH_PARAMETER_LENGTH = 2048;

function acceptJsonBodies(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'string' }, (_request, text, done) => {
    const body = text.length === 0 ? {} : parseJson(text.toString());
    done(body === undefined ? invalid('EInvalidArgument', 'The body is not valid JSON') : null, body);
  });
}

/** Puts the API, the events socket and the console behind a port that is already open. */
export async function serveApp(
  listener: Listener,
  services: Services,
  config: Config,
): Promise<FastifyInstance> {
  const handlers: RequestListener[] = [];
  const app = fastify({
    serverFactory(handler) {
      handlers.push(handler);
      return listener.server;
    },
    bodyLimit: MAX_BODY_BYTES,
    routerOptions: { maxParamLength: MAX_PATH_PARAMETER_LENGTH },
    frameworkErrors: replyWithFailure,
    clientErrorHandler: refuseUnreadableRequest,
  });
  app.setErrorHandler(replyWithFailure);
  acceptJsonBodies(app);
  await app.register(multipart);
  const headers = securityHeaders(config);
  app.addHook('onRequest', (_request, reply, done) => {
    reply.headers(headers);
    done();
  });
  await app.register(compress, { encodings: ['br', 'gzip'], globalDecompression: false });

  app.get('/healthz', (_request, reply) => reply.header('cache-control', 'no-store').send({ status: 'ok' }));
  app.get('/config.json', (_request, reply) => reply.header('cache-control', 'no-cache').send(config));
  for (const route of ROUTES) {
    app.route({
      method: route.method,
      url: API_BASE + route.path.replace(/\{(\w+)\}/g, ':$1'),
      async handler(request, reply) {
        reply.header('cache-control', 'no-store');
        const answer = await route.serve({ ...services, request });
        if (!(answer instanceof Blob)) return answer;
        reply.type(answer.type);
        return Buffer.from(await answer.arrayBuffer());
      },
    });
  }
  await serveEvents(app, `${API_BASE}/events`, services);
  serveParser(app, PARSER_BASE, services);
  await serveConsole(app, services.options.consoleFolder);

  await app.ready();
  for (const handler of handlers) listener.answerWith(handler);
  return app;
}
