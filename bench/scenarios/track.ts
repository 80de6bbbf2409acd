import { openLongDrive, showTrack, untilQuiet } from '../carPage';
import { WITH_LONG_DRIVE } from '../longDrive';
import { scenario } from '../scenario';

/** Opens the map, and is too short to warm up the code that a long track runs. */
const SHORT = 100;

export default scenario({
  demoArgs: WITH_LONG_DRIVE,
  figures: {
    opening: { work: "A car's map tab, first opening with a short track: CPU", unit: 's' },
    long: { work: 'Track of 50,000 points: CPU until drawn', unit: 's', peer: '3.5 s', target: 0.5 },
    longest: { work: 'Track of 500,000 points: CPU until drawn', unit: 's', peer: 'over 27 s', target: 2.5 },
    wall: { work: 'The same: wall time', unit: 's' },
    task: { work: 'The same: longest task, CPU', unit: 'ms', target: 200 },
  },
  async measure(run) {
    const { page, meter } = run;
    const drive = await openLongDrive(run);
    const draw = (points: number) => async (): Promise<void> => {
      await showTrack(page, drive, points);
      await untilQuiet(run);
    };
    const opening = await meter.time(draw(SHORT));
    const long = await meter.time(draw(50_000));
    const longest = await meter.time(draw(500_000));
    await draw(SHORT)();
    const task = await meter.longestTask(draw(500_000));
    return {
      opening: opening.cpuMs / 1000,
      long: long.cpuMs / 1000,
      longest: longest.cpuMs / 1000,
      wall: longest.wallMs / 1000,
      task: task.cpuMs,
    };
  },
});
