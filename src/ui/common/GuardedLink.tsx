import type { ComponentProps, ReactNode } from 'react';
import { Button } from '#ui/kit/Button';
import { ButtonLink } from '#ui/kit/ButtonLink';

type Props = ComponentProps<typeof ButtonLink> & { disabledReason: string | undefined };

/** A link that looks like a button. For a user who may not follow it, a disabled button that says why. */
export function GuardedLink({ href, disabledReason, ...look }: Props): ReactNode {
  return disabledReason ? (
    <Button {...look} disabledReason={disabledReason} />
  ) : (
    <ButtonLink {...look} href={href} />
  );
}
