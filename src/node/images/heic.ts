// HEIC, through libheif as WebAssembly. Its own JavaScript wrapper prints errors on standard output, so the
// underlying functions are called instead. Each file has its own instance, which is collected with it.
import libheif from 'libheif-js/libheif-wasm/libheif-bundle.js';
import sharp from 'sharp';
import { decodePixels, type ImagePages, throwCorruptImage, validatePixelCount } from './pages.js';

export async function openHeic(bytes: Uint8Array): Promise<ImagePages> {
  const heif = libheif({ print() {}, printErr() {} });
  const callChecked = <T extends object>(action: () => T | libheif.Status): T => {
    let result: T | libheif.Status;
    try {
      result = action();
    } catch (error) {
      throwCorruptImage({ message: String(error) });
    }
    if ('code' in result && result.code !== heif.heif_error_code.heif_error_Ok) throwCorruptImage(result);
    return result as T;
  };
  const context = heif.heif_context_alloc();
  callChecked(() => heif.heif_context_read_from_memory(context, bytes));
  const ids = callChecked(() => heif.heif_js_context_get_list_of_top_level_image_IDs(context));
  return {
    count: ids.length,
    async open(index) {
      const handle = callChecked(() => heif.heif_js_context_get_image_handle(context, ids[index]));
      validatePixelCount(heif.heif_image_handle_get_width(handle), heif.heif_image_handle_get_height(handle));
      const colourSpace = heif.heif_colorspace.heif_colorspace_RGB;
      const chroma = heif.heif_chroma.heif_chroma_interleaved_RGBA;
      const { image, channels } = callChecked(() => heif.heif_js_decode_image2(handle, colourSpace, chroma));
      const [{ width, height, stride, data }] = channels;
      const rgba = new Uint8Array(4 * width * height);
      for (let y = 0; y < height; y++)
        rgba.set(data.subarray(y * stride, y * stride + 4 * width), 4 * y * width);
      heif.heif_image_release(image);
      const raw = { width, height, channels: 4 } as const;
      const hasAlpha = Boolean(heif.heif_image_handle_has_alpha_channel(handle));
      return { width, height, hasAlpha, decode: (...args) => decodePixels(sharp(rgba, { raw }), ...args) };
    },
  };
}
