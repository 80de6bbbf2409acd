import * as t from 'io-ts';
import { blob, flag, id, list, number, optional, text, time } from '../codecs';

export const file = blob('file');

/** What a file is for. `module` is a module type. */
export const FirmwareLabel = t.type({ fileName: id, deviceVersion: text, module: text, version: text });
export type FirmwareLabel = t.TypeOf<typeof FirmwareLabel>;

/** One file on its way to one car. `reason` says why its status is `ERROR`. */
export const CarFirmware = t.type({
  ...FirmwareLabel.props,
  type: text,
  size: number,
  status: text,
  reason: text,
  updated: time,
  /** Of a loaded file: `PENDING`, `INSTALLED` once the unit announces its version, or `UNCONFIRMED` if it never says. */
  installation: optional(text),
  /** The stage of the rollout that the car was drawn for. */
  stage: optional(number),
  isMultiCar: flag,
  uuidCar: text,
  carName: text,
  carNumber: text,
  carDeviceVersion: text,
});
export type CarFirmware = t.TypeOf<typeof CarFirmware>;

/** `uploadMethod` is one of `UPLOAD_METHODS`, and says which of the two lists counts. */
export const FleetFirmwareFields = t.type({
  ...FirmwareLabel.props,
  uploadMethod: text,
  uuidCarArray: list(id),
  uuidCgroupArray: list(id),
  includeUnknown: flag,
  /** Groups and "all cars" leave out the cars that were taken off the firmware, unless an update says this. */
  restoreRemoved: flag,
});
export type FleetFirmwareFields = t.TypeOf<typeof FleetFirmwareFields>;

/** What is left out gets its default. */
export const RolloutFields = t.partial({
  stageArray: optional(list(number)),
  maxErrorPercent: optional(number),
  soakMinutes: optional(number),
  returnMinutes: optional(number),
  parkedOnly: optional(flag),
  windowFrom: optional(text),
  windowTo: optional(text),
  timeZone: optional(text),
});

/** `calledOff` cars have the status of an error, and were never sent the file. */
const StatusCounts = t.type({ waiting: number, loaded: number, error: number, calledOff: number });
export type StatusCounts = t.TypeOf<typeof StatusCounts>;

export const FleetFirmware = t.type({
  ...FleetFirmwareFields.props,
  size: number,
  sha256: text,
  created: time,
  /** A car has been sent the file, so its device version, module and version are fixed. */
  wasSent: flag,
  uuidRemovedCarArray: list(id),
  /** Of its cars, where the platform reports them. */
  counts: optional(StatusCounts),
  /** `stage` counts from 1. */
  rollout: optional(t.type({ state: text, stage: number, stageCount: number })),
});
export type FleetFirmware = t.TypeOf<typeof FleetFirmware>;
