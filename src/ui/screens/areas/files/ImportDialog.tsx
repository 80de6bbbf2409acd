import { type ReactNode, useState } from 'react';
import { listAreas } from '#api/endpoints/areas';
import {
  AREA_FILE_MAX_BYTES,
  AREA_FILE_MAX_PARTS,
  type FileFeature,
  FileRefusal,
} from '#domain/areas/files/areaFile';
import { readAreaFile } from '#domain/areas/files/readAreaFile';
import { Banner } from '#ui/kit/Banner';
import { ErrorText } from '#ui/kit/ErrorText';
import { FileDrop } from '#ui/kit/FileDrop';
import { useConsole } from '#ui/kit/hooks/useConsole';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Stack } from '#ui/kit/layout';
import { Modal } from '#ui/kit/Modal';
import { ImportPreview } from './ImportPreview';

interface Opened {
  name: string;
  content: FileFeature[] | FileRefusal;
  takenNames: ReadonlySet<string>;
}

export function ImportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useT();
  const format = useFormat();
  const { queries } = useConsole();
  const [opened, setOpened] = useState<Opened | 'reading'>();
  const [failure, setFailure] = useState<string>();
  const limits = { size: format.bytes(AREA_FILE_MAX_BYTES), count: AREA_FILE_MAX_PARTS };

  async function open(file: File): Promise<void> {
    setOpened('reading');
    const [content, existing] = await Promise.all([readAreaFile(file), queries.read(listAreas, {})]);
    setFailure(existing.ok ? undefined : existing.failure.code);
    if (!existing.ok) return setOpened(undefined);
    const takenNames = new Set(existing.reply.array.map(({ name }) => name));
    setOpened({ name: file.name, content, takenNames });
  }

  const file = opened === 'reading' ? undefined : opened;
  if (file && Array.isArray(file.content)) {
    return (
      <ImportPreview
        fileName={file.name}
        features={file.content}
        takenNames={file.takenNames}
        onBack={() => setOpened(undefined)}
        onClose={onClose}
      />
    );
  }

  return (
    <Modal title={t('areaFiles.title')} onClose={onClose}>
      <Stack>
        {file?.content instanceof FileRefusal && (
          <Banner tone="danger" title={file.name}>
            {t(`areaFiles.refusal.${file.content.code}`, { ...limits, detail: file.content.detail })}
          </Banner>
        )}
        {failure && (
          <Banner tone="danger">
            <ErrorText code={failure} />
          </Banner>
        )}
        <FileDrop
          framed
          label={t('areaFiles.choose')}
          accept=".geojson,.json,.kml,.kmz"
          busy={opened === 'reading'}
          onFile={(chosen) => void open(chosen)}
        >
          <strong>{t('areaFiles.drop')}</strong>
          <p>{t('areaFiles.limits', limits)}</p>
        </FileDrop>
      </Stack>
    </Modal>
  );
}
