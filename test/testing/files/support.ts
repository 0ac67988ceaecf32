import { PDFDocument, StandardFonts } from '@cantoo/pdf-lib';
import { zipSync } from 'fflate';
import { PNG } from 'pngjs';

export function zip(entries: Record<string, string | Buffer>, year = 2020) {
  const files = Object.entries(entries).map(([name, content]) => [name, Buffer.from(content)]);
  return Buffer.from(zipSync(Object.fromEntries(files), { mtime: new Date(year, 0, 1) }));
}

export const office = (parts: Record<string, string | Buffer>, year = 2020) =>
  zip(
    {
      '[Content_Types].xml': '<Types/>',
      'docProps/core.xml': `<p><dcterms:created>${year}</dcterms:created></p>`,
      ...parts,
    },
    year,
  );

export const workbook = (cells: string, year = 2020, rest: Record<string, string | Buffer> = {}) =>
  office(
    {
      'xl/workbook.xml': `<workbook><sheets><sheet name="Sales" r:id="r${year}"/></sheets></workbook>`,
      'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="r${year}" Target="worksheets/a.xml"/></Relationships>`,
      'xl/worksheets/a.xml': `<worksheet><sheetData><row>${cells}</row></sheetData></worksheet>`,
      ...rest,
    },
    year,
  );

export const cell = (value: number | string) => `<c r="B2"><v>${value}</v></c>`;

export async function pdf(lines: string[], { year = 2020, font = StandardFonts.Helvetica, bar = 10 } = {}) {
  const document = await PDFDocument.create();
  document.setCreationDate(new Date(year, 0, 1));
  document.addPage().drawRectangle({ width: 5, height: bar });
  document.addPage().drawText(lines.join('\n'), { font: await document.embedFont(font) });
  return Buffer.from(await document.save());
}

/** A grey picture, 40 pixels square. */
export function png(shadeAt: (x: number, y: number) => number) {
  const picture = new PNG({ width: 40, height: 40 });
  for (let at = 0; at < 1600; at++) {
    const shade = shadeAt(at % 40, Math.floor(at / 40));
    picture.data.set([shade, shade, shade, 255], at * 4);
  }
  return PNG.sync.write(picture);
}
