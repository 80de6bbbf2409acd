import { listAreas } from '#api/endpoints/areas';
import type { Area } from '#api/entities/area';
import { AREA_SEARCH_MIN_LENGTH } from '#domain/constants';
import type { PickerSource } from './Picker';

export const AREA_SOURCE: PickerSource<Area> = {
  endpoint: listAreas,
  toChoice: ({ uuid, name, description }) => ({ id: uuid, name, note: description }),
  minSearchLength: AREA_SEARCH_MIN_LENGTH,
};
