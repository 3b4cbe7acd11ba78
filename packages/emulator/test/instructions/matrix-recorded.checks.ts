/**
 * Results of matrix instructions and dot products that were recorded on an MI300X, a gfx1100 and a gfx1201 by the authors of
 * AMD's rocjitsu (ROCm/rocm-systems, MIT licence). These are a sample of their figures.
 */
import { expect } from "vitest";
import { ELEMENT_BITS } from "../../src/isa/matrix-layouts.ts";
import { v } from "./assembler.ts";
import { testOf } from "./checks.ts";
import { multiply, range, runOnRegisters, shapeOf } from "./matrix-rig.ts";
import { decode, encode, formatOf } from "./narrow-floats.ts";
import { evaluate } from "./rig.ts";

const words = (text) =>
  text
    .trim()
    .split(/\s+/)
    .map((word) => BigInt(`0x${word}`));

/** Each line has a row of A, a column of B, then C and D. A factor is given as the leading digits of a single. */
const MI300X = {
  v_mfma_f32_32x32x8_f16: `
    3e9c4 3ed32 3f694 bd542 3f116 3f168 be1a6 bc804 bef46 3ef6a bf5c0 be816 3f5c8 3e93e bd13c 3f36e bf0b5907 bf1bace5
    3e9c4 3ed32 3f694 bd542 3f116 3f168 be1a6 bc804 3f6a2 bf5fe bf5b4 3e450 bea7c 3f0ec bea16 3f332 3ed7cc17 be8b4426
    bc904 46878 c6cbc 4013c 3bc3e 40628 3fbc0 c6af6 3885c 44abc bdcc8 c6b36 44ca2 c1424 469ec bcef0 3ccc7c08 4bb5a950
    bc904 46878 c6cbc 4013c 3bc3e 40628 3fbc0 c6af6 babde 454de bfa32 3c846 3a43c c05a8 417dc bb4f2 44331bb4 4c5a115c
    c4800 44800 bf000 44800 40400 3f800 3f802 c0400 bf802 c4800 3f800 44800 3f000 80000 3f000 c4800 ba800000 45801380
    c4800 44800 bf000 44800 40400 3f800 3f802 c0400 3f800 c4800 bf802 bf000 bf802 00000 3a800 c4800 bf802000 c97fa039
    3e992 3d45c bf15c 3f072 bf2d0 be5a8 bf512 bf6a0 be60a be610 bf790 bebea 3d74e 3f5e4 bdf22 bed90 bf04247a 3d1d3ad0
    477fe be6e8 bf6a2 3e0b4 c77fe 3e614 3f49c 7f800 be8d0 3e63a beb26 bf60a beb60 3f36e bf420 3d514 bcf13631 7f800000`,
  v_mfma_f32_16x16x16_f16: `
    3e9c4 3ed32 3f694 bd542 befe0 3d448 3c304 bf15c be408 3f2ac bf094 bebda bf692 3f22c bf37e 3f180 bc766 beaa4 bf1b8 bf4a2 bf312 3e9fa bf186 3f7fe 3ee5e 3e01c bee42 3e484 3f6c8 3c9de 3f402 be5ac bec933b7 c026f0f5
    c1646 39406 413f0 3d2ce 3e99e beed0 bd294 3fdb8 3ff6c 438a4 bd070 bc0b6 beb42 be08c 45e84 b8e0e 46fb4 c523e 4603a c6ee2 3fc04 c0c74 bd930 bfc58 c4c1a bc32a 3c1fa b996c c12e6 44a5e bd5f2 3e0c6 47e146a7 c8722c1f
    bf504 3f7ec bec2c 3ee96 3df28 3f732 3f6e6 bc0e4 bdb1c bf55e 3f416 3ec30 bf60a 3f702 3f2f4 3edf8 3f152 33800 3e9f6 bee06 33800 bf2d6 be9ac bf4ce 3e1d2 3f2cc bea56 bf50e 3e602 3f226 33800 bf5bc be67faeb c0428d29`,
  v_mfma_f32_32x32x4_2b_f16: `
    3e9c4 3ed32 3f694 bd542 3f6a2 bf5fe bf5b4 3e450 3ed7cc17 bee69182
    c4a6c 4551e 4656a 417ea 437e8 bb53c c21ce bc61a 304c0206 c95668ed
    c4800 40400 c4800 3f400 c4800 3f802 44800 3f802 bf802000 402c0000
    bf6ac 3f2fe bea1e 3ed5a bec08 33800 bf4e2 bf674 80000000 3e63c62a`,
  v_mfma_f32_16x16x4_4b_f16: `
    bc904 46878 c6cbc 4013c c6fca 45e4c 4659a 3a850 a620c53a cd61566d
    c4800 3f802 c4800 bf400 00000 3a800 44800 bf000 ba800000 c97ffffb
    c0400 44800 bf800 3a800 ba800 bf800 c0400 3f802 44800000 40404000`,
  v_mfma_f32_4x4x4_16b_f16: `
    3d1ec 3f20e bf0a8 3f31c 3ed86 bf5b2 3ef96 bd442 bf29e32b bfbdaec3
    3b474 41fec 3906c 3f8c4 4032e bd192 bc4b0 bed48 a6abbed2 bfd17fc4
    c4800 80000 bf802 bf400 40400 c0400 3f400 c0400 c4800000 c57fe803`,
  v_mfma_f32_32x32x8_bf16: `
    3e9c 3ed3 3f69 bd54 3f11 3f16 be1a bc80 bef4 3ef7 bf5c be81 3f5d 3e94 bd14 3f37 bf0b5907 bf1b7407
    ce10 3587 a5cc 2294 5cc4 2562 5bbc d42f cf8a b92b 4af0 d724 4165 a8e4 c567 d122 c1c28f9f 65dcd64f
    ce10 3587 a5cc 2294 5cc4 2562 5bbc d42f da5a c290 2ffc c323 3795 cd35 c378 dd64 d91c35b7 721bdc1e
    c480 4480 bf00 4480 4040 3f80 3f80 c040 bf80 c480 3f80 4480 3f00 8000 3f00 c480 ba800000 45800b80`,
  v_mfma_f32_16x16x16_bf16: `
    a3e4 4ac0 4f3f 592d 271a a66d d9a9 37db 4df7 2c0a c387 ba0b d634 cf89 4668 b561 c35d ce2b d7e7 c3d0 d429 affb 587f 2e18 bba9 4d09 2975 d003 3417 5434 34b6 c7b4 26c3acf0 f2a85702`,
  v_mfma_f32_32x32x16_fp8_fp8: `
    bd7 3b4 c04 bf9 be7 c23 c0a c0a c2f 41d c0d 41b 426 ba8 bc6 be5 414 c18 3dc bf4 bc0 c36 bcd c03 405 3eb bd4 3f0 000 c05 bfd bf5 bea211b9 46146f3a
    bd7 3b4 c04 bf9 be7 c23 c0a c0a c2f 41d c0d 41b 426 ba8 bc6 be5 3e2 c22 bf9 bcc c01 3f3 bc9 bd5 bf0 415 436 bea 421 bea c25 3c6 bf294192 44674440`,
  v_mfma_f32_32x32x16_bf8_bf8: `
    c60 c16 c70 3fc c72 c70 408 3a2 b94 bac c32 406 c38 be8 43e c1c 468 bb2 438 bdc 470 c72 bda 3d4 3fa 3d8 bea bd6 bd8 384 3f0 3a4 3f5f3170 cd07fff4
    c60 c16 c70 3fc c72 c70 408 3a2 b94 bac c32 406 c38 be8 43e c1c 3b0 ba8 3fe c12 382 3d2 c5c 464 38e 3bc c18 bf6 c5a bea 3c8 418 bf5f3df3 49961b50
    3b0 3f4 3b6 3a6 460 430 bf8 c5e bea 38a 446 42e 408 46c 3fa 454 c5a c70 38e c1a 3d6 450 c44 442 3d8 baa b9e 38e 398 454 c6e 45a 5270fb67 5271101b
    3b0 3f4 3b6 3a6 460 430 bf8 c5e bea 38a 446 42e 408 46c 3fa 454 472 3b4 44e c5a b8a bfc 46c c12 382 bb2 458 bc2 462 c64 bc0 3e6 be90d224 cd8e352e
    bb6 37c c10 bfa bd6 c4e c1c c1c c66 442 c22 43e 454 b70 b94 bd2 3cc c4c bfa ba0 c0a 3ee b9a bb2 be8 432 474 bdc 44a bdc c52 394 bf294192 49fcd67f`,
  v_mfma_f32_32x32x16_fp8_bf8: `
    c2c c07 c34 3fa c35 c34 400 3cd bc6 bd2 c15 3ff c18 bf0 41b c0a 468 bb2 438 bdc 470 c72 bda 3d4 3fa 3d8 bea bd6 bd8 384 3f0 3a4 3f5f3170 c90bfef4
    3d4 3f6 3d7 3cf 42c 414 bf8 c2b bf1 3c1 41f 413 400 432 3f9 426 472 3b4 44e c5a b8a bfc 46c c12 382 bb2 458 bc2 462 c64 bc0 3e6 be90d224 c9e12a1a`,
  v_mfma_f32_32x32x16_bf8_fp8: `
    c60 c16 c70 3fc c72 c70 408 3a2 b94 bac c32 406 c38 be8 43e c1c 430 bd5 418 bea 434 c35 be9 3e6 3f9 3e8 bf1 be7 be8 3bc 3f4 3ce 3f5f3170 ca1ff85d
    3b0 3f4 3b6 3a6 460 430 bf8 c5e bea 38a 446 42e 408 46c 3fa 454 c19 bd7 bd4 3d7 3c5 bd2 3c3 bdd bfc bba c2e 3d9 435 3d0 3e1 c37 48e99c5c c8ae3336`,
};

