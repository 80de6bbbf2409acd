import { openLongDrive, showChart, showTrack, untilQuiet } from '../carPage';
import { WITH_LONG_DRIVE } from '../longDrive';
import { scenario } from '../scenario';

const POINTS = 2000;
const VISITS = 200;
/** By then all of the code is loaded, but V8 goes on optimising it, and its machine code counts as heap. */
const FIRST_VISITS = 40;

export default scenario({
  demoArgs: WITH_LONG_DRIVE,
  runsOnce: true,
  figures: {
    growth: { work: '200 visits to the map and chart tabs: heap growth', unit: '%', target: 10 },
    warm: { work: 'The same: heap when warmed up, after 240 visits', unit: 'MB' },
    early: { work: 'The same: growth while warming up, from visit 40', unit: '%' },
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
    const loaded = await heapAfter(FIRST_VISITS);
    const warm = await heapAfter(VISITS);
    const last = await heapAfter(VISITS);
    return { warm, growth: 100 * (last / warm - 1), early: 100 * (warm / loaded - 1) };
  },
});
