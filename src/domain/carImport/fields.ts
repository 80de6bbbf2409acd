import { CAR_COLORS, CAR_TYPES, DEVICE_VERSIONS, PLATFORMS, SUSPENSIONS } from '../cars';

export const REQUIRED_COLUMNS = ['vin', 'imei', 'platform', 'carType'] as const;

/** Everything that a user enters about a car but its photo, which is too long for a cell. */
export const TABLE_FIELDS = [
  'name',
  'number',
  ...REQUIRED_COLUMNS,
  'model',
  'manufacturer',
  'modelYear',
  'color',
  'engine',
  'suspension',
  'namiCode',
  'garageNumber',
  'tid',
  'phone',
  'iccId',
  'eraIccId',
  'deviceVersion',
  'softwareVersion',
  'alwaysConnected',
  'status',
  'stateDescription',
  'description',
] as const;
export type TableField = (typeof TABLE_FIELDS)[number];

/** The word for each code is the message `car.<field>.<code>`. */
export const CHOICES: Partial<Record<TableField, readonly string[]>> = {
  platform: PLATFORMS,
  carType: CAR_TYPES,
  color: CAR_COLORS,
  suspension: SUSPENSIONS,
  deviceVersion: DEVICE_VERSIONS,
  alwaysConnected: ['true', 'false'],
};
