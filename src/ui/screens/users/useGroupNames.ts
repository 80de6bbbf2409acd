import { listUserGroups } from '#api/endpoints/groups';
import { useQuery } from '#ui/hooks/useQuery';

/** More uuids than this make an address that proxies refuse, so all groups are read instead. */
const MAX_NAMED_GROUPS = 80;

/** The names of these users' groups, by uuid. A group that could not be read goes by its uuid. */
export function useGroupNames(users: readonly { ugroup: string }[]): (ugroup: string) => string {
  const uuidArray = [...new Set(users.map(({ ugroup }) => ugroup))].filter(Boolean).toSorted();
  const args = uuidArray.length > MAX_NAMED_GROUPS ? {} : { uuidArray };
  const { data, isFetching } = useQuery(listUserGroups, uuidArray.length > 0 ? args : undefined);
  const names = new Map(data?.array.map(({ uuid, name }) => [uuid, name]));
  return (ugroup) => names.get(ugroup) ?? (isFetching ? '…' : ugroup);
}
