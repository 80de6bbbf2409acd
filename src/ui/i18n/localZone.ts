/** The browser's time zone, such as `Europe/Moscow`. */
export const localZone = (): string => new Intl.DateTimeFormat().resolvedOptions().timeZone;
