import type { ReactNode } from 'react';
import { ECU_OFFLINE_AFTER_DAYS } from '#domain/constants';
import { ECU_HEALTHS } from '#domain/ecu/blocks';
import { useT } from '#ui/i18n/useT';
import { Panel } from '#ui/kit/Panel';
import { ActiveErrors } from '../ActiveErrors';
import { HealthBadge } from '../HealthBadge';
import type { EcuBlock, OpenReport } from '../useReport';
import { BlockChip } from './BlockChip';
import { CarOutline } from './CarOutline';
import { PLACES } from './places';
import styles from './Scheme.module.css';

export function SchemeView({ open }: { open: OpenReport }): ReactNode {
  const t = useT();
  const { blocks } = open;
  const chip = (block: EcuBlock): ReactNode => (
    <BlockChip key={block.name} block={block} href={open.hrefOf(block.name)} />
  );
  const unplaced = blocks.filter(({ name }) => !PLACES.has(name));
  return (
    <>
      <Panel>
        <div className={styles.scheme}>
          <ul className={styles.legend} aria-label={t('ecus.legend')}>
            {ECU_HEALTHS.map((health) => (
              <li key={health}>
                <strong>{blocks.filter((block) => block.health === health).length}</strong>
                <HealthBadge health={health} />
                <small>{t(`ecus.meaning.${health}`, { days: ECU_OFFLINE_AFTER_DAYS })}</small>
              </li>
            ))}
          </ul>
          <div className={styles.car}>
            <CarOutline />
            <CarOutline upright />
            <ul aria-label={t('ecus.blocks')}>{blocks.filter(({ name }) => PLACES.has(name)).map(chip)}</ul>
          </div>
          {unplaced.length > 0 && (
            <div className={styles.others}>
              {t('ecus.system.other')}
              <ul aria-label={t('ecus.system.other')}>{unplaced.map(chip)}</ul>
            </div>
          )}
        </div>
      </Panel>
      {blocks.some(({ active }) => active.length > 0) && <ActiveErrors open={open} />}
    </>
  );
}
