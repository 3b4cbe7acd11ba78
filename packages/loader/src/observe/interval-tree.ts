export interface Interval {
  readonly address: bigint;
  readonly size: number;
}

interface Node<T> {
  readonly item: T;
  readonly end: bigint;
  /** Tells apart items that start together: the newer sorts later. */
  readonly serial: number;
  readonly priority: number;
  /** The furthest end in this subtree. */
  reach: bigint;
  left: Tree<T>;
  right: Tree<T>;
}

type Tree<T> = Node<T> | undefined;

/** A treap of ranges that may overlap, as pinned ones do. Every operation takes logarithmic time. */
export class IntervalTree<T extends Interval> {
  readonly #nodes = new Map<T, Node<T>>();
  #root: Tree<T>;
  #serial = 0;

  /** In the order that they were added. */
  items(): T[] {
    return [...this.#nodes.keys()];
  }

  add(item: T): void {
    const end = item.address + BigInt(item.size);
    const serial = this.#serial++;
    const node = {
      item,
      end,
      serial,
      priority: Math.random(),
      reach: end,
      left: undefined,
      right: undefined,
    };
    const [before, after] = split(this.#root, node);
    this.#root = join(join(before, node), after);
    this.#nodes.set(item, node);
  }

  delete(item: T): void {
    const node = this.#nodes.get(item);
    if (node) this.#root = without(this.#root, node);
    this.#nodes.delete(item);
  }

  /** Of the items that hold `address`, the one that starts last. */
  find(address: bigint): T | undefined {
    return lastHolding(this.#root, address)?.item;
  }
}

function lastHolding<T extends Interval>(tree: Tree<T>, address: bigint): Tree<T> {
  if (!tree || tree.reach <= address) return undefined;
  if (tree.item.address > address) return lastHolding(tree.left, address);
  return lastHolding(tree.right, address) ?? (tree.end > address ? tree : lastHolding(tree.left, address));
}

function precedes<T extends Interval>(a: Node<T>, b: Node<T>): boolean {
  return a.item.address === b.item.address ? a.serial < b.serial : a.item.address < b.item.address;
}

function link<T>(node: Node<T>, left: Tree<T>, right: Tree<T>): Node<T> {
  node.left = left;
  node.right = right;
  node.reach = node.end;
  if (left && left.reach > node.reach) node.reach = left.reach;
  if (right && right.reach > node.reach) node.reach = right.reach;
  return node;
}

function split<T extends Interval>(tree: Tree<T>, at: Node<T>): [before: Tree<T>, after: Tree<T>] {
  if (!tree) return [undefined, undefined];
  if (precedes(tree, at)) {
    const [before, after] = split(tree.right, at);
    return [link(tree, tree.left, before), after];
  }
  const [before, after] = split(tree.left, at);
  return [before, link(tree, after, tree.right)];
}

function join<T>(before: Tree<T>, after: Tree<T>): Tree<T> {
  if (!before || !after) return before ?? after;
  return before.priority > after.priority
    ? link(before, before.left, join(before.right, after))
    : link(after, join(before, after.left), after.right);
}

function without<T extends Interval>(tree: Tree<T>, node: Node<T>): Tree<T> {
  if (!tree || tree === node) return join(tree?.left, tree?.right);
  return precedes(node, tree)
    ? link(tree, without(tree.left, node), tree.right)
    : link(tree, tree.left, without(tree.right, node));
}
