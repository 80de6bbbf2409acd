/** A line break or a tab from a spreadsheet cell or a file becomes a space, and so does a no-break space. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, (gap) => (/^ +$/.test(gap) ? gap : ' ')).trim();
}
