// A batch of teams' cards, four to a page, as a vector PDF and as a scanned one.
import { PDFDocument } from '@cantoo/pdf-lib';
import { printCard } from 'zoe';
import { createSeededRandom } from '../../../src/common/seeded-random.js';
import { generateCard, HEIGHT, WIDTH } from './paper.js';
import { generateOwner } from './trials.js';

const A4: [number, number] = [595.28, 841.89];
const [width, height] = [WIDTH, HEIGHT].map((mm) => (mm * 72) / 25.4);

export async function buildVectorBatch(count: number, seed: number) {
  const random = createSeededRandom(seed);
  const pdf = await PDFDocument.create();
  const [left, bottom] = [(A4[0] - width) / 2, (A4[1] - height) / 2];
  const cards = [];
  for (let i = 0; i < count; i++) {
    // A machine may have no font for other scripts.
    const owner = { ...generateOwner(random), team: `Team ${i + 1}` };
    const card = generateCard(random, owner.slots);
    const cardPdf = await PDFDocument.load(await printCard(card, { ...owner, format: 'pdf' }));
    const box = { left, bottom, right: left + width, top: bottom + height };
    const page = i % 4 === 0 ? pdf.addPage(A4) : pdf.getPage(i >> 2);
    page.drawPage(await pdf.embedPage(cardPdf.getPage(0), box), {
      x: A4[0] / 2 + width * ((i % 2) - 1),
      y: A4[1] / 2 - height * ((i >> 1) % 2),
    });
    cards.push({ card, team: owner.team, page: (i >> 2) + 1, position: (i % 4) + 1 });
  }
  return { cards, pdf: await pdf.save() };
}

/** Each page is one JPEG. */
export async function buildScannedPdf(scans: readonly Uint8Array[]) {
  const pdf = await PDFDocument.create();
  for (const scan of scans)
    pdf.addPage(A4).drawImage(await pdf.embedJpg(new Uint8Array(scan)), { width: A4[0], height: A4[1] });
  return pdf.save();
}
