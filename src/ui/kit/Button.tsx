import { useId, type ComponentProps, type MouseEvent, type ReactNode } from 'react';
import { buttonClass, type ButtonLook } from './buttonLook';
import { Spinner } from './Spinner';
import { useTooltip } from './useTooltip';

type TakenByKit = 'disabled' | 'title' | 'onFocus' | 'onBlur' | 'onPointerEnter' | 'onPointerLeave';

export type ButtonProps = ButtonLook &
  Omit<ComponentProps<'button'>, TakenByKit> & {
    busy?: boolean;
    /** Disables the button and says why. It stays focusable, so that the keyboard reaches the reason too. */
    disabledReason?: string;
    tooltip?: string;
  };

export function Button({
  variant,
  size,
  icon: Icon,
  block,
  className,
  busy,
  disabledReason,
  tooltip,
  onClick,
  children,
  ...rest
}: ButtonProps): ReactNode {
  const { trigger, bubble, show } = useTooltip(disabledReason || tooltip);
  const reasonId = useId();
  const blocked = Boolean(busy || disabledReason);

  function handleClick(event: MouseEvent<HTMLButtonElement>) {
    if (!blocked) return onClick?.(event);
    // Also stops a form that is submitted with Enter, which the browser turns into a click here.
    event.preventDefault();
    show(event.currentTarget);
  }

  return (
    <>
      <button
        type="button"
        className={buttonClass({ variant, size, block, className })}
        aria-disabled={blocked || undefined}
        aria-busy={busy || undefined}
        aria-describedby={disabledReason ? reasonId : undefined}
        onClick={handleClick}
        {...trigger}
        {...rest}
      >
        {busy ? <Spinner /> : Icon && <Icon size={16} />}
        {children}
      </button>
      {disabledReason && (
        <span id={reasonId} hidden>
          {disabledReason}
        </span>
      )}
      {bubble}
    </>
  );
}
