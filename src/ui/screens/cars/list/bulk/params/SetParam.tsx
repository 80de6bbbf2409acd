import { RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { createParam, updateParam } from '#api/endpoints/sdm';
import { Param } from '#api/entities/sdm';
import { toBase64 } from '#domain/base64';
import { carName } from '#domain/carName';
import { type Denial, denialOf } from '#domain/rights';
import { PARAM_NAMES } from '#domain/sdm/paramNames';
import {
  PARAM_MAX_BYTES,
  PARAM_NUMBER_MAX,
  parseParamNumber,
  parseValue,
  type ValueFormat,
} from '#domain/sdm/paramValue';
import type { FleetRow } from '#streams/fleet';
import { Button } from '#ui/kit/Button';
import { FormGrid } from '#ui/kit/forms/formLayout';
import { denialText, useProfile } from '#ui/kit/hooks/useAccess';
import { useT } from '#ui/kit/i18n/wording';
import { BatchProgress, ItemStatus } from '#ui/kit/jobs/batchViews';
import { useBatch } from '#ui/kit/jobs/useBatch';
import { Row } from '#ui/kit/layout';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { TextField } from '#ui/kit/TextField';
import { DeliveryStatus } from '../../../page/ecus/sdm/DeliveryStatus';
import { FormatSwitch } from '../../../page/ecus/sdm/FormatSwitch';
import type { CarsParams } from './useCarsParams';
import { useValueText } from './useValueText';

interface Props {
  cars: readonly FleetRow[];
  byCar: NonNullable<CarsParams['byCar']>;
  /** While they are being read again. */
  isStale: boolean;
  reread: () => void;
}

export function SetParam({ cars, byCar, isStale, reread }: Props): ReactNode {
  const t = useT();
  const profile = useProfile();
  const [typed, setTyped] = useState({ number: '', value: '' });
  const [format, setFormat] = useState<ValueFormat>('text');
  /** What the last run set, and the values that it replaced. */
  const [run, setRun] = useState<{ number: number; data: string; before: Props['byCar'] }>();
  const valueText = useValueText(format);
  const number = parseParamNumber(typed.number);
  const { bytes, problem } = parseValue(typed.value, format);
  const data = bytes && toBase64(bytes);
  const batch = useBatch(t('sdm.param.editNumber', { number: String(number) }));
  const shown = run?.number === number && run?.data === data ? run : undefined;

  const paramOf = (car: FleetRow, from = byCar): Param | undefined => from.get(car.uuid)?.get(number ?? 0);
  const denial = (car: FleetRow): Denial | undefined => denialOf(profile, 'changeParams', car.rights);
  const hasIt = (car: FleetRow): boolean => paramOf(car)?.data === data && !paramOf(car)?.isRefused;
  const targets = cars.filter((car) => !denial(car) && !hasIt(car));
  const valueError = problem
    ? t(`problem.sdm.${problem}`)
    : bytes.length > PARAM_MAX_BYTES
      ? t('problem.sdm.tooLong')
      : undefined;
  const numberError = number === undefined ? t('problem.sdm.number') : undefined;

  async function start(): Promise<void> {
    if (number === undefined || data === undefined) return;
    if (!shown) batch.forget();
    setRun({ number, data, before: shown?.before ?? byCar });
    await batch.run(
      targets.map((car) => ({
        key: `${car.uuid} ${number} ${data}`,
        name: carName(car),
        send: (write) => write(paramOf(car) ? updateParam : createParam, { uuidCar: car.uuid, number, data }),
      })),
    );
    reread();
  }

  function resultOf(car: FleetRow): ReactNode {
    const [denied, param, result] = [
      denial(car),
      paramOf(car),
      batch.results.get(`${car.uuid} ${number} ${data}`),
    ];
    if (denied) return denialText(denied, t);
    if (param && param.data === data && (result || !param.isSent)) return <DeliveryStatus {...param} />;
    if (shown && result) return <ItemStatus result={result} doneText={t('bulkParams.saved')} />;
    return t(hasIt(car) ? 'bulkParams.same' : 'bulkParams.willChange');
  }

  const columns: Column<FleetRow>[] = [
    { id: 'car', header: t('logs.car'), cell: carName },
    { id: 'old', header: t('bulkParams.old'), cell: (car) => valueText(paramOf(car, shown?.before)?.data) },
    { id: 'result', header: t('fleet.bulk.result'), cell: resultOf },
  ];
  return (
    <>
      <FormGrid columns={2}>
        <TextField
          name="number"
          required
          mono
          autoComplete="off"
          disabled={batch.isRunning}
          label={t('sdm.param.number')}
          value={typed.number}
          onChange={(text) => setTyped({ ...typed, number: text })}
          error={typed.number ? numberError : undefined}
          hint={PARAM_NAMES.get(number ?? 0) ?? t('sdm.param.numberHint', { max: PARAM_NUMBER_MAX })}
        />
        <TextField
          name="value"
          mono
          autoComplete="off"
          disabled={batch.isRunning}
          label={t('sdm.param.value')}
          value={typed.value}
          onChange={(value) => setTyped({ ...typed, value })}
          error={valueError}
          hint={t(`sdm.format.${format}Hint`)}
        />
      </FormGrid>
      <Row>
        <FormatSwitch value={format} onChange={setFormat} />
      </Row>
      {(shown || batch.isRunning) && <BatchProgress batch={batch} />}
      {number !== undefined && (
        <Table
          label={t('batch.results')}
          maxHeight={320}
          columns={columns}
          rows={cars}
          rowKey={({ uuid }) => uuid}
        />
      )}
      <Row justify="end" wrap>
        {shown && (
          <Button icon={RefreshCw} onClick={reread}>
            {t('bulkParams.check')}
          </Button>
        )}
        <Button
          variant="primary"
          busy={batch.isRunning || isStale}
          disabledReason={
            numberError ?? valueError ?? (targets.length === 0 ? t('bulkParams.nothing') : undefined)
          }
          onClick={() => void start()}
        >
          {t('bulkParams.submit', { count: targets.length })}
        </Button>
      </Row>
    </>
  );
}
