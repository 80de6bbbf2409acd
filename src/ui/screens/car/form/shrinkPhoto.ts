import { PHOTO_MAX_BYTES } from '#domain/carRules';

export const PHOTO_FILE_MAX_BYTES = 40 * 1024 * 1024;
/** The longer side, tried in turn until the photo fits. */
const SIDES_PX = [720, 480, 240];
const QUALITY = 0.8;

export type PhotoRefusal = 'empty' | 'tooLarge' | 'heic' | 'notImage';

function encode(image: ImageBitmap, side: number): string | undefined {
  const scale = Math.min(1, side / Math.max(image.width, image.height));
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.round(image.width * scale));
  canvas.height = Math.max(1, Math.round(image.height * scale));
  const context = canvas.getContext('2d');
  if (!context) return undefined;
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const webp = canvas.toDataURL('image/webp', QUALITY);
  if (webp.startsWith('data:image/webp')) return webp;

  // Safari writes no WebP, and JPEG would turn a transparent background black.
  context.globalCompositeOperation = 'destination-over';
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  return canvas.toDataURL('image/jpeg', QUALITY);
}

/** A small upright data URL of the picture in a file, without its metadata. The content decides, not the name. */
export async function shrinkPhoto(file: File): Promise<{ photo: string } | { refusal: PhotoRefusal }> {
  if (file.size === 0) return { refusal: 'empty' };
  if (file.size > PHOTO_FILE_MAX_BYTES) return { refusal: 'tooLarge' };
  const image = await createImageBitmap(file).catch(() => undefined);
  if (!image) return { refusal: /\.hei[cf]$/i.test(file.name) ? 'heic' : 'notImage' };
  try {
    for (const side of SIDES_PX) {
      const photo = encode(image, side);
      if (photo && photo.length <= PHOTO_MAX_BYTES) return { photo };
    }
    return { refusal: 'notImage' };
  } finally {
    image.close();
  }
}
