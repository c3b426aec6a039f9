// PDF, rendered by PDFium as WebAssembly, so that scanned and vector pages are handled alike. Each file has its
// own instance, which is collected with it.
import { init, type WrappedPdfiumModule as Pdfium } from '@embedpdf/pdfium';
import { InputError } from '../../common/input-error.js';
import { createPhoto, type Photo } from '../../event/punchcard/photo.js';
import { type ImagePage, type ImagePages, validatePixelCount } from './pages.js';

/** A page has no pixels of its own, and its stated size may be anything. On A4 this is 360 dots an inch. */
const MAX_PAGE_PIXELS = 12_500_000;

// From PDFium's headers.
const PASSWORD_ERROR = 4;
const OBJECT_TYPES = { image: 3, form: 5 };
const WIDGET_SUBTYPE = 20;
const THREE_BYTE_BITMAP = 2;
const WITH_ANNOTATIONS = 1;
const RGB_BYTE_ORDER = 0x10;
const WHITE = 0xffffffff;

export async function openPdf(bytes: Uint8Array): Promise<ImagePages> {
  const pdfium = await init({ print() {}, printErr() {} });
  pdfium.PDFiumExt_Init();
  const fileAddress = copyToHeap(pdfium, bytes);
  const document = catchTraps(() => pdfium.FPDF_LoadMemDocument(fileAddress, bytes.length, ''));
  if (!document && pdfium.FPDF_GetLastError() === PASSWORD_ERROR)
    throw new InputError('the PDF needs a password: save a copy without one');
  if (!document) throw new InputError('the PDF is cut off or damaged');
  // This gives an appearance to any form field that was saved without one.
  const form = catchTraps(() =>
    pdfium.PDFiumExt_InitFormFillEnvironment(document, pdfium.PDFiumExt_OpenFormFillInfo()),
  );
  let page = 0;
  return {
    count: pdfium.FPDF_GetPageCount(document),
    open: async (index) =>
      catchTraps(() => {
        if (page) pdfium.FPDF_ClosePage(page);
        page = pdfium.FPDF_LoadPage(document, index);
        if (!page) throw new InputError('the page is missing or damaged');
        pdfium.FORM_OnAfterLoadPage(page, form);
        pdfium.FORM_OnBeforeClosePage(page, form);
        showWidgets(pdfium, page);
        return openPage(pdfium, page);
      }),
  };
}

/** PDFium draws every annotation but a form's widgets, such as ticked boxes, so each is made a stamp. */
function showWidgets(pdfium: Pdfium, page: number): void {
  const stamp = copyToHeap(pdfium, Buffer.from('Stamp\0', 'utf16le'));
  for (let i = 0; i < pdfium.FPDFPage_GetAnnotCount(page); i++) {
    const annotation = pdfium.FPDFPage_GetAnnot(page, i);
    if (pdfium.FPDFAnnot_GetSubtype(annotation) === WIDGET_SUBTYPE)
      pdfium.FPDFAnnot_SetStringValue(annotation, 'Subtype', stamp);
    pdfium.FPDFPage_CloseAnnot(annotation);
  }
}

function openPage(pdfium: Pdfium, page: number): ImagePage {
  for (let i = 0; i < pdfium.FPDFPage_CountObjects(page); i++)
    validateImages(pdfium, pdfium.FPDFPage_GetObject(page, i));
  const aspectRatio = pdfium.FPDF_GetPageWidthF(page) / pdfium.FPDF_GetPageHeightF(page);
  return {
    width: Math.sqrt(MAX_PAGE_PIXELS * aspectRatio),
    height: Math.sqrt(MAX_PAGE_PIXELS / aspectRatio),
    hasAlpha: false,
    decode: async (width, height) => catchTraps(() => renderPage(pdfium, page, width, height)),
  };
}

function validateImages(pdfium: Pdfium, object: number): void {
  const type = pdfium.FPDFPageObj_GetType(object);
  if (type === OBJECT_TYPES.form)
    for (let i = 0; i < pdfium.FPDFFormObj_CountObjects(object); i++)
      validateImages(pdfium, pdfium.FPDFFormObj_GetObject(object, i));
  if (type !== OBJECT_TYPES.image) return;
  const size = readOutput(pdfium, 8, (address) =>
    pdfium.FPDFImageObj_GetImagePixelSize(object, address, address + 4),
  );
  const [width, height] = new Uint32Array(size.buffer);
  validatePixelCount(width, height);
}

function renderPage(pdfium: Pdfium, page: number, width: number, height: number): Photo {
  const rgb = readOutput(pdfium, 3 * width * height, (address) => {
    const bitmap = pdfium.FPDFBitmap_CreateEx(width, height, THREE_BYTE_BITMAP, address, 3 * width);
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS | RGB_BYTE_ORDER);
    pdfium.FPDFBitmap_Destroy(bitmap);
  });
  return createPhoto(width, height, rgb);
}

/** WebAssembly traps where native code would crash, as when its memory runs out. */
function catchTraps<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError)
      throw new InputError('the PDF is too damaged or complex to draw');
    throw error;
  }
}

/** The view is detached when the memory grows. */
function getHeap({ pdfium }: Pdfium): Uint8Array {
  return (pdfium as unknown as { HEAPU8: Uint8Array }).HEAPU8;
}

/** The address of a copy of `bytes`, which lasts as long as the instance. */
function copyToHeap(pdfium: Pdfium, bytes: Uint8Array): number {
  const address = pdfium.pdfium.wasmExports.malloc(bytes.length);
  getHeap(pdfium).set(bytes, address);
  return address;
}

/** Returns a copy of the `size` bytes that `fill` writes at `address`. */
function readOutput(pdfium: Pdfium, size: number, fill: (address: number) => unknown): Uint8Array {
  const { malloc, free } = pdfium.pdfium.wasmExports;
  const address = malloc(size);
  getHeap(pdfium).fill(0, address, address + size);
  fill(address);
  const bytes = getHeap(pdfium).slice(address, address + size);
  free(address);
  return bytes;
}
