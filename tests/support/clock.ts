/** Lets every promise that can settle now do so, including the reading of a reply's body. */
export async function settle() {
  await new Promise(setImmediate);
  await new Promise(setImmediate);
}

/** True time, and a PC whose clock may be wrong and whose timers stand still while it sleeps. */
export function createSimulatedClock(startMs: number) {
  const timers = new Map<number, { dueAt: number; task: () => void }>();
  let awakeMs = 0;
  let sleptMs = 0;
  let skewMs = 0;
  let lastTimer = 0;
  const trueNow = () => startMs + awakeMs + sleptMs;

  function earliestBy(limit: number) {
    return [...timers].filter(([, { dueAt }]) => dueAt <= limit).sort((a, b) => a[1].dueAt - b[1].dueAt)[0];
  }

  return {
    trueNow,
    now: () => trueNow() + skewMs,
    setTimeout(task: () => void, delayMs: number) {
      lastTimer += 1;
      timers.set(lastTimer, { dueAt: awakeMs + delayMs, task });
      return lastTimer;
    },
    clearTimeout: (timer: number) => void timers.delete(timer),
    /** Time passes: timers fire in order, and what each starts settles before the next. */
    async advance(ms: number) {
      const end = awakeMs + ms;
      await settle();
      for (let next = earliestBy(end); next; next = earliestBy(end)) {
        const [timer, { dueAt, task }] = next;
        timers.delete(timer);
        awakeMs = dueAt;
        task();
        await settle();
      }
      awakeMs = end;
    },
    /** Time passes, and no timer notices. */
    sleep: (ms: number) => void (sleptMs += ms),
    /** The PC's clock is set forward or back; the server's is not. */
    jump: (ms: number) => void (skewMs += ms),
  };
}

export type SimulatedClock = ReturnType<typeof createSimulatedClock>;
