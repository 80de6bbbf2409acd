import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { useDeferredValue, useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { TOAST_HIDE_MS } from '#domain/constants';
import { useT } from '../i18n/useT';
import { IconButton } from './IconButton';
import { useTopModal } from './openModals';
import styles from './ToastRegion.module.css';
import { toneClass, type Tone } from './tone';
import { ToneIcon } from './ToneIcon';

type Toast<Id> = { id: Id; tone: Tone; text: string };
type Props<Id> = { toasts: readonly Toast<Id>[]; onDismiss: (id: Id) => void };

function ToastCard({
  tone,
  text,
  onDismiss,
}: {
  tone: Tone;
  text: string;
  onDismiss: () => void;
}): ReactNode {
  const t = useT();
  const [hovered, setHovered] = useState(false);
  const [focused, setFocused] = useState(false);
  const hide = useEffectEvent(onDismiss);

  useEffect(() => {
    if (hovered || focused) return undefined;
    const timer = setTimeout(() => hide(), TOAST_HIDE_MS);
    return () => clearTimeout(timer);
  }, [hovered, focused]);

  return (
    <div
      className={clsx(styles.toast, toneClass(tone))}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
      onFocus={() => setFocused(true)}
      onBlur={() => setFocused(false)}
    >
      <ToneIcon tone={tone} className={styles.icon} />
      <p>{text}</p>
      <IconButton size="sm" icon={X} label={t('kit.dismiss')} onClick={onDismiss} />
    </div>
  );
}

function raise(region: HTMLElement | null): void {
  if (region?.isConnected) region.showPopover();
}

function Region<Id extends string | number>({ toasts, onDismiss }: Props<Id>): ReactNode {
  const t = useT();
  // Screen readers announce only what is added to a live region that already exists.
  const ready = useDeferredValue(true, false);
  return (
    <section
      ref={raise}
      popover="manual"
      className={styles.region}
      aria-label={t('kit.notifications')}
      aria-live="polite"
    >
      {ready &&
        toasts.map(({ id, tone, text }) => (
          <ToastCard key={id} tone={tone} text={text} onDismiss={() => onDismiss(id)} />
        ))}
    </section>
  );
}

export function ToastRegion<Id extends string | number>(props: Props<Id>): ReactNode {
  return createPortal(<Region {...props} />, useTopModal() ?? document.body);
}
