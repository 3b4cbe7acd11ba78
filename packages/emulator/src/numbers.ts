export const hex = (value: number | bigint) => `0x${value.toString(16)}`;

export const alignUp = (value: number, alignment: number) => Math.ceil(value / alignment) * alignment;
