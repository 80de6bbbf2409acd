import type { Page } from '#api/codecs';
import type { ArgsOf } from '#api/endpoint';
import type { listCertificates } from '#api/endpoints/certificates';
import type { Certificate } from '#api/entities/certificate';

/** The API has no call for a single certificate: it is the first item of a filtered list. */
export function oneCertificate(imei: string): ArgsOf<typeof listCertificates> {
  return { imei, c: { limit: 1 } };
}

/** Never another device's, should a platform ignore the filter. */
export function firstOf({ array: [first] }: Page<Certificate>, imei: string): Certificate | undefined {
  return first?.imei === imei ? first : undefined;
}
