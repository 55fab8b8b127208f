// A return address stays with its call, although zeros and permis both look
// like the unimp after a call that returns a struct.
//
// RUN: clang++ -O1 '-DNEXT=".word 0"' "%s" -o "%t" && perm-sim --fast "%t"
// RUN: clang++ -O1 -mperm "%s" -o "%t" && perm-sim --fast "%t"

#include <stdlib.h>
#include <unwind.h>

#ifndef NEXT
#define NEXT "permi5 %o0, %o1"
#endif

extern "C" void endsInCall(void (*Function)());
asm(R"(
  .pushsection .text.padded, "ax"
  .balign 4
endsInCall:
  .cfi_startproc
  save %sp, -96, %sp
  .cfi_def_cfa_register %fp
  .cfi_window_save
  .cfi_register %o7, %i7
  call %i0
  nop
  .cfi_endproc
)" NEXT "\n.popsection");

static _Unwind_Reason_Code visit(_Unwind_Context *Frame, void *) {
  if (_Unwind_GetRegionStart(Frame) ==
      reinterpret_cast<_Unwind_Ptr>(endsInCall))
    exit(0);
  return _URC_NO_REASON;
}

int main() {
  endsInCall([] {
    _Unwind_Backtrace(visit, nullptr);
    exit(1);
  });
}
