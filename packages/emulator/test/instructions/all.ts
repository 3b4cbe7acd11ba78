/** Importing this lists every instruction test. */
import "./approximate.checks.ts";
import "./buffer.checks.ts";
import "./control.checks.ts";
import "./conversions.checks.ts";
import "./cross-lane.checks.ts";
import "./float.checks.ts";
import "./indexed.checks.ts";
import "./matrix.checks.ts";
import "./matrix-recorded.checks.ts";
import "./byte-floats.checks.ts";
import "./silicon.checks.ts";
import "./memory.checks.ts";
import "./operands.checks.ts";
import "./scalar.checks.ts";
import "./scalar-float.checks.ts";
import "./vector-integer.checks.ts";
