import type { Language } from '../constants';

/** What the built-in parser streams, as `unit:identifier`. Those from F400 are the standard OBD parameters. */
export const SIGNAL_NAMES = {
  'ECM:F40C': { ru: 'Обороты двигателя, об/мин', en: 'Engine speed, rpm' },
  'ECM:F40D': { ru: 'Скорость, км/ч', en: 'Speed, km/h' },
  'ECM:F405': { ru: 'Температура охлаждающей жидкости, °C', en: 'Coolant temperature, °C' },
  'ECM:F45C': { ru: 'Температура масла, °C', en: 'Oil temperature, °C' },
  'ECM:F449': { ru: 'Педаль акселератора, %', en: 'Accelerator pedal, %' },
  'ECM:F42F': { ru: 'Уровень топлива, %', en: 'Fuel level, %' },
  'ECM:F442': { ru: 'Напряжение бортовой сети, В', en: 'Supply voltage, V' },
  'TCM:1E1C': { ru: 'Температура коробки передач, °C', en: 'Gearbox temperature, °C' },
  'ESC:2B0C': { ru: 'Продольное ускорение, м/с²', en: 'Longitudinal acceleration, m/s²' },
  'BECM:4801': { ru: 'Заряд тяговой батареи, %', en: 'Traction battery charge, %' },
  'BECM:480D': { ru: 'Напряжение тяговой батареи, В', en: 'Traction battery voltage, V' },
  'HVAC:9924': { ru: 'Температура в салоне, °C', en: 'Cabin temperature, °C' },
  'HVAC:F446': { ru: 'Температура снаружи, °C', en: 'Outside temperature, °C' },
  'SDM:D101': { ru: 'Уровень сигнала сети, дБм', en: 'Network signal, dBm' },
} as const;

/** Matched by wording, since another parser may give the same identifier in other units. */
export function signalName(description: string, language: Language): string {
  return Object.values(SIGNAL_NAMES).find(({ ru }) => ru === description)?.[language] ?? description;
}
