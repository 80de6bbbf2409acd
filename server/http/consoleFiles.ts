import { existsSync } from 'node:fs';
import { extname, join, relative, sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { errorBody } from './errors';

/** A missing script or API route must fail as such, not come back as the page. */
function asksForPage({ method, url, headers }: FastifyRequest): boolean {
  const [path = ''] = url.split('?');
  if ((method !== 'GET' && method !== 'HEAD') || /^\/(api|parser|assets)(\/|$)/.test(path)) return false;
  return extname(path) === '' || (headers.accept ?? '').includes('text/html');
}

/** Serves the built console, if there is one, and answers every request that no route takes. */
export async function serveConsole(app: FastifyInstance, folder: string | undefined): Promise<void> {
  const root = folder && existsSync(join(folder, 'index.html')) ? folder : undefined;
  if (root) {
    await app.register(fastifyStatic, {
      root,
      cacheControl: false,
      dotfiles: 'ignore',
      setHeaders(response, file) {
        const isHashed = relative(root, file).startsWith(`assets${sep}`);
        response.setHeader('cache-control', isHashed ? 'public, max-age=31536000, immutable' : 'no-cache');
      },
    });
  }
  app.setNotFoundHandler((request, reply) => {
    if (!asksForPage(request)) return reply.code(404).send(errorBody(404, 'Not Found'));
    if (root) return reply.sendFile('index.html');
    return reply.code(404).send(errorBody(404, 'The console is not built: run "npm run build"'));
  });
}
