import { serveWork, type Work } from './serveWork';

addEventListener('message', ({ data }: MessageEvent<Work>) => serveWork(data));
postMessage('ready');
