import { kml } from '@tmcw/togeojson';
import { type Document, DOMParser, onErrorStopParsing } from '@xmldom/xmldom';
import { FileRefusal } from './areaFile';

const QUOTED_LENGTH = 40;

function parse(text: string): Document {
  try {
    // The converter finds elements by their plain names.
    const plain = text.replace(/<(\/?)kml:/g, '<$1');
    return new DOMParser({ onError: onErrorStopParsing }).parseFromString(plain, 'text/xml');
  } catch {
    throw new FileRefusal('xml');
  }
}

function isTuple(text: string): boolean {
  const numbers = text.split(',');
  return (
    (numbers.length === 2 || numbers.length === 3) && numbers.every((item) => item && isFinite(Number(item)))
  );
}

/** The converter drops a corner that it cannot read, which would change the figure without a word. */
function tidyCoordinates(document: Document): void {
  for (const element of document.getElementsByTagName('coordinates')) {
    const tuples =
      (element.textContent ?? '').replace(/\s+/g, ' ').replace(/ ?, ?/g, ',').match(/\S+/g) ?? [];
    const wrong = tuples.find((tuple) => !isTuple(tuple));
    if (wrong) throw new FileRefusal('kmlCoordinates', wrong.slice(0, QUOTED_LENGTH));
    element.textContent = tuples.join(' ');
  }
}

/** A description in CDATA is HTML, and an area's description is plain text. */
function flattenDescriptions(document: Document): void {
  for (const element of document.getElementsByTagName('description')) {
    element.textContent = (element.textContent ?? '')
      .replace(/<(br|\/p|\/tr|\/div)\b[^<>]*>/gi, '\n')
      .replace(/<\/?[a-z][^<>]*>/gi, '')
      .replaceAll('&nbsp;', ' ')
      .trim();
  }
}

export function kmlToGeoJson(text: string): unknown {
  const document = parse(text);
  if (document.documentElement?.localName !== 'kml') throw new FileRefusal('format');
  tidyCoordinates(document);
  flattenDescriptions(document);
  return kml(document);
}