for (const [name, text] of Object.entries(MI300X)) {
  const check = (generation) => {
    const { k: length, factors } = shapeOf(name);
    for (const line of text.trim().split("\n")) {
      const singles = line
        .trim()
        .split(" ")
        .map((digits) => BigInt(`0x${digits.padEnd(8, "0")}`));
      const factor = (side) => {
        const bits = range(length).map((k) =>
          encode(formatOf(factors[side], generation), decode(formatOf("f32"), singles[side * length + k])),
        );
        return ({ k }) => bits[k];
      };
      const elements = multiply(name, { a: factor(0), b: factor(1), c: () => singles.at(-2) });
      expect(new Set(elements.map(({ bits }) => bits)), line).toEqual(new Set([singles.at(-1)]));
    }
  };
  testOf(name, "gives what an MI300X did", check, { on: ["gfx942"] });
}

const LARGEST_FINITE = { f16: 0x7bff, bf16: 0x7f7f, fp8: 0x7e, bf8: 0x7b };
const Inputs = {
  floats: {
    seed: 0x12056f10,
    sums: [0, 1, 0x80000000, 0x3f800001, 0xbf800001, 0x43800001, 0xc3800001, 0x80000001],
  },
  integers: {
    seed: 0x12056101,
    sums: [0, 1, 0xffffffff, 0x7fffffff, 0x80000000, 0x7ffff000, 0x80001000, 0x12345678],
  },
};

