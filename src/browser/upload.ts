import type { CallInit } from '#api/http';
import { REPLY_TIMEOUT_MS } from '#domain/constants';

function toResponse(request: XMLHttpRequest): Response {
  const date = request.getResponseHeader('date');
  return new Response(request.responseText || null, {
    status: request.status,
    headers: date ? { date } : {},
  });
}

/** Sends a form as `fetch` would, but tells how much of it has gone, and gives up only when it stops moving. */
export function upload(url: string, form: FormData, init: CallInit): Promise<Response> {
  const { method = 'POST', headers, signal, onProgress } = init;
  return new Promise<XMLHttpRequest>((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    const abort = (): void => request.abort();
    let stall = setTimeout(abort, REPLY_TIMEOUT_MS);
    request.upload.addEventListener('progress', ({ loaded, total }) => {
      clearTimeout(stall);
      stall = setTimeout(abort, REPLY_TIMEOUT_MS);
      if (total > 0) onProgress?.(loaded / total);
    });
    request.addEventListener('loadend', () => {
      clearTimeout(stall);
      if (request.status > 0) resolve(request);
      else reject(new TypeError('The upload broke off'));
    });
    signal?.addEventListener('abort', abort);
    request.open(method, url);
    new Headers(headers).forEach((value, name) => request.setRequestHeader(name, value));
    request.send(form);
  }).then(toResponse);
}
