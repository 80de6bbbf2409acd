import { t } from '../../tests/e2e/support/messages';
import { openLongDrive, showChart, untilQuiet } from '../carPage';
import { WITH_LONG_DRIVE } from '../longDrive';
import { median, scenario } from '../scenario';

const ZOOM_STEPS = 7;

export default scenario({
  demoArgs: WITH_LONG_DRIVE,
  figures: {
    drawn: { work: 'Chart of 100,000 points: CPU until drawn', unit: 's', peer: '76 s', target: 1 },
    zoom: { work: 'The same: CPU per zoom step', unit: 'ms', target: 50 },
  },
  async measure(run) {
    const { page, meter } = run;
    const drive = await openLongDrive(run);
    const drawn = await meter.time(async () => {
      await showChart(page, drive, 100_000);
      await untilQuiet(run);
    });

    const firstSecond = (): Promise<unknown> =>
      page.evaluate(() => [...document.querySelectorAll('main [role=slider]')].at(-1)?.ariaValueMin);
    await page.getByRole('button', { name: t('chart.zoomIn') }).focus();
    const steps: number[] = [];
    while (steps.length < ZOOM_STEPS) {
      const before = await firstSecond();
      const { cpuMs } = await meter.time(async () => {
        await page.keyboard.press('Enter');
        await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
      });
      if ((await firstSecond()) === before) throw new Error('The chart did not zoom');
      steps.push(cpuMs);
    }
    return { drawn: drawn.cpuMs / 1000, zoom: median(steps) };
  },
});
