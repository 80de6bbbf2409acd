import {
  Lightbulb,
  Lock,
  LockOpen,
  type LucideIcon,
  PanelTopClose,
  PanelTopOpen,
  Power,
  PowerOff,
  Volume2,
} from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { Car } from '#api/entities/car';
import { REMOTE_COMMANDS, type RemoteCommand } from '#domain/commands';
import { isOneOf } from '#domain/oneOf';
import { carName } from '#ui/cars/carName';
import { useConsole } from '#ui/hooks/useConsole';
import { useDeviceDenial } from '#ui/hooks/useDeviceDenial';
import { useSnapshot } from '#ui/hooks/useSnapshot';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';
import { ConfirmDialog } from '#ui/kit/ConfirmDialog';
import { Stack } from '#ui/kit/Stack';
import { CommandOutcome } from './CommandOutcome';
import styles from './RemoteControl.module.css';

const ICONS: Record<RemoteCommand, LucideIcon> = {
  LOCK: Lock,
  UNLOCK: LockOpen,
  ENGINE_ON: Power,
  ENGINE_OFF: PowerOff,
  TRUNK_OPEN: PanelTopOpen,
  TRUNK_CLOSE: PanelTopClose,
  LIGHT: Lightbulb,
  BEEP: Volume2,
};

/** These leave a car open or change whether its engine runs. */
const RISKY: readonly RemoteCommand[] = ['UNLOCK', 'ENGINE_ON', 'ENGINE_OFF', 'TRUNK_OPEN'];

export function RemoteControl({ car }: { car: Car }): ReactNode {
  const t = useT();
  const { actor, confirm } = useConsole().commands.of(car.uuid);
  const snapshot = useSnapshot(actor);
  const denial = useDeviceDenial(car, 'remoteControl');
  const { command, result, sentAt } = snapshot.context;
  const current = isOneOf(REMOTE_COMMANDS, command) ? command : undefined;
  const isSending = snapshot.hasTag('busy');

  useEffect(() => {
    actor.send({ type: 'WATCH' });
    return () => actor.send({ type: 'UNWATCH' });
  }, [actor]);

  return (
    <Stack gap={3}>
      <div className={styles.buttons}>
        {REMOTE_COMMANDS.map((name) => (
          <Button
            key={name}
            icon={ICONS[name]}
            busy={isSending && name === current}
            disabledReason={denial ?? (isSending && name !== current ? t('command.wait') : undefined)}
            onClick={() => actor.send({ type: 'ASK', command: name, carName: carName(car) })}
          >
            {t(`command.name.${name}`)}
          </Button>
        ))}
      </div>
      {denial && <p className={styles.note}>{denial}</p>}
      {current && (isSending || result) && (
        <CommandOutcome car={car} command={current} result={result} sentAt={sentAt} />
      )}
      {current && snapshot.hasTag('confirming') && (
        <ConfirmDialog
          danger={RISKY.includes(current)}
          title={t('command.confirm.title', { command: t(`command.name.${current}`), car: carName(car) })}
          confirmLabel={t(`command.name.${current}`)}
          onConfirm={confirm}
          onCancel={() => actor.send({ type: 'CANCEL' })}
        >
          <Stack gap={2}>
            <p>{t(`command.effect.${current}`)}</p>
            <p className={styles.note}>{[car.number, car.vin].filter(Boolean).join(' · ')}</p>
          </Stack>
        </ConfirmDialog>
      )}
    </Stack>
  );
}
