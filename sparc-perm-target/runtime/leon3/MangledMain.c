//===- MangledMain.c - The main of a freestanding C++ program -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Under -ffreestanding, clang mangles the name of main like any other.
//
//===----------------------------------------------------------------------===//

#define WEAK __attribute__((weak))

int _Z4mainv(void);
WEAK int _Z4mainiPPc(int Argc, char **Argv) { return _Z4mainv(); }
WEAK int main(int Argc, char **Argv) { return _Z4mainiPPc(Argc, Argv); }
