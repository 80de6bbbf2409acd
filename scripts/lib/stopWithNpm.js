const CHECK_PERIOD_MS = 250;
const shell = process.ppid;

/**
 * npm passes a signal only to the shell that runs its script, and Debian's shell dies of it without passing it on.
 * @returns {void}
 */
export function stopWithNpm() {
  if (!process.env.npm_lifecycle_event) return;
  const timer = setInterval(() => {
    if (process.ppid === shell) return;
    clearInterval(timer);
    process.kill(process.pid, 'SIGTERM');
  }, CHECK_PERIOD_MS).unref();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => clearInterval(timer));
}
