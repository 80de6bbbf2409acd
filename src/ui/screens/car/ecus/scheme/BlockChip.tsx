import { clsx } from 'clsx';
import type { CSSProperties, ReactNode } from 'react';
import { Link } from 'wouter';
import { useT } from '#ui/i18n/useT';
import { toneClass } from '#ui/kit/tone';
import { useTooltip } from '#ui/kit/useTooltip';
import { HEALTH_LOOKS } from '../healthLook';
import type { EcuBlock } from '../useReport';
import { PLACES } from './places';
import styles from './Scheme.module.css';

export function BlockChip({ block, href }: { block: EcuBlock; href: string }): ReactNode {
  const t = useT();
  const { name, fullName, health } = block;
  const { tone, icon: Icon } = HEALTH_LOOKS[health];
  const description = `${fullName || name}: ${t(`ecus.health.${health}`)}`;
  const { trigger, bubble } = useTooltip(description);
  const place = PLACES.get(name);
  const style: CSSProperties & Record<`--${string}`, number | undefined> = {
    '--along': place?.along,
    '--across': place?.across,
  };
  return (
    <li style={style}>
      <Link
        href={href}
        className={clsx(styles.chip, toneClass(tone))}
        data-health={health}
        aria-label={fullName ? `${name}, ${description}` : description}
        {...trigger}
      >
        <Icon size={14} />
        {name}
      </Link>
      {bubble}
    </li>
  );
}
