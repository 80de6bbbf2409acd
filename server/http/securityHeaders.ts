import type { Config } from '#api/config';

const CAPTCHA_ORIGINS: Record<string, string[]> = {
  smartcaptcha: ['https://smartcaptcha.yandexcloud.net'],
  recaptcha: ['https://www.google.com', 'https://www.gstatic.com'],
};

function contentSecurityPolicy({ mapStyles, captcha }: Config): string {
  const styleUrls = mapStyles.flatMap((style) => [style.url, style.darkUrl ?? '']);
  const maps = styleUrls.filter((url) => /^https?:/.test(url)).map((url) => new URL(url).origin);
  const captchas = CAPTCHA_ORIGINS[captcha.provider ?? 'none'] ?? [];
  const widened = (name: string, origins: string[]): string[][] =>
    origins.length > 0 ? [[name, "'self'", ...origins]] : [];
  return [
    ['default-src', "'self'"],
    ['img-src', "'self'", 'data:', 'blob:', ...maps],
    ...widened('connect-src', [...maps, ...captchas]),
    ...widened('script-src', captchas),
    ...widened('frame-src', captchas),
    ['object-src', "'none'"],
    ['base-uri', "'self'"],
    ['form-action', "'self'"],
    ['frame-ancestors', "'none'"],
  ]
    .map((words) => [...new Set(words)].join(' '))
    .join('; ');
}

export function securityHeaders(config: Config): Record<string, string> {
  return {
    'content-security-policy': contentSecurityPolicy(config),
    'x-content-type-options': 'nosniff',
    'x-frame-options': 'DENY',
    'referrer-policy': 'strict-origin',
    'permissions-policy': 'camera=(), microphone=(), payment=()',
  };
}
