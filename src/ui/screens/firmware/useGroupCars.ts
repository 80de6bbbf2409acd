import { useEffect, useState } from 'react';
import { listCarGroupCarLinks } from '#api/endpoints/links';
import type { Failure } from '#api/failure';
import { useConsole } from '#ui/hooks/useConsole';

const PAGE_SIZE = 5000;

interface GroupCars {
  cars?: string[];
  failure?: Failure;
}

/** The cars of the groups, each once, read afresh and given only when all are in. */
export function useGroupCars(groups: readonly string[]): GroupCars {
  const { queries } = useConsole();
  const [result, setResult] = useState<GroupCars>({});
  useEffect(() => {
    let isWanted = true;
    async function readAll(): Promise<GroupCars> {
      const cars = new Set<string>();
      for (const uuidHolder of groups) {
        let cursor: string | undefined = '';
        while (isWanted && cursor !== undefined) {
          const c: { limit: number; cursor: string; direction: string } = {
            limit: PAGE_SIZE,
            cursor,
            direction: 'after',
          };
          const outcome = await queries.read(listCarGroupCarLinks, { uuidHolder, c });
          if (!outcome.ok) return { failure: outcome.failure };
          const { array, c: next } = outcome.reply;
          if (next.isAfter && (!next.stop || next.stop === cursor)) return { failure: { code: 'ECursor' } };
          for (const link of array) cars.add(link.target.uuid);
          cursor = next.isAfter ? next.stop : undefined;
        }
      }
      return { cars: [...cars] };
    }
    void readAll().then((read) => isWanted && setResult(read));
    return () => void (isWanted = false);
  }, [queries, groups]);
  return result;
}
