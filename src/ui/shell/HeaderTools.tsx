import { Bell, Search } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useLocation } from 'wouter';
import { useConsole } from '#ui/hooks/useConsole';
import { useSnapshot } from '#ui/hooks/useSnapshot';
import { useT } from '#ui/i18n/useT';
import { IconButton } from '#ui/kit/IconButton';
import { PALETTE_KEYS } from '#ui/palette/shortcuts';
import { useShortcuts } from '#ui/palette/useShortcuts';

const LOAD_AFTER_MS = 1000;

type LateTools = typeof import('./lateTools');

// With `then` right on the import, Vite would leave a failure of its styles uncaught.
const importLateTools = (): Promise<LateTools> => import('./lateTools');

/** Loads their code when it is asked for, and otherwise soon after the cars list has its first rows. */
function useLateTools(isAsked: boolean): { tools?: LateTools; hasFailed?: boolean } {
  const [loaded, setLoaded] = useState<ReturnType<typeof useLateTools>>({});
  const [path] = useLocation();
  const { cursors, failure } = useSnapshot(useConsole().fleet.actor).context;
  const awaitsRows = (path === '/' || path === '/cars') && cursors.length === 0 && !failure;
  const isDue = !loaded.tools && (isAsked || !awaitsRows);

  useEffect(() => {
    if (!isDue) return undefined;
    const load = (): void =>
      void importLateTools().then(
        (tools) => setLoaded({ tools }),
        () => setLoaded({ hasFailed: true }),
      );
    const timer = setTimeout(load, isAsked ? 0 : LOAD_AFTER_MS);
    return () => clearTimeout(timer);
  }, [isDue, isAsked]);
  return loaded;
}

/** The palette's button and the bell. */
export function HeaderTools(): ReactNode {
  const t = useT();
  const [isPaletteOpen, setPaletteOpen] = useState(false);
  const [wasBellPressed, setBellPressed] = useState(false);
  const { tools, hasFailed } = useLateTools(isPaletteOpen || wasBellPressed);
  const disabledReason = hasFailed ? t('shell.toolsFailed') : undefined;
  useShortcuts(isPaletteOpen, setPaletteOpen);

  return (
    <>
      <IconButton
        icon={Search}
        label={t('palette.title')}
        tooltip={`${t('palette.title')} (${PALETTE_KEYS})`}
        aria-haspopup="dialog"
        aria-keyshortcuts="Control+K Meta+K"
        disabledReason={disabledReason}
        onClick={() => setPaletteOpen(true)}
      />
      {tools ? (
        <tools.AlertBell startsOpen={wasBellPressed} />
      ) : (
        <IconButton
          icon={Bell}
          label={t('alerts.title')}
          disabledReason={disabledReason}
          onClick={() => setBellPressed(true)}
        />
      )}
      {tools && isPaletteOpen && <tools.Palette onClose={() => setPaletteOpen(false)} />}
    </>
  );
}
