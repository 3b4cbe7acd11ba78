import { execFileSync } from "node:child_process";

/** The parts of clang's JSON syntax tree that we read. */
interface Node {
  readonly id: string;
  readonly kind: string;
  readonly name?: string;
  readonly value?: string;
  readonly type?: { readonly qualType: string };
  readonly decl?: { readonly id: string };
  readonly ownedTagDecl?: { readonly id: string };
  readonly inner?: readonly Node[];
}

export interface Declaration {
  readonly name: string;
  /** The type as C spells it, such as `const char **`. */
  readonly type: string;
}

export interface Prototype {
  readonly result: string;
  readonly parameters: readonly Declaration[];
}

/** What a header declares. Enums and structs go by their typedef's name, and enums by their tag too. */
export interface Header {
  readonly enums: Map<string, Map<string, number>>;
  /** The members of enums that have no name. */
  readonly enumerators: Map<string, number>;
  readonly structs: Map<string, Declaration[]>;
  readonly typedefs: Map<string, string>;
  readonly functions: Map<string, Prototype>;
  /** Object-like macros and their unexpanded text. */
  readonly macros: Map<string, string>;
}

export function runClang(path: string, flags: readonly string[]): string {
  return execFileSync(process.env.CLANG ?? "clang-19", ["-xc", ...flags, path], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
}

export function readHeader(path: string, flags: readonly string[] = []): Header {
  const clang = (...args: string[]) => runClang(path, [...flags, ...args]);
  const nodes = (JSON.parse(clang("-fsyntax-only", "-Xclang", "-ast-dump=json")) as Node).inner ?? [];
  const nodesById = new Map(nodes.map((node) => [node.id, node]));
  const header: Header = {
    enums: new Map(),
    enumerators: new Map(
      nodes.filter((node) => node.kind === "EnumDecl" && !node.name).flatMap((node) => [...readEnum(node)]),
    ),
    structs: new Map(),
    typedefs: new Map(),
    functions: new Map(),
    macros: readMacros(clang("-E", "-dM")),
  };

  for (const node of nodes) {
    const { name, type } = declaration(node);
    if (node.kind === "FunctionDecl") {
      const result = type.slice(0, type.indexOf("(")).trim();
      header.functions.set(name, { result, parameters: children(node, "ParmVarDecl").map(declaration) });
    } else if (node.kind === "EnumDecl" && name) {
      header.enums.set(name, readEnum(node));
    } else if (node.kind === "TypedefDecl") {
      const tag = nodesById.get(node.inner?.[0]?.ownedTagDecl?.id ?? "");
      if (tag?.kind === "EnumDecl") header.enums.set(name, readEnum(tag));
      else if (tag?.kind === "RecordDecl")
        header.structs.set(name, children(tag, "FieldDecl").map(declaration));
      else header.typedefs.set(name, type);
    }
  }
  return header;
}

function children(node: Node, kind: string): Node[] {
  return node.inner?.filter((child) => child.kind === kind) ?? [];
}

function declaration(node: Node): Declaration {
  return { name: node.name ?? "", type: node.type?.qualType ?? "" };
}

function readEnum(node: Node): Map<string, number> {
  const members = new Map<string, number>();
  let next = 0;
  for (const member of children(node, "EnumConstantDecl")) {
    const value = explicitValue(member) ?? next;
    members.set(declaration(member).name, value);
    next = value + 1;
  }
  return members;
}

function explicitValue(node: Node): number | undefined {
  if (node.kind === "ConstantExpr") return Number(node.value);
  return node.inner?.map(explicitValue).find((value) => value !== undefined);
}

function readMacros(definitions: string): Map<string, string> {
  const matches = definitions.matchAll(/^#define (\w+) (.*)$/gm);
  return new Map([...matches].map(([, name = "", text = ""]) => [name, text]));
}
