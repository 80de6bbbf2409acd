import { foldForSearch } from './carSearch';

export interface Chapter {
  /** From `## Title {#anchor}`, so that one link works in both languages; else the chapter's number. */
  anchor: string;
  /** Empty for the text before the first chapter. */
  title: string;
  /** Markdown. */
  body: string;
}

/** Cuts a Markdown manual at its second-level headings. Its first-level title is dropped: the page has its own. */
export function chaptersOf(markdown: string): Chapter[] {
  let chapter: Chapter = { anchor: '0', title: '', body: '' };
  const chapters = [chapter];
  let isCode = false;
  for (const line of markdown.replace(/^\s*# .*/, '').split(/\r\n?|\n/)) {
    if (/^\s*(```|~~~)/.test(line)) isCode = !isCode;
    const [, title, named] = (isCode ? null : /^## +(.+?)(?: *\{#([^\s}]+)\})?\s*$/.exec(line)) ?? [];
    if (title) {
      const isFree = named && !chapters.some(({ anchor }) => anchor === named);
      chapter = { anchor: isFree ? named : String(chapters.length), title, body: '' };
      chapters.push(chapter);
    } else chapter.body += `${line}\n`;
  }
  return chapters.filter(({ title, body }) => title || body.trim());
}

/** The chapters that hold every word of the search. */
export function findChapters(chapters: readonly Chapter[], search: string): Chapter[] {
  const words = search.split(/\s+/).map(foldForSearch);
  return chapters.filter(({ title, body }) => {
    const text = foldForSearch(title + body);
    return words.every((word) => text.includes(word));
  });
}
