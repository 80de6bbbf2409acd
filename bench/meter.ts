import type { Browser, Page } from '@playwright/test';

type Work = () => Promise<unknown>;

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds, of the wall clock and of the thread's own. */
  dur?: number;
  tdur?: number;
  args?: { name?: string };
}

/** Measures a page's main thread. */
export interface Meter {
  /** `busy` is CPU time as a percentage of wall time. */
  time: (work: Work) => Promise<{ cpuMs: number; wallMs: number; busy: number }>;
  /** The CPU from the start of the work until the page calls `console.timeStamp`, with nothing that follows. */
  cpuToStamp: (work: Work) => Promise<number>;
  /** Tracing costs CPU itself, so never call `time` around it. */
  longestTask: (work: Work) => Promise<{ cpuMs: number; wallMs: number }>;
  /** What is left after a collection, typed arrays included. */
  heapMb: () => Promise<number>;
}

function threadMsIn({ metrics }: { metrics: { name: string; value: number }[] }): number {
  return 1000 * (metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN);
}

export async function createMeter(browser: Browser, page: Page): Promise<Meter> {
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });

  const threadMs = async (): Promise<number> => threadMsIn(await cdp.send('Performance.getMetrics'));

  return {
    async time(work) {
      const cpuBefore = await threadMs();
      const startedAt = performance.now();
      await work();
      const cpuMs = (await threadMs()) - cpuBefore;
      const wallMs = performance.now() - startedAt;
      if (!(cpuMs > 0)) throw new Error('The page changed its process: open a page of the same origin first');
      return { cpuMs, wallMs, busy: (100 * cpuMs) / wallMs };
    },
    async cpuToStamp(work) {
      const before = await threadMs();
      let stamped = NaN;
      cdp.once('Performance.metrics', (report) => (stamped = threadMsIn(report)));
      await work();
      if (!(stamped > before)) throw new Error('The page made no time stamp in this process');
      return stamped - before;
    },
    async longestTask(work) {
      await browser.startTracing(page, { categories: ['-*', 'toplevel', '__metadata'] });
      await work();
      const trace: { traceEvents: TraceEvent[] } = JSON.parse((await browser.stopTracing()).toString());
      const threadOf = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
      const main = new Set(
        trace.traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf),
      );
      const tasks = trace.traceEvents.filter(
        (event) => event.name.endsWith('RunTask') && main.has(threadOf(event)),
      );
      if (tasks.length === 0) throw new Error('The trace holds no tasks of the main thread');
      const longest = (field: 'dur' | 'tdur'): number =>
        tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000;
      return { cpuMs: longest('tdur'), wallMs: longest('dur') };
    },
    async heapMb() {
      await cdp.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await cdp.send('Runtime.getHeapUsage');
      return (usedSize + backingStorageSize) / 1e6;
    },
  };
}
