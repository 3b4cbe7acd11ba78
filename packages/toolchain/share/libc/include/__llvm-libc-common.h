/* LLVM 19 spells this keyword `restrict`, which C89 lacks. Clang knows `__restrict` in every dialect. */
#undef __restrict
