// The parts of libheif-js that Zoe uses. Its own types leave these results untyped.
declare module 'libheif-js/libheif-wasm/libheif-bundle.js' {
  namespace libheif {
    interface Status {
      code: object;
      message: string;
    }
  }

  interface Decoded {
    image: object;
    channels: { width: number; height: number; stride: number; data: Uint8Array }[];
  }

  function libheif(options: { print(): void; printErr(): void }): {
    heif_error_code: { heif_error_Ok: object };
    heif_colorspace: { heif_colorspace_RGB: object };
    heif_chroma: { heif_chroma_interleaved_RGBA: object };
    heif_context_alloc(): object;
    heif_context_read_from_memory(context: object, bytes: Uint8Array): libheif.Status;
    heif_js_context_get_list_of_top_level_image_IDs(context: object): number[] | libheif.Status;
    heif_js_context_get_image_handle(context: object, id: number): object | libheif.Status;
    heif_image_handle_get_width(handle: object): number;
    heif_image_handle_get_height(handle: object): number;
    heif_image_handle_has_alpha_channel(handle: object): number;
    heif_js_decode_image2(handle: object, colours: object, chroma: object): Decoded | libheif.Status;
    heif_image_release(image: object): void;
  };
  export default libheif;
}
