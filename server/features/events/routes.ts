import { sql } from 'kysely';
import { listEvents } from '#api/endpoints/events';
import type { CarEvent } from '#api/entities/event';
import { RULE_EVENT } from '#domain/alerts';
import type { Caller } from '#server/identity/caller';
import { handle, type Route } from '#server/identity/handle';
import { readPaging, toPage } from '#server/platform/http/paging';
import { readPeriod } from '#server/platform/http/period';
import { ownsArea } from '#server/places/ownership';
import type { TelemetryServices } from '#server/telemetry/services';
import { settleLate } from '#server/telemetry/upkeep';
import { findEvents, type FoundEvent } from './findEvents';

export function toWireEvent({ row, car }: FoundEvent, caller: Caller): CarEvent {
  const { id, type, date, latitude, longitude, areaName, userName, result } = row;
  const seesPosition = caller.may('seePosition', car);
  return {
    uuid: String(id),
    uuidCar: car.uuid,
    vin: car.fields.vin,
    type,
    date,
    coordinates:
      seesPosition && latitude !== null && longitude !== null ? { latitude, longitude } : undefined,
    // An area's name says where the car was just as well. Whose area an old event names is not always known.
    areaName: seesPosition && ownsArea(caller, row.areaOwner) ? areaName : '',
    uuidArea: (seesPosition && ownsArea(caller, row.areaOwner) && row.area) || undefined,
    userName,
    result,
  };
}

export const eventRoutes: Route<TelemetryServices>[] = [
  handle(listEvents, async ({ uuidCarArray = [], typeArray = [], c, ...period }, context) => {
    const { caller } = context;
    const cars = uuidCarArray.length > 0 ? uuidCarArray.map((uuid) => caller.car(uuid, 'seeCar')) : undefined;
    const types = typeArray.map((type) => type.toLowerCase());
    const paging = readPaging(c);
    await settleLate(
      context.telemetry,
      cars?.map(({ id }) => id),
    );
    return toPage(
      await findEvents(
        context,
        { ...readPeriod(period), cars, types, where: sql<boolean>`type || '' <> ${RULE_EVENT}` },
        paging,
      ),
      paging,
      ({ row }) => [row.date, row.id],
      (event) => toWireEvent(event, caller),
    );
  }),
];
