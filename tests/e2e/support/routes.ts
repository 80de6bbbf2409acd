import type { Page } from '@playwright/test';
import { CAST } from '#server/protocols/simulator/cast';
import { ITEM, paths } from '#ui/paths';
import type { Api } from './api';

/** What follows an address in its other views. */
const VIEWS: Record<string, string[]> = {
  '/cars': ['?view=map'],
  '/faults': ['?view=batteries', '?code=U3000-49'],
  '/reports': ['?kind=trips&days=today'],
  '/drivers': ['?view=assignments'],
  '/service': ['?view=plans', '?view=records'],
  '/visits': ['?place=55.75,37.6&radius=3000'],
  '/cars/:item/ecus': ['?view=list', '?view=active', '?view=live', '/BCM', '/SDM'],
  '/cars/:item/car-users': ['?view=userGroup', '?view=carGroup'],
};

function patternsOf(entry): string[] {
  if (typeof entry === 'string') return [entry];
  if (typeof entry === 'function') return patternsOf(entry(ITEM));
  // An item's own address only opens its first tab.
  return Object.values<string>(entry).filter((path) => !path.endsWith(ITEM));
}

const PATTERNS = Object.values(paths)
  .filter((entry) => entry !== paths.signIn && entry !== paths.share && entry !== paths.ecu)
  .flatMap(patternsOf);

export interface Address {
  /** The same on every server, such as `/cars/:item/trips`. */
  name: string;
  path: string;
}

/** By the first segment of the path. Any other is the first of the API's list at that path. */
async function demoItems(admin: Api): Promise<Record<string, string>> {
  const first = async (list: string) => (await admin.get(list)).array[0];
  const { array: users } = await admin.get('/users');
  return {
    cars: (await admin.car(CAST.alwaysDriving[0])).uuid,
    'cars-groups': (await first('/cgroups')).uuid,
    'users-groups': (await first('/ugroups')).uuid,
    devices: (await admin.get('/devices/profiles')).array.at(-1).uuid,
    firmwares: (await first('/devices/multi_car_firmware')).fileName,
    certificates: (await first('/devices/certificates')).imei,
    users: users.find(({ email }) => email === 'manager@sky.test').uuid,
  };
}

/** Every signed-in address of the path table, with each of its views. One that cannot be filled in throws. */
export async function everyAddress(admin: Api): Promise<Address[]> {
  const gone = Object.keys(VIEWS).find((path) => !PATTERNS.includes(path));
  if (gone) throw new Error(`The console has no address ${gone}`);
  const items = await demoItems(admin);
  for (const path of PATTERNS.filter((one) => one.includes(ITEM))) {
    const section = path.split('/')[1]!;
    items[section] ??= (await admin.get(`/${section}`)).array[0]?.uuid;
  }
  return PATTERNS.flatMap((path) => {
    const item = items[path.split('/')[1]!] ?? '';
    if (path.includes(ITEM) && !item) throw new Error(`Name a demo item for the address ${path}`);
    return ['', ...(VIEWS[path] ?? [])].map((view) => ({
      name: path + view,
      path: path.replace(ITEM, encodeURIComponent(item)) + view,
    }));
  });
}

/** Moves as a link does, with no page load and past a form's question about unsaved edits. */
export async function goInApp(page: Page, path: string): Promise<void> {
  await page.evaluate((to) => history.pushState(null, '', to), path);
}
