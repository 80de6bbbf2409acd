import type { ReplyOf } from '#api/endpoint';
import type { getSignalInfo } from '#api/endpoints/diagnostics';

/** What the parser can stream, as `unit:identifier`. Those from F400 are the standard OBD parameters. */
const SIGNALS = {
  'ECM:F40C': 'Обороты двигателя, об/мин',
  'ECM:F40D': 'Скорость, км/ч',
  'ECM:F405': 'Температура охлаждающей жидкости, °C',
  'ECM:F45C': 'Температура масла, °C',
  'ECM:F449': 'Педаль акселератора, %',
  'ECM:F42F': 'Уровень топлива, %',
  'ECM:F442': 'Напряжение бортовой сети, В',
  'TCM:1E1C': 'Температура коробки передач, °C',
  'ESC:2B0C': 'Продольное ускорение, м/с²',
  'BECM:4801': 'Заряд тяговой батареи, %',
  'BECM:480D': 'Напряжение тяговой батареи, В',
  'HVAC:9924': 'Температура в салоне, °C',
  'HVAC:F446': 'Температура снаружи, °C',
  'SDM:D101': 'Уровень сигнала сети, дБм',
} as const;

export type Signal = keyof typeof SIGNALS;

export const isSignal = (name: string): name is Signal => Object.hasOwn(SIGNALS, name);

export function signalInfo(): ReplyOf<typeof getSignalInfo> {
  const info: ReplyOf<typeof getSignalInfo> = {};
  for (const [signal, description] of Object.entries(SIGNALS)) {
    const [unit = '', did = ''] = signal.split(':');
    (info[unit] ??= { DIDs: [] }).DIDs.push({ did, description });
  }
  return info;
}
