/*
 * A printf becomes a call of __printf_alloc only after the device libraries have been linked, and by then clang has
 * dropped the functions that nothing uses. This use keeps it.
 */
#ifdef __OPENCL_C_VERSION__
global char *__printf_alloc(uint bytes);
__attribute__((used)) static global char *__gpu_printf_alloc(uint bytes) { return __printf_alloc(bytes); }
#endif
