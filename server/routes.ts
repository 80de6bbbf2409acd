import { areaLinkRoutes } from './handlers/areaLinks';
import { areaRoutes } from './handlers/areas';
import { authRoutes } from './handlers/auth';
import { carRoutes } from './handlers/cars';
import { carWriteRoutes } from './handlers/carWrites';
import { commandRoutes } from './handlers/commands';
import { eventRoutes } from './handlers/events';
import { favoriteRoutes } from './handlers/favorites';
import { pointRoutes } from './handlers/points';
import { tripRoutes } from './handlers/trips';
import { userRoutes } from './handlers/users';
import type { Route } from './http/handle';

export const ROUTES: readonly Route[] = [
  ...areaLinkRoutes,
  ...areaRoutes,
  ...authRoutes,
  ...carRoutes,
  ...carWriteRoutes,
  ...commandRoutes,
  ...eventRoutes,
  ...favoriteRoutes,
  ...pointRoutes,
  ...tripRoutes,
  ...userRoutes,
];
