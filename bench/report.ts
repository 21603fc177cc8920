/** Prints a titled table of `{ measure, ours, baseline?, target? }` rows. */
export function report(title, rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const line = (cells) => `| ${cells.join(" | ")} |\n`;
  const body = rows.map((row) => line(columns.map((column) => row[column] ?? "")));
  process.stdout.write(
    `\n## ${title}\n\n${line(columns)}${line(columns.map(() => "---"))}${body.join("")}`,
  );
}

export const median = (samples) => samples.toSorted((a, b) => a - b)[samples.length >> 1];
