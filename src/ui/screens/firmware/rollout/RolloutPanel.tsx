import { Ban, Pause, Play, RotateCw, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { Link, useLocation } from 'wouter';
import { rollBack, type Rollout, steerRollout } from '#api/endpoints/rollouts';
import { isOneOf } from '#domain/oneOf';
import { ROLLOUT_ACTIONS, type RolloutAction, rolloutMachine } from '#domain/rollouts/rolloutMachine';
import { haltCause } from '#domain/rollouts/wording';
import { Banner } from '#ui/kit/Banner';
import { Button } from '#ui/kit/Button';
import { useNow } from '#ui/kit/hooks/useNow';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Row, Stack } from '#ui/kit/layout';
import { Panel } from '#ui/kit/Panel';
import { WriteConfirmation } from '#ui/kit/WriteConfirmation';
import { paths } from '#ui/paths';
import { PlanText } from './PlanText';
import css from './Rollout.module.css';
import { RolloutStatus } from './RolloutStatus';

const PARTS = ['installed', 'delivered', 'failed', 'waiting'] as const;
const ICONS = { PAUSE: Pause, RESUME: Play, RETRY: RotateCw, CANCEL: Ban };

const failedIn = ({ stageArray }: Rollout): number => stageArray.reduce((sum, { failed }) => sum + failed, 0);

function Actions({ fileName, rollout }: { fileName: string; rollout: Rollout }): ReactNode {
  const t = useT();
  const [, navigate] = useLocation();
  const steering = useWrite(steerRollout);
  const back = useWrite(rollBack, { needsConfirmation: true });
  const { state, previousFileName, rollbackFileName, stageArray } = rollout;
  const isOffered = (action: RolloutAction): boolean =>
    action in (rolloutMachine.states[state]?.on ?? {}) &&
    (action !== 'RETRY' || failedIn(rollout) > 0) &&
    (action !== 'CANCEL' || state !== 'DONE' || stageArray.some(({ waiting }) => waiting > 0));
  const asked = ROLLOUT_ACTIONS.find((action) => action === steering.args?.action) ?? 'CANCEL';
  // Going on after a halt sends a file that is under suspicion.
  const needsConfirmation = (action: RolloutAction): boolean => action === 'CANCEL' || state === 'HALTED';

  async function goBack(): Promise<void> {
    const outcome = await back.run({ fileName });
    if (outcome.ok) navigate(paths.firmware(outcome.reply.fileName));
  }

  return (
    <Row wrap>
      {ROLLOUT_ACTIONS.filter(isOffered).map((action) => (
        <Button
          key={action}
          icon={ICONS[action]}
          onClick={() =>
            void steering.run({ fileName, action }, { needsConfirmation: needsConfirmation(action) })
          }
        >
          {t(`rollout.action.${action}`)}
        </Button>
      ))}
      {!rollbackFileName && (
        <Button
          icon={Undo2}
          variant={state === 'HALTED' && previousFileName ? 'primary' : undefined}
          disabledReason={previousFileName ? undefined : t('error.ERolloutNoPrevious')}
          onClick={() => void goBack()}
        >
          {t('rollout.back')}
        </Button>
      )}
      {asked !== 'PAUSE' && needsConfirmation(asked) && (
        <WriteConfirmation
          danger
          write={steering}
          title={t(`rollout.confirm.${asked}`, { name: fileName })}
          confirmLabel={t(`rollout.action.${asked}`)}
        >
          {t(`rollout.confirm.${asked}.text`)}
        </WriteConfirmation>
      )}
      <WriteConfirmation
        write={back}
        title={t('rollout.back.title', { name: previousFileName })}
        confirmLabel={t('rollout.back')}
      >
        {t('rollout.back.text', { name: fileName, previous: previousFileName })}
      </WriteConfirmation>
    </Row>
  );
}

function Stages({ rollout }: { rollout: Rollout }): ReactNode {
  const t = useT();
  return (
    <ol className={css.stages}>
      {rollout.stageArray.map((stage, at) => (
        <li key={stage.percent} aria-current={at + 1 === rollout.stage ? 'step' : undefined}>
          <strong>{t('rollout.stage.name', { stage: at + 1, percent: stage.percent })}</strong>
          <div className={css.bar} aria-hidden>
            {PARTS.map((part) => (
              <span key={part} data-part={part} style={{ flexGrow: stage[part] }} />
            ))}
          </div>
          <div className={css.parts}>
            {PARTS.filter((part) => stage[part] > 0).map((part) => (
              <span key={part}>
                <i data-part={part} />
                {t(`rollout.part.${part}`, { count: stage[part] })}
              </span>
            ))}
            {PARTS.every((part) => stage[part] === 0) && t('firmware.calledOff')}
          </div>
        </li>
      ))}
    </ol>
  );
}

export function RolloutPanel({ fileName, rollout }: { fileName: string; rollout: Rollout }): ReactNode {
  const [t, format, words] = [useT(), useFormat(), useIntl()];
  const { state, stage, stageArray, soakUntil, rollbackFileName, historyArray } = rollout;
  const isSoaking = useNow((now) => state === 'SOAKING' && now < (soakUntil ?? 0));
  // It stays on a rollout that was then cancelled, as the reason.
  const last = historyArray.find(({ event }) => isOneOf(['COUNTED', 'HARM', 'RESUME', 'RETRY'], event));
  const halt = (last?.event === 'COUNTED' || last?.event === 'HARM') && last;
  return (
    <Panel
      title={t('rollout.title')}
      actions={<RolloutStatus state={state} stage={stage} stageCount={stageArray.length} />}
    >
      <Stack>
        {halt && (
          <Banner tone="danger" title={t('rollout.halted')}>
            {haltCause(words, halt)}
          </Banner>
        )}
        {isSoaking && soakUntil && (
          <Banner>{t('rollout.soaksUntil', { time: format.dateTime(soakUntil) })}</Banner>
        )}
        {rollbackFileName && (
          <Banner>
            {t('rollout.takenBack')} <Link href={paths.firmware(rollbackFileName)}>{rollbackFileName}</Link>
          </Banner>
        )}
        <Stages rollout={rollout} />
        <PlanText plan={{ ...rollout, stageArray: stageArray.map(({ percent }) => percent) }} />
        <Actions fileName={fileName} rollout={rollout} />
      </Stack>
    </Panel>
  );
}
