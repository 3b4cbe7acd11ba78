__attribute__((nvptx_kernel, visibility("protected"))) void nothing(void) {}
