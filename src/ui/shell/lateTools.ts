/** What the header needs only once the first screen is up. */
export { AlertBell } from '#ui/alerts/AlertBell';
export { Palette } from '#ui/palette/Palette';
