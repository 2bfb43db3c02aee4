"""Writing LLVM IR, and translating kernels to it. Nothing here knows the rule language."""
