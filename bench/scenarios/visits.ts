import { openLongDrive, showChart, showTrack, untilQuiet } from '../carPage';
import { WITH_LONG_DRIVE } from '../longDrive';
import { scenario } from '../scenario';

const POINTS = 2000;
const VISITS = 200;
/** By then all of the code is loaded, and most of it compiled. */
const WARM_UP_VISITS = 40;

export default scenario({
  demoArgs: WITH_LONG_DRIVE,
  runsOnce: true,
  figures: {
    growth: { work: '200 visits to the map and chart tabs: heap growth', unit: '%', target: 10 },
    warm: { work: 'The same: heap when warmed up', unit: 'MB' },
  },
  async measure(run) {
    const { page, meter } = run;
    const drive = await openLongDrive(run);
    async function heapAfter(count: number): Promise<number> {
      for (let visit = 0; visit < count; visit += 2) {
        await showTrack(page, drive, POINTS);
        await showChart(page, drive, POINTS);
      }
      await untilQuiet(run);
      return meter.heapMb();
    }
    const warm = await heapAfter(WARM_UP_VISITS);
    return { warm, growth: 100 * ((await heapAfter(VISITS)) / warm - 1) };
  },
});
