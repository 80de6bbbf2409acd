/** The standard meanings of common codes. They are not in the locale files, because the server prints them too. */
import type { Language } from '../constants';

type Meanings = Record<string, readonly [ru: string, en: string] | undefined>;

const CYLINDERS = Array.from({ length: 12 }, (_, index) => index + 1);

const CODES: Meanings = {
  P0101: ['Датчик массового расхода воздуха: сигнал вне диапазона', 'Mass air flow sensor out of range'],
  P0113: ['Датчик температуры на впуске: высокий сигнал', 'Intake air temperature sensor circuit high'],
  P0117: ['Датчик температуры охлаждающей жидкости: низкий сигнал', 'Coolant temperature sensor circuit low'],
  P0128: ['Двигатель не прогревается до температуры термостата', 'Coolant below thermostat temperature'],
  P0171: ['Слишком бедная смесь, ряд 1', 'System too lean, bank 1'],
  P0172: ['Слишком богатая смесь, ряд 1', 'System too rich, bank 1'],
  P0300: ['Случайные или множественные пропуски зажигания', 'Random or multiple cylinder misfire'],
  ...Object.fromEntries(
    CYLINDERS.map((cylinder) => [
      `P03${String(cylinder).padStart(2, '0')}`,
      [`Пропуски зажигания в цилиндре ${cylinder}`, `Cylinder ${cylinder} misfire`] as const,
    ]),
  ),
  P0335: ['Цепь датчика положения коленвала', 'Crankshaft position sensor circuit'],
  P0420: ['Низкая эффективность катализатора, ряд 1', 'Catalyst efficiency below threshold, bank 1'],
  P0442: ['Малая утечка в системе улавливания паров топлива', 'Small leak in the evaporative system'],
  P0455: ['Большая утечка в системе улавливания паров топлива', 'Large leak in the evaporative system'],
  P0500: ['Датчик скорости автомобиля', 'Vehicle speed sensor'],
  P0562: ['Низкое напряжение бортовой сети', 'System voltage low'],
  P0563: ['Высокое напряжение бортовой сети', 'System voltage high'],
  P0700: ['Система управления коробкой передач', 'Transmission control system'],
  P0715: ['Цепь датчика оборотов входного вала коробки', 'Transmission input speed sensor circuit'],
  P0730: ['Неверное передаточное отношение', 'Incorrect gear ratio'],
  P0A7F: ['Износ тяговой батареи', 'Hybrid battery pack deterioration'],
  P0A80: ['Требуется замена тяговой батареи', 'Replace the hybrid battery pack'],
  C0031: ['Датчик скорости переднего левого колеса', 'Left front wheel speed sensor'],
  C0034: ['Датчик скорости переднего правого колеса', 'Right front wheel speed sensor'],
  C0037: ['Датчик скорости заднего левого колеса', 'Left rear wheel speed sensor'],
  C003A: ['Датчик скорости заднего правого колеса', 'Right rear wheel speed sensor'],
  C0040: ['Выключатель педали тормоза', 'Brake pedal switch'],
  C0051: ['Датчик положения рулевого колеса', 'Steering wheel position sensor'],
  C0077: ['Низкое давление в шине', 'Low tyre pressure'],
  B0001: ['Фронтальная подушка водителя, ступень 1', 'Driver frontal airbag, stage 1'],
  B0050: ['Датчик ремня безопасности водителя', 'Driver seat belt sensor'],
  U0073: ['Отключена шина обмена данными A', 'Communication bus A off'],
  U0100: ['Нет связи с блоком управления двигателем', 'Lost communication with the engine module'],
  U0101: ['Нет связи с блоком коробки передач', 'Lost communication with the transmission module'],
  U0121: ['Нет связи с блоком ABS', 'Lost communication with the ABS module'],
  U0140: ['Нет связи с блоком кузовной электроники', 'Lost communication with the body module'],
  U0155: ['Нет связи с панелью приборов', 'Lost communication with the instrument cluster'],
  U0164: ['Нет связи с блоком климата', 'Lost communication with the climate module'],
  U016A: ['Нет связи со спутниковым приёмником', 'Lost communication with the satellite receiver'],
  U0232: ['Нет связи с левым датчиком слепой зоны', 'Lost communication with left side obstacle detection'],
  U3000: ['Блок управления', 'Control module'],
  U3003: ['Напряжение аккумулятора', 'Battery voltage'],
};

/** By the suffix, which means the same under every code. */
const FAILURES: Meanings = {
  '11': ['замыкание на массу', 'short to ground'],
  '12': ['замыкание на питание', 'short to battery'],
  '13': ['обрыв цепи', 'open circuit'],
  '16': ['напряжение ниже порога', 'voltage below threshold'],
  '17': ['напряжение выше порога', 'voltage above threshold'],
  '23': ['сигнал постоянно низкий', 'signal stuck low'],
  '24': ['сигнал постоянно высокий', 'signal stuck high'],
  '29': ['недостоверный сигнал', 'signal invalid'],
  '31': ['нет сигнала', 'no signal'],
  '49': ['внутренний отказ электроники', 'internal electronic failure'],
  '54': ['нет калибровки', 'missing calibration'],
  '87': ['нет сообщений', 'missing message'],
  '96': ['внутренний отказ компонента', 'component internal failure'],
  '97': ['компонент заблокирован или перекрыт', 'component obstructed or blocked'],
};

const SYSTEMS: Meanings = {
  P: ['Код силового агрегата без описания', 'Powertrain code with no description'],
  C: ['Код шасси без описания', 'Chassis code with no description'],
  B: ['Код кузова без описания', 'Body code with no description'],
  U: ['Код сети блоков без описания', 'Network code with no description'],
};

export function troubleMeaning(code: string, language: Language): string {
  const [base = '', suffix = ''] = code.split('-');
  return [CODES[base] ?? SYSTEMS[base.charAt(0)], FAILURES[suffix]]
    .flatMap((meaning) => meaning?.[language === 'ru' ? 0 : 1] ?? [])
    .join(' — ');
}
