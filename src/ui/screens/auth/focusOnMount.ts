/** A `ref` for the field that takes over from a button which has just disappeared. */
export function focusOnMount(input: HTMLInputElement | null): void {
  input?.focus();
}
