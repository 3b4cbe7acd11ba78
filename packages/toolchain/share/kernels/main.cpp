// The same for a C++ program, whose -std flag would not suit a C file.
#include "main.c"
