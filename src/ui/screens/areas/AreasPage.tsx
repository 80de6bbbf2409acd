import type { ReactNode } from 'react';

export function AreasPage(): ReactNode {
  return null;
}
