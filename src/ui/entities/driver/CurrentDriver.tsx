import { UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { floorTo } from '#domain/motion/spans';
import { ButtonLink } from '#ui/kit/Button';
import { useNow } from '#ui/kit/hooks/useNow';
import { paths, withQuery } from '#ui/paths';
import { useDriverAt } from './useDriverAt';

export function CurrentDriver({ uuidCar }: { uuidCar: string }): ReactNode {
  const now = useNow((time) => floorTo(10, Math.floor(time)) + 10);
  const name = useDriverAt(uuidCar, [now]).driverAt(now);
  return (
    name && (
      <ButtonLink
        size="sm"
        variant="ghost"
        icon={UserRound}
        href={withQuery(paths.drivers, { view: 'assignments', car: uuidCar })}
      >
        {name}
      </ButtonLink>
    )
  );
}
