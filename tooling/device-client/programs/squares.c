// The bare kernel that `gpu doctor` runs on AMD GPUs.

__attribute__((amdgpu_kernel, visibility("protected"))) void squares(unsigned *results) {
  unsigned id = __builtin_amdgcn_workitem_id_x();
  results[id] = id * id;
}
