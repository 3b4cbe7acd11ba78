import { deepStrictEqual } from "node:assert";
import { mkdir } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { type Dialect, dialects } from "./client.ts";
import { buildImage, imageNames, imagePath, portableImageNames } from "./images.ts";
import { expectedTour, runTour } from "./tour.ts";

const usage = `Usage:
  generate                        rebuild the committed images
  build ARCH FOLDER               build the same programs for another GPU
  tour DIALECT IMAGE LOADER...    run a build of the tour under a loader, and check all that it does`;

async function buildAll(
  names: readonly string[],
  pathOf: (name: string) => string,
  arch?: string,
): Promise<void> {
  for (const name of names) {
    await mkdir(dirname(pathOf(name)), { recursive: true });
    await buildImage(name, pathOf(name), arch);
  }
}

function checkTour(dialect: Dialect, image: string, loader: readonly string[]): void {
  // The tour runs in another folder.
  const command = loader.map((word) => (/^[^-].*\//.test(word) ? resolve(word) : word));
  deepStrictEqual(runTour(command, resolve(image)), expectedTour(dialect));
  console.log(`${image} did as expected under ${loader.join(" ")}`);
}

const [verb, first, second, ...loader] = process.argv.slice(2);
const dialect = dialects.find((each) => `${each}` === first);

if (verb === "generate") await buildAll(imageNames, imagePath);
else if (verb === "build" && second)
  await buildAll(portableImageNames, (name) => resolve(second, name), first);
else if (verb === "tour" && dialect && second && loader.length > 0) checkTour(dialect, second, loader);
else {
  console.error(usage);
  process.exitCode = 2;
}
