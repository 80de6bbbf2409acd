import { KeyRound, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { getDeviceSetup, issueRelayKey, revokeRelayKey } from '#api/endpoints/devices';
import { RELAY_NAME_MAX_LENGTH } from '#domain/accessLimits';
import { oneLine } from '#domain/oneLine';
import shared from '#ui/entities/device/devices.module.css';
import { useServerUrl } from '#ui/entities/device/useDevice';
import { Banner } from '#ui/kit/Banner';
import { Button, IconButton } from '#ui/kit/Button';
import { useAccess } from '#ui/kit/hooks/useAccess';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useShownOnce } from '#ui/kit/hooks/useShownOnce';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { useT } from '#ui/kit/i18n/wording';
import { Identifier } from '#ui/kit/Identifier';
import { Row, Stack } from '#ui/kit/layout';
import { Panel } from '#ui/kit/Panel';
import { QueryView } from '#ui/kit/states/QueryView';
import { TextField } from '#ui/kit/TextField';
import { WriteConfirmation } from '#ui/kit/WriteConfirmation';
import styles from './DevicesPage.module.css';

function TraccarSettings({ relayKey }: { relayKey: string }): ReactNode {
  const t = useT();
  const entries = Object.entries({
    'forward.type': 'json',
    'forward.url': new URL('traccar', useServerUrl()).href,
    'forward.header': `Authorization: Bearer ${relayKey}`,
    'forward.retry.enable': 'true',
  });
  return (
    <Banner tone="warning" title={t('device.key.once')}>
      <p>{t('devices.relays.howTo')}</p>
      <div className={styles.lines}>
        <Identifier
          value={entries.map(([name, value]) => `<entry key='${name}'>${value}</entry>`).join('\n')}
        />
      </div>
    </Banner>
  );
}

/** The keys with which Traccar servers forward positions. */
export function RelayKeys(): ReactNode {
  const t = useT();
  const denial = useAccess().reason('administerFleet');
  const query = useQuery(getDeviceSetup, {});
  const first = useWrite(issueRelayKey, { hasRetryKey: false });
  const another = useWrite(issueRelayKey, { hasRetryKey: false, needsConfirmation: true });
  const revocation = useWrite(revokeRelayKey, { needsConfirmation: true });
  const [relayKey, show] = useShownOnce();
  const [shownFor, setShownFor] = useState('');
  const [typed, setTyped] = useState('');
  const name = oneLine(typed);
  const obstacle = denial ?? (name ? undefined : t('devices.relays.nameNeeded'));

  async function issue(): Promise<void> {
    const outcome = await (query.data?.relayArray.includes(name) ? another : first).run({ name });
    if (!outcome.ok) return;
    show(outcome.reply.key);
    setShownFor(name);
    setTyped('');
  }

  async function revoke(relay: string): Promise<void> {
    if ((await revocation.run({ name: relay })).ok && relay === shownFor) show('');
  }

  return (
    <Panel title={t('devices.relays')}>
      <Stack gap={3}>
        <p className={shared.note}>{t('devices.relays.text')}</p>
        <QueryView query={query}>
          {({ relayArray }) =>
            relayArray.map((relay) => (
              <Row key={relay} justify="space-between">
                {relay}
                <IconButton
                  size="sm"
                  icon={Trash2}
                  label={t('devices.relays.revoke', { name: relay })}
                  onClick={() => void revoke(relay)}
                />
              </Row>
            ))
          }
        </QueryView>
        {relayKey && <TraccarSettings relayKey={relayKey} />}
        <form
          className={styles.line}
          onSubmit={(event) => {
            event.preventDefault();
            if (!obstacle && !first.isRunning) void issue();
          }}
        >
          <TextField
            hideLabel
            name="relay"
            autoComplete="off"
            maxLength={RELAY_NAME_MAX_LENGTH}
            label={t('devices.relays.name')}
            placeholder={t('devices.relays.name')}
            hint={denial}
            disabled={!!denial}
            value={typed}
            onChange={setTyped}
          />
          <Button type="submit" icon={KeyRound} busy={first.isRunning} disabledReason={obstacle}>
            {t('device.key.issue')}
          </Button>
        </form>
      </Stack>
      <WriteConfirmation
        danger
        write={another}
        title={t('device.key.replace.title', { name })}
        confirmLabel={t('device.key.replace')}
      >
        {t('device.key.replace.text')}
      </WriteConfirmation>
      <WriteConfirmation
        danger
        write={revocation}
        title={t('device.key.revoke.title', { name: revocation.args?.name ?? '' })}
        confirmLabel={t('device.key.revoke')}
      >
        {t('device.key.revoke.text')}
      </WriteConfirmation>
    </Panel>
  );
}
