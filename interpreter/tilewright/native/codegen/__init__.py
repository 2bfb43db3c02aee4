"""From a checked program to LLVM IR, and the constant data that the IR reads."""
