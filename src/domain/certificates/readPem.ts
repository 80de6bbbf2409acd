import { bytesToHex } from '@noble/hashes/utils.js';
import { AsnConvert } from '@peculiar/asn1-schema';
import { Certificate, type Name } from '@peculiar/asn1-x509';
import { certificateBlocks, keyBlocks, type PemBlock, toPem } from './pem';
import { type PublicPart, publicPartOfCertificate, publicPartOfKey } from './publicPart';

const NAME_PARTS: Record<string, string | undefined> = {
  '2.5.4.3': 'CN',
  '2.5.4.6': 'C',
  '2.5.4.7': 'L',
  '2.5.4.8': 'ST',
  '2.5.4.10': 'O',
  '2.5.4.11': 'OU',
  '1.2.840.113549.1.9.1': 'E',
};

interface Parsed {
  /** In the standard spelling, with nothing around it. */
  pem: string;
  publicPart: PublicPart;
}

interface OneCertificate extends Parsed {
  subject: string;
  issuer: string;
  serial: string;
  startDate: number;
  endDate: number;
}

/** The device's own certificate. Its `pem` holds the whole chain, with that certificate first. */
export interface Chain extends OneCertificate {
  length: number;
}

export type ChainProblem = 'certificate.notPem' | 'certificate.damaged';
export type KeyProblem = `certificate.${'noKey' | 'severalKeys' | 'keyEncrypted' | 'keyDamaged'}`;

function spell(name: Name): string {
  return Array.from(name, (parts) =>
    Array.from(parts, ({ type, value }) => `${NAME_PARTS[type] ?? type}=${value.toString()}`).join('+'),
  ).join(', ');
}

function readOne({ label, bytes = new Uint8Array() }: PemBlock): OneCertificate {
  const { subject, issuer, serialNumber, validity, subjectPublicKeyInfo } = AsnConvert.parse(
    bytes,
    Certificate,
  ).tbsCertificate;
  return {
    pem: toPem(label, bytes),
    publicPart: publicPartOfCertificate(subjectPublicKeyInfo),
    subject: spell(subject),
    issuer: spell(issuer),
    serial: bytesToHex(new Uint8Array(serialNumber))
      .replace(/^00(?=.)/, '')
      .toUpperCase(),
    startDate: Math.floor(validity.notBefore.getTime().getTime() / 1000),
    endDate: Math.floor(validity.notAfter.getTime().getTime() / 1000),
  };
}

export function readChain(text: string): Chain | ChainProblem {
  try {
    const all = certificateBlocks(text).map(readOne);
    // Chains come in either order; the device's certificate is the one that has issued no other.
    const own =
      all.find((one) => !all.some((other) => other !== one && other.issuer === one.subject)) ?? all[0];
    if (!own) return 'certificate.notPem';
    const pem = [own, ...all.filter((one) => one !== own)].map((one) => one.pem).join('');
    return { ...own, pem, length: all.length };
  } catch {
    return 'certificate.damaged';
  }
}

export function readKey(text: string): Parsed | KeyProblem {
  const [block, another] = keyBlocks(text);
  if (!block) return 'certificate.noKey';
  if (another) return 'certificate.severalKeys';
  if (block.isEncrypted) return 'certificate.keyEncrypted';
  const { label, bytes = new Uint8Array() } = block;
  try {
    return { pem: toPem(label, bytes), publicPart: publicPartOfKey(label, bytes.buffer) };
  } catch {
    return 'certificate.keyDamaged';
  }
}
