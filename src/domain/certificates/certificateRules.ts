import { isImei } from '../carRules';
import { withoutSeparators } from '../identifiers';
import { keyBlocks } from './pem';
import { certainlyDiffer } from './publicPart';
import { type ChainProblem, type KeyProblem, readChain, readKey } from './readPem';

export const PEM_MAX_LENGTH = 64 * 1024;
const DESCRIPTION_MAX_LENGTH = 1000;

export type CertificateTexts = Record<'imei' | 'crt' | 'key' | 'description', string>;

type Problem =
  | ChainProblem
  | KeyProblem
  | 'required'
  | 'car.imei'
  | `certificate.${'tooLong' | 'keyMismatch' | 'descriptionTooLong' | 'keyInDescription'}`;

function read<Result>(text: string, reader: (text: string) => Result): Result | Problem {
  if (!text.trim()) return 'required';
  return text.length > PEM_MAX_LENGTH ? 'certificate.tooLong' : reader(text);
}

/** What blocks saving. A field without a problem is absent. */
export function certificateProblems(
  fields: CertificateTexts,
): Partial<Record<keyof CertificateTexts, Problem>> {
  const found: Partial<Record<keyof CertificateTexts, Problem>> = {};
  const imei = withoutSeparators(fields.imei);
  if (!isImei(imei)) found.imei = imei ? 'car.imei' : 'required';

  const chain = read(fields.crt, readChain);
  const key = read(fields.key, readKey);
  if (typeof chain === 'string') found.crt = chain;
  if (typeof key === 'string') found.key = key;
  else if (typeof chain !== 'string' && certainlyDiffer(chain.publicPart, key.publicPart)) {
    found.key = 'certificate.keyMismatch';
  }

  if (fields.description.length > DESCRIPTION_MAX_LENGTH)
    found.description = 'certificate.descriptionTooLong';
  else if (keyBlocks(fields.description).length > 0) found.description = 'certificate.keyInDescription';
  return found;
}

/** The fields as they are stored: plain PEM, and the certificate's own dates. For fields that have no problems. */
export function cleanCertificate(
  fields: CertificateTexts,
): CertificateTexts & Record<'startDate' | 'endDate', number> {
  const chain = readChain(fields.crt);
  const key = readKey(fields.key);
  if (typeof chain === 'string' || typeof key === 'string')
    throw new Error('The certificate was not checked');
  const { pem: crt, startDate, endDate } = chain;
  const description = fields.description.trim();
  return { imei: withoutSeparators(fields.imei), crt, key: key.pem, startDate, endDate, description };
}
