/** Whether a file starts as a ZIP archive does, and so as an XLSX workbook does. */
export function isZip(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === 'PK\x03\x04';
}
