import type { ReactNode } from 'react';
import { Gate } from '#ui/common/Gate';
import { NotFound } from '#ui/common/NotFound';
import { ReadFaultNotice } from './ReadFaultNotice';
import { Recoverable } from './Recoverable';
import { useCurrentRoute } from './useCurrentRoute';

export function Screens(): ReactNode {
  const { route, item } = useCurrentRoute();
  if (!route) return <NotFound />;
  return (
    <Gate needs={route.needs ? [route.needs] : []}>
      <ReadFaultNotice />
      <Recoverable>
        <route.Screen key={item} item={item} />
      </Recoverable>
    </Gate>
  );
}
