import { areaLinkRoutes } from './handlers/areaLinks';
import { areaRoutes } from './handlers/areas';
import { authRoutes } from './handlers/auth';
import { carFirmwareRoutes } from './handlers/carFirmware';
import { carGroupRoutes } from './handlers/carGroups';
import { carRoutes } from './handlers/cars';
import { carWriteRoutes } from './handlers/carWrites';
import { certificateRoutes } from './handlers/certificates';
import { commandRoutes } from './handlers/commands';
import { diagnosticModeRoutes } from './handlers/diagnosticMode';
import { eventRoutes } from './handlers/events';
import { favoriteRoutes } from './handlers/favorites';
import { fleetFirmwareRoutes } from './handlers/fleetFirmware';
import { linkRoutes } from './handlers/links';
import { logRoutes } from './handlers/logs';
import { paramRoutes } from './handlers/params';
import { pointRoutes } from './handlers/points';
import { reportExportRoute } from './handlers/reportExport';
import { reportRoutes } from './handlers/reports';
import { sdmRoutes } from './handlers/sdm';
import { tripRoutes } from './handlers/trips';
import { userGroupRoutes } from './handlers/userGroups';
import { userRoutes } from './handlers/users';
import type { Route } from './http/handle';

export const ROUTES: readonly Route[] = [
  ...areaLinkRoutes,
  ...areaRoutes,
  ...authRoutes,
  ...carFirmwareRoutes,
  ...carGroupRoutes,
  ...carRoutes,
  ...carWriteRoutes,
  ...certificateRoutes,
  ...commandRoutes,
  ...diagnosticModeRoutes,
  ...eventRoutes,
  ...favoriteRoutes,
  ...fleetFirmwareRoutes,
  ...linkRoutes,
  ...logRoutes,
  ...paramRoutes,
  ...pointRoutes,
  reportExportRoute,
  ...reportRoutes,
  ...sdmRoutes,
  ...tripRoutes,
  ...userGroupRoutes,
  ...userRoutes,
];
