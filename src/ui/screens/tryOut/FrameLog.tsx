import { Cable } from 'lucide-react';
import type { ReactNode } from 'react';
import { type LoggedFrame, MAX_LOGGED_FRAMES } from '#machines/runtime/tryOut/socket';
import { useFormat } from '#ui/i18n/useFormat';
import { useT } from '#ui/i18n/useT';
import { Badge } from '#ui/kit/Badge';
import { StateView } from '#ui/kit/StateView';
import type { Tone } from '#ui/kit/tone';
import styles from './TryOut.module.css';

const TONES: Partial<Record<LoggedFrame['kind'], Tone>> = { sent: 'accent', opened: 'ok', dropped: 'danger' };

export function FrameLog({ frames }: { frames: readonly LoggedFrame[] }): ReactNode {
  const t = useT();
  const format = useFormat();
  if (frames.length === 0) {
    const text = t('tryOut.frames.limit', { count: MAX_LOGGED_FRAMES });
    return <StateView kind="empty" icon={Cable} title={t('tryOut.frames.none')} text={text} />;
  }
  return (
    <ol aria-label={t('tryOut.frames')} className={styles.frames}>
      {frames.map(({ number, timeMs, kind, text }) => (
        <li key={number}>
          <time>{format.time(timeMs / 1000, 'second')}</time>
          <Badge tone={TONES[kind]}>{t(`tryOut.frame.${kind}`)}</Badge>
          <code>{text}</code>
        </li>
      ))}
    </ol>
  );
}
