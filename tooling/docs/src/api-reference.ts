/** Has TypeDoc write a page for each published entry point, from the doc comments. */

import { join } from "node:path";
import { PACKAGES, ROOT } from "@gpu-tooling/release/packages";
import { Application, LogLevel, type TypeDocOptions } from "typedoc";
import type { PluginOptions } from "typedoc-plugin-markdown";

export const API_FOLDER = join(ROOT, "docs/api");

const OPTIONS: TypeDocOptions & PluginOptions = {
  name: "API reference",
  logLevel: "Warn",
  plugin: ["typedoc-plugin-markdown"],
  tsconfig: join(import.meta.dirname, "../tsconfig.api.json"),
  readme: "none",
  router: "module",
  flattenOutputFiles: true,
  hideBreadcrumbs: true,
  hidePageHeader: true,
  disableSources: true,
  excludeExternals: true,
  excludeInternal: true,
  skipErrorChecking: true,
  useCodeBlocks: true,
  parametersFormat: "table",
  interfacePropertiesFormat: "table",
  classPropertiesFormat: "table",
  typeAliasPropertiesFormat: "table",
  propertyMembersFormat: "table",
  typeDeclarationFormat: "table",
  tableColumnSettings: { hideInherited: true, hideModifiers: true, hideOverrides: true, hideSources: true },
  // The drivers' own headers document their constants and functions.
  exclude: ["**/generated/**"],
  validation: { notDocumented: true, notExported: false, invalidLink: true },
  packagesRequiringDocumentation: PACKAGES.map(({ name }) => name),
  requiredToBeDocumented: ["Class", "Interface", "TypeAlias", "Function", "Variable", "Method", "Accessor"],
};

/** Writes the pages into `folder`. Returns what is wrong with the comments, such as that a public item has none. */
export async function writeApiReference(folder: string): Promise<string[]> {
  const entryPoints = new Map(
    PACKAGES.flatMap(({ entryPoints }) => [...entryPoints]).map(([name, file]) => [
      file.replace(/\.js$/, ".d.ts"),
      name,
    ]),
  );
  const app = await Application.bootstrapWithPlugins(
    { ...OPTIONS, entryPoints: [...entryPoints.keys()], out: folder },
    [],
  );
  const problems: string[] = [];
  app.logger.log = (message, level) => void (level >= LogLevel.Warn && problems.push(message));
  app.converter.on("createDeclaration", (context, reflection) => {
    const file = context.getSymbolFromReflection(reflection)?.declarations?.[0]?.getSourceFile().fileName;
    if (reflection.parent?.isProject()) reflection.name = entryPoints.get(file ?? "") ?? reflection.name;
  });
  const project = await app.convert();
  if (!project) return problems;
  app.validate(project);
  await app.generateOutputs(project);
  return problems;
}
