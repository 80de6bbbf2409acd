function copyBySelection(text: string): boolean {
  const supply = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', supply);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', supply);
  return copied;
}

/**
 * Copies an element's text and resolves to whether that worked. Plain HTTP has no clipboard API, so there
 * the text is selected and copied the old way. After a failure it stays selected, ready to copy by hand.
 */
export async function copyText(element: HTMLElement): Promise<boolean> {
  const text = element.textContent;
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    getSelection()?.selectAllChildren(element);
    const copied = copyBySelection(text);
    if (copied) getSelection()?.removeAllRanges();
    return copied;
  }
}
