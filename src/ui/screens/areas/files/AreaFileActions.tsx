import { Download, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { areasToGeoJson } from '#domain/areas/files/areasToGeoJson';
import type { AreaData } from '#domain/areas/figures';
import { saveFile } from '#ui/common/saveFile';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';
import { AwaitCode, lazyView } from '#ui/shell/lazyView';

const ImportDialog = lazyView<{ onClose: () => void }>(
  async () => (await import('./ImportDialog')).ImportDialog,
);

/** Import, and export of the areas that the list shows. */
export function AreaFileActions({ areas = [] }: { areas: readonly AreaData[] | undefined }): ReactNode {
  const t = useT();
  const [isImporting, setImporting] = useState(false);

  function save(): void {
    const text = JSON.stringify(areasToGeoJson(areas));
    saveFile('areas.geojson', new Blob([text], { type: 'application/geo+json' }));
  }

  return (
    <>
      <Button icon={Upload} onClick={() => setImporting(true)}>
        {t('areaFiles.import')}
      </Button>
      <Button
        icon={Download}
        tooltip={t('areaFiles.exportHint', { count: areas.length })}
        disabledReason={areas.length === 0 ? t('areaFiles.nothingToExport') : undefined}
        onClick={save}
      >
        {t('areaFiles.export')}
      </Button>
      <AwaitCode>{isImporting && <ImportDialog onClose={() => setImporting(false)} />}</AwaitCode>
    </>
  );
}
