import { type ReactNode, useMemo, useState } from 'react';
import { actorsAt, type Recording, type Step } from '#machines/inspection/recording';
import { ActorTree } from './ActorTree';
import { ChartPane } from './ChartPane';
import { Details } from './Details';
import css from './Inspector.module.css';
import { Timeline } from './Timeline';

interface Props {
  recording: Recording;
  isLive: boolean;
  hasContexts: boolean;
}

/** One moment of a recording and one actor in it, from four sides. */
export function Workbench({ recording, isLive, hasContexts }: Props): ReactNode {
  const [seq, setSeq] = useState<number>();
  const [chosenId, setChosenId] = useState('session#1');
  // Without a chosen record, or once it has left the journal, the moment is the latest.
  const moment = recording.steps.find(({ record }) => record.seq === seq);
  const actors = useMemo(() => actorsAt(recording, moment?.record.seq), [recording, moment]);
  const actor = actors.get(chosenId);

  function goTo({ record, before, after }: Step): void {
    setSeq(record.seq);
    if (after ?? before) setChosenId(record.target);
  }

  return (
    <div className={css.workbench}>
      <ChartPane actor={actor} />
      <ActorTree actors={[...actors.values()]} chosenId={chosenId} onChoose={setChosenId} />
      <Details
        actor={actor}
        step={moment ?? actor?.step}
        steps={recording.steps}
        hasContexts={hasContexts}
        onGoTo={goTo}
      />
      <Timeline
        steps={recording.steps}
        moment={moment}
        chosenId={chosenId}
        isLive={isLive}
        onScrub={setSeq}
        onGoTo={goTo}
      />
    </div>
  );
}
