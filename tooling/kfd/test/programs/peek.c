__attribute__((amdgpu_kernel, visibility("protected"))) void peek(const int *from, int *to) { *to = *from; }
