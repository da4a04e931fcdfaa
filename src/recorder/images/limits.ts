export const MAX_IMAGES = 8;
export const MAX_IMAGE_MIB = 32;
/** A phone's "64 MP" is 64.2. */
export const MAX_MEGAPIXELS = 65;
/** Of a stored image, in pixels. */
export const MAX_SIDE = 1600;
