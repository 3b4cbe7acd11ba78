// GPU code for questions.c. It is built twice: as a library that defines a variable, and as a kernel that needs it.
#ifdef LIBRARY
__attribute__((visibility("protected"))) int from_library = 20;
#else
extern __attribute__((visibility("default"))) int from_library, from_program;
__attribute__((visibility("protected"))) int counter = 300;
__attribute__((visibility("protected"))) const int limit = 7;

__attribute__((amdgpu_kernel, visibility("protected"))) void sum(int *result) {
  *result = from_library + from_program + counter;
}
#endif
