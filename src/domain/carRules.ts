import { IMEI_LENGTH, SDM_ID_MAX, VIN_LENGTH } from './constants';
import { cleanPhone, hasLuhnDigit, isPhone, toLatinUpperCase, withoutSeparators } from './identifiers';
import { oneLine } from './oneLine';

/** The length of the photo's data URL. A request may hold 1 MiB, and every row of a car list carries its photo. */
export const PHOTO_MAX_BYTES = 256 * 1024;

/** Changing these needs the right to edit manufacturer fields. */
export const MANUFACTURER_FIELDS = [
  'vin',
  'namiCode',
  'imei',
  'tid',
  'iccId',
  'eraIccId',
  'phone',
  'platform',
  'deviceVersion',
  'softwareVersion',
] as const;

const LINE_FIELDS = [
  'name',
  'number',
  'namiCode',
  'garageNumber',
  'carType',
  'color',
  'engine',
  'suspension',
  'model',
  'manufacturer',
  'platform',
  'softwareVersion',
  'deviceVersion',
  'status',
] as const;
const PARAGRAPH_FIELDS = ['description', 'stateDescription'] as const;
const LINE_MAX_LENGTH = 100;
const PARAGRAPH_MAX_LENGTH = 1000;
const FIRST_MODEL_YEAR = 1900;
const LAST_MODEL_YEAR = 2100;

type TextField =
  | (typeof LINE_FIELDS | typeof PARAGRAPH_FIELDS)[number]
  | 'vin'
  | 'imei'
  | 'iccId'
  | 'eraIccId'
  | 'phone'
  | 'photo';
type CarData = Record<TextField, string> & Record<'tid' | 'modelYear', number>;

type CarProblem =
  | 'required'
  | 'car.choose'
  | 'car.vinLength'
  | 'car.vinCharacters'
  | 'car.imei'
  | 'car.exponent'
  | 'car.tid'
  | 'car.iccId'
  | 'car.phone'
  | 'car.modelYear'
  | 'car.lineTooLong'
  | 'car.paragraphTooLong'
  | 'car.photoFormat'
  | 'car.photoTooLarge';
type Findings<Code> = Partial<Record<keyof CarData, Code>>;

/** One spelling for each identifier, and no stray spaces around any text. */
export function cleanCar<Fields extends CarData>(fields: Fields): Fields {
  const trimmed = [
    ...LINE_FIELDS.map((name) => [name, oneLine(fields[name])] as const),
    ...PARAGRAPH_FIELDS.map((name) => [name, fields[name].trim()] as const),
  ];
  return {
    ...fields,
    ...Object.fromEntries(trimmed),
    vin: toLatinUpperCase(fields.vin.trim()),
    imei: withoutSeparators(fields.imei),
    iccId: withoutSeparators(fields.iccId),
    eraIccId: withoutSeparators(fields.eraIccId),
    phone: cleanPhone(fields.phone),
  };
}

function isWholeWithin(value: number, least: number, most: number): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}

export function isImei(text: string): boolean {
  return text.length === IMEI_LENGTH && /^\d+$/.test(text);
}

/** What blocks saving, judged after cleaning. A field without a problem is absent. */
export function carProblems(fields: CarData): Findings<CarProblem> {
  const car = cleanCar(fields);
  const found: Findings<CarProblem> = {};

  if (!car.vin) found.vin = 'required';
  else if (car.vin.length !== VIN_LENGTH) found.vin = 'car.vinLength';
  else if (!/^[A-Z\d]+$/.test(car.vin)) found.vin = 'car.vinCharacters';

  if (!isImei(car.imei)) found.imei = car.imei ? 'car.imei' : 'required';
  if (!isWholeWithin(car.tid, 0, SDM_ID_MAX)) found.tid = 'car.tid';
  for (const name of ['platform', 'carType'] as const) {
    if (!car[name] || car[name] === 'UNKNOWN') found[name] = 'car.choose';
  }
  for (const name of ['iccId', 'eraIccId'] as const) {
    if (car[name] && !/^89\d{17,18}$/.test(car[name])) found[name] = 'car.iccId';
  }
  for (const name of ['imei', 'iccId', 'eraIccId'] as const) {
    // A spreadsheet shows a long number as 3,54178E+14, and the digits that it dropped cannot be restored.
    if (/^\d[.,]\d+e\+?\d+$/i.test(car[name])) found[name] = 'car.exponent';
  }
  if (car.phone && !isPhone(car.phone)) found.phone = 'car.phone';
  if (car.modelYear !== 0 && !isWholeWithin(car.modelYear, FIRST_MODEL_YEAR, LAST_MODEL_YEAR)) {
    found.modelYear = 'car.modelYear';
  }
  for (const name of LINE_FIELDS) {
    if (car[name].length > LINE_MAX_LENGTH) found[name] = 'car.lineTooLong';
  }
  for (const name of PARAGRAPH_FIELDS) {
    if (car[name].length > PARAGRAPH_MAX_LENGTH) found[name] = 'car.paragraphTooLong';
  }
  if (car.photo.length > PHOTO_MAX_BYTES) found.photo = 'car.photoTooLarge';
  else if (car.photo && !/^data:image\/(?:jpeg|png|webp);base64,[A-Za-z\d+/]+={0,2}$/.test(car.photo)) {
    found.photo = 'car.photoFormat';
  }
  return found;
}

/** What looks like a typing mistake, yet occurs on real cars and never blocks. */
export function carWarnings(fields: CarData): Findings<'vinLetters' | 'imeiCheckDigit'> {
  const { vin, imei } = cleanCar(fields);
  return {
    ...(/[IOQ]/.test(vin) && { vin: 'vinLetters' }),
    ...(isImei(imei) && !hasLuhnDigit(imei) && { imei: 'imeiCheckDigit' }),
  };
}
