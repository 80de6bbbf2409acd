import type { ReactNode } from 'react';
import { useStore } from '#ui/hooks/useStore';
import { lazyView } from '#ui/shell/lazyView';
import { Recoverable } from '#ui/shell/Recoverable';
import { isInspectorOpen } from './isInspectorOpen';

const Dock = lazyView(async () => (await import('./Dock')).Dock);

export function InspectorSlot(): ReactNode {
  return (
    useStore(isInspectorOpen) && (
      <Recoverable>
        <Dock />
      </Recoverable>
    )
  );
}
