import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useId, useState } from 'react';
import { useLocation } from 'wouter';
import { AREA_SEARCH_MIN_LENGTH } from '#domain/constants';
import { ReadFailure } from '#ui/common/ReadFailure';
import { useT } from '#ui/i18n/useT';
import field from '#ui/kit/Field.module.css';
import { Modal } from '#ui/kit/Modal';
import { FoundGroup } from './FoundGroup';
import styles from './Palette.module.css';
import { type Destination, MAX_SEARCH_LENGTH, useFindings } from './useFindings';
import { useSections } from './useSections';

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const t = useT();
  const id = useId();
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState('');
  const [chosenId, setChosenId] = useState<string>();
  const [isEntered, setEntered] = useState(false);
  const text = typed.trim();
  const groups = [useSections(text), ...useFindings(text)].map((group, place) => ({
    ...group,
    found: group.found.map((one) => ({ ...one, id: `${id}-${place}-${one.href}` })),
  }));
  const options = groups.flatMap(({ found }) => found);
  const chosen = options.find((option) => option.id === chosenId);
  const active = chosen ?? options[0];
  const failed = groups.filter(({ failure }) => failure);
  const isPending = groups.some((group) => group.isPending);

  function go({ href }: Destination): void {
    onClose();
    navigate(href);
  }

  // Enter typed ahead of the server's answer waits for it, rather than open what an earlier text found.
  const isFirstKnown = !groups.find((group) => group.isPending || group.found.length > 0)?.isPending;
  const goToActive = useEffectEvent(() => active && go(active));
  if (isEntered && isFirstKnown && !active) setEntered(false);
  useEffect(() => {
    if (isEntered && isFirstKnown) goToActive();
  }, [isEntered, isFirstKnown]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (step === 0) return chosen ? go(chosen) : setEntered(true);
    if (active) setChosenId(options.at((options.indexOf(active) + step) % options.length)?.id);
  }

  function status(): string {
    if (!text) return t('palette.hint');
    if (isPending) return t('palette.searching');
    const count = t('palette.found', { count: options.length });
    if (text.length >= AREA_SEARCH_MIN_LENGTH) return count;
    return `${count}. ${t('palette.shortForAreas', { count: AREA_SEARCH_MIN_LENGTH })}`;
  }

  return (
    <Modal title={t('palette.title')} onClose={onClose}>
      <div className={styles.palette}>
        <input
          role="combobox"
          aria-label={t('palette.title')}
          aria-expanded={options.length > 0}
          aria-controls={id}
          aria-autocomplete="list"
          aria-activedescendant={active?.id}
          className={field.control}
          placeholder={t('palette.placeholder')}
          autoComplete="off"
          spellCheck={false}
          maxLength={MAX_SEARCH_LENGTH}
          value={typed}
          onChange={(event) => {
            setTyped(event.target.value);
            setChosenId(undefined);
            setEntered(false);
          }}
          onKeyDown={onKeyDown}
        />
        {failed[0]?.failure && (
          <ReadFailure
            title={t('palette.failed', { kinds: failed.map(({ title }) => title.toLowerCase()).join(', ') })}
            code={failed[0].failure.code}
            onRetry={() => failed.forEach(({ retry }) => retry?.())}
          />
        )}
        <div
          id={id}
          role="listbox"
          aria-label={t('palette.results')}
          hidden={options.length === 0}
          className={styles.list}
        >
          {groups.map((group) => (
            <FoundGroup key={group.title} {...group} activeId={active?.id} onPoint={setChosenId} onGo={go} />
          ))}
        </div>
        <p role="status" className={styles.status}>
          {status()}
        </p>
      </div>
    </Modal>
  );
}
