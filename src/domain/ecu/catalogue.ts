import type { Language } from '../constants';

/** The known control units by system, under their industry abbreviations and English names. */
const SYSTEMS = {
  powertrain: {
    ECM: 'Engine Control Module',
    PCM: 'Powertrain Control Module',
    TCM: 'Transmission Control Module',
    TCCM: 'Transfer Case Control Module',
    GSM: 'Gear Shift Module',
    RDCM: 'Rear Differential Control Module',
    SGCM: 'Starter-Generator Control Module',
  },
  highVoltage: {
    BECM: 'Battery Energy Control Module',
    BCCM: 'Battery Charger Control Module',
    EPIC: 'Electric Power Inverter Converter',
  },
  chassis: {
    ABS: 'Anti-lock Braking System',
    ESC: 'Electronic Stability Control',
    EPS: 'Electric Power Steering',
    EPB: 'Electric Parking Brake',
    SAS: 'Steering Angle Sensor',
    CHCM: 'Chassis Control Module',
    TPMS: 'Tyre Pressure Monitoring System',
  },
  safety: {
    RCM: 'Restraints Control Module',
    OCS: 'Occupant Classification System',
    ACC: 'Adaptive Cruise Control',
    FCM: 'Forward Camera Module',
    PAM: 'Parking Aid Module',
    SODL: 'Side Obstacle Detection, Left',
    SODR: 'Side Obstacle Detection, Right',
  },
  body: {
    BCM: 'Body Control Module',
    GWM: 'Gateway Module',
    DDM: 'Driver Door Module',
    PDM: 'Passenger Door Module',
    DRDM: 'Driver Rear Door Module',
    PRDM: 'Passenger Rear Door Module',
    RGTM: 'Rear Gate and Trunk Module',
    HCM: 'Headlamp Control Module',
    RFA: 'Remote Function Actuator',
    ESCL: 'Electric Steering Column Lock',
  },
  comfort: {
    HVAC: 'Heating, Ventilation and Air Conditioning',
    RHVAC: 'Rear Heating, Ventilation and Air Conditioning',
    AHCM: 'Auxiliary Heater Control Module',
    DSM: 'Driver Seat Module',
    PSM: 'Passenger Seat Module',
    SCCM: 'Steering Column Control Module',
  },
  cockpit: {
    IPC: 'Instrument Panel Cluster',
    HUD: 'Head-Up Display',
    AMP: 'Audio Amplifier',
    IMC: 'Infotainment Master Controller',
    SDM: 'Telematics Unit',
  },
};

export const KNOWN_ECUS: ReadonlyMap<string, { fullName: string; system: string }> = new Map(
  Object.entries(SYSTEMS).flatMap(([system, units]) =>
    Object.entries(units).map(([name, fullName]) => [name, { fullName, system }] as const),
  ),
);

const STANDARD_PARAMS = new Map<string, Record<Language, string>>([
  ['F18B', { ru: 'Дата изготовления', en: 'Manufacturing date' }],
  ['F18C', { ru: 'Серийный номер', en: 'Serial number' }],
  ['F190', { ru: 'VIN', en: 'VIN' }],
  ['F191', { ru: 'Аппаратная версия', en: 'Hardware' }],
  ['F19E', { ru: 'Файл ODX', en: 'ODX file' }],
  ['F442', { ru: 'Напряжение питания', en: 'Supply voltage' }],
]);

/** A standard identifier is named in the reader's language, and any other as the unit describes it. */
export function paramName(
  { did, description }: { did: string; description: string },
  language: Language,
): string {
  return `${did} ${STANDARD_PARAMS.get(did.toUpperCase())?.[language] ?? description}`.trim();
}

/** `0x0222` is 2.34. */
export function moduleVersionText(version: number): string {
  return `${version >> 8}.${version & 0xff}`;
}

/** The texts by which a unit is known, in the order in which the screen and the PDF list them. */
export const ECU_IDENTIFIERS = [
  'serial',
  'vin',
  'hardware',
  'firmware',
  'software',
  'calibration',
  'odxVersion',
] as const;