/** Brings each factor of a dword into its type's finite range. */
function finite(type, dword) {
  const bits = ELEMENT_BITS[type];
  const sign = 2 ** (bits - 1);
  return range(32 / bits).reduce((all, index) => {
    const factor = (dword >>> (index * bits)) % 2 ** bits;
    return all | (((factor & sign) | ((factor % sign) % (LARGEST_FINITE[type] + 1))) << (index * bits));
  }, 0);
}

/** The 32 registers that the recordings began with: A from v0, B from v8 and C from v16, all from one xorshift sequence. */
function recordedInputs(generation, { factors, result }, waveSize) {
  const { seed, sums } = result === "i32" ? Inputs.integers : Inputs.floats;
  let state = seed;
  return range(32).map((register) => {
    const row = range(waveSize).map(() => {
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      if (register >= 16) return sums[(state >>> 24) & 7];
      return result === "i32" ? state : finite(factors[register >> 3], state);
    });
    return generation === "gfx11" && register < 16 ? row.map((_, lane) => row[lane % 16]) : row;
  });
}

const SATURATING = { neg: 3, clamp: 1 };

/** The generation, the wave size, the modifiers, and runs of D's dwords by the position of the first. */
const RDNA = [
  [
    "f32_16x16x16_f16",
    "gfx11",
    32,
    {},
    {
      0: "c9839d2f 4ac02314 cb739988 cba55300 43d46848 483b4349 4a5ad657 4a6358c7 c75e6bb8 c7dbc4c6 ca1a878c ca1fc758 cc14f1f0 498749d1",
      14: "4b26fb8b 4ade9be0 c8208359 4901c814 cb0f2c16 4b31d178 4368f483 cb0aaac2 4a462125 45936a49 489e7725 496bfb8c ca2d6860 4962b4f0",
      245: "4a3e185c 4db40fc1 49df4647 4d74e10d 4b92cd86 cb8f6e67 4910cbfe cc93c0aa cc0a2652 4ac7c328 4a4d21ec",
    },
  ],
  [
    "f32_16x16x16_f16",
    "gfx11",
    64,
    {},
    {
      0: "4905b68a c9f8b19d 4ad8dc3b 487bb3d1 c9aeba72 cb80563a c8ac30e8",
      35: "ce0c7921 cd653fac cef5bc65 4d98e44e cee53c3d 4bb18477 4a8e0ed9",
      245: "4c805612 4d00871e 49a338cc 4d119e19 4a26b4ec c7180a78 4b4e33f4 cc02c714 c746b0d9 cc6d834c 4dc8ef9f",
    },
  ],
  [
    "f32_16x16x16_f16",
    "gfx12",
    32,
    {},
    {
      0: "cb1ce847 4a3a8a0e cb62249d cbb218c3 cb1f404c 47e04856 4a68027b 4a6ed784 cc9bfe5c c6363f61 4cdbb00d cbaa134b cc178f6d 4806d9d5",
      14: "4b7e6fbf 4ad18dac 48b670b4 4783a23b 4c34380c 4cb3030a cb1221bd c8a27924 cc29ef9a 4bbfe03f c7724c38 ca620f32 c81cc924 4bd28767",
      245: "4a350276 4c47d44f 4a0ad88e c8ef4b4e c58123a0 ca7c1d87 c74a4700 cb394d41 49a6d208 4a9e7a7a 4a4c91f9",
    },
  ],
  [
    "f32_16x16x16_f16",
    "gfx12",
    64,
    {},
    {
      0: "ccb4fb0a c8d6ccf1 cb1ab7db 49cbbea8 44838164 4a916651 ca54e372 4900b111 489cc141 48f0ebd7 ca66517a 498399b7 4cbc42c0 4b363a8c",
      35: "49624b9c c93d1a98 4c81f3a6 ca378673 c6d31192 4dff1432 4bd4402d",
      245: "4c08904c c9e35cdc 4b00b830 4ab90a02 48deab3b 4687b43a c99c662a 4743e585 c858452c 4b195907 4dc70d20",
    },
  ],
  [
    "f16_16x16x16_f16",
    "gfx11",
    64,
    {},
    {
      7: "00007c00 00007c00 000068bd 8000f3e3 8000fc00",
      217: "4380726e 3f80fc00 bf807c00 bf80fc00 8000d423 00006d25 3f80fc00 000066d3 3f806607 0000604f 80007c00 c380f877 4380fc00 80007c00 8000ec75 8000ef1e",
    },
  ],
  [
    "f16_16x16x16_f16",
    "gfx12",
    32,
    {},
    {
      7: "fc007c00 6ad7fc00 ce45f1b2",
      112: "7c006ae0 7c006dc1 7c007c00 fc007c00 f59c658f 7c00ed43 fc007c00 7c0078d0 fc00f38c ec09ea14 fc007c00 fc007c00 fc00fc00 7c00e154 7c0072d8 7c007781 bf800001",
    },
  ],
  [
    "f16_16x16x16_f16",
    "gfx12",
    64,
    {},
    {
      0: "7c00fc00 7283fc00 7c007c00 fc007c00 4b27641c fc007c00 7c00fc00 7c007c00 fc007c00 fc007c00 7612fc00",
    },
  ],
  [
    "bf16_16x16x16_bf16",
    "gfx11",
    64,
    {},
    {
      63: "00007f80 8000efb0 c380ff80 3f80f7dc 8000ff80 00007f80 bf807f80 8000ff80 8000e8a0 4380f60b",
      224: "0000ea32 3f80ff80 00006687 8000ff80 c380f503 4380ff80 80007f80 80007f80 8000ee29 c380fc7f 0000ff80 bf80f453 43807f80 c38073c3",
    },
  ],
  [
    "bf16_16x16x16_bf16",
    "gfx12",
    32,
    {},
    {
      5: "ff807e21 7f80ff80 ff807f80 6bceff80",
      112: "ff80ed16 7f80ff80 ff807bd4 ff80ff80 f1f161a6 7f807f80 ff807f80 7f80ff80 ff807f80 7abf7f80 ff807f80 faacff80",
    },
  ],
  [
    "bf16_16x16x16_bf16",
    "gfx12",
    64,
    {},
    {
      4: "460bff80 ff80ff80 7f807f80 7f80ff80 ff807f80 ff807f80 73d7ff80 7b01ff80 7f807f80 ff80ff80 7f807f80 feec7f80",
    },
  ],
  [
    "f32_16x16x16_fp8_fp8",
    "gfx12",
    64,
    { vdst: 0 },
    {
      0: "c69085f6 c74056e1 c6680734 4406f6c0 45204c13 c6a4dd9f c589b720 443fa944 c77fc235 c5e3756c 473d2b0a c41bcd27 c4bdc782 c6200940 45ed3179 c700ed18",
      31: "460115a6 c32b5cc0",
      127: "45c78ca0 c5a8bbac",
      254: "466bb365 c3260a6a",
    },
  ],
  [
    "f32_16x16x16_bf8_bf8",
    "gfx12",
    32,
    { vdst: 8 },
    {
      0: "49d2ff7e 4a48145d 47441e06 cb0d3ac1 c5c85e40 c8a83c0a c98cbe4d 4a51a57a c7a9702d 4a275ff0 c4c33e95 c4bfb968 cbeffcd5 473ba19d 4b0ef17f 4aa62a58",
      31: "cb0c3c82 cba00898",
      127: "cca807a8 4c3c08c8",
      254: "4b1961ff 4a201f5f",
    },
  ],
  [
    "i32_16x16x16_iu8",
    "gfx11",
    32,
    SATURATING,
    {
      0: "80003f12 ffffaab0 000016b9 ffff7231 800025b4 00007906 1233d723 7fffe382 800048f1 80007bdb 80000693 ffff335a fffff11d 7fffe2ee 7ffffb04 7fff9638",
      31: "00007adb 8000421e",
      127: "80000000 800047ea",
      254: "80004453 7fffb2ae",
    },
  ],
  [
    "i32_16x16x32_iu4",
    "gfx12",
    32,
    SATURATING,
    {
      0: "8000009f ffffff26 000000fe ffffffec 80000000 0000007b 1234560a 7ffff0b7 80001008 80000f7a 80000000 ffffffc4 ffffff61 7ffff020 7fffff22 7fffef29 80000080",
      210: "7fffeef7 80000000 80000fec 7fffffa8 7fffffff 00000055 7fffffd8 00000032 8000109c 123456bb 7fffff6c 80000000 7fffffd1 7fffef98 80000001",
    },
  ],
  [
    "i32_16x16x32_iu4",
    "gfx12",
    64,
    SATURATING,
    {
      0: "1234560c ffffffef 7fffefa5 80000096 7fffffd3 0000013e 00000062 7fffffff 7ffff0d0 7fffffff 800010c9 7fffeff7 7ffff0a4 80000ffb 7fffff75",
      35: "7fffff0a 80000000 80000000 80000000 7fffffff 8000001e ffffff99 80000000 000000c0 00000044 7fffffb1 1234567d 00000089 12345644 8000002e 00000066 7fffffec",
    },
  ],
];

