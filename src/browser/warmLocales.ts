/**
 * The first use of `Intl` lists every locale, which takes some 40 ms. Chromium keeps the list for the whole process,
 * so a worker makes it while the page waits for its config and messages.
 */
export function warmLocales(): void {
  try {
    const worker = new Worker(new URL('./locales.worker.ts', import.meta.url));
    worker.onerror = (event) => event.preventDefault();
  } catch {
    // The page lists them itself.
  }
}
