export const hex = (value: number | bigint) => `0x${value.toString(16)}`;

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const alignUp = (value: number, alignment: number) => Math.ceil(value / alignment) * alignment;
