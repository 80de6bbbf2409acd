import { Eraser, Plug, Send, Unplug } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { isUnder, resolveAddress } from '#api/rawRequest';
import { socketUrl } from '#api/socket';
import { createTrialSocket } from '#machines/runtime/tryOut/socket';
import { useConsole } from '#ui/hooks/useConsole';
import { useStore } from '#ui/hooks/useStore';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';
import { Page } from '#ui/kit/Page';
import { Panel } from '#ui/kit/Panel';
import { Row } from '#ui/kit/Row';
import { Stack } from '#ui/kit/Stack';
import { Status } from '#ui/kit/Status';
import { TextArea } from '#ui/kit/TextArea';
import { TextField } from '#ui/kit/TextField';
import { FrameLog } from './FrameLog';
import styles from './TryOut.module.css';
import { TryOutHeader } from './TryOutHeader';

const TONES = { closed: 'neutral', connecting: 'warning', open: 'ok' } as const;
const SUBSCRIPTION = '{"addSubArray":[{"carArray":["<uuid>"],"keyArray":["speed"]}]}';

export function SocketPage(): ReactNode {
  const t = useT();
  const { core, session, config } = useConsole();
  const base = socketUrl(config.ws || config.api, '');
  const [socket] = useState(() => createTrialSocket({ core, access: session.access, base }));
  useEffect(() => socket.close, [socket]);
  const { status, frames } = useStore(socket);
  const [address, setAddress] = useState('/events');
  const [message, setMessage] = useState('{"ping":{}}');
  const url = resolveAddress(address, base);
  const isClosed = status === 'closed';

  return (
    <Page>
      <TryOutHeader />
      <div className={styles.columns}>
        <Panel
          title={t('tryOut.socket')}
          actions={<Status tone={TONES[status]}>{t(`tryOut.socket.${status}`)}</Status>}
        >
          <Stack>
            <TextField
              mono
              name="address"
              label={t('tryOut.address')}
              value={address}
              onChange={setAddress}
              readOnly={!isClosed}
              error={url ? undefined : t('problem.socketAddress')}
            />
            {url && (
              <p className={styles.note}>
                <code>{url}</code> {t(isUnder(url, base) ? 'tryOut.withToken' : 'tryOut.withoutToken')}
              </p>
            )}
            <Row>
              <Button
                variant={isClosed ? 'primary' : 'secondary'}
                icon={isClosed ? Plug : Unplug}
                disabledReason={url ? undefined : t('problem.socketAddress')}
                onClick={() => (isClosed && url ? socket.open(url) : socket.close())}
              >
                {t(isClosed ? 'tryOut.connect' : 'tryOut.disconnect')}
              </Button>
            </Row>
            <TextArea
              mono
              rows={5}
              name="message"
              label={t('tryOut.message')}
              hint={t('tryOut.message.hint', { example: SUBSCRIPTION })}
              value={message}
              onChange={setMessage}
            />
            <Row>
              <Button
                icon={Send}
                disabledReason={status === 'open' ? undefined : t('tryOut.connectFirst')}
                onClick={() => socket.send(message)}
              >
                {t('tryOut.send')}
              </Button>
            </Row>
          </Stack>
        </Panel>
        <Panel
          flush
          title={t('tryOut.frames')}
          actions={
            <Button size="sm" icon={Eraser} onClick={socket.clear}>
              {t('tryOut.clear')}
            </Button>
          }
        >
          <FrameLog frames={frames} />
        </Panel>
      </div>
    </Page>
  );
}
