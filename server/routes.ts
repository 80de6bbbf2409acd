import { authRoutes } from './handlers/auth';
import { carRoutes } from './handlers/cars';
import { commandRoutes } from './handlers/commands';
import { favoriteRoutes } from './handlers/favorites';
import { pointRoutes } from './handlers/points';
import { userRoutes } from './handlers/users';
import type { Route } from './http/handle';

export const ROUTES: readonly Route[] = [
  ...authRoutes,
  ...carRoutes,
  ...commandRoutes,
  ...favoriteRoutes,
  ...pointRoutes,
  ...userRoutes,
];
