import { ByteWriter, vector } from "./encoding.ts";
import { type Callee, type Effect, type Expression, type Signature, Type, Variable } from "./expression.ts";

/** An enclosing block or loop, by its depth. A jump goes to a block's end, or to a loop's start. */
export type Label = number & { readonly brand: "Label" };

const Opcode = {
  unreachable: 0x00,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  br_if: 0x0d,
  br_table: 0x0e,
  return: 0x0f,
  call: 0x10,
  call_indirect: 0x11,
  local_get: 0x20,
  local_tee: 0x22,
} as const;

/** The type that a module gives the functions in its table. */
const TABLE_TYPE_INDEX = 0;
/** A call's index is filled in when the module is put together, so it gets two bytes whatever it will be. */
const INDEX_BYTES = 2;

/** Counted across functions, so that they can share expressions. */
let lastScope = 0;

/** Writes the body of one function, a statement at a time. */
export class FunctionBuilder implements Callee {
  readonly name: string;
  readonly parameters: readonly Type[];
  readonly result: Type;
  implementation: CallableFunction | undefined;
  /** For each call, the callee, and where its index goes. */
  readonly callees: Callee[] = [];
  readonly #callSites: number[] = [];
  readonly #code = new ByteWriter();
  readonly #locals: Type[] = [];
  /** Locals that hold shared expressions. Each statement starts over with them. */
  readonly #temporaries = new Map<Type, { locals: number[]; used: number; statement: number }>();
  /** The current statement, then the sides of the choices that are being written. */
  #scopes: number[] = [];
  #depth = 0;

  constructor(name: string, { parameters, result }: Signature) {
    this.name = name;
    this.parameters = parameters;
    this.result = result;
  }

  parameter(index: number): Variable {
    return new Variable(this.parameters[index] as Type, index);
  }

  variable(type: Type): Variable {
    return new Variable(type, this.#declare(type));
  }

  emit(effect: Effect): void {
    this.#statement(effect);
  }

  /** Evaluates the operands of all the effects before any of them happens. */
  emitTogether(effects: readonly Effect[]): void {
    this.#scopes = [++lastScope];
    for (let i = 0; i < effects.length; i++) this.#pushAll((effects[i] as Effect).operands);
    for (let i = effects.length - 1; i >= 0; i--) this.#operator(effects[i] as Effect);
  }

  if(condition: Expression, then: () => void, otherwise?: () => void): void {
    this.#statement(condition);
    this.#open(Opcode.if);
    then();
    if (otherwise) {
      this.#code.byte(Opcode.else);
      otherwise();
    }
    this.close();
  }

  block(body: (end: Label) => void): void {
    body(this.openBlock());
    this.close();
  }

  loop(body: (start: Label) => void): void {
    body(this.#open(Opcode.loop));
    this.close();
  }

  openBlock(): Label {
    return this.#open(Opcode.block);
  }

  close(): void {
    this.#code.byte(Opcode.end);
    this.#depth--;
  }

  jump(label: Label): void {
    this.#indexed(Opcode.br, this.#depth - label);
  }

  jumpIf(condition: Expression, label: Label): void {
    this.#statement(condition);
    this.#indexed(Opcode.br_if, this.#depth - label);
  }

  /** An index past the end takes the last label. */
  jumpTable(index: Expression, labels: readonly Label[]): void {
    this.#statement(index);
    this.#indexed(Opcode.br_table, labels.length - 1);
    for (const label of labels) this.#code.unsigned(this.#depth - label);
  }

  return(value?: Expression): void {
    if (value) this.#statement(value);
    this.#code.byte(Opcode.return);
  }

  /** The locals and the code, as the code section holds them. */
  finish(indexOf: (callee: Callee) => number): Uint8Array {
    const code = this.#code.written();
    this.#callSites.forEach((site, call) => {
      const index = indexOf(this.callees[call] as Callee);
      code[site] = 0x80 | index;
      code[site + 1] = index >> 7;
    });
    const body = new ByteWriter();
    body.bytes(vector(this.#locals.map((type) => [1, type])));
    body.append(code);
    body.bytes(this.result === Type.none ? [Opcode.end] : [Opcode.unreachable, Opcode.end]);
    return body.written();
  }

  #declare(type: Type): number {
    return this.parameters.length + this.#locals.push(type) - 1;
  }

  #open(opcode: number): Label {
    this.#code.bytes([opcode, Type.none]);
    return ++this.#depth as Label;
  }

  #indexed(opcode: number, index: number): void {
    this.#code.byte(opcode);
    this.#code.unsigned(index);
  }

  #statement(node: Expression): void {
    this.#scopes = [++lastScope];
    this.#push(node);
  }

  #push(node: Expression): void {
    const { operands } = node;
    if (operands.length === 0) {
      this.#operator(node);
      return;
    }
    const shared = node.uses > 1;
    if (shared && this.#scopes.includes(node.scope)) {
      this.#indexed(Opcode.local_get, node.local);
      return;
    }
    if (node.operator !== "choose") this.#pushAll(operands);
    this.#operator(node);
    if (shared) {
      node.scope = this.#scopes.at(-1) as number;
      node.local = this.#temporary(node.type);
      this.#indexed(Opcode.local_tee, node.local);
    }
  }

  #pushAll(nodes: readonly Expression[]): void {
    for (let i = 0; i < nodes.length; i++) this.#push(nodes[i] as Expression);
  }

  #operator(node: Expression): void {
    const { operator } = node;
    if (Array.isArray(operator)) this.#code.bytes(operator);
    else if (operator === "choose") this.#choice(node);
    else if (operator === "indirect") this.#code.bytes([Opcode.call_indirect, TABLE_TYPE_INDEX, 0]);
    else {
      this.#code.bytes([Opcode.call, 0, 0]);
      this.callees.push(operator);
      this.#callSites.push(this.#code.length - INDEX_BYTES);
    }
  }

  #choice({ type, operands }: Expression): void {
    const [condition, then, otherwise] = operands as [Expression, Expression, Expression];
    this.#push(condition);
    this.#code.bytes([Opcode.if, type]);
    this.#side(then, Opcode.else);
    this.#side(otherwise, Opcode.end);
  }

  #side(node: Expression, terminator: number): void {
    this.#scopes.push(++lastScope);
    this.#push(node);
    this.#scopes.pop();
    this.#code.byte(terminator);
  }

  #temporary(type: Type): number {
    const statement = this.#scopes[0] as number;
    let pool = this.#temporaries.get(type);
    if (!pool) {
      pool = { locals: [], used: 0, statement };
      this.#temporaries.set(type, pool);
    }
    if (pool.statement !== statement) {
      pool.statement = statement;
      pool.used = 0;
    }
    if (pool.used === pool.locals.length) pool.locals.push(this.#declare(type));
    return pool.locals[pool.used++] as number;
  }
}
