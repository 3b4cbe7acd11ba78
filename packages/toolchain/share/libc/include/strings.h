/* LLVM 19 declares the functions of this header in <string.h>. */
#include <string.h>
