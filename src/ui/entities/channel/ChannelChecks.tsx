import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listChannels } from '#api/endpoints/channels';
import { Banner } from '#ui/kit/Banner';
import { Button } from '#ui/kit/Button';
import { Checkbox } from '#ui/kit/Checkbox';
import { useProfile } from '#ui/kit/hooks/useAccess';
import { useLasting, useQuery } from '#ui/kit/hooks/useQuery';
import { useT } from '#ui/kit/i18n/wording';
import { Row, Stack } from '#ui/kit/layout';
import { QueryView } from '#ui/kit/states/QueryView';
import { ChannelDialog } from './ChannelDialog';

/** Chooses among the channels of the user and their colleagues. A new one is chosen at once. */
export function ChannelChecks({
  value,
  onChange,
  error,
}: {
  value: string[];
  onChange: (uuids: string[]) => void;
  error?: string;
}): ReactNode {
  const t = useT();
  const { uuid: me } = useProfile();
  const query = useLasting(useQuery(listChannels, {}));
  const [isAdding, setAdding] = useState(false);
  return (
    <QueryView query={query}>
      {({ array, kindArray }) => (
        <Stack gap={2}>
          {array.map(({ uuid, name, kind, uuidOwner, ownerName }) => (
            <Checkbox
              key={uuid}
              name={uuid}
              label={[name, t(`channels.kind.${kind}`), uuidOwner !== me && ownerName]
                .filter(Boolean)
                .join(' · ')}
              value={value.includes(uuid)}
              onChange={(isOn) => onChange(isOn ? [...value, uuid] : value.filter((other) => other !== uuid))}
            />
          ))}
          {error && <Banner tone="danger">{error}</Banner>}
          <Row>
            <Button size="sm" icon={Plus} onClick={() => setAdding(true)}>
              {t('channels.add')}
            </Button>
          </Row>
          {isAdding && (
            <ChannelDialog
              kinds={kindArray}
              onMade={(uuid) => onChange([...value, uuid])}
              onClose={() => setAdding(false)}
            />
          )}
        </Stack>
      )}
    </QueryView>
  );
}
