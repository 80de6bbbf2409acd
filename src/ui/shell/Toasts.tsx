import type { ReactNode } from 'react';
import type { Notice } from '#streams/toasts';
import { useCommandWording } from '#ui/common/useCommandWording';
import { useConsole } from '#ui/hooks/useConsole';
import { useStore } from '#ui/hooks/useStore';
import { useLabel } from '#ui/i18n/useLabel';
import { ToastRegion } from '#ui/kit/ToastRegion';
import type { Tone } from '#ui/kit/tone';

export function Toasts(): ReactNode {
  const { toasts } = useConsole();
  const label = useLabel();
  const wordResult = useCommandWording();

  function word(notice: Notice): { tone: Tone; text: string } {
    if (notice.type === 'SUCCEEDED') return { tone: 'ok', text: label('success.', notice.code) };
    if (notice.type === 'FAILED') return { tone: 'danger', text: label('error.', notice.code) };
    const { tone, title, text } = wordResult(notice.command, notice.result);
    return { tone, text: `${notice.carName} · ${[title, text].filter(Boolean).join('. ')}` };
  }

  const shown = useStore(toasts).map(({ id, notice }) => ({ id, ...word(notice) }));
  return <ToastRegion toasts={shown} onDismiss={toasts.dismiss} />;
}
