export function areaAddress(uuid: string): string {
  return `/areas/${encodeURIComponent(uuid)}`;
}
