// A return address stays inside a function that ends in a call, although the
// zeros after it look like the unimp of a call that returns a struct.
//
// RUN: clang++ -O1 "%s" -o "%t" && perm-sim --fast "%t"

#include <stdlib.h>
#include <unwind.h>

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
  .word 0
  .popsection
)");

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
