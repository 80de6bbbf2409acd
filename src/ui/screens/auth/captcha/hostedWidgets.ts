import { type Language, REPLY_TIMEOUT_MS } from '#domain/constants';

type WidgetId = number | string;

/** What SmartCaptcha and reCAPTCHA have in common. */
interface WidgetApi {
  render: (container: HTMLElement, options: object) => WidgetId;
  subscribe?: (widget: WidgetId, event: string, listener: () => void) => void;
  destroy?: (widget: WidgetId) => void;
}

declare global {
  interface Window {
    smartCaptcha?: WidgetApi;
    grecaptcha?: WidgetApi;
    onCaptchaScriptLoad?: () => void;
  }
}

const PROVIDERS = {
  smartcaptcha: {
    script: 'https://smartcaptcha.yandexcloud.net/captcha.js?render=onload',
    global: 'smartCaptcha',
  },
  recaptcha: { script: 'https://www.google.com/recaptcha/api.js?render=explicit', global: 'grecaptcha' },
} as const;

export type HostedProvider = keyof typeof PROVIDERS;

interface WidgetOptions {
  provider: HostedProvider;
  siteKey: string;
  language: Language;
  theme: 'light' | 'dark';
  onAnswer: (answer: string) => void;
  onFailure: () => void;
}

/** A page has one provider, and its script is loaded once. A failure is forgotten, so that it can be retried. */
let loading: Promise<WidgetApi> | undefined;

function loadScript(provider: HostedProvider, language: Language): Promise<WidgetApi> {
  const script = document.createElement('script');
  loading ??= new Promise<WidgetApi>((resolve, reject) => {
    window.onCaptchaScriptLoad = () => {
      const api = window[PROVIDERS[provider].global];
      if (api) resolve(api);
    };
    window.setTimeout(reject, REPLY_TIMEOUT_MS);
    script.addEventListener('error', reject);
    script.src = `${PROVIDERS[provider].script}&onload=onCaptchaScriptLoad&hl=${language}`;
    document.head.append(script);
  }).catch((cause: unknown) => {
    script.remove();
    loading = undefined;
    throw new Error(`The script of ${provider} did not load`, { cause });
  });
  return loading;
}

/** Shows the provider's widget in `parent` until `signal` is aborted. */
export async function showWidget(
  parent: HTMLElement,
  options: WidgetOptions,
  signal: AbortSignal,
): Promise<void> {
  const { provider, siteKey, language, theme } = options;
  const api = await loadScript(provider, language);
  if (signal.aborted) return;

  // reCAPTCHA has no way to remove a widget: it refuses a used element, and a removed widget still calls back.
  const container = parent.appendChild(document.createElement('div'));
  signal.addEventListener('abort', () => container.remove());
  const answer = (token: string): void => (signal.aborted ? undefined : options.onAnswer(token));
  const expire = (): void => answer('');
  const fail = (): void => (signal.aborted ? undefined : options.onFailure());

  const widget = api.render(container, {
    sitekey: siteKey,
    hl: language,
    callback: answer,
    ...(provider === 'recaptcha' && { theme, 'expired-callback': expire, 'error-callback': fail }),
  });
  api.subscribe?.(widget, 'token-expired', expire);
  api.subscribe?.(widget, 'network-error', fail);
  api.subscribe?.(widget, 'javascript-error', fail);
  signal.addEventListener('abort', () => api.destroy?.(widget));
}
