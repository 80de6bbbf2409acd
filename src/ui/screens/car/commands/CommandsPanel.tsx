import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Car } from '#api/entities/car';
import { useT } from '#ui/i18n/useT';
import { Panel } from '#ui/kit/Panel';
import { Row } from '#ui/kit/Row';
import { Stack } from '#ui/kit/Stack';
import { CommandHistory } from './CommandHistory';
import { RemoteControl } from './RemoteControl';
import styles from './RemoteControl.module.css';

export function CommandsPanel({ car }: { car: Car }): ReactNode {
  const t = useT();
  return (
    <Panel title={t('car.commands')}>
      <div className={styles.halves}>
        <RemoteControl car={car} />
        <Stack gap={2}>
          <Row justify="space-between">
            <h3 className={styles.heading}>{t('command.history')}</h3>
            <Link href={`/cars/${car.uuid}/events?type=commands&period=31d`}>{t('command.history.all')}</Link>
          </Row>
          <CommandHistory uuid={car.uuid} />
        </Stack>
      </div>
    </Panel>
  );
}
