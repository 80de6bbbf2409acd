import { exchangeOver } from '#api/exchange';
import { type HistoryRequest, serveHistoryPage } from '#api/historyWork';

const exchange = exchangeOver((url, init) => fetch(url, init));

addEventListener(
  'message',
  ({ data }: MessageEvent<HistoryRequest>) => void serveHistoryPage(data, exchange),
);
postMessage('ready');