for (const [end, generation, waveSize, fields, runs] of RDNA) {
  const name = `v_wmma_${end}`;
  const check = () => {
    const all = { vdst: 24, src0: v(0), src1: v(8), src2: v(16), opSelHi: 3, opSelHi2: 1, ...fields };
    const inputs = recordedInputs(generation, shapeOf(name), waveSize);
    const after = runOnRegisters([[name, all]], inputs, { waveSize })
      .slice(all.vdst)
      .flat()
      .map(BigInt);
    for (const [first, text] of Object.entries(runs))
      expect(after.slice(Number(first), Number(first) + words(text).length)).toEqual(words(text));
  };
  testOf(name, `gives what a GPU did in wave${waveSize}`, check, { on: [generation] });
}

/** The three sources, and the result. */
const BYTE_DOTS = {
  fp8_fp8: `00000000 38383838 80000000 00000000  01010101 01010101 00000000 37800000  38383838 3c3c3c3c ff800000 ff800000
    8ce4e56e 196c840a b45d9f7c c58feb44  95cff4cc 019e6d87 49f39990 49f12997  d70dd1e8 cb2c0970 0a47a251 c5fd6d31
    491f743c 548c59f0 29f4f309 454f5ff4  83a6b55a f4b6245c 378a3402 43f09500`,
  fp8_bf8: `faa13c0c 793a811c 0a3ba790 cb480001  eccb224a 98c6e76b c15f0abe 4689f67e  8ce4e56e 196c840a b45d9f7c c8400000
    4f8c1b11 5125f1a6 0d3983ee c4110015  152852f6 f1a534ed b02f5151 498befd4  c532e112 bb0d5eda 0a14c091 c65812a0`,
  bf8_fp8: `c532e112 bb0d5eda 0a14c091 c68bf245  faa13c0c 793a811c 0a3ba790 cb580001  95cff4cc 019e6d87 49f39990 488e66a6
    d70dd1e8 cb2c0970 0a47a251 c87f662d  7b4acc9f 79fe8393 981a5df5 4b7beb00  a73610c7 c0f68850 2e6c956e c30bf200`,
  bf8_bf8: `152852f6 f1a534ed b02f5151 4cefffff  b4d32ce7 f8bb2c40 3b5f39f9 4591880e  faa13c0c 793a811c 0a3ba790 cef00001
    8ce4e56e 196c840a b45d9f7c ca7ffffd  1ee3f168 7916e0ef 04611f2a cb0fff12  c532e112 bb0d5eda 0a14c091 c86ffef1`,
};

for (const [types, text] of Object.entries(BYTE_DOTS)) {
  testOf(`v_dot4_f32_${types}`, "gives what a gfx1201 did", () => {
    const all = words(text);
    const cases = range(all.length / 4).map((index) => all.slice(4 * index, 4 * index + 4));
    expect(
      evaluate(
        `v_dot4_f32_${types}`,
        cases.map((each) => each.slice(0, 3)),
      ),
    ).toEqual(cases.map((each) => each[3]));
  });
}
