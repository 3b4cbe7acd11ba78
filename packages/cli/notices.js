import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licences of the libraries that `files` belong to, which have to travel with their code. */
export function noticesFor(files) {
  const libraries = new Set(
    files.flatMap((path) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...libraries].map((folder) => {
    const read = (name) => readFileSync(join(folder, name), "utf8").trim();
    const { name, version, license } = JSON.parse(read("package.json"));
    const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
    if (texts.length === 0) throw new Error(`${name} has no licence file, so it cannot be bundled`);
    return [`${name} ${version}, under ${license}`, ...texts.map(read)].join("\n\n");
  });
  return `${["The gpu command includes these libraries.", ...notices.sort()].join(`\n\n${"=".repeat(80)}\n`)}\n`;
}
