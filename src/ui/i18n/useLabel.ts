import { useCallback } from 'react';
import { useIntl } from 'react-intl';

export type Label = (prefix: string, code: string | number) => string;

/** Translates a code from outside, such as an error code or an enum member. An unknown code shows raw. */
export function useLabel(): Label {
  const intl = useIntl();
  return useCallback(
    (prefix, code) => {
      const id = `${prefix}${code}`;
      return Object.hasOwn(intl.messages, id) ? intl.formatMessage({ id }) : String(code);
    },
    [intl],
  );
}
