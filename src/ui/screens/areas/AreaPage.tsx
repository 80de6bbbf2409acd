import type { ReactNode } from 'react';
import type { ScreenProps } from '#ui/shell/routes';

export function AreaPage(_: ScreenProps): ReactNode {
  return null;
}
